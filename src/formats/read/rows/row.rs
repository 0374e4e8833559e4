//! A row of a table, and its cells.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::formats::columns::cell_text;
use crate::{Error, Name, Result};

#[derive(Clone, Default)]
pub(crate) struct Row {
    /// The line at which it starts, or its row in a sheet.
    pub line: u64,
    /// Its columns' names, once the header is known. A row of JSON has its own keys.
    pub names: Option<Arc<Names>>,
    pub cells: Vec<Cell>,
}

/// The names of a row's columns.
pub(crate) struct Names {
    all: Vec<Name>,
    /// Only where there are too many to search for each in turn.
    places: FxHashMap<Name, usize>,
}

impl Names {
    pub(crate) fn new(all: Vec<Name>) -> Arc<Self> {
        let places = if all.len() > 32 { all.iter().cloned().zip(0..).collect() } else { FxHashMap::default() };
        Arc::new(Self { all, places })
    }

    pub(crate) fn all(&self) -> &[Name] {
        &self.all
    }

    fn place(&self, name: &str) -> Option<usize> {
        if self.places.is_empty() {
            self.all.iter().position(|own| own == name)
        } else {
            self.places.get(name).copied()
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Cell {
    #[default]
    Empty,
    /// Short text needs no allocation, which matters in a table with a word a row.
    Text(Name),
    Other(Box<Value>),
    /// The cell above, with which it is merged.
    Merged(Box<Cell>),
    /// A formula with no stored value, or an error such as `#NAME?`.
    Uncomputed,
}

impl From<Value> for Cell {
    fn from(value: Value) -> Self {
        match value {
            Value::Null => Self::Empty,
            Value::String(text) => Self::Text(text.into()),
            other => Self::Other(Box::new(other)),
        }
    }
}

impl Cell {
    pub(crate) fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Empty | Self::Uncomputed => "".into(),
            Self::Text(text) => text.as_str().into(),
            Self::Other(value) => cell_text(value),
            Self::Merged(cell) => cell.text(),
        }
    }

    pub(crate) fn into_value(self) -> Value {
        match self {
            Self::Empty | Self::Uncomputed => Value::Null,
            Self::Text(text) => text.into_string().into(),
            Self::Other(value) => *value,
            Self::Merged(cell) => cell.into_value(),
        }
    }

    pub(crate) fn is_filled(&self) -> bool {
        *self == Self::Uncomputed || !self.text().trim().is_empty()
    }
}

impl Row {
    pub(crate) fn new(line: u64, cells: Vec<Cell>) -> Self {
        Self { line, names: None, cells }
    }

    pub(crate) fn names(&self) -> &[Name] {
        self.names.as_deref().map_or(&[], Names::all)
    }

    pub(crate) fn cell(&self, column: &str) -> Option<&Cell> {
        self.cells.get(self.names.as_ref()?.place(column)?)
    }

    /// The text in the column of this name, which is empty if the row lacks it.
    pub(crate) fn text(&self, column: &str) -> Cow<'_, str> {
        self.cell(column).map(Cell::text).unwrap_or_default()
    }

    /// A cell that holds what was said. One that is merged over two rows was said once.
    pub(crate) fn said(&self, column: &str) -> Result<Cow<'_, str>> {
        let fault = |cause: String| Err(Error::malformed(cause).at_line(self.line));
        match self.cell(column) {
            None => fault(format!("the row has no `{column}`")),
            Some(Cell::Merged(_)) => Ok("".into()),
            Some(Cell::Uncomputed) => {
                fault(format!("`{column}` holds a formula with no value, or an error; recalculate or correct it"))
            }
            Some(Cell::Other(value)) if value.is_array() || value.is_object() => {
                fault(format!("`{column}` holds a list or an object, not text"))
            }
            Some(cell) => Ok(cell.text()),
        }
    }
}
