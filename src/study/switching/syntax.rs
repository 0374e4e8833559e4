//! Where switches fall in a sentence's tree.

mod sheets;
mod tally;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::Serialize;

pub(crate) use tally::{Rate, SyntaxMeasures, SyntaxTally};

use super::runs::{Run, word_counts};
use crate::sentence::switch::Selection;
use crate::sentence::tags::NO_LABEL;
use crate::{Name, Phrase, Sentence, Tree, Word};

/// How a gap between two words lies to the phrases around it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Edge {
    /// One phrase ends and another starts.
    Both,
    /// A phrase starts.
    Start,
    /// A phrase ends.
    End,
    /// Both words belong directly to one phrase.
    None,
}

/// The gap between two neighbouring words that count.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Gap<'s> {
    /// The position of the word after it in the sentence, counted from 1.
    pub word: usize,
    /// The word before it.
    pub before: &'s str,
    /// The word after it.
    pub after: &'s str,
    /// The language before it.
    pub from: &'s str,
    /// The language after it.
    pub to: &'s str,
    /// The tag of the word before it.
    pub tag_before: &'s str,
    /// The tag of the word after it.
    pub tag_after: &'s str,
    /// The label of the smallest phrase that holds both words.
    pub phrase: &'s str,
    /// Whether a smaller phrase ends or starts here.
    pub edge: Edge,
}

/// A run of words outside the sentence's commonest language.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Stretch<'s> {
    /// The position of its first word in the sentence, counted from 1.
    pub word: usize,
    /// Its words, with a space between them.
    pub text: String,
    /// Its language.
    pub language: &'s str,
    /// How many of its words count.
    pub length: u64,
    /// Whether it is a single word, or all the counted words of a phrase.
    pub is_constituent: bool,
    /// The label of the largest such phrase, else the tag of a single word.
    pub label: Option<&'s str>,
    /// The share of the sentence's stretches of this length that are constituents.
    pub chance: f64,
}

impl Gap<'_> {
    pub fn is_switch(&self) -> bool {
        self.from != self.to
    }
}

fn label(phrase: &Phrase) -> &str {
    phrase.label.as_deref().unwrap_or(NO_LABEL)
}

fn tag(word: &Word) -> &str {
    word.pos.as_deref().unwrap_or(NO_LABEL)
}

pub(super) fn gaps<'s>(sentence: &'s Sentence, selection: &Selection) -> Vec<Gap<'s>> {
    let Some(tree) = &sentence.tree else { return Vec::new() };
    let counted: Vec<_> = selection.counted(&sentence.words).collect();
    let junctions = tree.junctions(counted.iter().map(|word| word.index));
    let gaps = counted.array_windows().zip(junctions).map(|([before, after], junction)| Gap {
        word: after.index + 1,
        before: before.form,
        after: after.form,
        from: before.language,
        to: after.language,
        tag_before: tag(&sentence.words[before.index]),
        tag_after: tag(&sentence.words[after.index]),
        phrase: label(&tree.phrases()[junction.over]),
        edge: match (junction.ends, junction.starts) {
            (Some(_), Some(_)) => Edge::Both,
            (None, Some(_)) => Edge::Start,
            (Some(_), None) => Edge::End,
            (None, None) => Edge::None,
        },
    });
    gaps.collect()
}

/// The embedded stretches of a sentence. Of languages with equally many words, the first is the sentence's own.
pub(crate) fn embedded_stretches<'s>(sentence: &'s Sentence, selection: &Selection) -> Vec<Stretch<'s>> {
    let runs = selection.runs(&sentence.words);
    let (Some(tree), [_, _, ..]) = (&sentence.tree, runs.as_slice()) else { return Vec::new() };
    let own = word_counts(&runs).into_iter().min_by_key(|&(_, words)| Reverse(words)).map(|(language, _)| language);
    let constituents = Constituents::new(&sentence.words, tree, selection);
    let embedded = runs.iter().filter(|run| Some(run.language) != own);
    embedded.map(|run| constituents.stretch(run, &sentence.words)).collect()
}

/// A tree's phrases by the counted words that they hold, so that punctuation at an edge makes no difference.
struct Constituents<'s> {
    /// For each word, and for the sentence's end, how many counted words come before it.
    counted_before: Vec<u64>,
    labels: FxHashMap<(u64, u64), &'s str>,
    with_length: FxHashMap<u64, u64>,
}

impl<'s> Constituents<'s> {
    fn new(words: &[Word], tree: &'s Tree, selection: &Selection) -> Self {
        let mut counted_before = vec![0];
        for (index, word) in words.iter().enumerate() {
            counted_before.push(counted_before[index] + selection.parts(word).count() as u64);
        }
        let (mut labels, mut with_length) = (FxHashMap::default(), FxHashMap::default());
        for phrase in tree.phrases() {
            let (start, end) = (counted_before[phrase.words().start], counted_before[phrase.words().end]);
            labels.entry((start, end)).or_insert_with(|| {
                *with_length.entry(end - start).or_default() += 1;
                label(phrase)
            });
        }
        Self { counted_before, labels, with_length }
    }

    fn stretch(&self, run: &Run<'s>, words: &'s [Word]) -> Stretch<'s> {
        let start = self.counted_before[run.words.start];
        let phrase = self.labels.get(&(start, start + run.length)).copied();
        let (label, chance) = if run.length == 1 {
            (phrase.or(Some(tag(&words[run.words.start]))), 1.0)
        } else {
            let places = self.counted_before[words.len()] - run.length + 1;
            (phrase, self.with_length.get(&run.length).map_or(0.0, |&phrases| phrases as f64 / places as f64))
        };
        let forms: Vec<Name> = words[run.words.clone()].iter().map(|word| word.form.clone()).collect();
        Stretch {
            word: run.words.start + 1,
            text: forms.join(" "),
            language: run.language,
            length: run.length,
            is_constituent: label.is_some(),
            label,
            chance,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sentence::testing::sentence;

    fn example() -> Sentence {
        sentence(
            "[S Bumili/VERB/tl [NP ako/PRON/tl ] [PP ng/ADP/tl [NP \"/PUNCT/other new/ADJ/en phone/NOUN/en ] ] \
             [PP sa/ADP/tl [NP malaki/ADJ/tl -ng/PART/tl mall/NOUN/en ] ] yesterday/ADV/en ./PUNCT/other ]",
        )
    }

    #[test]
    fn a_switch_falls_in_the_smallest_phrase_over_both_words() {
        let sentence = example();
        let points = gaps(&sentence, &Selection::default());
        let found: Vec<_> = points
            .iter()
            .filter(|gap| gap.is_switch())
            .map(|gap| (gap.before, gap.after, gap.phrase, gap.edge))
            .collect();
        assert_eq!(
            found,
            [("ng", "new", "PP", Edge::Start), ("phone", "sa", "S", Edge::Both), ("-ng", "mall", "NP", Edge::None)]
        );
    }

    #[test]
    fn a_stretch_is_a_constituent_whatever_punctuation_the_phrase_has() {
        let sentence = example();
        let stretches = embedded_stretches(&sentence, &Selection::default());
        let found: Vec<_> = stretches.iter().map(|stretch| (stretch.text.as_str(), stretch.label)).collect();
        assert_eq!(found, [("new phone", Some("NP")), ("mall yesterday", None)]);
        // One of the nine pairs of neighbouring words is a phrase.
        assert_eq!(stretches[0].chance, 1.0 / 9.0);
    }

    #[test]
    fn chance_spreads_the_switches_evenly_over_the_gaps() {
        let mut tally = SyntaxTally::new(Selection::default());
        tally.add(&example());
        let measures = tally.measures();
        assert_eq!((measures.gaps, measures.switches, measures.switches_at_edges), (9, 3, 2));
        let noun_phrase = measures.by_phrase.iter().find(|rate| rate.name == "NP").unwrap();
        assert_eq!((noun_phrase.gaps, noun_phrase.switches, noun_phrase.expected), (3, 1, 1.0));
        assert_eq!((measures.stretches.multi_word, measures.stretches.constituents), (2, 1));
    }
}
