//! Runs a pattern over sentences.

use std::ops::Range;

use super::captures::{Binder, Plan};
use super::marker::{Marker, Marks};
use super::nodes::{Kind, Node, Nodes};
use super::pattern::Pattern;
use crate::{Error, Result, Sentence};

/// A node that a pattern matched.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Match<'s> {
    /// The phrase's category, the tag, or the word.
    pub label: &'s str,
    /// The indices of its words.
    pub words: Range<usize>,
    /// Whether the node is a word itself, and not a tag or phrase over it.
    pub is_word: bool,
    /// Its index in the tree, if it is a phrase.
    pub phrase: Option<usize>,
    /// The node for each of the pattern's [names](Pattern::names), from [`Searcher::find_named`]. A name in an
    /// optional relation or in another alternative may have none.
    pub captures: Vec<Option<Match<'s>>>,
}

impl<'s> Match<'s> {
    fn of(node: &Node, sentence: &'s Sentence) -> Self {
        let phrase = if let Kind::Phrase(index) = node.kind { Some(index as usize) } else { None };
        let (label, is_word) = (node.label(sentence), node.kind == Kind::Word);
        Self { label, words: node.word_range(), is_word, phrase, captures: Vec::new() }
    }
}

/// A pattern with its scratch space. Keep one for each thread.
#[derive(Debug)]
pub struct Searcher<'p> {
    pattern: &'p Pattern,
    nodes: Nodes,
    found: Marks,
    spare: Vec<Marks>,
}

impl<'p> Searcher<'p> {
    /// A searcher for `pattern`.
    pub fn new(pattern: &'p Pattern) -> Self {
        Self { pattern, nodes: Nodes::default(), found: Marks::new(), spare: Vec::new() }
    }

    /// The nodes that match, each once, parents first and left to right.
    pub fn find<'s>(&mut self, sentence: &'s Sentence) -> impl Iterator<Item = Match<'s>> {
        self.mark(sentence);
        self.matched().map(|at| Match::of(&self.nodes.all[at], sentence))
    }

    /// The same, but each node comes once for each way to fill the pattern's names.
    ///
    /// # Errors
    /// If the pattern asks for relations and the sentence has none, or there are millions of ways.
    pub fn find_named<'s>(&mut self, sentence: &'s Sentence) -> Result<Vec<Match<'s>>> {
        let pattern = self.pattern;
        check_relations(pattern.needs.relations, sentence)?;
        self.mark(sentence);
        if pattern.names.is_empty() || !self.found.contains(&true) {
            return Ok(self.matched().map(|at| Match::of(&self.nodes.all[at], sentence)).collect());
        }
        let plan = Plan::new(&pattern.condition, &mut self.marker(sentence));
        let (mut binder, mut matches) = (Binder { sentence, nodes: &self.nodes, steps: 0 }, Vec::new());
        let node = |at: usize| Match::of(&self.nodes.all[at], sentence);
        for at in self.matched() {
            for binding in binder.bind(&plan, at)? {
                let mut captures = vec![None; pattern.names.len()];
                binding.into_iter().for_each(|(name, at)| captures[name] = Some(node(at)));
                matches.push(Match { captures, ..node(at) });
            }
        }
        Ok(matches)
    }

    fn mark(&mut self, sentence: &Sentence) {
        self.nodes.set(sentence);
        if self.pattern.needs.head_words() {
            self.nodes.set_heads(sentence);
        }
        self.spare.push(std::mem::take(&mut self.found));
        let condition = &self.pattern.condition;
        self.found = self.marker(sentence).mark(condition);
    }

    fn marker<'a>(&'a mut self, sentence: &'a Sentence) -> Marker<'a> {
        Marker { sentence, nodes: &self.nodes, selection: &self.pattern.selection, spare: &mut self.spare }
    }

    fn matched(&self) -> impl Iterator<Item = usize> {
        (0..self.found.len()).filter(|&at| self.found[at])
    }
}

/// No match at all would look like an answer. The error has no line, since it is about the whole input.
pub(super) fn check_relations(are_needed: bool, sentence: &Sentence) -> Result<()> {
    if !are_needed || sentence.dependencies.is_some() || sentence.words.is_empty() {
        return Ok(());
    }
    let mut error = Error::unsuitable("the trees have no heads and relations; search CoNLL-U that has, or raw text");
    error.place.file = sentence.origin.place.file.clone();
    Err(error)
}
