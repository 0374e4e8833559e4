//! A table with a word a row, and columns for its language, tag, speaker and utterance.

use serde_json::Value;

use super::codes::{are_universal, is_language_code, language_code, universal_tag};
use super::lines::{excerpt, sentence_at};
use super::options::Options;
use super::rows::{Row, Rows};
use crate::formats::columns::{Column, same_name};
use crate::sentence::{Opening, check_length};
use crate::{Error, Item, Name, Result, Sentence, Word};

/// The names of the columns that mean something.
pub struct Layout {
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
    pub fn find(rows: &Rows, options: &Options) -> Option<Self> {
        let name = |column: Column| column.find(&rows.header).map(|at| rows.header[at].clone());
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
        let cells = |name: &Name| rows.sample.iter().map(|row| row.text(name)).collect::<Vec<_>>();
        let holds_phrases =
            |name: &Name| cells(name).iter().filter(|cell| cell.trim().contains(' ')).count() * 2 > rows.sample.len();
        // In a table of texts, `words` may be a count or a keyword.
        let is_of_texts = |text: Name| {
            holds_phrases(&text) && rows.sample.len() > 1 && cells(&text).array_windows().all(|[one, next]| one != next)
        };
        let has_letters = cells(&layout.word).iter().any(|cell| cell.contains(char::is_alphabetic));
        let are_words = (has_letters || rows.sample.is_empty()) && !holds_phrases(&layout.word);
        let is_annotated = layout.language.is_some() || (layout.utterance.is_some() && options.column.is_none());
        if !are_words || !is_annotated || (options.column.is_none() && name(Column::Text).is_some_and(is_of_texts)) {
            return None;
        }
        layout.has_universal_tags = layout.tag.as_ref().is_some_and(|tag| are_universal(&cells(tag)));
        let within: Vec<&[Row; 2]> =
            rows.sample.array_windows().filter(|[row, next]| layout.opening(row, next).is_none()).collect();
        let is_used = |name: &Name| {
            let used =
                [&layout.language, &layout.tag, &layout.lemma, &layout.speaker, &layout.times[0], &layout.times[1]];
            *name == layout.word
                || used.iter().any(|used| used.as_ref() == Some(name))
                || ["speaker", "start", "end"].contains(&name.as_str())
        };
        let is_constant = |name: &Name| within.iter().all(|[row, next]| row.text(name) == next.text(name));
        layout.carried = rows.header.iter().filter(|name| !is_used(name) && is_constant(name)).cloned().collect();
        Some(layout)
    }

    /// What `next` is the first word of, if it doesn't go on from `row`.
    fn opening(&self, row: &Row, next: &Row) -> Option<Opening> {
        // Some people write a speaker or a number only where it changes.
        let changes = |column: &Option<Name>| {
            column.as_ref().is_some_and(|name| {
                !next.text(name).trim().is_empty() && next.text(name).trim() != row.text(name).trim()
            })
        };
        if changes(&self.conversation) {
            return Some(Opening::Document);
        }
        let is_stop = || next.line > row.line + 1 || matches!(row.text(&self.word).trim(), "." | "?" | "!");
        (changes(&self.speaker) || changes(&self.utterance) || (self.utterance.is_none() && is_stop()))
            .then_some(Opening::Sentence)
    }

    fn word(&self, row: &Row) -> Result<Option<Word>> {
        let cell = |column: &Option<Name>| {
            column.as_ref().map(|name| unguarded(&row.text(name))).filter(|text| !matches!(text.as_str(), "" | "_"))
        };
        let (form, language, tag) = (unguarded(&row.own_text(&self.word)?), cell(&self.language), cell(&self.tag));
        if let Some(code) = language.as_ref().filter(|code| !is_language_code(code)) {
            return Err(Error::malformed(format!("{} is not a language code", excerpt(code))).at_line(row.line));
        }
        let universal = tag.as_deref().filter(|_| self.has_universal_tags).and_then(universal_tag);
        let (lang, pos) = (language.as_deref().map(language_code), universal.map(Name::from).or(tag));
        Ok((!form.is_empty()).then(|| Word { lang, pos, lemma: cell(&self.lemma), ..Word::new(form) }))
    }

    fn columns(&self, first: &Row, last: &Row, speaker: &Value) -> Vec<(Name, Value)> {
        let time = |row: &Row, name: &Name| {
            row.text(name).trim().parse().map_or_else(|_| row.value(name).clone(), Value::Number)
        };
        let usual = [
            ("speaker", self.speaker.as_ref().map(|_| speaker.clone())),
            ("start", self.times[0].as_ref().map(|name| time(first, name))),
            ("end", self.times[1].as_ref().map(|name| time(last, name))),
        ];
        let usual = usual.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
        usual.chain(self.carried.iter().map(|name| (name.clone(), first.value(name).clone()))).collect()
    }
}

pub fn read(rows: Rows, layout: Layout) -> impl Iterator<Item = Result<Item>> {
    let mut rows = rows.rows.peekable();
    let (mut opens, mut speaker) = (Opening::Sentence, Value::Null);
    std::iter::from_fn(move || {
        let first = match rows.next()? {
            Ok(row) => row,
            Err(error) => return Some(Err(error)),
        };
        if let Some(name) = layout.speaker.as_ref().filter(|name| !first.text(name).trim().is_empty()) {
            speaker = first.text(name).trim().into();
        }
        let mut sentence = Sentence { opens, ..Sentence::default() };
        let mut fault = layout.word(&first).map(|word| sentence.words.extend(word)).err();
        let mut last: Option<Row> = None;
        while let Some(next) = rows.peek() {
            if let Some(opening) =
                next.as_ref().ok().and_then(|next| layout.opening(last.as_ref().unwrap_or(&first), next))
            {
                opens = opening;
                break;
            }
            let word = rows.next()?.and_then(|row| layout.word(last.insert(row)));
            if fault.is_none() {
                fault = word
                    .map(|word| sentence.words.extend(word))
                    .and_then(|()| check_length(sentence.words.len()))
                    .err();
            }
        }
        let columns = layout.columns(&first, last.as_ref().unwrap_or(&first), &speaker);
        sentence = Sentence { opens: sentence.opens, ..Sentence::from_words(sentence.words) };
        sentence.origin.columns = (!columns.is_empty()).then(|| columns.into());
        Some(sentence_at(first.line, fault.map_or(Ok(sentence), Err)))
    })
}

/// A cell without the apostrophe that keeps `-ng` or `@ana` from being a formula.
fn unguarded(cell: &str) -> Name {
    let cell = cell.trim();
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell).into()
}
