//! Sentences that show the corpus's commonest kinds of embedded stretch.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use indexmap::IndexMap;

use super::masking::mask;
use crate::Sentence;
use crate::sentence::spaced;
use crate::study::switching::{Selection, Shape, Stretch, embedded_stretches};

pub(super) const SHOWN: usize = 6;
const MOST_KINDS: usize = 200;
/// Enough words for a tree worth seeing, and few enough for it to fit across a page.
const WORDS: RangeInclusive<usize> = 5..=12;
const MOST_BYTES: usize = 90;

#[derive(Debug, Clone, Default)]
pub(super) struct Examples(IndexMap<String, Kind>);

#[derive(Debug, Clone, Default)]
struct Kind {
    count: u64,
    example: Option<Example>,
}

#[derive(Debug, Clone)]
pub(super) struct Example {
    pub sentence: Sentence,
    /// The embedded words.
    pub stretch: String,
}

impl Example {
    fn masked(sentence: &Sentence, stretch: &Stretch) -> Self {
        let mut words = sentence.words.clone();
        mask(&mut words);
        let stretch = spaced(&words[stretch.words.clone()]);
        let Sentence { origin, tree, .. } = sentence.clone();
        Self { sentence: Sentence { origin, tree, ..Sentence::from_words(words) }, stretch }
    }
}

impl Examples {
    /// A sentence stands for a kind only if it has no other embedded stretch, and no uncounted name that looks like one.
    pub(super) fn add(&mut self, sentence: &Sentence, selection: &Selection) {
        let stretches = embedded_stretches(sentence, selection);
        let is_short = WORDS.contains(&sentence.words.len()) && sentence.text.len() <= MOST_BYTES;
        let is_clear =
            is_short && stretches.len() == 1 && !sentence.words.iter().any(|word| selection.skips_as_name(word));
        for stretch in stretches {
            let description = describe(&stretch);
            if self.0.len() == MOST_KINDS && !self.0.contains_key(&description) {
                continue;
            }
            let kind = self.0.entry(description).or_default();
            kind.count += 1;
            if is_clear && kind.example.is_none() {
                kind.example = Some(Example::masked(sentence, &stretch));
            }
        }
    }

    /// The commonest kinds that have an example: each one's description, count and example.
    pub(super) fn commonest(&self) -> Vec<(&str, u64, &Example)> {
        let kinds = self.0.iter().filter_map(|(name, kind)| Some((name.as_str(), kind.count, kind.example.as_ref()?)));
        let mut kinds: Vec<_> = kinds.collect();
        kinds.sort_by_key(|&(_, count, _)| Reverse(count));
        kinds.truncate(SHOWN);
        kinds
    }
}

fn describe(Stretch { language, label, kind, .. }: &Stretch) -> String {
    let label = label.unwrap_or_default();
    match kind {
        Shape::Word => format!("A one-word {label} in {language}"),
        Shape::Phrase => format!("A whole {label} in {language}"),
        Shape::PhraseLessMarkers => format!("A whole {label} in {language} but for its markers"),
        Shape::Sisters => format!("Several sisters in {language} under one {label}"),
        Shape::Crossing => format!("A stretch in {language} that crosses a phrase"),
    }
}
