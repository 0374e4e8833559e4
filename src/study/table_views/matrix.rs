//! The thesis's Figure 3.6: a matrix of tags for each pair of languages.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::view::{Shown, View};
use crate::formats::escape::printable;
use crate::formats::sheet::pad;
use crate::parsing::table::{Measure, TagSet};

/// Backgrounds from the 256 colours of a terminal, light to dark.
const BLUES: [u8; 6] = [255, 189, 153, 111, 26, 19];
const ORANGES: [u8; 6] = [255, 224, 223, 215, 166, 130];
/// From this shade on, a cell needs white text.
pub(super) const DARK: f64 = 0.7;

/// The cells in which a word of `from` is followed by one of `to`.
pub(super) struct Matrix<'t> {
    pub from: &'t str,
    pub to: &'t str,
    pub total: u128,
    pub rows: Vec<&'t str>,
    pub columns: Vec<&'t str>,
    cells: BTreeMap<(&'t str, &'t str), Entry>,
}

pub(super) struct Entry {
    /// The value, with `*` after it when the count is under the threshold.
    pub text: String,
    /// From 0 for the weakest value to 1 for the strongest; down to -1 for a pair that is rarer than chance.
    pub shade: f64,
}

impl<'t> View<'t> {
    /// One matrix for each pair of languages, as text. `is_shaded` adds a terminal's colours.
    pub(super) fn to_matrices(&self, is_shaded: bool) -> String {
        let matrices: Vec<_> = self.matrices().iter().map(|matrix| matrix.to_text(is_shaded) + "\n").collect();
        matrices.concat() + &self.legend().join("\n") + "\n"
    }

    /// The fullest first.
    pub(super) fn matrices(&self) -> Vec<Matrix<'t>> {
        let strongest = self.cells.iter().map(|cell| self.intensity(cell).abs()).fold(f64::MIN_POSITIVE, f64::max);
        let mut by_languages: BTreeMap<_, Vec<&Shown<'t>>> = BTreeMap::new();
        for cell in &self.cells {
            by_languages.entry((cell.pair.left.lang, cell.pair.right.lang)).or_default().push(cell);
        }
        let entry = |cell: &&Shown<'t>| {
            let text = self.measure.format(cell.value) + if cell.is_under_threshold { "*" } else { "" };
            ((cell.pair.left.tag, cell.pair.right.tag), Entry { text, shade: self.intensity(cell) / strongest })
        };
        let matrix = |((from, to), cells): (_, Vec<&Shown<'t>>)| Matrix {
            from,
            to,
            total: cells.iter().map(|cell| u128::from(cell.pair.tally.count)).sum(),
            rows: self.axis(cells.iter().map(|cell| cell.pair.left.tag).collect()),
            columns: self.axis(cells.iter().map(|cell| cell.pair.right.tag).collect()),
            cells: cells.iter().map(entry).collect(),
        };
        let mut matrices: Vec<_> = by_languages.into_iter().map(matrix).collect();
        matrices.sort_by_key(|matrix| Reverse(matrix.total));
        matrices
    }

    pub(super) fn legend(&self) -> [String; 2] {
        if self.cells.is_empty() {
            return ["No pair matches.".to_owned(), format!("The table has {} pairs.", self.table.total().count)];
        }
        let is_marked = self.cells.iter().any(|cell| cell.is_under_threshold);
        let mark = if is_marked { format!("* marks a count under {}; ", self.threshold) } else { String::new() };
        [
            format!("Each cell is the {} of its row's tag followed by its column's.", self.measure.title()),
            mark + "· is a pair never seen, or filtered out.",
        ]
    }

    /// The tags that are used, in the table's order.
    fn axis(&self, mut used: Vec<&'t str>) -> Vec<&'t str> {
        used.sort_unstable();
        used.dedup();
        if self.table.tag_set() == TagSet::Thesis {
            return self.table.tags().into_iter().filter(|tag| used.contains(tag)).collect();
        }
        used
    }

    /// Counts and G² span orders of magnitude, so they are flattened to keep the middle of the scale in use.
    fn intensity(&self, cell: &Shown<'_>) -> f64 {
        match self.measure {
            Measure::Count | Measure::Llr => libm::cbrt(cell.value),
            Measure::Probability => cell.value.sqrt(),
            Measure::Pmi => cell.value,
            Measure::PhraseSize => 1.0 / cell.value,
        }
    }
}

impl Matrix<'_> {
    pub(super) fn title(&self) -> String {
        format!(
            "{} → {} ({} {})",
            printable(self.from),
            printable(self.to),
            self.total,
            if self.total == 1 { "pair" } else { "pairs" }
        )
    }

    pub(super) fn entry<'a>(&'a self, row: &'a str, column: &'a str) -> Option<&'a Entry> {
        self.cells.get(&(row, column))
    }

    pub(super) fn row_label_width(&self) -> usize {
        self.rows.iter().map(|row| printable(row).width()).max().unwrap_or(0)
    }

    /// In characters, with a place at the right for the mark.
    pub(super) fn column_width(&self, column: &str) -> usize {
        let entries = self.rows.iter().filter_map(|row| self.entry(row, column));
        entries.map(|entry| entry.text.trim_end_matches('*').width()).fold(printable(column).width(), usize::max) + 1
    }

    fn to_text(&self, is_shaded: bool) -> String {
        let widths: Vec<_> = self.columns.iter().map(|column| self.column_width(column)).collect();
        // Digits line up whether or not a mark follows them.
        let align = |text: &str, width: usize| {
            if text.ends_with('*') {
                pad(&printable(text), width + 1, false)
            } else {
                pad(&printable(text), width, false) + " "
            }
        };
        let label_width = self.row_label_width();
        let header: String = self.columns.iter().zip(&widths).map(|(column, &width)| align(column, width)).collect();
        let mut out = format!("{}\n{}{}\n", self.title(), " ".repeat(label_width), header.trim_end());
        for row in &self.rows {
            let mut line = pad(&printable(row), label_width, true);
            for (column, &width) in self.columns.iter().zip(&widths) {
                line += &match self.entry(row, column) {
                    Some(entry) if is_shaded => shade(&align(&entry.text, width), entry.shade),
                    Some(entry) => align(&entry.text, width),
                    None => align("·", width),
                };
            }
            let _ = writeln!(out, "{}", line.trim_end());
        }
        out
    }
}

fn shade(text: &str, shade: f64) -> String {
    let ramp = if shade < 0.0 { ORANGES } else { BLUES };
    let background = ramp[(shade.abs() * (ramp.len() - 1) as f64).round() as usize];
    let foreground = if shade.abs() >= DARK { 231 } else { 16 };
    format!("\x1b[38;5;{foreground};48;5;{background}m{text}\x1b[0m")
}
