//! Rows of results, written as aligned text, CSV, JSON or HTML.

use std::fmt::Display;

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::escape::{csv_row, pretty_json, printable, xml_text};
use super::write::ResultFormat;

/// The most rows of a ranking that people are shown. JSON has them all.
pub(crate) const MOST_ROWS: usize = 12;

/// Rows under named columns.
#[derive(Debug, Clone)]
pub struct Sheet {
    /// The line above it, for people. It may be empty.
    pub(crate) title: String,
    columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

#[derive(Debug, Clone)]
pub(crate) enum Cell {
    Empty,
    /// A ratio of nothing to nothing.
    Undefined,
    Text(String),
    Count(u64),
    Flag(bool),
    /// A number, and how many decimals people see. CSV and JSON get them all.
    Number(f64, usize),
    /// A probability that may be very small.
    PValue(f64),
}

impl Sheet {
    pub(crate) fn new(columns: &[&str]) -> Self {
        Self { title: String::new(), columns: columns.iter().map(|&name| name.to_owned()).collect(), rows: Vec::new() }
    }

    pub(crate) fn titled<const COLUMNS: usize>(
        title: impl Into<String>,
        columns: [&str; COLUMNS],
        rows: impl IntoIterator<Item = [Cell; COLUMNS]>,
    ) -> Self {
        Self { title: title.into(), rows: rows.into_iter().map(Vec::from).collect(), ..Self::new(&columns) }
    }

    /// The rows of several groups' sheets as one, each after the name of its group.
    pub(crate) fn stacked<'g>(title: &str, groups: impl IntoIterator<Item = (&'g str, &'g Sheet)>) -> Self {
        let mut stack = Self { title: title.into(), ..Self::new(&[]) };
        for (group, sheet) in groups {
            stack.columns = [&["group".to_owned()], &sheet.columns[..]].concat();
            stack.rows.extend(sheet.rows.iter().map(|row| [&[Cell::text(group)], &row[..]].concat()));
        }
        stack
    }

    /// The sheet as CSV or JSON, or else for people.
    pub fn written(&self, format: ResultFormat) -> String {
        match format {
            ResultFormat::Csv => self.to_csv(),
            ResultFormat::Json => pretty_json(&self.to_json()),
            _ if self.title.is_empty() => self.to_text(),
            _ => format!("{}\n{}", printable(&self.title), self.to_text()),
        }
    }

    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    /// Keeps only the first rows.
    pub fn truncate(&mut self, rows: usize) {
        self.rows.truncate(rows);
    }

    /// Aligned columns, for people.
    pub(crate) fn to_text(&self) -> String {
        let mut lines: Vec<Vec<String>> = vec![self.columns.clone()];
        lines.extend(self.rows.iter().map(|row| row.iter().map(Cell::for_people).collect()));
        let layout = |column: usize| {
            let width = lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
            (width, self.holds_text(column))
        };
        let layouts: Vec<_> = (0..self.columns.len()).map(layout).collect();
        let mut out = String::new();
        for line in &lines {
            let start = out.len();
            for (cell, &(width, is_text)) in line.iter().zip(&layouts) {
                push_padded(cell, width, is_text, &mut out);
                out.push_str("  ");
            }
            out.truncate(start + out[start..].trim_end().len());
            out.push('\n');
        }
        out
    }

    /// CSV with a header row.
    pub(crate) fn to_csv(&self) -> String {
        let mut out = String::new();
        csv_row(&self.columns, &mut out);
        self.rows.iter().for_each(|row| csv_row(row.iter().map(Cell::for_csv), &mut out));
        out
    }

    /// An array with an object for each row.
    pub fn to_json(&self) -> Value {
        let object =
            |row: &Vec<Cell>| -> Value { self.columns.iter().cloned().zip(row.iter().map(Cell::for_json)).collect() };
        self.rows.iter().map(object).collect()
    }

    /// The title, the columns with whether each holds text, and the cells as people see them.
    pub fn to_shown(&self) -> Value {
        let column = |(index, name)| json!({ "name": name, "isText": self.holds_text(index) });
        let rows = self.rows.iter().map(|row| row.iter().map(Cell::for_people).collect::<Value>());
        let columns: Value = self.columns.iter().enumerate().map(column).collect();
        json!({ "title": self.title, "columns": columns, "rows": rows.collect::<Value>() })
    }

    /// A `<table>` element. The cells of a column without text have the class `number`.
    pub(crate) fn to_html(&self) -> String {
        let class = |column| if self.holds_text(column) { "" } else { r#" class="number""# };
        let classes: Vec<_> = (0..self.columns.len()).map(class).collect();
        let row = |tag: &str, cells: Vec<String>| {
            let cell = |(text, class): (&String, &&str)| format!("<{tag}{class}>{}</{tag}>", xml_text(text));
            format!("<tr>{}</tr>\n", cells.iter().zip(&classes).map(cell).collect::<String>())
        };
        let head = row("th", self.columns.clone());
        let body: String =
            self.rows.iter().map(|cells| row("td", cells.iter().map(Cell::for_people).collect())).collect();
        format!("<table>\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table>\n")
    }

    fn holds_text(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row[column], Cell::Text(_)))
    }
}

/// Pads to a width on the screen, which `format!` can't do for wide or combining characters.
pub(crate) fn pad(text: &str, width: usize, is_left_aligned: bool) -> String {
    let mut out = String::with_capacity(text.len() + width);
    push_padded(text, width, is_left_aligned, &mut out);
    out
}

fn push_padded(text: &str, width: usize, is_left_aligned: bool, out: &mut String) {
    let (before, after) = if is_left_aligned { (text, "") } else { ("", text) };
    out.push_str(before);
    out.extend(std::iter::repeat_n(' ', width.saturating_sub(text.width())));
    out.push_str(after);
}

impl Cell {
    pub(crate) fn text(text: impl Display) -> Self {
        Self::Text(text.to_string())
    }

    pub(crate) fn maybe(number: Option<f64>, decimals: usize) -> Self {
        number.map_or(Self::Empty, |number| Self::Number(number, decimals))
    }

    pub(crate) fn figure(number: impl Into<Option<f64>>, decimals: usize) -> Self {
        number.into().map_or(Self::Undefined, |number| Self::Number(number, decimals))
    }

    /// Counts by name, as in `tl 12, en 3`.
    pub(crate) fn counts(counts: impl IntoIterator<Item = (impl Display, impl Display)>) -> Self {
        let mut counts = counts.into_iter().map(|(name, count)| format!("{name} {count}"));
        let mut shown: Vec<_> = counts.by_ref().take(MOST_ROWS).collect();
        shown.extend(counts.next().map(|_| "…".to_owned()));
        Self::Text(shown.join(", "))
    }

    pub(crate) fn for_people(&self) -> String {
        match *self {
            Self::Empty | Self::Flag(false) => String::new(),
            Self::Undefined => "undefined".to_owned(),
            Self::Text(ref text) => printable(text).into_owned(),
            Self::Count(count) => count.to_string(),
            Self::Flag(true) => "yes".to_owned(),
            Self::Number(number, decimals) => format!("{number:.decimals$}"),
            Self::PValue(p) if p < 0.0001 => "<0.0001".to_owned(),
            Self::PValue(p) => format!("{p:.4}"),
        }
    }

    fn for_csv(&self) -> String {
        match self {
            Self::Empty | Self::Undefined => String::new(),
            Self::Text(text) => text.clone(),
            other => other.for_json().to_string(),
        }
    }

    fn for_json(&self) -> Value {
        match *self {
            Self::Empty | Self::Undefined => Value::Null,
            Self::Text(ref text) => text.as_str().into(),
            Self::Count(count) => count.into(),
            Self::Flag(flag) => flag.into(),
            Self::Number(number, _) | Self::PValue(number) => number.into(),
        }
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}
