//! A sentence as rows, a phrase or a word each. CSV output and data frames have the same ones.

use indexmap::IndexMap;
use serde_json::Value;

use super::carried::header;
use super::surface::{languages, push_placed};
use super::trees::{parents, tree_of};
use crate::formats::columns::TEXT_NUMBER;
use crate::sentence::Origin;
use crate::{Error, Name, Phrase, Remedy, Result, Sentence};

/// The most bytes in one sentence's rows. Each row repeats its phrase's text, so a deep tree grows with the square.
const MAX_ROWS_BYTES: usize = 64 << 20;

/// What a row stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    /// A phrase, with its head word.
    Phrases,
    /// A word.
    Words,
}

/// A value in a row.
#[derive(Debug, Clone, Copy)]
pub enum Cell<'s> {
    /// Nothing is known.
    Empty,
    /// A count, a number in a sequence, or an offset.
    Number(u64),
    /// A phrase's confidence.
    Probability(f32),
    /// Words, tags or labels.
    Text(&'s str),
}

impl Rows {
    /// The rows of the sentence with this `number` in the output: its own columns, then those that it carries.
    /// Phrases and words are numbered from 1, and a blank record gets one row, so that every record can be joined back.
    ///
    /// # Errors
    /// If phrases are asked of a sentence that has no tree, or whose rows would take more than 64 MiB.
    pub fn of(self, sentence: &Sentence, number: u64) -> Result<Vec<IndexMap<Name, Value>>> {
        let columns = sentence.origin.columns.as_deref().unwrap_or_default();
        let (names, mut rows) = (self.names(&sentence.origin), Vec::new());
        self.each(sentence, number, |cells| {
            let own = cells.iter().map(|cell| match *cell {
                Cell::Empty => Value::Null,
                Cell::Number(number) => number.into(),
                Cell::Probability(probability) => probability.into(),
                Cell::Text(text) => text.into(),
            });
            rows.push(names.iter().cloned().zip(own.chain(columns.iter().map(|(_, value)| value.clone()))).collect());
        })?;
        Ok(rows)
    }

    /// The names of its own columns, and then of those that a record carries.
    pub fn names(self, origin: &Origin) -> Vec<Name> {
        header(self.headings(), origin.columns.as_deref().unwrap_or_default().iter().map(|(name, _)| name)).collect()
    }

    /// The names of its own columns.
    #[rustfmt::skip]
    pub fn headings(self) -> &'static [&'static str] {
        match self {
            Self::Phrases => &[
                "record", "sentence", "phrase", "parent", "label", "languages", "words", "start", "end", "confidence",
                "text", "head", "lemma", "relation",
            ],
            Self::Words => &[
                "record", "sentence", "word", "form", "normal", "lemma", "lang", "pos", "head", "relation", "start",
                "end", TEXT_NUMBER,
            ],
        }
    }

    /// Gives `take` each row's own cells. After an error it has had none.
    pub fn each(self, sentence: &Sentence, number: u64, mut take: impl FnMut(&[Cell])) -> Result<()> {
        let place = [sentence.origin.record, number].map(Cell::Number);
        match self {
            _ if sentence.words.is_empty() => {
                let blank = |&heading: &&str| match heading {
                    TEXT_NUMBER => Cell::Number(sentence.origin.text()),
                    _ => Cell::Empty,
                };
                take(&place.into_iter().chain(self.headings()[place.len()..].iter().map(blank)).collect::<Vec<_>>());
            }
            Self::Phrases => each_phrase(sentence, place, take)?,
            Self::Words => each_word(sentence, place, take),
        }
        Ok(())
    }
}

fn each_phrase(sentence: &Sentence, [record, number]: [Cell; 2], mut take: impl FnMut(&[Cell])) -> Result<()> {
    let tree = tree_of(sentence)?;
    let (mut typed, mut places) =
        (String::with_capacity(sentence.text.len()), Vec::with_capacity(sentence.words.len()));
    push_placed(&sentence.words, &mut typed, |place| places.push(place));
    let text_of = |phrase: &Phrase| &typed[places[phrase.words().start].start..places[phrase.words().end - 1].end];
    check_size(sentence, tree.phrases().iter().map(text_of))?;
    let (heads, arcs) = (sentence.phrase_heads(), sentence.arcs());
    for (index, ((phrase, parent), head)) in tree.phrases().iter().zip(parents(tree)).zip(heads).enumerate() {
        let words = &sentence.words[phrase.words()];
        take(&[
            record,
            number,
            counted(Some(index)),
            counted(parent),
            text(phrase.label.as_deref()),
            text(Some(&languages(words))),
            Cell::Number(words.len() as u64),
            Cell::Number(words[0].range_char.start.into()),
            Cell::Number(words[words.len() - 1].range_char.end.into()),
            phrase.confidence.map_or(Cell::Empty, Cell::Probability),
            Cell::Text(text_of(phrase)),
            Cell::Text(&sentence.words[head].form),
            text(sentence.words[head].lemma.as_deref()),
            text(arcs.get(head).map(|arc| arc.relation.as_str())),
        ]);
    }
    Ok(())
}

fn each_word(sentence: &Sentence, [record, number]: [Cell; 2], mut take: impl FnMut(&[Cell])) {
    for (index, word) in sentence.words.iter().enumerate() {
        let arc = sentence.arcs().get(index);
        take(&[
            record,
            number,
            counted(Some(index)),
            Cell::Text(&word.form),
            text(Some(&word.normal)),
            text(word.lemma.as_deref()),
            text(word.lang.as_deref()),
            text(word.pos.as_deref()),
            counted(arc.and_then(|arc| arc.head).map(|head| head as usize)),
            text(arc.map(|arc| arc.relation.as_str())),
            Cell::Number(word.range_char.start.into()),
            Cell::Number(word.range_char.end.into()),
            Cell::Number(sentence.origin.text()),
        ]);
    }
}

fn counted(index: Option<usize>) -> Cell<'static> {
    index.map_or(Cell::Empty, |index| Cell::Number(index as u64 + 1))
}

fn text(text: Option<&str>) -> Cell<'_> {
    text.filter(|text| !text.is_empty()).map_or(Cell::Empty, Cell::Text)
}

fn check_size<'t>(sentence: &Sentence, texts: impl Iterator<Item = &'t str>) -> Result<()> {
    let carried = sentence.origin.carried_bytes();
    if texts.map(|text| text.len() + 1 + carried).sum::<usize>() > MAX_ROWS_BYTES {
        let cause = format!("the sentence's rows take more than {} MiB", MAX_ROWS_BYTES >> 20);
        return Err(Error::too_large(cause).at(&sentence.origin.place).remedied_by(Remedy::OutputFormat("json")));
    }
    Ok(())
}
