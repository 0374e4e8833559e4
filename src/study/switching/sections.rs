//! Results laid out for people, once for both the terminal and the report.

mod matrix;
mod measures;
mod predict;
mod syntax;
mod units;

use std::fmt;

use crate::formats::sheet::Cell;
use crate::formats::sheet::Sheet;

/// The most rows of a ranking that people are shown. The serialised results have them all.
const MOST_ROWS: usize = 12;

/// A titled table of results.
#[derive(Debug, Clone)]
pub struct Section {
    /// What the table shows.
    pub title: String,
    /// The table.
    pub sheet: Sheet,
}

impl Section {
    fn new<const COLUMNS: usize>(
        title: impl Into<String>,
        columns: &'static [&'static str; COLUMNS],
        rows: impl IntoIterator<Item = [Cell; COLUMNS]>,
    ) -> Self {
        let mut sheet = Sheet::new(columns);
        rows.into_iter().for_each(|row| sheet.push(row));
        Self { title: title.into(), sheet }
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.title, self.sheet.to_text())
    }
}

fn number(value: impl Into<Option<f64>>, decimals: usize) -> Cell {
    value.into().map_or(Cell::Undefined, |value| Cell::Number(value, decimals))
}

/// Counts by name in one cell, as in `tl 12, en 3`.
fn listed<'c>(counts: impl IntoIterator<Item = (&'c crate::Name, &'c u64)>) -> Cell {
    let mut counts = counts.into_iter();
    let mut shown: Vec<_> = counts.by_ref().take(MOST_ROWS).map(|(name, count)| format!("{name} {count}")).collect();
    shown.extend(counts.next().map(|_| "…".to_owned()));
    Cell::text(shown.join(", "))
}
