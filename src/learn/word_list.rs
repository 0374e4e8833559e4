//! Lists of words, with or without counts.

use crate::{Error, Record, Result};

const COUNT_HEADINGS: [&str; 5] = ["count", "counts", "frequency", "freq", "occurrences"];
const WORD_HEADINGS: [&str; 5] = ["word", "words", "form", "token", "term"];
/// How far down a header may be, below a title.
const HEADER_LINES: usize = 5;

/// Each word with its count, which is 1 where the list has none.
pub fn counts(lines: &[Record]) -> Result<Vec<(String, u64)>> {
    let mut rows: Vec<(&Record, Vec<&str>)> = lines.iter().map(|line| (line, fields(&line.text))).collect();
    rows.retain(|(_, fields)| !fields.is_empty());
    let header = rows.iter().take(HEADER_LINES).enumerate().find_map(|(index, (_, names))| {
        let column =
            |headings: [&str; 5]| names.iter().position(|name| headings.contains(&name.to_lowercase().as_str()));
        let count =
            column(COUNT_HEADINGS).filter(|_| names.len() > 1 && !names.iter().any(|name| number(name).is_some()))?;
        Some((index, names, column(WORD_HEADINGS).unwrap_or(usize::from(count == 0)), count))
    });
    let Some((index, names, word, count)) = header else {
        return rows
            .iter()
            .map(|(line, fields)| without_header(fields).map_err(|error| error.at(&line.origin.place)))
            .collect();
    };
    let entry = |(line, fields): &(&Record, Vec<&str>)| {
        let entry =
            (fields.len() == names.len()).then(|| Some((fields[word].to_owned(), number(fields[count])?))).flatten();
        let cause = || format!("expected a value for each of {}, and a whole number as the count", names.join(", "));
        entry.ok_or_else(|| Error::malformed(cause()).at(&line.origin.place))
    };
    rows[index + 1..].iter().filter(|(_, fields)| fields != names).map(entry).collect()
}

fn without_header(fields: &[&str]) -> Result<(String, u64)> {
    let word = fields.iter().position(|field| number(field).is_none()).unwrap_or(0);
    let mut numbers = (0..fields.len()).filter(|&index| index != word).filter_map(|index| number(fields[index]));
    match (numbers.next(), numbers.next()) {
        (count, None) => Ok((fields[word].to_owned(), count.unwrap_or(1))),
        _ => Err(Error::malformed("there are two numbers; add a header that calls one column `count`")),
    }
}

fn fields(line: &str) -> Vec<&str> {
    let is_separator = |c: char| c.is_whitespace() || ",;|".contains(c);
    line.split(is_separator).map(|field| field.trim_matches('"')).filter(|field| !field.is_empty()).collect()
}

/// A whole number, also as a spreadsheet writes it: `7.0` or `3E+03`.
fn number(field: &str) -> Option<u64> {
    let value: f64 = field.parse().ok().filter(|_| !field.ends_with(".000"))?;
    (value.fract() == 0.0 && (0.0..1e15).contains(&value)).then_some(value as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<(String, u64)>> {
        counts(&text.lines().map(|line| Record { text: line.into(), ..Record::default() }).collect::<Vec<_>>())
    }

    #[test]
    fn every_layout_gives_the_same_counts() {
        for text in [
            "una 30\n\nnan 7",
            "  30 una\n   7 nan",
            "Mi lista\nWord;Count\nuna;30.0\nnan;7",
            "frequency,rank,word\n3E+01,1,una\n7,2,nan",
        ] {
            assert_eq!(read(text).unwrap(), [("una".into(), 30), ("nan".into(), 7)], "{text}");
        }
        assert_eq!(read("count\nword").unwrap(), [("count".into(), 1), ("word".into(), 1)]);
    }

    #[test]
    fn a_doubtful_count_is_refused() {
        for text in ["una,1,30", "word,count\nuna,n/a", "word,count\nuna,\"3,000\"", "word;count\nuna;3.000"] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
