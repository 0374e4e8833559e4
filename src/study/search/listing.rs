//! Matches written out, each in its context.

use std::fmt::Write;
use std::ops::Range;

use serde_json::{Map, Value};

use super::searcher::Match;
use crate::formats::columns::{Column, cell_text};
use crate::formats::escape::{csv_row, printable, push_json};
use crate::formats::write::{Carried, ResultFormat, languages, push_text};
use crate::sentence::Origin;
use crate::{Error, Name, Result, Sentence};

#[rustfmt::skip]
const COLUMNS: [&str; 13] = [
    "file", "line", "record", "label", "languages", "first_word", "last_word", "start", "end", "before", "text", "after",
    "sentence",
];
/// The place of the sentence's number, which is known only when the batches are back in order.
const NUMBER: usize = COLUMNS.len() - 1;
/// Each match repeats its words, so the matches of a deep tree grow with the square of its length.
const MOST_BYTES: usize = 64 << 20;

/// Writes a line for each match.
#[derive(Debug)]
pub(super) struct Listing {
    format: ResultFormat,
    /// How many words to show on each side of a match.
    context: usize,
    /// Ours, then one for each named node.
    headings: Vec<Name>,
}

/// The matches of one sentence.
pub(super) enum Listed {
    Lines(String),
    Rows(Origin, Vec<Vec<Value>>),
}

impl Listing {
    pub(super) fn new(format: ResultFormat, context: usize, names: &[Name]) -> Self {
        let mut listing = Self { format, context, headings: COLUMNS.map(Name::from).into() };
        for name in names {
            let is_taken = listing.has_rows() && (COLUMNS.contains(&name.as_str()) || name.ends_with("columns"));
            listing.headings.push(if is_taken { format!("node_{name}").into() } else { name.clone() });
        }
        listing
    }

    /// Whether it writes rows, which show the words' languages, and not lines for people.
    pub(super) fn has_rows(&self) -> bool {
        matches!(self.format, ResultFormat::Csv | ResultFormat::Json)
    }

    pub(super) fn push_header(&self, carried: &Carried, out: &mut String) {
        if self.format == ResultFormat::Csv {
            csv_row(carried.header(&self.headings.iter().map(Name::as_str).collect::<Vec<_>>()), out);
        }
    }

    /// Lays out the matches of one sentence, unless they would take too much room.
    pub(super) fn prepare(&self, sentence: &Sentence, matches: &[Match]) -> Result<Listed> {
        let line = Line::of(sentence);
        let shown = |found: &Match| {
            let [before, _, after] = self.parts(sentence, found);
            let named = found.captures.iter().flatten().map(|node| line.words(node.words.clone()).len());
            line.place().len() + line.words(before.start..after.end).len() + named.sum::<usize>()
        };
        let carried = if self.has_rows() { sentence.origin.carried_bytes() } else { 0 };
        if matches.iter().map(|found| shown(found) + carried).sum::<usize>() > MOST_BYTES {
            let cause = format!("the sentence's matches take more than {} MiB; count them instead", MOST_BYTES >> 20);
            return Err(Error::too_large(cause).at(&sentence.origin.place));
        }
        if self.has_rows() {
            let rows = matches.iter().map(|found| self.values(sentence, found));
            return Ok(Listed::Rows(sentence.origin.clone(), rows.collect()));
        }
        let mut lines = String::new();
        matches.iter().for_each(|found| self.push_line(sentence, &line, found, &mut lines));
        Ok(Listed::Lines(lines))
    }

    /// Appends the matches of the sentence with this `number`.
    pub(super) fn push(&self, listed: Listed, number: u64, carried: &Carried, out: &mut String) {
        let (origin, mut rows) = match listed {
            Listed::Lines(lines) => return out.push_str(&lines),
            Listed::Rows(origin, rows) => (origin, rows),
        };
        rows.iter_mut().for_each(|row| row[NUMBER] = number.into());
        if self.format == ResultFormat::Json {
            return rows.into_iter().for_each(|row| self.push_object(row, &origin, out));
        }
        let carried = carried.cells(&origin);
        for row in rows {
            csv_row(row.iter().map(cell_text).chain(carried.iter().map(|cell| cell.as_str().into())), out);
        }
    }

    /// The indices of the words shown before the match, in it, and after it.
    fn parts(&self, sentence: &Sentence, found: &Match) -> [Range<usize>; 3] {
        let Range { start, end } = found.words;
        let shown = start.saturating_sub(self.context)..end.saturating_add(self.context).min(sentence.words.len());
        [shown.start..start, start..end, end..shown.end]
    }

    /// `file:3: … before [NP match] after …  name=node`
    fn push_line(&self, sentence: &Sentence, line: &Line, found: &Match, out: &mut String) {
        let [before, inside, after] = self.parts(sentence, found);
        out.push_str(line.place());
        if !before.is_empty() && before.start > 0 {
            out.push_str(" …");
        }
        out.push_str(line.words(before));
        out.push_str(" [");
        out.push_str(&printable(found.label));
        if !found.is_word {
            out.push_str(line.words(inside));
        }
        out.push(']');
        out.push_str(line.words(after.clone()));
        if !after.is_empty() && after.end < sentence.words.len() {
            out.push_str(" …");
        }
        for (name, node) in self.headings[COLUMNS.len()..].iter().zip(&found.captures) {
            if let Some(node) = node {
                _ = write!(out, "  {}={}", printable(name), &line.words(node.words.clone())[1..]);
            }
        }
        out.push('\n');
    }

    fn values(&self, sentence: &Sentence, found: &Match) -> Vec<Value> {
        let typed = |words: Range<usize>| {
            let mut text = String::new();
            push_text(&sentence.words[words], &mut text);
            Value::from(text)
        };
        let [before, text, after] = self.parts(sentence, found).map(typed);
        let inside = &sentence.words[found.words.clone()];
        let own: [Value; COLUMNS.len()] = [
            sentence.origin.place.file.as_deref().into(),
            sentence.origin.place.line.into(),
            sentence.origin.record.into(),
            found.label.into(),
            languages(inside).as_str().into(),
            (found.words.start + 1).into(),
            found.words.end.into(),
            inside.first().map(|word| word.range_char.start).into(),
            inside.last().map(|word| word.range_char.end).into(),
            before,
            text,
            after,
            Value::Null,
        ];
        let named = found.captures.iter().map(|node| node.as_ref().map_or(Value::Null, |it| typed(it.words.clone())));
        own.into_iter().chain(named).collect()
    }

    fn push_object(&self, row: Vec<Value>, origin: &Origin, out: &mut String) {
        let mut object: Map<_, _> = self.headings.iter().map(Name::to_string).zip(row).collect();
        if let Some(columns) = &origin.columns {
            let columns = columns.iter().map(|(name, value)| (name.as_str(), value.clone()));
            object.insert("columns".to_owned(), columns.collect());
        }
        push_json(&object.into(), out);
        out.push('\n');
    }
}

/// A sentence's place, speaker and words, written once for all its matches.
struct Line {
    text: String,
    /// Where the space before each word is, and where the last word ends.
    gaps: Vec<usize>,
}

impl Line {
    fn of(sentence: &Sentence) -> Self {
        let mut text = String::with_capacity(2 * sentence.text.len() + 64);
        _ = write!(text, "{}:", printable(&sentence.origin.place.to_string()));
        if let Some(speaker) = Column::Speaker.carried(&sentence.origin).filter(|speaker| !speaker.is_empty()) {
            _ = write!(text, " {}:", printable(&speaker));
        }
        let mut gaps = Vec::with_capacity(sentence.words.len() + 1);
        gaps.push(text.len());
        for word in &sentence.words {
            text.push(' ');
            text.push_str(&printable(&word.form));
            gaps.push(text.len());
        }
        Self { text, gaps }
    }

    fn place(&self) -> &str {
        &self.text[..self.gaps[0]]
    }

    /// These words, each after a space.
    fn words(&self, words: Range<usize>) -> &str {
        &self.text[self.gaps[words.start]..self.gaps[words.end]]
    }
}
