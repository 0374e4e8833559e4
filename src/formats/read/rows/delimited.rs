//! CSV and TSV.
//!
//! The `csv` crate takes any input as valid, so one stray quote makes it swallow the rows that follow without a word.
//! Here such a row is reported, and the rows after it are read.

use super::header::{self, has};
use super::row::{Cell, Row};
use crate::formats::read::lines::{Line, Lines, MAX_TEXT_BYTES, separated};
use crate::{Error, Name, Result};

/// The most cells in a row, as in Excel.
const MAX_CELLS: usize = 16_384;
/// The most lines in a row. It also bounds how often a line is read again after stray quotes.
const MAX_ROW_LINES: usize = 1000;

/// The first rows from the header on, and all the rows.
pub(super) fn read(
    mut lines: Lines,
    prefers_tabs: bool,
    column: Option<&str>,
) -> Result<(Vec<Row>, impl Iterator<Item = Result<Row>> + use<>)> {
    let mentions_column = |line: &str| column.is_none_or(|column| line.to_lowercase().contains(&column.to_lowercase()));
    let preview: Vec<_> = lines.preview(mentions_column).into_iter().map(Line::owned).collect();
    // Excel reads `sep=;` on the first line as naming the separator.
    let preview = &preview[usize::from(preview.first().is_some_and(|(_, text)| text.starts_with("sep=")))..];

    let layouts = separators(prefers_tabs).map(|separator| (Some(separator), sample(preview, Some(separator), column)));
    let fit = |sample: &[Row]| {
        let top = sample.first().filter(|top| top.cells.len() > 1 && column.is_none_or(|column| has(top, column)))?;
        Some((sample.iter().filter(|row| row.cells.len() == top.cells.len()).count(), top.cells.len()))
    };
    // A single column has no separator, and so its commas may well be unquoted.
    let single = (None, sample(preview, None, column));
    let is_single = column.is_some_and(|column| single.1.first().is_some_and(|top| has(top, column)));
    let best = layouts.iter().rev().filter(|(_, sample)| fit(sample).is_some()).max_by_key(|(_, sample)| fit(sample));
    let (separator, sample) = match best {
        Some(best) => best.clone(),
        // The column is not there. The widest header is the one to show in the error.
        None if !is_single => {
            let widest = layouts.into_iter().rev().chain([single]);
            widest.max_by_key(|(_, sample)| sample.first().map(|top| top.cells.len())).unwrap_or_default()
        }
        None => single,
    };

    // Without this, a header in another encoding would let the first row pass for one.
    let has_header = sample.first().is_some_and(|top| column.is_none_or(|column| has(top, column)));
    let header_line = sample.first().filter(|_| has_header).map_or(u64::MAX, |top| top.line);
    if let Some(error) = lines.take_error_before(header_line) {
        return Err(error);
    }
    let tabs = sample
        .first()
        .filter(|_| separator == Some(b'\t') || (separator.is_none() && prefers_tabs))
        .map(|top| top.cells.len() - 1);
    Ok((sample, std::iter::from_fn(move || next_row(&mut lines, separator, tabs))))
}

/// All the rows of a file that may have no header, cut at the separator that most lines have.
pub(super) fn read_list(mut lines: Lines, prefers_tabs: bool) -> impl Iterator<Item = Result<Row>> {
    let preview = lines.preview(|_| true);
    // The comma in `una 1,200` separates nothing.
    let separates = |text: &[u8], at: usize| {
        let is_digits = |range| {
            text.get::<std::ops::Range<usize>>(range).is_some_and(|digits| digits.iter().all(u8::is_ascii_digit))
        };
        !(text[at] == b','
            && at > 0
            && is_digits(at - 1..at)
            && is_digits(at + 1..at + 4)
            && text.iter().any(u8::is_ascii_whitespace))
    };
    let lines_with = |&separator: &u8| {
        let lines = preview.iter().map(|line| line.text.as_bytes());
        lines.filter(|text| memchr::memchr_iter(separator, text).take(10).any(|at| separates(text, at))).count()
    };
    let has_commas = preview.iter().any(|line| line.text.contains(','));
    let separator = separators(prefers_tabs)
        .into_iter()
        .rev()
        .max_by_key(lines_with)
        .filter(|best| lines_with(best) > 0 || !has_commas);
    let tabs = row_tabs(preview.iter().map(|line| line.text), separator);
    let sep_line = preview.first().filter(|line| line.text.starts_with("sep=")).map(|line| line.number);
    let rows = std::iter::from_fn(move || next_row(&mut lines, separator, tabs));
    rows.filter(move |row| !row.as_ref().is_ok_and(|row| Some(row.line) == sep_line))
}

/// The separators to try. Of two that fit equally well, the earlier wins.
fn separators(prefers_tabs: bool) -> [u8; 4] {
    if prefers_tabs { *b"\t,;|" } else { *b",;\t|" }
}

/// The previewed rows from the header on, as they read with this separator.
fn sample(preview: &[(u64, String)], separator: Option<u8>, column: Option<&str>) -> Vec<Row> {
    let mut rows = Vec::new();
    let (mut rest, tabs) = (preview, row_tabs(preview.iter().map(|(_, text)| text.as_str()), separator));
    while let [(line, first), later @ ..] = rest {
        let mut following = later.iter();
        let split = split_row(first, separator, || following.next().map(|(_, text)| text.clone()));
        let taken = later[..later.len() - following.len()].iter().map(|(_, text)| text.as_str());
        let split = split.filter(|cells| !swallows(tabs, first, taken, cells.len()));
        rest = if split.is_some() { following.as_slice() } else { later };
        let row = Row::new(*line, split.unwrap_or_else(|| split_plainly(first, separator)));
        if row.cells.iter().any(Cell::is_filled) {
            rows.push(row);
        }
    }
    rows.split_off(header::find(&rows, column))
}

/// The tabs in a whole row, if tabs separate the cells.
fn row_tabs<'t>(lines: impl Iterator<Item = &'t str>, separator: Option<u8>) -> Option<usize> {
    lines.map(count_tabs).find(|&tabs| tabs > 0).filter(|_| separator == Some(b'\t'))
}

fn count_tabs(line: &str) -> usize {
    memchr::memchr_iter(b'\t', line.as_bytes()).count()
}

/// Whether a quote that is only text has joined cells or rows that were whole. Most programs that write tabs give
/// quotes no meaning.
fn swallows<'t>(tabs: Option<usize>, first: &str, taken: impl Iterator<Item = &'t str>, cells: usize) -> bool {
    let Some(tabs) = tabs else { return false };
    let (own, later): (usize, Vec<usize>) = (count_tabs(first), taken.map(count_tabs).collect());
    if own == tabs {
        return cells <= tabs || later.contains(&tabs);
    }
    // Rows may lack their last, empty cells. Then the quote has taken in tabs, and each line reaches its column.
    own > 0 && !later.is_empty() && later.iter().all(|&tabs| tabs >= own) && own + later.iter().sum::<usize>() >= cells
}

fn next_row(lines: &mut Lines, separator: Option<u8>, tabs: Option<usize>) -> Option<Result<Row>> {
    loop {
        let (line, cells) = match lines.next()? {
            Ok(line) if !line.text.contains('"') => (line.number, Ok(split_plainly(line.text, separator))),
            Ok(line) => (line.number, split_quoted(&String::from(line.text), lines, separator, tabs)),
            Err(error) => return Some(Err(error)),
        };
        return Some(match cells {
            Ok(cells) if cells.len() > MAX_CELLS => {
                Err(Error::too_large(format!("the row has more than {MAX_CELLS} cells, which is the limit"))
                    .at_line(line))
            }
            Ok(cells) if !cells.iter().any(Cell::is_filled) => continue,
            cells => cells.map(|cells| Row::new(line, cells)).map_err(|error| error.at_line(line)),
        });
    }
}

/// Splits a row that has a quote, and hands back the later lines if they turn out not to be part of it.
fn split_quoted(first: &str, lines: &mut Lines, separator: Option<u8>, tabs: Option<usize>) -> Result<Vec<Cell>> {
    let (mut taken, mut bytes) = (Vec::new(), first.len());
    let split = split_row(first, separator, || {
        if taken.len() == MAX_ROW_LINES {
            return None;
        }
        taken.push(lines.next()?.map(Line::owned));
        let (_, text) = taken.last()?.as_ref().ok()?;
        bytes += text.len();
        (bytes <= MAX_TEXT_BYTES).then(|| text.clone())
    });
    let texts = taken.iter().flatten().map(|(_, text)| text.as_str());
    if let Some(cells) = split.filter(|cells| !swallows(tabs, first, texts, cells.len())) {
        return Ok(cells);
    }
    taken.into_iter().rev().for_each(|line| lines.hand_back(line));
    if separator == Some(b'\t') || tabs.is_some() {
        return Ok(split_plainly(first, separator));
    }
    Err(Error::malformed(format!(
        "a quote opens a cell and is not closed within {MAX_ROW_LINES} lines and {} MiB; \
         inside quotes, write a quote twice",
        MAX_TEXT_BYTES >> 20
    )))
}

/// Splits the row that starts at `line`, asking for more lines while a quote is open. `None` if one never closes.
fn split_row(line: &str, separator: Option<u8>, mut next_line: impl FnMut() -> Option<String>) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    let mut later_line: String;
    let mut rest = line;
    loop {
        let cell_start = rest;
        let mut quoted = None;
        if let Some(mut inside) = rest.trim_start_matches(' ').strip_prefix('"') {
            let mut cell = String::new();
            match close_quote(inside, &mut cell) {
                Some(after) if ends_cell(after, separator) => (quoted, rest) = (Some(cell), after),
                // `"Grabe" sabi niya` is text that happens to start with a quotation.
                Some(_) => rest = cell_start,
                None => loop {
                    later_line = next_line()?;
                    inside = &later_line;
                    cell.push('\n');
                    if let Some(after) = close_quote(inside, &mut cell) {
                        (quoted, rest) = (Some(ends_cell(after, separator).then_some(cell)?), after);
                        break;
                    }
                },
            }
        }
        let end = separator.and_then(|separator| memchr::memchr(separator, rest.as_bytes()));
        cells.push(Cell::Text(quoted.map_or_else(|| rest[..end.unwrap_or(rest.len())].into(), Name::from)));
        match end {
            Some(end) if cells.len() <= MAX_CELLS => rest = &rest[end + 1..],
            _ => return Some(cells),
        }
    }
}

/// Copies quoted text into `cell`, and returns what follows the closing quote if this line has it.
fn close_quote<'t>(mut text: &'t str, cell: &mut String) -> Option<&'t str> {
    while let Some((before, after)) = text.split_once('"') {
        cell.push_str(before);
        let Some(after_second) = after.strip_prefix('"') else { return Some(after) };
        cell.push('"');
        text = after_second;
    }
    cell.push_str(text);
    None
}

fn ends_cell(after_quote: &str, separator: Option<u8>) -> bool {
    after_quote.bytes().find(|&byte| byte != b' ').is_none_or(|byte| Some(byte) == separator)
}

fn split_plainly(line: &str, separator: Option<u8>) -> Vec<Cell> {
    let Some(separator) = separator else { return vec![Cell::Text(line.into())] };
    let mut cells = Vec::with_capacity(16);
    cells.extend(separated(line, separator).take(MAX_CELLS + 1).map(|text| Cell::Text(text.into())));
    cells
}
