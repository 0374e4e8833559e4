//! A CSV, TSV, xlsx or JSON Lines file as a header and rows.

mod delimited;
mod header;
mod workbook;

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value;

pub use self::header::same_name;
use super::bytes::Source;
use super::lines::{Line, Lines};
use super::{InputFormat, MAX_TEXT_BYTES, Options, json};
use crate::{Error, Name, Result};

/// One row that is not empty.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// The line at which it starts, or its row in a sheet.
    pub line: u64,
    /// Each column's name and value. A row of JSON Lines has its own keys, whatever the header has.
    pub cells: Vec<(Name, Value)>,
}

impl Row {
    /// The cell in the column of this name, as text.
    pub fn text(&self, column: &str) -> Option<Cow<'_, str>> {
        self.cells.iter().find(|(name, _)| name == column).map(|(_, value)| cell_text(value))
    }
}

/// A value as a person would type it: no quotes around a string, and nothing for null.
pub fn cell_text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}

/// The rows of a table. The separator is found, and empty rows and a title above the header are passed over.
/// A bad row gives an error, and reading goes on after it.
pub struct Rows {
    header: Vec<Name>,
    header_row: Option<Row>,
    sample: Vec<Row>,
    rows: Box<dyn Iterator<Item = Result<Row>> + Send>,
    name: Option<Arc<str>>,
}

/// Whether a table's columns are named in a row of their own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Header {
    Present,
    Absent,
}

/// A row before it is matched with the header.
#[derive(Clone)]
struct Cells {
    line: u64,
    values: Vec<Value>,
}

impl Rows {
    /// Opens a file, or standard input for the path `-`. `options.column` names a column that the header must have.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        Self::read(Source::open(path.as_ref())?, options, Header::Present)
    }

    /// Reads from `input`. Its `name` appears in errors, and gives the format unless `options` does.
    pub fn new(input: impl Read + Send + 'static, name: &str, options: &Options) -> Result<Self> {
        Self::read(Source::new(input, name), options, Header::Present)
    }

    /// Opens a list that may have no header: every row is given, with its cells named `column_1` and so on.
    /// JSON Lines keep their own keys.
    pub fn without_header(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        Self::read(Source::open(path.as_ref())?, options, Header::Absent)
    }

    /// The columns' names, made unique. An empty file has none.
    pub fn header(&self) -> &[Name] {
        &self.header
    }

    /// The header as it was typed, for files that may have none and start with data.
    pub fn header_row(&self) -> Option<&Row> {
        self.header_row.as_ref()
    }

    /// The name in the header that `wanted` means, whatever its letter case and spacing.
    pub fn column(&self, wanted: &str) -> Option<&Name> {
        let exact = self.header.iter().find(|name| *name == wanted);
        exact.or_else(|| self.header.iter().find(|name| same_name(name, wanted)))
    }

    /// A copy of the first few rows.
    pub(super) fn sample(&self) -> &[Row] {
        &self.sample
    }

    fn read(source: Source, options: &Options, header: Header) -> Result<Self> {
        let name = source.name.clone();
        let rows = InputFormat::named(&name, options).and_then(|format| {
            if format == InputFormat::Xlsx {
                return Self::from_workbook(source, options, header);
            }
            let mut lines = Lines::new(source, options.encoding)?;
            lines.limit_to(MAX_TEXT_BYTES);
            let format = format.confirmed(&mut lines, &Options { annotated: true, ..options.clone() });
            Self::from_lines(lines, format, options, header)
        });
        Ok(Self { name: Some(name.clone()), ..rows.map_err(|error| error.in_file(name))? })
    }

    pub(super) fn from_workbook(source: Source, options: &Options, header: Header) -> Result<Self> {
        let mut rows = workbook::read(source, options)?;
        if header == Header::Absent {
            return Ok(Self::by_position(rows));
        }
        let sample = rows.by_ref().take(workbook::SAMPLE_ROWS).collect::<Result<Vec<Cells>>>()?;
        let at = header::find(&sample, options.column.as_deref());
        // A sheet doesn't store empty cells.
        let width = sample.get(at).map_or(0, |header| header.values.len());
        let widen = move |mut cells: Cells| {
            cells.values.resize(width.max(cells.values.len()), Value::Null);
            cells
        };
        let rows = sample.clone().into_iter().map(Ok).chain(rows).map(move |cells| cells.map(widen));
        Ok(Self::under_header(&sample[at..], rows))
    }

    pub(super) fn from_lines(lines: Lines, format: InputFormat, options: &Options, header: Header) -> Result<Self> {
        if matches!(format, InputFormat::Json | InputFormat::Jsonl) {
            return Self::from_objects(lines);
        }
        let prefers_tabs = matches!(format, InputFormat::Tsv | InputFormat::Tagged);
        if header == Header::Absent {
            return Ok(Self::by_position(delimited::read_list(lines, prefers_tabs)));
        }
        let (sample, rows) = delimited::read(lines, prefers_tabs, options.column.as_deref())?;
        Ok(Self::under_header(&sample, rows))
    }

    fn by_position(rows: impl Iterator<Item = Result<Cells>> + Send + 'static) -> Self {
        let rows = rows.map(|cells| {
            cells.and_then(|cells| {
                let names = header::names(&vec![Value::Null; cells.values.len()]);
                named(cells, &names)
            })
        });
        Self { header: Vec::new(), header_row: None, sample: Vec::new(), rows: Box::new(rows), name: None }
    }

    /// `sample` starts with the header. `rows` start at the top of the file.
    fn under_header(sample: &[Cells], rows: impl Iterator<Item = Result<Cells>> + Send + 'static) -> Self {
        let top = sample.first().cloned().unwrap_or(Cells { line: 0, values: Vec::new() });
        let header = header::names(&top.values);
        let header_row = sample.first().and_then(|top| named(top.clone(), &header).ok());
        let sample = sample.iter().skip(1).filter_map(|cells| named(cells.clone(), &header).ok()).collect();

        // Joined files repeat their header. With one column, that could be somebody's text.
        let is_data =
            move |cells: &Cells| cells.line > top.line && (top.values.len() == 1 || cells.values != top.values);
        let names = header.clone();
        let rows =
            rows.filter(move |cells| cells.as_ref().map_or(true, &is_data)).map(move |cells| named(cells?, &names));
        Self { header, header_row, sample, rows: Box::new(rows), name: None }
    }

    fn from_objects(mut lines: Lines) -> Result<Self> {
        let preview = lines.preview(|_| true);
        let sample: Vec<Row> = preview.iter().filter_map(|&line| object(line).ok()).collect();
        if let Some(&first) = preview.first().filter(|_| sample.is_empty()) {
            object(first).map_err(|error| error.at_line(first.number))?;
        }
        let names = sample.iter().flat_map(|row| &row.cells).map(|(name, _)| name.clone());
        let header = names.collect::<indexmap::IndexSet<Name>>().into_iter().collect();
        let rows = lines.filter_map(|line| (!line.is_blank()).then(|| object(line)));
        Ok(Self { header, header_row: None, sample, rows: Box::new(rows), name: None })
    }
}

fn named(Cells { line, values }: Cells, header: &[Name]) -> Result<Row> {
    if values.iter().skip(header.len()).any(header::is_filled) {
        let cause = format!(
            "the row has {} cells and the header {}; put quotes around a cell that holds the separator",
            values.len(),
            header.len()
        );
        return Err(Error::malformed(cause).at_line(line));
    }
    Ok(Row { line, cells: header.iter().cloned().zip(values).collect() })
}

fn object(line: Line) -> Result<Row> {
    let object: IndexMap<Name, Value> =
        serde_json::from_str(line.text).map_err(|error| json::malformed(&error, line.text))?;
    Ok(Row { line: line.number, cells: object.into_iter().collect() })
}

impl Iterator for Rows {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        Some(self.rows.next()?.map_err(|error| match &self.name {
            Some(name) => error.in_file(name),
            None => error,
        }))
    }
}
