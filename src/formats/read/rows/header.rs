//! Finding the header among a table's first rows.

use compact_str::format_compact;
use indexmap::IndexSet;

use super::row::{Cell, Row};
use crate::Name;
use crate::formats::columns::same_name;

/// The index of the header. Rows above it are a title, which has fewer cells.
pub(super) fn find(rows: &[Row], column: Option<&str>) -> usize {
    let filled: Vec<usize> = rows.iter().map(|row| row.cells.iter().filter(|cell| cell.is_filled()).count()).collect();
    if let Some(column) = column
        && let Some(first) = rows.iter().position(|row| has(row, column))
    {
        // The title may be the column's name, too.
        let first_wide = (first..rows.len()).find(|&at| filled[at] > 1);
        return first_wide.filter(|&at| has(&rows[at], column) && is_names(&rows[at])).unwrap_or(first);
    }
    let is_wider_than_those_above = |at: usize| filled[..at].iter().all(|&above| above < filled[at]);
    let is_as_wide_as_most_below = |at: usize| {
        let below = at + 1..rows.len();
        below.clone().filter(|&row| filled[row] > filled[at] || rows[row].cells.len() == 1).count() * 2 <= below.len()
    };
    (0..rows.len())
        .find(|&at| is_names(&rows[at]) && is_wider_than_those_above(at) && is_as_wide_as_most_below(at))
        .unwrap_or(0)
}

pub(super) fn has(row: &Row, column: &str) -> bool {
    row.cells.iter().any(|cell| same_name(&cell.text(), column))
}

/// Whether every cell could be a column's name. Prose cut at its commas can't: its pieces start with a space.
fn is_names(row: &Row) -> bool {
    let is_name = |cell: &Cell| matches!(cell, Cell::Text(text) if text.starts_with(char::is_alphabetic) && text.split(' ').count() <= 3);
    row.cells.iter().filter(|cell| cell.is_filled()).all(is_name)
}

/// The names of the columns at these places. One with no heading is named by its position, and a repeated one gets that added.
pub(super) fn names(header: &[Cell], places: impl IntoIterator<Item = usize>) -> Vec<Name> {
    let mut names = IndexSet::new();
    for position in places.into_iter().map(|at| at + 1) {
        let heading = header.get(position - 1).map(Cell::text).unwrap_or_default();
        let mut name =
            if heading.trim().is_empty() { format_compact!("column_{position}") } else { heading.trim().into() };
        while !names.insert(name.clone()) {
            name = format_compact!("{name}_{position}");
        }
    }
    names.into_iter().collect()
}
