//! Results written as they come: whole sheets, or the rows of a listing of any length.

use std::io::Write;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::columns::cell_text;
use super::escape::csv_row;
use super::sheet::Sheet;
use super::write::ResultFormat;
use crate::{Result, Sentence};

/// Writes results as text, CSV or JSON Lines.
pub struct Printer<'w> {
    pub(crate) format: ResultFormat,
    out: &'w mut dyn Write,
    is_empty: bool,
}

/// Something found in a sentence: one row of a listing.
#[derive(Debug, PartialEq)]
pub struct Hit {
    pub(crate) fields: Value,
}

impl Hit {
    pub(crate) fn new(fields: impl Serialize) -> Self {
        Self { fields: json!(fields) }
    }
}

impl<'w> Printer<'w> {
    /// A printer that has written nothing yet.
    pub fn new(format: ResultFormat, out: &'w mut dyn Write) -> Self {
        Self { format, out, is_empty: true }
    }

    /// Lists what was found in the next sentence.
    pub fn list(&mut self, sentence: &Sentence, hits: Vec<Hit>) -> Result<()> {
        hits.into_iter().try_for_each(|hit| self.row(&after("record", sentence.origin.record, hit.fields)))
    }

    pub(crate) fn sheet(&mut self, sheet: &Sheet) -> Result<()> {
        let gap = if std::mem::take(&mut self.is_empty) { "" } else { "\n" };
        Ok(write!(self.out, "{gap}{}", sheet.written(self.format))?)
    }

    /// One of many rows with the same fields. Text has tabs between them, so that it need not wait for the widest.
    pub(crate) fn row(&mut self, row: &Value) -> Result<()> {
        if self.format == ResultFormat::Json {
            return Ok(writeln!(self.out, "{row}")?);
        }
        let mut cells = IndexMap::new();
        flatten(String::new(), row, &mut cells);
        if std::mem::take(&mut self.is_empty) {
            self.line(cells.keys().cloned())?;
        }
        let is_text = self.format != ResultFormat::Csv;
        self.line(cells.values().map(|value| match value.as_f64() {
            Some(number) if is_text && value.is_f64() => format!("{number:.3}"),
            _ if is_text && value.is_null() => "-".to_owned(),
            _ => cell_text(value).into_owned(),
        }))
    }

    pub(crate) fn line(&mut self, cells: impl Iterator<Item = String>) -> Result<()> {
        let mut line = String::new();
        if self.format == ResultFormat::Csv {
            csv_row(cells, &mut line);
        } else {
            line = cells.map(|cell| cell.replace(char::is_control, " ")).collect::<Vec<_>>().join("\t") + "\n";
        }
        Ok(self.out.write_all(line.as_bytes())?)
    }
}

/// An object, with one more field before its own.
pub(crate) fn after(name: &str, value: impl Into<Value>, mut object: Value) -> Value {
    object.as_object_mut().map(|fields| fields.shift_insert(0, name.into(), value.into()));
    object
}

/// Collects the single values of nested objects, under names such as `both_2025.across`. Lists are for JSON only.
fn flatten<'v>(name: String, value: &'v Value, cells: &mut IndexMap<String, &'v Value>) {
    match value {
        Value::Object(fields) => {
            for (key, field) in fields {
                flatten(if name.is_empty() { key.clone() } else { format!("{name}.{key}") }, field, cells);
            }
        }
        Value::Array(_) => {}
        single => _ = cells.insert(name, single),
    }
}
