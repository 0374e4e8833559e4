//! A table with a word a row, and columns for its language, tag, speaker and utterance.

use std::borrow::Cow;

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::codes::{are_universal, is_language_code, language_code, universal_tag};
use super::lines::{excerpt, sentence_at};
use super::options::Options;
use super::rows::{Row, Rows};
use crate::formats::columns::{Column, TEXT_NUMBER, same_name};
use crate::sentence::{Opening, check_length};
use crate::{Error, Item, Name, Result, Sentence, Word};

/// The names of the columns that mean something.
pub(super) struct Layout {
    word: Name,
    language: Option<Name>,
    tag: Option<Name>,
    lemma: Option<Name>,
    speaker: Option<Name>,
    utterance: Option<Name>,
    conversation: Option<Name>,
    times: [Option<Name>; 2],
    /// The others that belong to utterances and not to words.
    carried: Vec<Name>,
    has_universal_tags: bool,
}

impl Layout {
    /// The layout of a table whose rows are words.
    pub(super) fn find(rows: &Rows, options: &Options) -> Option<Self> {
        // In a table that we wrote, a carried `language` or `sent_id` must not win over our own columns.
        let own = &rows.header[..rows.header.iter().position(|name| name == TEXT_NUMBER).map_or(0, |last| last + 1)];
        let place = |column: Column| match column {
            Column::Start | Column::End => column.find(&rows.header),
            _ => column.find(own).or_else(|| column.find(&rows.header)),
        };
        let name = |column| place(column).map(|at| rows.header[at].clone());
        let mut layout = Self {
            word: name(Column::Word)
                .filter(|word| options.column.as_ref().is_none_or(|wanted| same_name(word, wanted)))?,
            language: name(Column::Language),
            tag: name(Column::Tag),
            lemma: name(Column::Lemma),
            speaker: name(Column::Speaker),
            utterance: name(Column::Utterance),
            conversation: name(Column::Conversation),
            times: [Column::Start, Column::End].map(name),
            carried: Vec::new(),
            has_universal_tags: false,
        };
        let is_annotated = layout.language.is_some() || (layout.utterance.is_some() && options.column.is_none());
        let text = name(Column::Text).filter(|_| options.column.is_none() && own.is_empty());
        if !is_annotated || !holds_words(&rows.sample, &layout.word, text.as_deref()) {
            return None;
        }
        layout.has_universal_tags = layout.tag.as_ref().is_some_and(|tag| are_universal(&texts(&rows.sample, tag)));
        layout.carried = rows.header.iter().filter(|name| layout.carries(name, &rows.sample)).cloned().collect();
        Some(layout)
    }

    /// Whether a column has no other use, and is constant within each utterance.
    fn carries(&self, name: &Name, sample: &[Row]) -> bool {
        let used = [&self.language, &self.tag, &self.lemma, &self.speaker, &self.times[0], &self.times[1]];
        let is_used = used.into_iter().flatten().chain([&self.word]).any(|used| used == name) || name == TEXT_NUMBER;
        let is_constant =
            |[row, next]: &[Row; 2]| row.text(name) == next.text(name) || self.opening(row, next).is_some();
        !is_used && !matches!(name.as_str(), "speaker" | "start" | "end") && sample.array_windows().all(is_constant)
    }

    /// What `next` is the first word of, if it doesn't go on from `row`.
    fn opening(&self, row: &Row, next: &Row) -> Option<Opening> {
        // Some people write a speaker or a number only where it changes.
        let changes = |column: &Option<Name>| {
            let Some(name) = column else { return false };
            let (before, now) = (row.text(name), next.text(name));
            before != now && !now.trim().is_empty() && before.trim().nfc().ne(now.trim().nfc())
        };
        if changes(&self.conversation) {
            return Some(Opening::Document);
        }
        let is_stop = || next.line > row.line + 1 || matches!(row.text(&self.word).trim(), "." | "?" | "!");
        (changes(&self.speaker) || changes(&self.utterance) || (self.utterance.is_none() && is_stop()))
            .then_some(Opening::Sentence)
    }

    fn add_word(&self, row: &Row, words: &mut Vec<Word>) -> Result<()> {
        let cell = |column: &Option<Name>| {
            column.as_ref().map(|name| unguarded(&row.text(name))).filter(|text| !matches!(text.as_str(), "" | "_"))
        };
        let (form, language, tag) = (unguarded(&row.said(&self.word)?), cell(&self.language), cell(&self.tag));
        if let Some(code) = language.as_ref().filter(|code| !is_language_code(code)) {
            return Err(Error::malformed(format!("{} is not a language code", excerpt(code))).at_line(row.line));
        }
        let universal = tag.as_deref().filter(|_| self.has_universal_tags).and_then(universal_tag);
        let (lang, pos) = (language.as_deref().map(language_code), universal.map(Name::from).or(tag));
        words.extend((!form.is_empty()).then(|| Word { lang, pos, lemma: cell(&self.lemma), ..Word::new(form) }));
        check_length(words.len())
    }

    fn columns(&self, first: &Row, last: &Row, speaker: &Value) -> Vec<(Name, Value)> {
        let value = |row: &Row, name: &Name| row.cell(name).cloned().unwrap_or_default().into_value();
        let time =
            |row: &Row, name: &Name| row.text(name).trim().parse().map_or_else(|_| value(row, name), Value::Number);
        let usual = [
            ("speaker", self.speaker.as_ref().map(|_| speaker.clone())),
            ("start", self.times[0].as_ref().map(|name| time(first, name))),
            ("end", self.times[1].as_ref().map(|name| time(last, name))),
        ];
        let usual = usual.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
        usual.chain(self.carried.iter().map(|name| (name.clone(), value(first, name)))).collect()
    }
}

/// In a table of texts, `words` may be a count or a keyword. In one of words, a `text` repeats for each word.
fn holds_words(sample: &[Row], word: &str, text: Option<&str>) -> bool {
    let holds_phrases =
        |name| texts(sample, name).iter().filter(|cell| cell.trim().contains(' ')).count() * 2 > sample.len();
    let is_of_texts = |text| holds_phrases(text) && texts(sample, text).array_windows().all(|[one, next]| one != next);
    let has_letters = texts(sample, word).iter().any(|cell| cell.contains(char::is_alphabetic));
    (has_letters || sample.is_empty()) && !holds_phrases(word) && !text.is_some_and(is_of_texts)
}

fn texts<'r>(sample: &'r [Row], column: &str) -> Vec<Cow<'r, str>> {
    sample.iter().map(|row| row.text(column)).collect()
}

pub(super) fn read(rows: Rows, layout: Layout) -> impl Iterator<Item = Result<Item>> {
    let mut rows = rows.rows.peekable();
    let (mut next_opens, mut speaker) = (Opening::Sentence, Value::Null);
    std::iter::from_fn(move || {
        let first = match rows.next()? {
            Ok(row) => row,
            Err(error) => return Some(Err(error)),
        };
        if let Some(name) = layout.speaker.as_ref().filter(|name| !first.text(name).trim().is_empty()) {
            speaker = first.text(name).trim().into();
        }
        let (opens, mut words, mut last) = (next_opens, Vec::new(), None);
        let mut outcome = layout.add_word(&first, &mut words);
        // After a fault, the rest of the utterance is still taken.
        while let Some(next) = rows.next_if(|next| {
            let opening = next.as_ref().ok().and_then(|next| layout.opening(last.as_ref().unwrap_or(&first), next));
            opening.inspect(|&opening| next_opens = opening).is_none()
        }) {
            let row = next.map(|row| &*last.insert(row));
            outcome = outcome.and_then(|()| layout.add_word(row?, &mut words));
        }
        let columns = layout.columns(&first, last.as_ref().unwrap_or(&first), &speaker);
        let mut sentence = Sentence { opens, ..Sentence::from_words(words) };
        sentence.origin.columns = (!columns.is_empty()).then(|| columns.into());
        Some(sentence_at(first.line, outcome.map(|()| sentence)))
    })
}

/// A cell without the apostrophe that keeps `-ng` or `@ana` from being a formula.
fn unguarded(cell: &str) -> Name {
    let cell = cell.trim();
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell).into()
}
