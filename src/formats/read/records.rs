//! A table's rows as records: one column is the text, and the others are carried along.

use serde_json::Value;

use super::lines::excerpt;
use super::options::Options;
use super::rows::{Cell, Names, Row, Rows};
use crate::formats::columns::{Column, position, same_name};
use crate::{Error, Item, Name, Record, Remedy, Result};

pub(super) fn read(rows: Rows, options: &Options) -> Result<impl Iterator<Item = Result<Item>> + use<>> {
    let column = text_column(&rows, options)?;
    Ok(rows.rows.map(move |row| record(row?, &column)))
}

fn text_column(rows: &Rows, options: &Options) -> Result<Name> {
    const LISTED: usize = 50;
    if rows.header.is_empty() {
        return Ok(options.column.as_deref().unwrap_or_default().into());
    }
    let list = || rows.header.iter().take(LISTED).map(|name| excerpt(name)).collect::<Vec<_>>().join(", ");
    let fault = |cause: &str| Error::unsuitable(format!("{cause}; the header has {}", list()));
    if let Some(wanted) = &options.column {
        let number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let at = position(rows.header.iter().map(Name::as_str), wanted).or(number.filter(|_| options.no_header));
        let missing = || Error {
            remedy: number.filter(|_| !options.no_header).map(|_| Remedy::NoHeader),
            ..fault(&format!("no column is called `{wanted}`"))
        };
        return at.and_then(|at| rows.header.get(at)).cloned().ok_or_else(missing);
    }
    match obvious_column(rows) {
        Some(column) if Column::Text.is_headed(column) || options.no_header || is_surely_header(rows, column) => {
            Ok(column.clone())
        }
        Some(_) => Err(Error::unsuitable(format!("the first row may be a header or a record: {}", list()))
            .remedied_by(Remedy::NoHeader)),
        None => Err(fault("it is unclear which column holds the texts").remedied_by(Remedy::Column)),
    }
}

/// The only column that is named like text, or else the only one that holds running text.
fn obvious_column(rows: &Rows) -> Option<&Name> {
    let sizes = |name: &Name| -> Vec<usize> {
        let words =
            |row: &Row| row.text(name).split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
        rows.sample.iter().map(words).collect()
    };
    let holds_prose = |name: &&Name| sizes(name).iter().filter(|&&words| words > 2).count() * 2 > rows.sample.len();
    let prose: Vec<&Name> = rows.header.iter().filter(holds_prose).collect();
    let named: Vec<&Name> = rows.header.iter().filter(|name| Column::Text.is_headed(name)).collect();
    // A `review` may hold ratings, or labels such as `positive`.
    let longest = |name: &Name| sizes(name).into_iter().max().unwrap_or(0);
    let is_numbers = |name: &Name| {
        longest(name) == 0 && rows.sample.iter().any(|row| row.text(name).contains(|c: char| c.is_ascii_digit()))
    };
    let worded: Vec<&Name> = named.iter().copied().filter(|name| !is_numbers(name)).collect();
    // Only `text` is surely that where it has a word or two, as `very good` does, and another column has more.
    let may_be_labels = |name: &Name| {
        let most = longest(name);
        most <= 2
            && !name.to_lowercase().contains("text")
            && rows.header.iter().any(|other| longest(other) > most.max(1))
    };
    match (&worded[..], &prose[..]) {
        (&[named], _) if may_be_labels(named) => None,
        (&[named], others) if longest(named) > 1 || others.is_empty() => Some(named),
        (&[], &[prose]) => Some(prose),
        ([_, _, ..], &[prose])
            if worded.contains(&prose) && worded.iter().all(|name| *name == prose || longest(name) <= 1) =>
        {
            Some(prose)
        }
        _ if named.len() == 1 && rows.header.iter().all(|name| longest(name) == 0) => Some(named[0]),
        _ => None,
    }
}

/// A file with no header must not lose its first row. A header has a usual name, or a name over numbers.
fn is_surely_header(rows: &Rows, text: &Name) -> bool {
    const USUAL: [&str; 14] = [
        "id", "name", "user", "username", "author", "date", "time", "label", "rating", "product", "post", "answer",
        "response", "caption",
    ];
    let is_usual = |name: &Name| {
        USUAL.iter().any(|usual| same_name(usual, name))
            || [Column::Text, Column::Speaker, Column::Language].iter().any(|column| column.is_headed(name))
    };
    let is_numeric = |cell: &str| cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic);
    // A first record may lack its number. Only the first column, as pandas' index, goes without a heading.
    let is_gap = |name: &Name| {
        (name.starts_with("column_") && name != "column_1")
            || ["-", "?", "na", "n/a", "nan", "none", "null"].iter().any(|gap| same_name(gap, name))
    };
    let heads_numbers =
        |name: &Name| !is_numeric(name) && !is_gap(name) && rows.sample.iter().all(|row| is_numeric(&row.text(name)));
    let could_be_text = text.contains(' ') || !text.starts_with(char::is_alphabetic);
    !rows.has_header_row || (!could_be_text && rows.header.iter().any(|name| is_usual(name) || heads_numbers(name)))
}

fn record(row: Row, column: &str) -> Result<Item> {
    let mut record = Record { text: row.said(column)?.into_owned(), ..Record::default() };
    record.origin.place.line = Some(row.line);
    // Some programs leave out the empty cells at the end of a row.
    let values = row.cells.into_iter().map(Cell::into_value).chain(std::iter::repeat(Value::Null));
    let names = row.names.as_deref().map_or(&[][..], Names::all);
    let others = names.iter().cloned().zip(values).filter(|(name, _)| name != column);
    record.origin.columns = (names.len() > 1).then(|| others.collect());
    Ok(Item::Text(record))
}
