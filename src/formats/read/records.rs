//! A table's rows as records: one column is the text, and the others are carried along.

use serde_json::Value;

use super::lines::excerpt;
use super::options::Options;
use super::rows::{Row, Rows};
use crate::formats::columns::{Column, cell_text, position};
use crate::{Error, Item, Name, Record, Remedy, Result};

pub fn read(rows: Rows, options: &Options) -> Result<impl Iterator<Item = Result<Item>> + use<>> {
    let column = text_column(&rows, options.column.as_deref())?;
    let header = if rows.has_header_row { rows.header } else { Vec::new() };
    Ok(rows.rows.map(move |row| record(row?, &column, &header)))
}

fn text_column(rows: &Rows, wanted: Option<&str>) -> Result<Name> {
    const LISTED: usize = 50;
    if rows.header.is_empty() {
        return Ok(wanted.unwrap_or_default().into());
    }
    let list = || rows.header.iter().take(LISTED).map(|name| excerpt(name)).collect::<Vec<_>>().join(", ");
    let fault = |cause: &str| Error::unsuitable(format!("{cause}; the header has {}", list()));
    let Some(wanted) = wanted else {
        let column = obvious_column(rows).cloned();
        return column.ok_or_else(|| fault("it is unclear which column holds the texts").remedied_by(Remedy::Column));
    };
    let at = position(rows.header.iter().map(Name::as_str), wanted);
    at.map(|at| rows.header[at].clone()).ok_or_else(|| fault(&format!("no column is called `{wanted}`")))
}

/// The only column that is named like text, or else the only one that holds running text.
fn obvious_column(rows: &Rows) -> Option<&Name> {
    let is_named = |name: &&Name| Column::Text.is_headed(name);
    let is_prose = |text: &str| text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count() > 2;
    let holds_prose = |name: &&Name| {
        let cells = rows.sample.iter().map(|row| row.text(name));
        cells.filter(|cell| is_prose(cell)).count() * 2 > rows.sample.len()
    };
    let mut candidates: Vec<&Name> = rows.header.iter().filter(is_named).collect();
    if candidates.is_empty() {
        candidates = rows.header.iter().filter(holds_prose).collect();
        // A file with no header must not lose its first row.
        let could_be_data = |name: &Name| name.contains(' ') || !name.starts_with(char::is_alphabetic);
        if rows.has_header_row && candidates.iter().any(|name| could_be_data(name)) {
            return None;
        }
    }
    candidates.pop().filter(|_| candidates.is_empty())
}

fn record(mut row: Row, column: &str, header: &[Name]) -> Result<Item> {
    let Some(at) = row.cells.iter().position(|(name, _)| name == column) else {
        return Err(Error::malformed(format!("the row has no `{column}`")).at_line(row.line));
    };
    // Some programs leave out the empty cells at the end of a row.
    let missing = header.iter().skip(row.cells.len());
    row.cells.extend(missing.map(|name| (name.clone(), Value::Null)));

    let text = match row.cells.remove(at).1 {
        Value::String(text) => text,
        Value::Array(_) | Value::Object(_) => {
            return Err(Error::malformed(format!("`{column}` holds a list or an object, not text")).at_line(row.line));
        }
        other => cell_text(&other).into_owned(),
    };
    let mut record = Record { text, ..Record::default() };
    record.origin.place.line = Some(row.line);
    record.origin.columns = (!row.cells.is_empty()).then(|| row.cells.into());
    Ok(Item::Text(record))
}
