//! Excel workbooks.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetVisible, Xlsx, XlsxError};
use serde_json::Value;

use super::header::has;
use super::row::{Cell, Row};
use crate::formats::columns::{Column, same_name};
use crate::formats::read::bytes::{Bytes, unpacked};
use crate::formats::read::lines::{MAX_TEXT_BYTES, too_large};
use crate::formats::read::options::Options;
use crate::{Error, Remedy, Result};

/// How many rows are looked at to find the header.
pub(super) const SAMPLE_ROWS: usize = 50;
/// A zip archive can't be read as a stream, so the file is held in memory.
const MAX_WORKBOOK_BYTES: u64 = 1 << 30;

type Workbook = Xlsx<Cursor<Vec<u8>>>;

/// The rows of the sheet that holds the table, without the empty ones.
pub(super) fn read(input: Bytes, options: &Options) -> Result<impl Iterator<Item = Result<Row>> + use<>> {
    let mut bytes = Vec::new();
    if unpacked(input)?.take(MAX_WORKBOOK_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_WORKBOOK_BYTES {
        return Err(too_large_a_workbook());
    }
    check_unpacked_size(&bytes, MAX_WORKBOOK_BYTES)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(unreadable)?;
    let sheet = choose_sheet(&mut workbook, options)?;

    // The reader of cells borrows the workbook. A thread can own both, and hand the rows over a few at a time.
    // WebAssembly has no threads, so there all the rows are read first.
    let has_threads = !cfg!(target_family = "wasm");
    let (sender, receiver) = if has_threads { crossbeam_channel::bounded(64) } else { crossbeam_channel::unbounded() };
    let mut send_rows = move || {
        let mut merges = Merges::of(&mut workbook, &sheet);
        let outcome = each_row(&mut workbook, &sheet, |row| sender.send(Some(row.map(|row| merges.fill(row)))).is_ok());
        // A send fails only when nobody wants more rows.
        let _ = sender.send(outcome.err().map(Err));
        let _ = sender.send(None);
    };
    match has_threads {
        true => drop(std::thread::Builder::new().spawn(send_rows)?),
        false => send_rows(),
    }
    let cut_short = || Some(Err(unreadable(XlsxError::Unexpected("the sheet is damaged"))));
    let mut receiver = Some(receiver);
    Ok(std::iter::from_fn(move || {
        let message = receiver.as_ref()?.recv();
        receiver.take_if(|_| !matches!(message, Ok(Some(_))));
        message.unwrap_or_else(|_| cut_short())
    }))
}

/// A small file can hide a huge text or cell, which would be held whole.
fn check_unpacked_size(bytes: &[u8], mut room: u64) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(error.into()))?;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| unreadable(error.into()))?;
        // The size that a part states for itself may be false.
        let size = std::io::copy(&mut part.take(room + 1), &mut std::io::sink())?;
        room = room.checked_sub(size).ok_or_else(too_large_a_workbook)?;
    }
    Ok(())
}

fn too_large_a_workbook() -> Error {
    let limit = MAX_WORKBOOK_BYTES >> 30;
    Error::too_large(format!("the workbook is larger than {limit} GiB once unpacked; save the sheet as CSV"))
}

/// The sheet asked for, or the only one that has rows, or the only one that has the column.
fn choose_sheet(workbook: &mut Workbook, options: &Options) -> Result<String> {
    let sheets = workbook.sheets_metadata().to_vec();
    let list = sheets.iter().map(|sheet| format!("`{}`", sheet.name)).collect::<Vec<_>>().join(", ");
    if let Some(wanted) = &options.sheet {
        let sheet = sheets.into_iter().find(|sheet| same_name(&sheet.name, wanted));
        return Ok(sheet
            .ok_or_else(|| Error::unsuitable(format!("no sheet is called `{wanted}`; there are {list}")))?
            .name);
    }
    let names_column = |row: &Row| match &options.column {
        Some(column) => has(row, column),
        None => row.cells.len() > 1 && row.cells.iter().any(|cell| Column::Text.is_headed(&cell.text())),
    };
    let (mut with_rows, mut with_column) = (Vec::new(), Vec::new());
    for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
        let (mut rows, mut has_column) = (0, false);
        each_row(workbook, &sheet.name, |row| {
            has_column |= row.is_ok_and(|row| names_column(&row));
            rows += 1;
            rows < SAMPLE_ROWS
        })?;
        with_rows.extend((rows > 0).then_some(sheet));
        with_column.extend(has_column.then_some(sheet));
    }
    match (with_rows.as_slice(), with_column.as_slice(), sheets.first()) {
        (&[sheet], ..) | (_, &[sheet], _) | (&[], _, Some(sheet)) => Ok(sheet.name.clone()),
        _ => Err(Error::unsuitable(format!("the sheets are {list}")).remedied_by(Remedy::Sheet)),
    }
}

/// Gives each row to `take` until it returns false.
fn each_row(workbook: &mut Workbook, sheet: &str, mut take: impl FnMut(Result<Row>) -> bool) -> Result<()> {
    let mut cells = match workbook.worksheet_cells_reader(sheet) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(()),
        cells => cells.map_err(unreadable)?,
    };
    let (mut row, mut bytes) = (Row::default(), 0);
    loop {
        let cell = cells.next_cell_with_formula_metadata().map_err(unreadable)?;
        let line = cell.as_ref().map_or(0, |cell| u64::from(cell.pos.0) + 1);
        if line != row.line {
            let full = std::mem::replace(&mut row, Row::new(line, Vec::new()));
            let is_too_large = std::mem::take(&mut bytes) > MAX_TEXT_BYTES;
            let is_wanted = full.cells.iter().any(Cell::is_filled) || is_too_large;
            if is_wanted
                && !take(if is_too_large { Err(too_large(MAX_TEXT_BYTES).at_line(full.line)) } else { Ok(full) })
            {
                return Ok(());
            }
        }
        let Some(cell) = cell else { return Ok(()) };
        let is_uncomputed = matches!((&cell.value, &cell.formula), (DataRef::Error(_), _) | (DataRef::Empty, Some(_)));
        let (column, cell) =
            (cell.pos.1 as usize, if is_uncomputed { Cell::Uncomputed } else { value(&cell.value).into() });
        bytes += cell.text().len();
        if cell != Cell::Empty && bytes <= MAX_TEXT_BYTES {
            set(&mut row, column, cell);
        }
    }
}

fn set(row: &mut Row, column: usize, cell: Cell) {
    row.cells.resize(row.cells.len().max(column + 1), Cell::Empty);
    row.cells[column] = cell;
}

/// The cells that are merged over several rows. A sheet stores their value in the first row alone.
struct Merges {
    /// The last line of each, by its first line and its column.
    ends: BTreeMap<(u64, usize), u64>,
    /// The last line and the value of each that the rows have reached, by column.
    open: BTreeMap<usize, (u64, Cell)>,
}

impl Merges {
    fn of(workbook: &mut Workbook, sheet: &str) -> Self {
        // A sheet that can't be read says so when its cells are.
        let ranges = workbook.merge_cells_by_sheet_name(sheet).unwrap_or_default();
        let line = |row: u32| u64::from(row) + 1;
        let ends = ranges.iter().map(|range| ((line(range.start.0), range.start.1 as usize), line(range.end.0)));
        Self { ends: ends.collect(), open: BTreeMap::new() }
    }

    fn fill(&mut self, mut row: Row) -> Row {
        self.open.retain(|_, (end, _)| *end >= row.line);
        for (&column, (_, value)) in &self.open {
            set(&mut row, column, Cell::Merged(Box::new(value.clone())));
        }
        for (&(_, column), &end) in self.ends.range((row.line, 0)..(row.line + 1, 0)) {
            self.open.extend(
                row.cells
                    .get(column)
                    .filter(|cell| !matches!(cell, Cell::Merged(_)))
                    .map(|value| (column, (end, value.clone()))),
            );
        }
        row
    }
}

fn value(cell: &DataRef) -> Value {
    match cell {
        DataRef::Empty | DataRef::Error(_) => Value::Null,
        DataRef::Int(number) => (*number).into(),
        // Excel has only floats, and an id of 7 should not come out as 7.0.
        DataRef::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => (*number as i64).into(),
        DataRef::Float(number) => (*number).into(),
        DataRef::Bool(truth) => (*truth).into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.as_str().into(),
        DataRef::DateTime(moment) if moment.is_duration() || !(1.0..3e6).contains(&moment.as_f64()) => {
            let seconds = (moment.as_f64() * 86_400.0).round() as i64;
            format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60).into()
        }
        DataRef::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}").into(),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}").into()
            }
        },
    }
}

fn unreadable(error: XlsxError) -> Error {
    Error::unsuitable(format!("this can't be read as an xlsx workbook: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_on_what_a_workbook_unpacks_to() {
        const ROOM: u64 = 100_000;
        // Text is stored apart from its sheet, and numbers in it.
        let packed = |text: usize, numbers: u32| {
            let mut workbook = rust_xlsxwriter::Workbook::new();
            let sheet = workbook.add_worksheet();
            sheet.write_column(0, 0, ["a", "b", "c", "d"].map(|letter| letter.repeat(text))).unwrap();
            sheet.write_column(0, 1, (0..numbers).map(|_| 1)).unwrap();
            workbook.save_to_buffer().unwrap()
        };
        assert!(check_unpacked_size(&packed(10, 10), ROOM).is_ok());
        for bytes in [packed(30_000, 10), packed(10, 4_000)] {
            assert!((bytes.len() as u64) < ROOM);
            assert!(check_unpacked_size(&bytes, ROOM).unwrap_err().to_string().contains("once unpacked"));
        }
    }
}
