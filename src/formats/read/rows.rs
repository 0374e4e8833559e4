//! A CSV, TSV, xlsx or JSON file as a header and rows.

mod delimited;
mod header;
mod row;
mod workbook;

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

pub(super) use self::row::{Cell, Row};
use super::json;
use super::lines::{Content, Line, Lines};
use super::options::{InputFormat, Options};
use crate::{Error, Name, Result};

/// A bad row gives an error, and reading goes on after it.
type AllRows = Box<dyn Iterator<Item = Result<Row>> + Send>;

/// The rows of a table. The separator is found, and empty rows and a title above the header are passed over.
pub(super) struct Rows {
    /// The columns' names, made unique. An empty file has none.
    pub header: Vec<Name>,
    /// Whether the names come from a row that might have been data.
    pub has_header_row: bool,
    /// A copy of the first few rows.
    pub sample: Vec<Row>,
    pub rows: AllRows,
}

impl Rows {
    /// `options.column` names a column that the header must have.
    pub(super) fn new(content: Content, format: InputFormat, options: &Options) -> Result<Self> {
        let (column, is_sheet) = (options.column.as_deref(), matches!(content, Content::Workbook(_)));
        let mut rows = match content {
            Content::Lines(lines) if format.is_json() => return Self::from_objects(*lines),
            Content::Lines(lines) if !options.no_header => {
                let (sample, rows) = delimited::read(*lines, format.has_tabs(), column)?;
                return Ok(Self::under_header(&sample, Box::new(rows), is_sheet));
            }
            content => unnamed_rows(content, format, options)?,
        };
        let first: Vec<Result<Row>> = rows.by_ref().take(workbook::SAMPLE_ROWS).collect();
        let mut sample: Vec<Row> = first.iter().flatten().cloned().collect();
        if options.no_header {
            let width = sample.first().map_or(0, |first| first.cells.len());
            sample.insert(0, Row::new(0, vec![Cell::Empty; width]));
        } else {
            sample.drain(..header::find(&sample, column));
        }
        Ok(Self::under_header(&sample, Box::new(first.into_iter().chain(rows)), is_sheet))
    }

    /// `sample` starts with the header. `rows` start at the top of the file.
    fn under_header(sample: &[Row], rows: AllRows, is_sheet: bool) -> Self {
        let top = sample.first().cloned().unwrap_or_default();
        let header = header::names(&top.cells, top.cells.len());
        let (names, headings) = (Arc::<[Name]>::from(header.clone()), top.cells.clone());
        let named = move |mut row: Row| {
            let has_more = row.cells.iter().skip(names.len()).any(Cell::is_filled);
            // A sheet stores no empty cells, and one beyond the header is a note in the margin.
            row.names = Some(match (has_more, is_sheet) {
                (true, true) => header::names(&headings, row.cells.len()).into(),
                (true, false) => return Err(too_wide(&row, names.len())),
                (false, _) => names.clone(),
            });
            let width = row.names().len();
            row.cells.resize(if is_sheet { width } else { width.min(row.cells.len()) }, Cell::Empty);
            Ok(row)
        };
        let sample = sample.iter().skip(1).filter_map(|row| named(row.clone()).ok()).collect();

        // Joined files repeat their header. With one column, that could be somebody's text.
        let is_data = move |row: &Row| row.line > top.line && (top.cells.len() == 1 || row.cells != top.cells);
        let rows = rows.filter(move |row| row.as_ref().map_or(true, &is_data)).map(move |row| named(row?));
        Self { header, has_header_row: true, sample, rows: Box::new(rows) }
    }

    fn from_objects(mut lines: Lines) -> Result<Self> {
        let preview = lines.preview(|_| true);
        let sample: Vec<Row> = preview.iter().filter_map(|&line| object(line).ok()).collect();
        if let Some(&first) = preview.first().filter(|_| sample.is_empty()) {
            object(first).map_err(|error| error.at_line(first.number))?;
        }
        let header = sample.iter().flat_map(Row::names).cloned().collect::<IndexSet<Name>>().into_iter().collect();
        let rows = lines.filter_map(|line| (!line.is_blank()).then(|| object(line)));
        Ok(Self { header, has_header_row: false, sample, rows: Box::new(rows) })
    }
}

/// Every row of a table that is not JSON, with any title and header.
pub(super) fn unnamed_rows(content: Content, format: InputFormat, options: &Options) -> Result<AllRows> {
    Ok(match content {
        Content::Lines(lines) => Box::new(delimited::read_list(*lines, format.has_tabs())),
        Content::Workbook(bytes) => Box::new(workbook::read(bytes, options)?),
    })
}

fn too_wide(row: &Row, width: usize) -> Error {
    let cause = format!(
        "the row has {} cells and the header {width}; put quotes around a cell that holds the separator",
        row.cells.len()
    );
    Error::malformed(cause).at_line(row.line)
}

fn object(line: Line) -> Result<Row> {
    let object: IndexMap<Name, Value> =
        serde_json::from_str(line.text).map_err(|error| json::malformed(&error, line.text))?;
    let (names, cells): (Vec<Name>, _) = object.into_iter().map(|(name, value)| (name, Cell::from(value))).unzip();
    Ok(Row { line: line.number, names: Some(names.into()), cells })
}
