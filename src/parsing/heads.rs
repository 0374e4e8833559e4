//! Heads and relations that agree with a tree.
//!
//! From the lowest phrases up, the head words of a phrase's children are joined into the best projective tree, whose
//! root is the phrase's own head. So in each phrase exactly one word has its head outside.

mod eisner;

use std::ops::Range;

use self::eisner::{Chart, MOST_WORDS};
use crate::parsing::table::is_structural;
use crate::sentence::{Child, Dependencies, Dependency, Kind, Name, Tree, Word};

/// How far on each side of a phrase its head's own head is looked for, to tell which word that head is.
const OUTSIDE_REACH: usize = 3;

/// Scratch space for finding heads.
#[derive(Default)]
pub(super) struct HeadFinder {
    chart: Chart,
    /// The head word of each phrase.
    phrase_heads: Vec<usize>,
    /// The head words of one phrase's children, and those of them that are punctuation or emoji.
    members: Vec<usize>,
    marks: Vec<usize>,
    /// Each word's head. A root has itself.
    heads: Vec<usize>,
    is_structural: Vec<bool>,
}

impl HeadFinder {
    /// `arc` scores a word with a head, or with itself as the root, and `relation` names such an arc.
    pub(super) fn find(
        &mut self,
        words: &[Word],
        tree: &Tree,
        arc: impl Fn(usize, usize) -> f32,
        relation: impl Fn(usize, usize) -> Name,
    ) -> Dependencies {
        self.is_structural.clear();
        self.is_structural.extend(words.iter().map(is_structural));
        self.heads.clear();
        self.heads.extend(0..words.len());
        self.phrase_heads.resize(tree.phrases().len(), 0);
        for index in (0..tree.phrases().len()).rev() {
            self.members.clear();
            self.marks.clear();
            for child in tree.children(index) {
                let word = match child {
                    Child::Word(word) => word,
                    Child::Phrase(phrase) => self.phrase_heads[phrase],
                };
                if self.is_structural[word] { &mut self.members } else { &mut self.marks }.push(word);
            }
            let head = self.join_members(tree.phrases()[index].words(), &arc).unwrap_or_else(|| self.marks[0]);
            self.marks.iter().for_each(|&mark| self.heads[mark] = head);
            self.phrase_heads[index] = head;
        }
        let dependency = |(word, &head): (usize, &usize)| Dependency {
            head: (head != word).then_some(head as u32),
            relation: match words[word].kind {
                _ if head == word => Name::const_new("root"),
                _ if self.is_structural[word] => relation(word, head),
                Kind::Emoji => Name::const_new("discourse"),
                _ => Name::const_new("punct"),
            },
        };
        Dependencies { arcs: self.heads.iter().enumerate().map(dependency).collect() }
    }

    /// Attaches all the members but one, which it returns. Many are joined a few at a time, to keep the time linear.
    fn join_members(&mut self, phrase: Range<usize>, arc: &impl Fn(usize, usize) -> f32) -> Option<usize> {
        let Self { chart, members, heads, is_structural, .. } = self;
        let before = phrase.start.saturating_sub(OUTSIDE_REACH)..phrase.start;
        let after = phrase.end..is_structural.len().min(phrase.end + OUTSIDE_REACH);
        let outside = before.chain(after).filter(|&word| is_structural[word]);
        let as_head = |word: usize| outside.clone().map(|head| arc(word, head)).fold(arc(word, word), f32::max);
        while members.len() > 1 {
            let groups = members.len().div_ceil(MOST_WORDS);
            for group in 0..groups {
                let words = &members[group * MOST_WORDS..members.len().min((group + 1) * MOST_WORDS)];
                members[group] = chart.join(words, arc, as_head, heads);
            }
            members.truncate(groups);
        }
        members.first().copied()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Phrase;
    use crate::sentence::testing::{any_sentence, seeded, sentence};

    #[test]
    fn the_best_arcs_are_taken_where_the_tree_allows_them() {
        let parsed = sentence("[ [ tela/NOUN ,/PUNCT at/CCONJ [ ang/DET kulay/NOUN ] ] ./PUNCT ]");
        let wanted = [0, 9, 4, 4, 0];
        let arc = |word: usize, head| f32::from(wanted[word] == head);
        let found = HeadFinder::default().find(&parsed.words, &parsed.tree.unwrap(), arc, |_, _| "dep".into());
        let found: Vec<_> = found.arcs.iter().map(|arc| (arc.head, arc.relation.as_str())).collect();
        let [root, mark, dep] = [(None, "root"), (Some(0), "punct"), (Some(4), "dep")];
        assert_eq!(found, [root, mark, dep, dep, (Some(0), "dep"), mark]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn one_word_of_each_phrase_has_its_head_outside(short in any_sentence(), copies in 1..9_usize, seed: u64) {
            let words: Vec<Word> = std::iter::repeat_n(short.words, copies).flatten().collect();
            let mut rng = fastrand::Rng::with_seed(seed);
            let (mut phrases, mut span) = (Vec::new(), 0..words.len());
            while !span.is_empty() {
                phrases.push(Phrase::new(span.clone(), None));
                span = rng.usize(span.clone())..rng.usize(span);
            }
            let tree = Tree::new(phrases).unwrap();
            let arc = |word, head| fastrand::Rng::with_seed(seed ^ (1000 * word + head) as u64).f32();
            let found = HeadFinder::default().find(&words, &tree, arc, |_, _| "dep".into());
            prop_assert!(found.fault().is_none());
            for span in tree.phrases().iter().map(Phrase::words) {
                let leaves = |arc: &&Dependency| arc.head.is_none_or(|head| !span.contains(&(head as usize)));
                prop_assert_eq!(found.arcs[span.clone()].iter().filter(leaves).count(), 1);
            }
        }
    }
}
