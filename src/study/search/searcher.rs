//! Runs a pattern over sentences.

use std::ops::Range;

use super::condition::{Condition, LabelTest};
use super::nodes::{Kind, Node, Nodes, initial};
use super::pattern::Pattern;
use crate::Sentence;
use crate::sentence::tags::category;

/// A node that a pattern's first description matched.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Match<'s> {
    /// The phrase's category, the tag, or the word.
    pub label: &'s str,
    /// The indices of its words.
    pub words: Range<usize>,
    /// Whether the node is a word itself, and not a tag or phrase over it.
    pub is_word: bool,
}

/// A pattern with its scratch space. Keep one for each thread.
#[derive(Debug)]
pub struct Searcher<'p> {
    pattern: &'p Pattern,
    nodes: Nodes,
    found: Marks,
    spare: Vec<Marks>,
}

/// Whether something is true, for each node.
type Marks = Vec<bool>;

impl<'p> Searcher<'p> {
    /// A searcher for `pattern`.
    pub fn new(pattern: &'p Pattern) -> Self {
        Self { pattern, nodes: Nodes::default(), found: Marks::new(), spare: Vec::new() }
    }

    /// The nodes that match, each once, parents first and left to right.
    pub fn find<'s>(&mut self, sentence: &'s Sentence) -> impl Iterator<Item = Match<'s>> {
        self.nodes.set(sentence);
        self.spare.push(std::mem::take(&mut self.found));
        let mut marker =
            Marker { sentence, nodes: &self.nodes.all, initials: &self.nodes.initials, spare: &mut self.spare };
        self.found = marker.mark(&self.pattern.condition);
        let found = self.nodes.all.iter().zip(&self.found).filter(|(_, found)| **found);
        found.map(move |(node, _)| Match {
            label: node.label(sentence),
            words: node.word_range(),
            is_word: node.kind == Kind::Word,
        })
    }
}

struct Marker<'a> {
    sentence: &'a Sentence,
    nodes: &'a [Node],
    initials: &'a [u8],
    spare: &'a mut Vec<Marks>,
}

impl Marker<'_> {
    /// Recurses only as deep as the pattern's brackets, which its parser limits.
    fn mark(&mut self, condition: &Condition) -> Marks {
        let mut marks = self.spare.pop().unwrap_or_default();
        marks.clear();
        marks.resize(self.nodes.len(), matches!(condition, Condition::Anything | Condition::All(_)));
        match condition {
            Condition::Anything => {}
            Condition::Label { test, base } => self.mark_labels(test, *base, &mut marks),
            Condition::Language(test) => test.mark(self.nodes, &self.sentence.words, &mut marks),
            Condition::Related { relation, target, through } => {
                let targets = self.mark(target);
                let through = through.as_ref().map(|through| self.mark(through));
                relation.mark(self.nodes, &targets, through.as_deref(), &mut marks);
                self.spare.extend(through.into_iter().chain([targets]));
            }
            Condition::Not(part) => self.fold(&mut marks, part, |_, holds| !holds),
            Condition::All(parts) => parts.iter().for_each(|part| self.fold(&mut marks, part, |a, b| a & b)),
            Condition::Either(parts) => parts.iter().for_each(|part| self.fold(&mut marks, part, |a, b| a | b)),
        }
        marks
    }

    fn fold(&mut self, marks: &mut [bool], part: &Condition, combine: impl Fn(bool, bool) -> bool) {
        let holds = self.mark(part);
        marks.iter_mut().zip(&holds).for_each(|(mark, &holds)| *mark = combine(*mark, holds));
        self.spare.push(holds);
    }

    fn mark_labels(&self, test: &LabelTest, base: bool, marks: &mut [bool]) {
        let label = |at: usize| {
            let label = self.nodes[at].label(self.sentence);
            if base { category(label) } else { label }
        };
        match test {
            LabelTest::Equals(name) => {
                memchr::memchr_iter(initial(name), self.initials).for_each(|at| marks[at] = label(at) == name);
            }
            LabelTest::Contains(regex) => (0..marks.len()).for_each(|at| marks[at] = regex.is_match(label(at))),
        }
    }
}
