//! Rows that are not yet matched with a header, and how to find the header among them.

use compact_str::format_compact;
use indexmap::IndexSet;
use serde_json::Value;

use crate::Name;
use crate::formats::columns::{cell_text, same_name};

#[derive(Clone, Default)]
pub struct Cells {
    pub line: u64,
    pub values: Vec<Value>,
    /// The cells of a sheet that are not what they seem, by index.
    pub marks: Vec<(usize, Mark)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// It repeats the cell above, with which it is merged.
    Merged,
    /// It is a formula with no stored value, or with an error for one.
    Uncomputed,
}

pub fn is_filled(value: &Value) -> bool {
    !value.is_null() && value.as_str().is_none_or(|text| !text.trim().is_empty())
}

impl Cells {
    pub fn new(line: u64, values: Vec<Value>) -> Self {
        Self { line, values, marks: Vec::new() }
    }

    pub fn filled(&self) -> usize {
        self.values.iter().filter(|value| is_filled(value)).count()
    }

    pub fn has(&self, column: &str) -> bool {
        self.values.iter().any(|value| same_name(&cell_text(value), column))
    }

    /// The cells as a header's names. An empty one is named by its position, and a repeated one gets that added.
    pub fn names(&self) -> Vec<Name> {
        let mut names = IndexSet::new();
        for (index, cell) in self.values.iter().enumerate() {
            let mut name = if is_filled(cell) { cell_text(cell).trim().into() } else { name_at(index) };
            while !names.insert(name.clone()) {
                name = format_compact!("{name}_{}", index + 1);
            }
        }
        names.into_iter().collect()
    }

    /// Whether every cell could be a column's name. Prose cut at its commas can't: its pieces start with a space.
    fn is_names(&self) -> bool {
        self.values.iter().filter(|value| is_filled(value)).all(|value| {
            value.as_str().is_some_and(|text| text.starts_with(char::is_alphabetic) && text.split(' ').count() <= 3)
        })
    }
}

/// The index of the header. Rows above it are a title, which has fewer cells.
pub fn find_header(rows: &[Cells], column: Option<&str>) -> usize {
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

/// The name of a column that has no heading.
pub fn name_at(index: usize) -> Name {
    format_compact!("column_{}", index + 1)
}
