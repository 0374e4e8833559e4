//! Learns where the linker splits from annotated text, and where it can't from running text.

use std::collections::BTreeMap;

use super::{Linker, Rules, UNKNOWN, base_rarities, features, may_split};
use crate::parsing::logistic::Training;
use crate::parsing::words::classifier::{Classifier, TRAINING};
use crate::parsing::words::gold::Passage;
use crate::parsing::words::vocabulary::Vocabulary;
use crate::sentence::{Name, Word};

/// The share of true linkers that annotators leave on their words.
const OVERLOOKED: f64 = 0.06;
/// Casual corpora overrule the others on a word that they have this often.
const LEAST_TO_OVERRULE: u32 = 4;

/// What annotators made of one word.
#[derive(Default)]
struct Votes {
    whole: u32,
    split: u32,
    /// The splits whose base is written with the shared letter, and without it.
    shared: u32,
    unshared: u32,
}

impl Linker {
    /// The passages' words must have their normal forms.
    pub(in crate::parsing::words) fn learn(
        passages: impl Iterator<Item = Passage>,
        texts: impl Iterator<Item = Vec<Word>>,
        rules: &Rules,
        vocabulary: &Vocabulary,
    ) -> Self {
        let (mut candidates, mut has_casual) = (Vec::new(), false);
        for Passage { words, answers, is_casual, .. } in passages {
            has_casual |= is_casual;
            for (at, answer) in answers.into_iter().enumerate().filter(|(at, _)| may_split(&words[*at], rules)) {
                candidates.push((words[at].normal.clone(), features(&words, at, rules, vocabulary), answer, is_casual));
            }
        }
        // For each word, how often it stayed whole and was split, in other corpora and in casual ones.
        let mut uses: BTreeMap<&Name, [[u32; 2]; 2]> = BTreeMap::new();
        for (word, _, answer, is_casual) in &candidates {
            uses.entry(word).or_default()[usize::from(*is_casual)][usize::from(answer.has_linker)] += 1;
        }
        let is_overruled = |[other, casual]: [[u32; 2]; 2]| {
            casual[0] + casual[1] >= LEAST_TO_OVERRULE && (other[1] > other[0]) != (casual[1] > casual[0])
        };
        let mut examples = Vec::new();
        let mut votes: BTreeMap<&Name, Votes> = BTreeMap::new();
        for (word, features, answer, is_casual) in &candidates {
            let votes = votes.entry(word).or_default();
            votes.shared += u32::from(answer.shares_letter == Some(true));
            votes.unshared += u32::from(answer.shares_letter == Some(false));
            if *is_casual || !is_overruled(uses[word]) {
                examples.push((features.clone(), answer.has_linker));
                *(if answer.has_linker { &mut votes.split } else { &mut votes.whole }) += 1;
            }
        }
        if votes.values().all(|votes| votes.split == 0) {
            return Self::default();
        }
        let classifier = Classifier::learn(examples, Training { overlooked: OVERLOOKED, ..TRAINING });
        let mut linker = Self { classifier, ..Self::default() };
        let is_never_split = |word: &Name| votes.get(word).is_none_or(|votes| votes.split == 0);
        linker.whole = linker.wrongly_split(texts, rules, vocabulary).filter(is_never_split).collect();
        // Posts keep these whole with an apostrophe too, but have too few such spellings to show it.
        linker.whole.extend(rules.fused.iter().filter(|_| has_casual).cloned());
        for (word, votes) in votes {
            let (unshared, shared) = base_rarities(word, rules, vocabulary);
            let [_, casual] = uses[word];
            let [whole, split] =
                if casual[0] + casual[1] >= LEAST_TO_OVERRULE { casual } else { [votes.whole, votes.split] };
            if whole >= 2 + 20 * split && unshared.min(shared) < UNKNOWN {
                linker.whole.insert(word.clone());
            } else if votes.unshared >= 8 + 5 * votes.shared && shared < unshared {
                // Annotators often drop a letter that belongs, so it takes many of them to overrule the counts.
                linker.unshared.insert(word.clone());
            }
        }
        linker
    }

    /// The words that would be split although they often stand where no linker can, as in `sayang lang`.
    /// Running text has many that the treebank lacks.
    fn wrongly_split(
        &self,
        texts: impl Iterator<Item = Vec<Word>>,
        rules: &Rules,
        vocabulary: &Vocabulary,
    ) -> impl Iterator<Item = Name> {
        #[derive(Default)]
        struct Uses {
            all: u32,
            split: u32,
            impossible: u32,
        }
        let mut uses: BTreeMap<Name, Uses> = BTreeMap::new();
        for words in texts {
            for at in (0..words.len()).filter(|&at| may_split(&words[at], rules)) {
                let uses = uses.entry(words[at].normal.clone()).or_default();
                uses.all += 1;
                uses.split += u32::from(self.splits(&words, at, rules, vocabulary));
                uses.impossible += u32::from(!rules.may_precede(words.get(at + 1)));
            }
        }
        let is_whole = |uses: &Uses| uses.split > 0 && uses.impossible >= 2 && 4 * uses.impossible >= uses.all;
        uses.into_iter().filter(move |(_, uses)| is_whole(uses)).map(|(word, _)| word)
    }
}
