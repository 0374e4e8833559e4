//! Results written as they come: whole sheets, or the rows of a listing of any length.

use std::borrow::Cow;
use std::io::Write;
use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::{Value, json};

use super::columns::cell_text;
use super::escape::{csv_row, printable, push_json};
use super::sheet::Sheet;
use super::write::{Carried, ResultFormat, push_text};
use crate::sentence::Origin;
use crate::{Result, Sentence, Word};

/// How many words a listing shows on each side of a hit.
const CONTEXT: usize = 5;

/// Writes results as text, CSV or JSON Lines.
pub struct Printer<'w> {
    pub(crate) format: ResultFormat,
    out: &'w mut dyn Write,
    /// How many sentences it has listed.
    sentences: u64,
    has_sheet: bool,
    /// The columns of its rows, and of the input, once the header is written.
    header: Option<(IndexSet<String>, Option<Carried>)>,
}

/// Something found in a sentence: one row of a listing.
#[derive(Debug, PartialEq)]
pub struct Hit {
    words: Range<usize>,
    pub(crate) fields: Value,
}

impl Hit {
    pub(crate) fn new(words: Range<usize>, fields: impl Serialize) -> Self {
        Self { words, fields: json!(fields) }
    }
}

impl<'w> Printer<'w> {
    /// A printer that has written nothing yet.
    pub fn new(format: ResultFormat, out: &'w mut dyn Write) -> Self {
        Self { format, out, sentences: 0, has_sheet: false, header: None }
    }

    /// Lists what was found in the next sentence, with its place, the words around it and the input's other columns.
    pub fn list(&mut self, sentence: &Sentence, hits: Vec<Hit>) -> Result<()> {
        let (number, Sentence { origin, words, .. }) = (self.next_sentence(), sentence);
        let typed = |words: &[Word]| {
            let mut text = String::new();
            push_text(words, &mut text);
            Value::from(text)
        };
        hits.into_iter().try_for_each(|Hit { words: Range { start, end }, fields }| {
            let mut row = after("record", origin.record, fields);
            row["sentence"] = number.into();
            row["left_context"] = typed(&words[start.saturating_sub(CONTEXT)..start]);
            row["right_context"] = typed(&words[end..words.len().min(end + CONTEXT)]);
            row["file"] = origin.place.file.as_deref().into();
            self.row_from(origin, row)
        })
    }

    /// Counts a sentence of a listing, and gives its number.
    pub(crate) fn next_sentence(&mut self) -> u64 {
        self.sentences += 1;
        self.sentences
    }

    pub(crate) fn sheet(&mut self, sheet: &Sheet) -> Result<()> {
        let gap = if std::mem::replace(&mut self.has_sheet, true) { "\n" } else { "" };
        Ok(write!(self.out, "{gap}{}", sheet.written(self.format))?)
    }

    /// A row of a listing, with the columns that its record carries.
    pub(crate) fn row_from(&mut self, origin: &Origin, mut row: Value) -> Result<()> {
        if self.format == ResultFormat::Json {
            if let Some(columns) = &origin.columns {
                row["columns"] = columns.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
            }
            return self.json(&row);
        }
        let cells = flattened(&row);
        self.start(|| (cells.iter().map(|(name, _)| name.to_string()).collect(), Some(Carried::of(origin))))?;
        self.cells(cells, origin)
    }

    /// Rows whose fields may differ. Unless these are all, a last column is left for the fields of later ones.
    pub(crate) fn rows(&mut self, rows: &[Value], are_all: bool) -> Result<()> {
        if self.format == ResultFormat::Json || rows.is_empty() {
            return rows.iter().try_for_each(|row| self.json(row));
        }
        let names = rows.iter().flat_map(flattened).map(|(name, _)| name.into_owned());
        self.start(|| (names.collect(), (!are_all).then(Carried::default)))?;
        rows.iter().try_for_each(|row| self.cells(flattened(row), &Origin::default()))
    }

    /// Text has tabs between its cells, so that it need not wait for the widest.
    pub(crate) fn line(&mut self, cells: &[impl AsRef<str>]) -> Result<()> {
        let mut line = String::with_capacity(256);
        if self.format == ResultFormat::Csv {
            csv_row(cells, &mut line);
        } else {
            line = cells.iter().map(|cell| printable(cell.as_ref())).collect::<Vec<_>>().join("\t") + "\n";
        }
        Ok(self.out.write_all(line.as_bytes())?)
    }

    fn json(&mut self, row: &Value) -> Result<()> {
        let mut line = String::new();
        push_json(row, &mut line);
        line.push('\n');
        Ok(self.out.write_all(line.as_bytes())?)
    }

    fn start(&mut self, header: impl FnOnce() -> (IndexSet<String>, Option<Carried>)) -> Result<()> {
        if self.header.is_some() {
            return Ok(());
        }
        let (own, carried) = self.header.insert(header());
        let names: Vec<String> = match carried {
            Some(carried) => {
                carried.header(&Vec::from_iter(own.iter().map(String::as_str))).map(String::from).collect()
            }
            None => own.iter().cloned().collect(),
        };
        self.line(&names)
    }

    fn cells(&mut self, cells: Cells, origin: &Origin) -> Result<()> {
        let Some((own, carried)) = &self.header else { return Ok(()) };
        let is_text = self.format != ResultFormat::Csv;
        let shown = |value| match Value::as_f64(value) {
            Some(number) if is_text && value.is_f64() => format!("{number:.3}").into(),
            _ if is_text && value.is_null() => "-".into(),
            _ => cell_text(value),
        };
        let (values, late) = arranged(cells, own);
        let carried = carried.as_ref().map(|carried| carried.cells(late.as_ref().unwrap_or(origin)));
        let carried = carried.iter().flatten().map(|cell| cell.as_str().into());
        self.line(&values.into_iter().map(shown).chain(carried).collect::<Vec<Cow<str>>>())
    }
}

/// A row's values under their names.
type Cells<'r> = Vec<(Cow<'r, str>, &'r Value)>;

/// The values for a header, and any others as carried columns.
fn arranged<'r>(cells: Cells<'r>, header: &IndexSet<String>) -> (Vec<&'r Value>, Option<Origin>) {
    // The rows of a listing all have the header's fields, in its order.
    if header.iter().eq(cells.iter().map(|(name, _)| name)) {
        return (cells.into_iter().map(|(_, value)| value).collect(), None);
    }
    let mut cells: IndexMap<_, _> = cells.into_iter().collect();
    let values = header.iter().map(|name| cells.swap_remove(name.as_str()).unwrap_or(&Value::Null)).collect();
    let late = cells.into_iter().map(|(name, value)| (name.into(), value.clone()));
    (values, (late.len() > 0).then(|| Origin { columns: Some(late.collect()), ..Origin::default() }))
}

/// An object, with one more field before its own.
pub(crate) fn after(name: &str, value: impl Into<Value>, mut object: Value) -> Value {
    object.as_object_mut().map(|fields| fields.shift_insert(0, name.into(), value.into()));
    object
}

/// The single values of nested objects, under names such as `both_2025.across`. Lists are for JSON only.
fn flattened(row: &Value) -> Cells<'_> {
    let mut cells = Vec::with_capacity(row.as_object().map_or(0, |fields| fields.len()));
    for (key, field) in row.as_object().into_iter().flatten() {
        match field {
            Value::Object(_) => {
                cells.extend(flattened(field).into_iter().map(|(name, cell)| (format!("{key}.{name}").into(), cell)))
            }
            Value::Array(_) => {}
            single => cells.push((key.into(), single)),
        }
    }
    cells
}
