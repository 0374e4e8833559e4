//! From a cell back to the words that were counted in it.

use std::str::FromStr;

use serde::Serialize;

use crate::formats::sheet::pad;
use crate::formats::write::ResultFormat;
use crate::parsing::table::{TagSet, is_counted, is_undetermined};
use crate::sentence::spaced;
use crate::sentence::tags::{THESIS_CLASSES, thesis_class};
use crate::{Error, Name, Printer, Result, Sentence, Word};

/// The column at which the pair starts in a line of text, where the words before it leave room.
const PAIR_COLUMN: usize = 44;

/// One side of a cell: `NOUN:en`, `n:en`, `NOUN` for any language, or `:en` for any tag.
///
/// A tag spelled as one of the thesis's classes stands for the whole class. Otherwise letter case doesn't matter.
#[derive(Debug, Clone, PartialEq)]
pub struct Pattern {
    tag: Option<Name>,
    lang: Option<Name>,
}

/// A search for the word pairs behind a cell.
#[derive(Debug, Clone)]
pub struct Evidence {
    /// The first word.
    pub left: Pattern,
    /// The next counted word.
    pub right: Pattern,
    /// How many words to show on each side.
    pub context: usize,
}

/// Two words that were counted as a pair, in their context.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(super) struct Example {
    place: String,
    before: String,
    left: String,
    /// Any punctuation that was skipped between the two.
    between: String,
    right: String,
    after: String,
}

impl Evidence {
    /// Lists at most `most` of the next sentence's pairs, and tells how many it has. People get a concordance, with
    /// each pair between `«` and `»`.
    pub fn list(&self, sentence: &Sentence, most: usize, printer: &mut Printer) -> Result<usize> {
        let (examples, number) = (self.find(sentence), printer.next_sentence());
        for example @ Example { place, before, left, between, right, after } in examples.iter().take(most) {
            if printer.format == ResultFormat::Text {
                let before = pad(before, PAIR_COLUMN, false);
                let [between, after] = [between, after].map(|text| format!(" {text}").trim_end().to_owned());
                printer.line(&[format!("{before} «{left}{between} {right}»{after}  ({place})")])?;
            } else {
                let mut row = serde_json::json!(example);
                (row["record"], row["sentence"]) = (sentence.origin.record.into(), number.into());
                printer.row_from(&sentence.origin, row)?;
            }
        }
        Ok(examples.len())
    }

    /// The sentence's matching pairs: exactly those that [`Table::add`](crate::parsing::table::Table::add) counts in the cell.
    pub(super) fn find(&self, sentence: &Sentence) -> Vec<Example> {
        let words = &sentence.words;
        let text = |start: usize, end: usize| spaced(&words[start..end.min(words.len())]);
        let counted = (0..words.len()).filter(|&index| is_counted(&words[index]));
        let pairs = counted.clone().zip(counted.skip(1));
        let matches =
            pairs.filter(|&(left, right)| self.left.matches(&words[left]) && self.right.matches(&words[right]));
        let example = |(left, right): (usize, usize)| Example {
            place: sentence.origin.place.to_string(),
            before: text(left.saturating_sub(self.context), left),
            left: text(left, left + 1),
            between: text(left + 1, right),
            right: text(right, right + 1),
            after: text(right + 1, (right + 1).saturating_add(self.context)),
        };
        matches.map(example).collect()
    }
}

impl Pattern {
    fn matches(&self, word: &Word) -> bool {
        let fits_tag = |wanted: &Name, tag: &str| match THESIS_CLASSES.iter().any(|(class, _)| class == wanted) {
            true => thesis_class(tag).unwrap_or(tag) == wanted,
            false => wanted.eq_ignore_ascii_case(tag),
        };
        TagSet::AsGiven.class_of(word).is_ok_and(|class| {
            !is_undetermined(word)
                && self.lang.as_ref().is_none_or(|wanted| wanted.eq_ignore_ascii_case(class.lang))
                && self.tag.as_ref().is_none_or(|wanted| fits_tag(wanted, class.tag))
        })
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.is_empty() || text.contains(char::is_whitespace) {
            return Err(Error::usage("a class is written TAG:LANG, such as NOUN:en; leave either out to match any"));
        }
        let (tag, lang) = text.rsplit_once(':').unwrap_or((text, ""));
        let [tag, lang] = [tag, lang].map(|name| (!matches!(name, "" | "*")).then(|| name.into()));
        Ok(Self { tag, lang })
    }
}
