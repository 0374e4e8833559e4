//! Lists of words, with or without counts.

use crate::formats::columns::{Column, same_name};
use crate::formats::read::List;
use crate::{Error, Name, Result};

/// Each word with its count, which is 1 where the list has none. An entry of several words counts for each.
pub(super) fn counts(mut list: List) -> Result<Vec<(String, u64)>> {
    // Spaces separate the cells where nothing else does, as in the output of `uniq -c`.
    for (_, cells) in list.0.iter_mut().filter(|(_, cells)| cells.len() == 1) {
        *cells = cells[0].split_whitespace().map(Name::from).collect();
    }
    let header = list.take_header(|names| Header::from_names(names).is_some());
    let header = header.as_deref().and_then(Header::from_names);
    let mut counts = Vec::new();
    for (line, cells) in &list.0 {
        let entry = header.as_ref().map_or_else(|| without_header(cells), |header| header.entry(cells));
        let (words, count) = entry.map_err(|error| error.at_line(*line))?;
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

struct Header<'n> {
    names: &'n [Name],
    word: usize,
    count: usize,
}

impl<'n> Header<'n> {
    fn from_names(names: &'n [Name]) -> Option<Self> {
        let count = Column::Count.find(names)?;
        let word = Column::Word.find(names).unwrap_or(usize::from(count == 0));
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
            .ok_or_else(|| Error::malformed(format!("`{count}` is not a whole number"))),
        _ => Err(Error::malformed("there are two numbers; add a header that calls one column `count`")),
    }
}

/// Whether a field is meant as a number, if perhaps a doubtful one such as `3.000`.
fn is_numeric(field: &str) -> bool {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b".,' -".contains(&byte));
    number(field).is_some() || field.contains(|c: char| c.is_ascii_digit()) && is_digits(field)
}

/// A whole number, also as a spreadsheet writes it: `7.0`, `1,200` or `3E+03`. `3.000` could be either.
fn number(field: &str) -> Option<u64> {
    const GROUPING: [char; 5] = [',', '\'', ' ', '\u{A0}', '\u{202F}'];
    if field.contains(GROUPING) {
        let is_grouped = !field.starts_with('0') && field.split(GROUPING).skip(1).all(|group| group.len() == 3);
        return field.replace(GROUPING, "").parse().ok().filter(|_| is_grouped);
    }
    let value: f64 = field.parse().ok().filter(|_| !field.ends_with(".000"))?;
    (value.fract() == 0.0 && (0.0..1e15).contains(&value)).then_some(value as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::read::Options;

    fn read(name: &str, text: &str) -> Result<Vec<(String, u64)>> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join(name), text)?;
        counts(List::open(&folder.path().join(name), &Options::default())?)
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
        for text in ["word,count\nuna,\"1,200\"", "una\t1,200", "una 1,200", "una;1 200"] {
            assert_eq!(read("a.txt", text).unwrap(), [("una".into(), 1200)], "{text}");
        }
        assert_eq!(read("a.txt", "count\nword").unwrap(), [("count".into(), 1), ("word".into(), 1)]);
        assert_eq!(read("a.tsv", "ice cream\t4").unwrap(), [("ice".into(), 4), ("cream".into(), 4)]);
    }

    #[test]
    fn a_doubtful_count_is_refused() {
        for text in [
            "una,1,30",
            "word,count\nuna,n/a",
            "word,count\nuna,\"3,5\"",
            "word,count\nuna,3,000",
            "word;count\nuna;3.000",
            "una;3.000",
        ] {
            assert!(read("a.csv", text).is_err(), "{text}");
        }
    }
}
