//! Dependency annotation, as read from a treebank, and the phrases that derive from it.

mod dependents;
mod layers;
mod projective;

use petgraph::unionfind::UnionFind;

use self::layers::{Node, Relation};
use super::{Name, Tree, Word};
use crate::{Error, Result};

/// A sentence's dependency tree.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Dependencies {
    /// One arc for each word, in order.
    pub arcs: Vec<Dependency>,
}

/// The arc from a word to its head.
#[derive(Debug, Clone, PartialEq)]
pub struct Dependency {
    /// The head's index among the words, from 0. A root has none.
    pub head: Option<u32>,
    /// The relation, with its subtype.
    pub relation: Name,
}

impl Dependencies {
    /// The first word whose arc keeps these from being a tree, and what is wrong with it.
    pub(crate) fn fault(&self) -> Option<(usize, Error)> {
        // A word has one head at most, so an arc between two words that are already joined closes a cycle.
        let mut joined = UnionFind::<u32>::new(self.arcs.len());
        self.arcs.iter().enumerate().find_map(|(word, arc)| {
            let head = arc.head?;
            let fault = if head as usize >= self.arcs.len() {
                format!("the head is word {}, but the sentence has {} words", u64::from(head) + 1, self.arcs.len())
            } else if !joined.union(word as u32, head) {
                format!("the heads form a cycle through word {}", word + 1)
            } else {
                return None;
            };
            Some((word, Error::malformed(fault)))
        })
    }

    /// Derives phrases from the arcs and the words' UPOS tags, by the rules in `docs/trees.md`.
    pub(crate) fn to_tree(&self, words: &[Word]) -> Result<Tree> {
        if words.len() != self.arcs.len() {
            return Err(Error::unsuitable(format!("{} arcs don't fit {} words", self.arcs.len(), words.len())));
        }
        if let Some((_, fault)) = self.fault() {
            return Err(fault);
        }
        let Some(root) = self.arcs.iter().position(|arc| arc.head.is_none()) else { return Ok(Tree::default()) };

        // Punctuation is set aside. It falls into place when spans are turned back into word indices.
        let kept: Vec<usize> =
            (0..words.len()).filter(|&word| word == root || words[word].pos.as_deref() != Some("PUNCT")).collect();
        let mut heads = self.heads_among(&kept, root);
        projective::lift_crossing_arcs(&mut heads)?;
        let nodes: Vec<Node> = kept
            .iter()
            .map(|&word| {
                let arc = &self.arcs[word];
                let relation = match arc.head {
                    Some(_) => Relation::named(&arc.relation),
                    None if word == root => Relation::Root,
                    None => Relation::Other,
                };
                Node { relation, pos: words[word].pos.as_deref().unwrap_or_default() }
            })
            .collect();

        let mut phrases = layers::phrases(&nodes, &heads);
        for phrase in &mut phrases {
            (phrase.start, phrase.end) = (kept[phrase.start as usize] as u32, kept[phrase.end as usize - 1] as u32 + 1);
        }
        if let Some(top) = phrases.last_mut() {
            (top.start, top.end) = (0, words.len() as u32);
        }
        Ok(Tree::new_unchecked(phrases))
    }

    /// Each kept word's nearest kept ancestor, as an index into `kept`. Further roots hang from the first.
    fn heads_among(&self, kept: &[usize], root: usize) -> Vec<Option<usize>> {
        let head_of = |word: usize| self.arcs[word].head.map_or(root, |head| head as usize);
        let mut stand_in = vec![None; self.arcs.len()];
        for (index, &word) in kept.iter().enumerate() {
            stand_in[word] = Some(index);
        }
        let mut passed = Vec::new();
        let mut nearest_kept = |mut word: usize| {
            while stand_in[word].is_none() {
                passed.push(word);
                word = head_of(word);
            }
            // Remembered, so that a chain of punctuation is climbed once.
            for mark in passed.drain(..) {
                stand_in[mark] = stand_in[word];
            }
            stand_in[word]
        };
        kept.iter().map(|&word| if word == root { None } else { nearest_kept(head_of(word)) }).collect()
    }
}
