//! A row of a table, and its cells.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use crate::formats::columns::cell_text;
use crate::{Error, Name, Result};

#[derive(Clone, Default)]
pub(crate) struct Row {
    /// The line at which it starts, or its row in a sheet.
    pub line: u64,
    /// Its columns' names, once the header is known. A row of JSON has its own keys.
    pub names: Option<Arc<[Name]>>,
    pub cells: Vec<Cell>,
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
    /// A formula with no stored value, or with an error for one.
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
        self.names.as_deref().unwrap_or_default()
    }

    pub(crate) fn cell(&self, column: &str) -> Option<&Cell> {
        self.cells.get(self.names().iter().position(|name| name == column)?)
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
                fault(format!("`{column}` holds a formula with no value; recalculate the workbook and save it"))
            }
            Some(Cell::Other(value)) if value.is_array() || value.is_object() => {
                fault(format!("`{column}` holds a list or an object, not text"))
            }
            Some(cell) => Ok(cell.text()),
        }
    }
}
