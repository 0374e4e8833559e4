//! The `text` and `tokens` formats: a line is a record.

use super::lines::{Line, Lines, sentence_at};
use crate::sentence::{check_length, code_points};
use crate::{Item, Record, Result, Sentence, Word};

pub(super) fn records(lines: Lines) -> impl Iterator<Item = Result<Item>> {
    lines.filter_map(|line: Line| {
        let mut record = Record { text: line.text.to_owned(), ..Record::default() };
        record.origin.place.line = Some(line.number);
        Some(Ok(Item::Text(record)))
    })
}

pub(super) fn tokens(lines: Lines) -> impl Iterator<Item = Result<Item>> {
    lines.filter_map(|line: Line| Some(sentence_at(line.number, split_at_spaces(line.text))))
}

fn split_at_spaces(text: &str) -> Result<Sentence> {
    let mut words = Vec::new();
    let mut start = 0;
    for form in text.split(char::is_whitespace) {
        let end = start + code_points(form);
        if !form.is_empty() {
            words.push(Word { range_char: start..end, ..Word::new(form) });
            check_length(words.len())?;
        }
        start = end + 1;
    }
    Ok(Sentence { text: text.to_owned(), words, ..Sentence::default() })
}
