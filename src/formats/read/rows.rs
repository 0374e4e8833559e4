//! A CSV, TSV, xlsx or JSON Lines file as a header and rows.

mod cells;
mod delimited;
mod workbook;

use std::borrow::Cow;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use self::cells::{Cells, Mark};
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
    marks: Vec<(usize, Mark)>,
}

impl Row {
    /// The cell in the column of this name, which is null if the row lacks it.
    pub fn value(&self, column: &str) -> &Value {
        self.cells.iter().find(|(name, _)| name == column).map_or(&Value::Null, |(_, value)| value)
    }

    pub fn text(&self, column: &str) -> Cow<'_, str> {
        cell_text(self.value(column))
    }

    /// A cell that holds what was said. One that is merged over two rows was said once.
    pub fn own_text(&self, column: &str) -> Result<Cow<'_, str>> {
        let fault = |cause: &str| Err(Error::malformed(format!("`{column}` holds {cause}")).at_line(self.line));
        match self.marks.iter().find(|(at, _)| self.cells.get(*at).is_some_and(|(name, _)| name == column)) {
            Some((_, Mark::Merged)) => Ok("".into()),
            Some((_, Mark::Uncomputed)) => fault("a formula with no value; recalculate the workbook and save it"),
            None if self.value(column).is_array() || self.value(column).is_object() => {
                fault("a list or an object, not text")
            }
            None => Ok(self.text(column)),
        }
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
        let (column, is_sheet) = (options.column.as_deref(), matches!(content, Content::Workbook(_)));
        let mut rows = match content {
            Content::Lines(lines) if format.is_json() => return Self::from_objects(*lines),
            Content::Lines(lines) if !options.no_header => {
                let (sample, rows) = delimited::read(*lines, format.has_tabs(), column)?;
                return Ok(Self::under_header(&sample, rows, is_sheet));
            }
            content => all_cells(content, format, options)?,
        };
        let first: Vec<Result<Cells>> = rows.by_ref().take(workbook::SAMPLE_ROWS).collect();
        let mut sample: Vec<Cells> = first.iter().flatten().cloned().collect();
        if options.no_header {
            let width = sample.first().map_or(0, |first| first.values.len());
            sample.insert(0, Cells::new(0, vec![Value::Null; width]));
        } else {
            sample.drain(..cells::find_header(&sample, column));
        }
        Ok(Self::under_header(&sample, first.into_iter().chain(rows), is_sheet))
    }

    /// Gives every row, with its cells named `column_1` and so on. JSON Lines keep their own keys.
    pub fn without_header(content: Content, format: InputFormat, options: &Options) -> Result<Self> {
        let rows = match content {
            Content::Lines(lines) if format.is_json() => return Self::from_objects(*lines),
            content => Box::new(all_cells(content, format, options)?.map(|cells| cells.map(|cells| named(cells, &[])))),
        };
        Ok(Self { header: Vec::new(), has_header_row: false, sample: Vec::new(), rows })
    }

    /// `sample` starts with the header. `rows` start at the top of the file.
    fn under_header(
        sample: &[Cells],
        rows: impl Iterator<Item = Result<Cells>> + Send + 'static,
        is_sheet: bool,
    ) -> Self {
        let top = sample.first().cloned().unwrap_or_default();
        let header = top.names();
        let names = header.clone();
        let row = move |mut cells: Cells| {
            if !is_sheet {
                return within(cells, &names);
            }
            // A sheet stores no empty cells, and one beyond the header is a note in the margin.
            cells.values.resize(names.len().max(cells.values.len()), Value::Null);
            Ok(named(cells, &names))
        };
        let sample = sample.iter().skip(1).filter_map(|cells| row(cells.clone()).ok()).collect();

        // Joined files repeat their header. With one column, that could be somebody's text.
        let is_data =
            move |cells: &Cells| cells.line > top.line && (top.values.len() == 1 || cells.values != top.values);
        let rows = rows.filter(move |cells| cells.as_ref().map_or(true, &is_data)).map(move |cells| row(cells?));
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

fn all_cells(
    content: Content,
    format: InputFormat,
    options: &Options,
) -> Result<Box<dyn Iterator<Item = Result<Cells>> + Send>> {
    Ok(match content {
        Content::Lines(lines) => Box::new(delimited::read_list(*lines, format.has_tabs())),
        Content::Workbook(bytes) => Box::new(workbook::read(bytes, options)?),
    })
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

fn named(Cells { line, values, marks }: Cells, header: &[Name]) -> Row {
    let names = header.iter().cloned().chain((header.len()..).map(cells::name_at));
    Row { line, cells: values.into_iter().zip(names).map(|(value, name)| (name, value)).collect(), marks }
}

fn object(line: Line) -> Result<Row> {
    let object: IndexMap<Name, Value> =
        serde_json::from_str(line.text).map_err(|error| json::malformed(&error, line.text))?;
    Ok(Row { line: line.number, cells: object.into_iter().collect(), marks: Vec::new() })
}
