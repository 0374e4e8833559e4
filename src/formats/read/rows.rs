//! A CSV, TSV, xlsx or JSON Lines file as a header and rows.

mod cells;
mod delimited;
mod workbook;

use std::borrow::Cow;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use self::cells::Cells;
use super::json;
use super::lines::{Content, Line, Lines};
use super::options::{InputFormat, Options};
use crate::formats::columns::cell_text;
use crate::{Error, Name, Result};

/// One row that is not empty.
pub struct Row {
    /// The line at which it starts, or its row in a sheet.
    pub line: u64,
    /// Each column's name and value. A row of JSON Lines has its own keys, whatever the header has.
    pub cells: Vec<(Name, Value)>,
}

impl Row {
    /// The cell in the column of this name, which is empty if the row lacks it.
    pub fn text(&self, column: &str) -> Cow<'_, str> {
        self.cells.iter().find(|(name, _)| name == column).map(|(_, value)| cell_text(value)).unwrap_or_default()
    }
}

/// The rows of a table. The separator is found, and empty rows and a title above the header are passed over.
pub struct Rows {
    /// The columns' names, made unique. An empty file has none.
    pub header: Vec<Name>,
    /// Whether the names come from a row that might have been data.
    pub has_header_row: bool,
    /// A copy of the first few rows.
    pub sample: Vec<Row>,
    /// A bad row gives an error, and reading goes on after it.
    pub rows: Box<dyn Iterator<Item = Result<Row>> + Send>,
}

impl Rows {
    /// `options.column` names a column that the header must have.
    pub fn new(content: Content, format: InputFormat, options: &Options) -> Result<Self> {
        let column = options.column.as_deref();
        match content {
            Content::Lines(lines) if format.is_json() => Self::from_objects(*lines),
            Content::Lines(lines) => {
                let (sample, rows) = delimited::read(*lines, format.has_tabs(), column)?;
                Ok(Self::under_header(&sample, rows))
            }
            Content::Workbook(bytes) => {
                let mut rows = workbook::read(bytes, options)?;
                let sample = rows.by_ref().take(workbook::SAMPLE_ROWS).collect::<Result<Vec<Cells>>>()?;
                let at = cells::find_header(&sample, column);
                // A sheet doesn't store empty cells.
                let width = sample.get(at).map_or(0, |header| header.values.len());
                let widen = move |mut cells: Cells| {
                    cells.values.resize(width.max(cells.values.len()), Value::Null);
                    cells
                };
                let rows = sample.clone().into_iter().map(Ok).chain(rows).map(move |cells| cells.map(widen));
                Ok(Self::under_header(&sample[at..], rows))
            }
        }
    }

    /// Gives every row, with its cells named `column_1` and so on. JSON Lines keep their own keys.
    pub fn without_header(content: Content, format: InputFormat, options: &Options) -> Result<Self> {
        let rows: Box<dyn Iterator<Item = Result<Cells>> + Send> = match content {
            Content::Lines(lines) if format.is_json() => return Self::from_objects(*lines),
            Content::Lines(lines) => Box::new(delimited::read_list(*lines, format.has_tabs())),
            Content::Workbook(bytes) => Box::new(workbook::read(bytes, options)?),
        };
        let rows = Box::new(rows.map(|cells| cells.map(|cells| named(cells, &[]))));
        Ok(Self { header: Vec::new(), has_header_row: false, sample: Vec::new(), rows })
    }

    /// `sample` starts with the header. `rows` start at the top of the file.
    fn under_header(sample: &[Cells], rows: impl Iterator<Item = Result<Cells>> + Send + 'static) -> Self {
        let top = sample.first().cloned().unwrap_or_default();
        let header = top.names();
        let sample = sample.iter().skip(1).filter_map(|cells| within(cells.clone(), &header).ok()).collect();

        // Joined files repeat their header. With one column, that could be somebody's text.
        let is_data =
            move |cells: &Cells| cells.line > top.line && (top.values.len() == 1 || cells.values != top.values);
        let names = header.clone();
        let rows =
            rows.filter(move |cells| cells.as_ref().map_or(true, &is_data)).map(move |cells| within(cells?, &names));
        Self { header, has_header_row: true, sample, rows: Box::new(rows) }
    }

    fn from_objects(mut lines: Lines) -> Result<Self> {
        let preview = lines.preview(|_| true);
        let sample: Vec<Row> = preview.iter().filter_map(|&line| object(line).ok()).collect();
        if let Some(&first) = preview.first().filter(|_| sample.is_empty()) {
            object(first).map_err(|error| error.at_line(first.number))?;
        }
        let names = sample.iter().flat_map(|row| &row.cells).map(|(name, _)| name.clone());
        let header = names.collect::<IndexSet<Name>>().into_iter().collect();
        let rows = lines.filter_map(|line| (!line.is_blank()).then(|| object(line)));
        Ok(Self { header, has_header_row: false, sample, rows: Box::new(rows) })
    }
}

fn within(mut cells: Cells, header: &[Name]) -> Result<Row> {
    if cells.values.iter().skip(header.len()).any(cells::is_filled) {
        let cause = format!(
            "the row has {} cells and the header {}; put quotes around a cell that holds the separator",
            cells.values.len(),
            header.len()
        );
        return Err(Error::malformed(cause).at_line(cells.line));
    }
    cells.values.truncate(header.len());
    Ok(named(cells, header))
}

fn named(Cells { line, values }: Cells, header: &[Name]) -> Row {
    let names = header.iter().cloned().chain((header.len()..).map(cells::name_at));
    Row { line, cells: values.into_iter().zip(names).map(|(value, name)| (name, value)).collect() }
}

fn object(line: Line) -> Result<Row> {
    let object: IndexMap<Name, Value> =
        serde_json::from_str(line.text).map_err(|error| json::malformed(&error, line.text))?;
    Ok(Row { line: line.number, cells: object.into_iter().collect() })
}
