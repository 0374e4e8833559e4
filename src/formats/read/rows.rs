//! A CSV, TSV, xlsx or JSON file as a header and rows.

mod delimited;
mod header;
mod row;
mod workbook;

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

pub(super) use self::row::{Cell, Names, Row};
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
        // A sheet's table may stand anywhere, with empty columns before it or between it and a note.
        let is_used = |&at: &usize| sample.iter().any(|row| row.cells.get(at).is_some_and(Cell::is_filled));
        let keeps_all = !is_sheet || !top.cells.iter().any(Cell::is_filled);
        let places: Vec<usize> = (0..top.cells.len()).filter(|at| keeps_all || is_used(at)).collect();
        let header = header::names(&top.cells, places.iter().copied());
        let (names, headings) = (Names::new(header.clone()), top.cells.clone());
        let named = move |row: Row| match is_sheet {
            true => Ok(in_sheet(row, &places, &headings, &names)),
            false => in_columns(row, &names),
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

/// A sheet's row, with the cells at the table's `places` and then any notes in the margin.
fn in_sheet(mut row: Row, places: &[usize], headings: &[Cell], names: &Arc<Names>) -> Row {
    let is_note = |at: &usize| row.cells[*at].is_filled() && places.binary_search(at).is_err();
    let notes: Vec<usize> = (0..row.cells.len()).filter(is_note).collect();
    let all = || places.iter().chain(&notes).copied();
    let names = if notes.is_empty() { names.clone() } else { Names::new(header::names(headings, all())) };
    let cells = all().map(|at| row.cells.get_mut(at).map(std::mem::take).unwrap_or_default()).collect();
    Row { line: row.line, names: Some(names), cells }
}

fn in_columns(mut row: Row, names: &Arc<Names>) -> Result<Row> {
    let width = names.all().len();
    if row.cells.iter().skip(width).any(Cell::is_filled) {
        let cause = format!(
            "the row has {} cells and the header {width}; put quotes around a cell that holds the separator",
            row.cells.len()
        );
        return Err(Error::malformed(cause).at_line(row.line));
    }
    row.cells.truncate(width);
    Ok(Row { names: Some(names.clone()), ..row })
}

fn object(line: Line) -> Result<Row> {
    let object: IndexMap<Name, Value> =
        serde_json::from_str(line.text).map_err(|error| json::malformed(&error, line.text))?;
    let (names, cells): (Vec<Name>, _) = object.into_iter().map(|(name, value)| (name, Cell::from(value))).unzip();
    Ok(Row { line: line.number, names: Some(Names::new(names)), cells })
}
