//! The brackets that a parse missed or made up, for people to read.

use serde::Serialize;

use super::comparison::Comparison;
use super::layout::Layout;
use super::span::{Outcome, Span};
use crate::sentence::spaced;
use crate::{Name, Sentence};

/// A bracket of more words is shown by its two ends, which are what make it right or wrong.
const MOST_WORDS_SHOWN: usize = 7;

/// What one parse got wrong.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(super) struct Mistakes {
    /// The sentence's number, counted from 1.
    pub sentence: u64,
    /// The line on which its gold tree starts.
    pub line: Option<u64>,
    /// Gold's text.
    pub text: String,
    /// Whether the parse has other letters than gold, and so scores nothing.
    pub text_changed: bool,
    /// The brackets that only gold has.
    pub missed: Vec<Bracket>,
    /// The brackets that only the parse has.
    pub spurious: Vec<Bracket>,
}

/// A bracket of one tree.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(super) struct Bracket {
    /// Its label, which is `X` if it has none.
    pub label: Name,
    /// The index of its first word in its own tree, from 0.
    pub start: usize,
    /// One past the index of its last word.
    pub end: usize,
    /// Its words, with `…` for the middle of a long run.
    pub text: String,
}

impl Mistakes {
    pub(super) fn of(number: u64, gold: &Sentence, test: &Sentence, comparison: &Comparison) -> Self {
        let (mut missed, mut spurious) = (Vec::new(), Vec::new());
        for outcome in comparison.brackets() {
            match outcome {
                Outcome::Missed(&span) => missed.push(Bracket::at(span, &comparison.gold, gold)),
                Outcome::Spurious(&span) => spurious.push(Bracket::at(span, &comparison.test, test)),
                Outcome::Found(..) => {}
            }
        }
        let (line, text_changed) = (gold.origin.place.line, !comparison.same_letters);
        Self { sentence: number, line, text: gold.text.clone(), text_changed, missed, spurious }
    }
}

impl Bracket {
    fn at(span: Span, layout: &Layout, sentence: &Sentence) -> Self {
        let label = layout.phrases[layout.phrases.partition_point(|phrase| phrase.span < span)].label.clone();
        let range = layout.words_under(span);
        let text = match &sentence.words[range.clone()] {
            words if words.len() <= MOST_WORDS_SHOWN => spaced(words),
            words => format!("{} … {}", spaced(&words[..3]), spaced(&words[words.len() - 3..])),
        };
        Self { label, start: range.start, end: range.end, text }
    }
}
