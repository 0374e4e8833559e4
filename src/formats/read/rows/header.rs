//! Finding the header among a table's first rows.

use indexmap::IndexSet;
use serde_json::Value;

use super::{Cells, cell_text};
use crate::Name;

/// Whether two names differ only in letter case, spacing or underscores.
pub fn same_name(one: &str, other: &str) -> bool {
    let letters = |name: &str| name.to_lowercase().replace(|c: char| c.is_whitespace() || c == '_', "");
    letters(one) == letters(other)
}

pub fn is_filled(value: &Value) -> bool {
    !value.is_null() && value.as_str().is_none_or(|text| !text.trim().is_empty())
}

impl Cells {
    pub fn filled(&self) -> usize {
        self.values.iter().filter(|value| is_filled(value)).count()
    }

    pub fn has(&self, column: &str) -> bool {
        self.values.iter().any(|value| same_name(&cell_text(value), column))
    }

    /// Whether every cell could be a column's name. Prose cut at its commas can't: its pieces start with a space.
    fn is_names(&self) -> bool {
        self.values.iter().filter(|value| is_filled(value)).all(|value| {
            value.as_str().is_some_and(|text| text.starts_with(char::is_alphabetic) && text.split(' ').count() <= 3)
        })
    }
}

/// The index of the header. Rows above it are a title, which has fewer cells.
pub fn find(rows: &[Cells], column: Option<&str>) -> usize {
    if let Some(column) = column
        && let Some(first) = rows.iter().position(|row| row.has(column))
    {
        // The title may be the column's name, too.
        let first_wide = (first..rows.len()).find(|&at| rows[at].filled() > 1);
        return first_wide.filter(|&at| rows[at].has(column) && rows[at].is_names()).unwrap_or(first);
    }
    let is_wider_than_those_above = |at: usize| rows[..at].iter().all(|above| above.filled() < rows[at].filled());
    let is_as_wide_as_most_below = |at: usize| {
        let below = &rows[at + 1..];
        below.iter().filter(|row| row.filled() > rows[at].filled() || row.values.len() == 1).count() * 2 <= below.len()
    };
    (0..rows.len())
        .find(|&at| rows[at].is_names() && is_wider_than_those_above(at) && is_as_wide_as_most_below(at))
        .unwrap_or(0)
}

/// The header's cells as names. An empty one is named by its position, and a repeated one gets its position added.
pub fn names(cells: &[Value]) -> Vec<Name> {
    let mut names = IndexSet::new();
    for (cell, position) in cells.iter().zip(1..) {
        let given = cell_text(cell);
        let mut name = if given.trim().is_empty() { format!("column_{position}") } else { given.trim().to_owned() };
        while !names.insert(Name::from(&name)) {
            name = format!("{name}_{position}");
        }
    }
    names.into_iter().collect()
}
