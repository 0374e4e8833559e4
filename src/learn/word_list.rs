//! Lists of words, with or without counts.

use crate::formats::read::{Row, cell_text, same_name};
use crate::{Error, Name, Result};

const COUNT_HEADINGS: [&str; 5] = ["count", "counts", "frequency", "freq", "occurrences"];
const WORD_HEADINGS: [&str; 5] = ["word", "words", "form", "token", "term"];
/// How far down a header may be, below a title.
const HEADER_ROWS: usize = 5;

/// Each word with its count, which is 1 where the list has none. An entry of several words counts for each.
pub fn counts(rows: &[Row]) -> Result<Vec<(String, u64)>> {
    let header =
        rows.iter().take(HEADER_ROWS).enumerate().find_map(|(at, row)| Some((at, Header::from_names(fields(row))?)));
    let (start, header) = header.map_or((0, None), |(at, header)| (at + 1, Some(header)));
    let mut counts = Vec::new();
    for row in &rows[start..] {
        let fields = fields(row);
        // A row of JSON Lines is its own header.
        let keys = Header::from_names(row.cells.iter().map(|(key, _)| key.clone()).collect());
        let entry = match keys.as_ref().or(header.as_ref()) {
            Some(header) if header.names == fields => continue,
            Some(header) => header.entry(&fields),
            None => without_header(&fields),
        };
        let (words, count) = entry.map_err(|error| error.at_line(row.line))?;
        counts.extend(words.split_whitespace().map(|word| (word.to_owned(), count)));
    }
    counts.truncate(counts.len() - usize::from(ends_in_total(&counts)));
    Ok(counts)
}

/// Whether the last entry is a spreadsheet's sum of the others.
fn ends_in_total(counts: &[(String, u64)]) -> bool {
    let [others @ .., (word, total)] = counts else { return false };
    let sum = others.iter().fold(0, |sum: u64, (_, count)| sum.saturating_add(*count));
    same_name(word, "total") && *total > 1 && *total == sum
}

struct Header {
    names: Vec<Name>,
    word: usize,
    count: usize,
}

impl Header {
    fn from_names(names: Vec<Name>) -> Option<Self> {
        let column =
            |headings: [&str; 5]| names.iter().position(|name| headings.iter().any(|heading| same_name(heading, name)));
        let count = column(COUNT_HEADINGS)?;
        let word = column(WORD_HEADINGS).unwrap_or(usize::from(count == 0));
        (names.len() > 1 && names.iter().all(|name| number(name).is_none())).then_some(Self { names, word, count })
    }

    fn entry<'f>(&self, fields: &'f [Name]) -> Result<(&'f str, u64)> {
        let is_too_wide = fields.iter().skip(self.names.len()).any(|field| !field.is_empty());
        match (fields.get(self.word), fields.get(self.count).and_then(|count| number(count))) {
            (Some(word), Some(count)) if !is_too_wide => Ok((word, count)),
            _ => Err(Error::malformed(format!(
                "expected a value for each of {}, and a whole number as the count",
                self.names.join(", ")
            ))),
        }
    }
}

fn without_header(fields: &[Name]) -> Result<(&str, u64)> {
    let mut fields: Vec<&str> = fields.iter().map(Name::as_str).filter(|field| !field.is_empty()).collect();
    let at = fields.iter().position(|field| !is_numeric(field)).unwrap_or(0);
    let word = if fields.is_empty() { "" } else { fields.remove(at) };
    fields.retain(|field| is_numeric(field));
    match fields[..] {
        [] => Ok((word, 1)),
        [count] => number(count)
            .map(|count| (word, count))
            .ok_or_else(|| Error::malformed(format!("`{count}` is not a whole number with no separators"))),
        _ => Err(Error::malformed("there are two numbers; add a header that calls one column `count`")),
    }
}

/// A row's cells. Spaces separate them where nothing else does, as in the output of `uniq -c`.
fn fields(row: &Row) -> Vec<Name> {
    match &row.cells[..] {
        [(_, line)] => cell_text(line).split_whitespace().map(Name::from).collect(),
        cells => cells.iter().map(|(_, value)| cell_text(value).trim().into()).collect(),
    }
}

/// Whether a field is meant as a number, if perhaps a doubtful one such as `3,000`.
fn is_numeric(field: &str) -> bool {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b".,' -".contains(&byte));
    number(field).is_some() || field.contains(|c: char| c.is_ascii_digit()) && is_digits(field)
}

/// A whole number, also as a spreadsheet writes it: `7.0` or `3E+03`.
fn number(field: &str) -> Option<u64> {
    let value: f64 = field.parse().ok().filter(|_| !field.ends_with(".000"))?;
    (value.fract() == 0.0 && (0.0..1e15).contains(&value)).then_some(value as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::read::{Options, Rows};

    fn read(name: &str, text: &str) -> Result<Vec<(String, u64)>> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join(name), text)?;
        counts(&Rows::without_header(folder.path().join(name), &Options::default())?.collect::<Result<Vec<_>>>()?)
    }

    #[test]
    fn every_layout_gives_the_same_counts() {
        for (name, text) in [
            ("a.txt", "una 30\n\nnan 7"),
            ("a.txt", "  30 una\n   7 nan"),
            ("a.csv", "Mi lista\nWord;Count\nuna;30.0\nnan;7\nTotal;37"),
            ("a.csv", "frequency,rank,word\n3E+01,1,una\nfrequency,rank,word\n7,,nan"),
            ("a.jsonl", "{\"rank\": 1, \"word\": \"una\", \"count\": 30}\n{\"count\": 7, \"word\": \"nan\"}"),
        ] {
            assert_eq!(read(name, text).unwrap(), [("una".into(), 30), ("nan".into(), 7)], "{text}");
        }
        assert_eq!(read("a.txt", "count\nword").unwrap(), [("count".into(), 1), ("word".into(), 1)]);
        assert_eq!(read("a.tsv", "ice cream\t4").unwrap(), [("ice".into(), 4), ("cream".into(), 4)]);
    }

    #[test]
    fn a_doubtful_count_is_refused() {
        for text in [
            "una,1,30",
            "word,count\nuna,n/a",
            "word,count\nuna,\"3,000\"",
            "word,count\nuna,3,000",
            "word;count\nuna;3.000",
            "una;3.000",
        ] {
            assert!(read("a.csv", text).is_err(), "{text}");
        }
    }
}
