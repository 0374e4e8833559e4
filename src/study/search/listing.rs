//! Matches written out, each in its context.

use std::fmt::Write;
use std::ops::Range;

use serde_json::{Map, Value};

use super::Match;
use crate::formats::draw::printable;
use crate::formats::escape::{csv_row, push_json};
use crate::formats::write::{ResultFormat, languages, push_text};
use crate::{Error, Result, Sentence};

const COLUMNS: [&str; 12] = [
    "file",
    "line",
    "record",
    "label",
    "languages",
    "first_word",
    "last_word",
    "start",
    "end",
    "before",
    "text",
    "after",
];
/// Each match repeats its words, so the matches of a deep tree grow with the square of its length.
const MOST_BYTES: usize = 64 << 20;

/// Writes a line for each match.
#[derive(Debug, Clone, Copy)]
pub struct Listing {
    /// The format of the lines.
    pub format: ResultFormat,
    /// How many words to show on each side of a match.
    pub context: usize,
}

impl Listing {
    /// Whether it shows the words' languages.
    pub fn needs_languages(&self) -> bool {
        self.format != ResultFormat::Text
    }

    /// Appends what comes before the first match.
    pub fn push_header(&self, out: &mut String) {
        if self.format == ResultFormat::Csv {
            csv_row(COLUMNS, out);
        }
    }

    /// Appends the matches of one sentence.
    ///
    /// # Errors
    /// If they take more than 64 MiB. Then nothing has been appended.
    pub fn push<'s>(
        &self,
        sentence: &Sentence,
        matches: impl Iterator<Item = Match<'s>>,
        out: &mut String,
    ) -> Result<()> {
        let start = out.len();
        let mut line = None;
        for found in matches {
            match self.format {
                ResultFormat::Csv => {
                    csv_row(self.values(sentence, &found).iter().map(crate::formats::read::cell_text), out)
                }
                ResultFormat::Json => self.push_object(sentence, &found, out),
                _ => self.push_line(sentence, line.get_or_insert_with(|| Line::of(sentence)), &found, out),
            }
            if out.len() - start > MOST_BYTES {
                out.truncate(start);
                let cause = format!("the sentence's matches take more than {} MiB; use --count", MOST_BYTES >> 20);
                return Err(Error::too_large(cause).at(&sentence.origin.place));
            }
        }
        Ok(())
    }

    /// The indices of the words shown before the match, in it, and after it.
    fn parts(&self, sentence: &Sentence, found: &Match) -> [Range<usize>; 3] {
        let Range { start, end } = found.words;
        let shown = start.saturating_sub(self.context)..end.saturating_add(self.context).min(sentence.words.len());
        [shown.start..start, start..end, end..shown.end]
    }

    /// `file:3: … before [NP match] after …`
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
        out.push('\n');
    }

    fn values(&self, sentence: &Sentence, found: &Match) -> [Value; COLUMNS.len()] {
        let parts @ [_, inside, _] = self.parts(sentence, found).map(|words| &sentence.words[words]);
        let [before, text, after] = parts.map(|words| {
            let mut text = String::new();
            push_text(words, &mut text);
            Value::from(text)
        });
        [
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
        ]
    }

    fn push_object(&self, sentence: &Sentence, found: &Match, out: &mut String) {
        let mut object: Map<_, _> = COLUMNS.map(str::to_owned).into_iter().zip(self.values(sentence, found)).collect();
        if let Some(columns) = &sentence.origin.columns {
            let columns = columns.iter().map(|(name, value)| (name.as_str(), value.clone()));
            object.insert("columns".to_owned(), columns.collect());
        }
        push_json(&object.into(), out);
        out.push('\n');
    }
}

/// A sentence's place and words, written once for all its matches.
struct Line {
    text: String,
    /// Where the space before each word is, and where the last word ends.
    gaps: Vec<usize>,
}

impl Line {
    fn of(sentence: &Sentence) -> Self {
        let mut text = String::with_capacity(2 * sentence.text.len() + 64);
        _ = write!(text, "{}:", sentence.origin.place);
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
