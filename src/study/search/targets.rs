//! The nodes that one node is related to, which is what a named node needs to know.

use std::iter::successors;

use super::nodes::{Node, Nodes};
use super::relation::{Link, Relation, Steps};
use crate::Sentence;

/// A relation with what has been marked for it in one sentence.
pub(super) struct Marked {
    pub relation: Relation,
    pub targets: Vec<bool>,
    /// The nodes that a path of several links may pass, and from which it goes on to a target.
    pub leads_on: Vec<bool>,
}

impl Marked {
    /// The targets that the node `at` has the relation to, and about how many nodes were looked at to find them.
    pub(super) fn targets_of(&self, at: usize, tree: &Nodes, sentence: &Sentence) -> (Vec<usize>, usize) {
        let (nodes, node) = (&tree.all[..], &tree.all[at]);
        let mut found: Vec<usize> = match self.relation {
            Relation::To(link, steps) => {
                let next = |at: usize| link.from(&nodes[at], nodes);
                successors(next(at), |&at| next(at).filter(|_| steps == Steps::Any && self.leads_on[at])).collect()
            }
            Relation::From(link, steps) => return self.reached_from(at, link, steps, nodes),
            Relation::Sister => {
                let sisters = node.parent.into_iter().flat_map(|parent| children(parent as usize, nodes));
                sisters.filter(|&sister| sister != at).collect()
            }
            Relation::Precedes(steps) => {
                let first = nodes.partition_point(|other| other.words.start < node.words.end);
                let is_near = |&other: &usize| steps == Steps::Any || nodes[other].words.start == node.words.end;
                (first..nodes.len()).take_while(is_near).collect()
            }
            Relation::Follows(Steps::Any) => {
                (0..at).filter(|&other| nodes[other].words.end <= node.words.start).collect()
            }
            Relation::Follows(Steps::One) => {
                let before = node.words.start.checked_sub(1).into_iter().flat_map(|word| from_word_up(word, tree));
                before.take_while(|&other| nodes[other].words.end == node.words.start).collect()
            }
            Relation::Same => vec![at],
            Relation::Governs => {
                let arcs = &tree.arcs[tree.arcs.partition_point(|&(head, _)| head < node.head)..];
                return self.headed_by(arcs.iter().take_while(|arc| arc.0 == node.head).map(|arc| arc.1), tree);
            }
            Relation::DependsOn => {
                let arc = sentence.dependencies.as_ref().and_then(|all| all.arcs.get(node.head as usize));
                return self.headed_by(arc.and_then(|arc| arc.head).into_iter(), tree);
            }
        };
        let seen = found.len();
        found.retain(|&other| self.targets[other]);
        (found, seen)
    }

    fn reached_from(&self, start: usize, link: Link, steps: Steps, nodes: &[Node]) -> (Vec<usize>, usize) {
        let (mut found, mut seen, mut waiting) = (Vec::new(), 0, vec![start]);
        while let Some(at) = waiting.pop() {
            let younger = nodes[at].younger.map(|younger| younger as usize);
            let near = children(at, nodes).chain(younger).inspect(|_| seen += 1);
            for next in near.filter(|&next| link.from(&nodes[next], nodes) == Some(at)) {
                found.extend(self.targets[next].then_some(next));
                waiting.extend((steps == Steps::Any && self.leads_on[next]).then_some(next));
            }
        }
        (found, seen)
    }

    /// An arc joins words, so each of these gives one node: the largest target that it heads.
    fn headed_by(&self, words: impl Iterator<Item = u32>, tree: &Nodes) -> (Vec<usize>, usize) {
        let mut seen = 0;
        let largest = |word| {
            let headed = from_word_up(word, tree).take_while(|&at| tree.all[at].head == word).inspect(|_| seen += 1);
            headed.filter(|&at| self.targets[at]).last()
        };
        (words.filter_map(largest).collect(), seen)
    }
}

fn children(parent: usize, nodes: &[Node]) -> impl Iterator<Item = usize> {
    successors((nodes[parent].children > 0).then_some(parent + 1), |&child| Some(nodes[child].younger? as usize))
}

/// A word's node, and all those over it.
fn from_word_up(word: u32, tree: &Nodes) -> impl Iterator<Item = usize> {
    successors(tree.of_words.get(word as usize).copied(), |&at| tree.all[at as usize].parent).map(|at| at as usize)
}
