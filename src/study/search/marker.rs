//! Works out a condition for all of a sentence's nodes together.

use super::condition::{Condition, LabelTest};
use super::nodes::{Kind, Nodes, initial};
use crate::sentence::switch::Selection;
use crate::sentence::tags::category;
use crate::{Name, Sentence, Word};

/// Whether something is true, for each node.
pub(super) type Marks = Vec<bool>;

pub(super) struct Marker<'a> {
    pub sentence: &'a Sentence,
    pub nodes: &'a Nodes,
    pub selection: &'a Selection,
    pub spare: &'a mut Vec<Marks>,
}

impl Marker<'_> {
    /// Recurses only as deep as the pattern's brackets, which its parser limits.
    pub(super) fn mark(&mut self, condition: &Condition) -> Marks {
        use Condition::*;
        let (sentence, mut marks) = (self.sentence, self.spare.pop().unwrap_or_default());
        marks.clear();
        marks.resize(self.nodes.all.len(), matches!(condition, Anything | Named(_) | Optional(_) | All(_)));
        match condition {
            Anything | Named(_) | Optional(_) => {}
            Label { test, base } => self.mark_labels(test, *base, &mut marks),
            Language(test) => test.mark(&self.nodes.all, &sentence.words, self.selection, &mut marks),
            Lemma(test) => self.mark_by_head(&mut marks, |word| test.passes(&lemma(&sentence.words[word]))),
            Role(test) => self.mark_by_head(&mut marks, |word| {
                let relation = relation(sentence, word);
                test.passes(relation) || relation.split_once(':').is_some_and(|(kind, _)| test.passes(kind))
            }),
            Related { relation, target, through } => {
                let targets = self.mark(target);
                let through = through.as_ref().map(|through| self.mark(through));
                relation.mark(self.nodes, &targets, through.as_deref(), &mut marks);
                self.spare.extend(through.into_iter().chain([targets]));
            }
            Not(part) => self.fold(&mut marks, part, |_, holds| !holds),
            All(parts) => parts.iter().for_each(|part| self.fold(&mut marks, part, |a, b| a & b)),
            Either(parts) => parts.iter().for_each(|part| self.fold(&mut marks, part, |a, b| a | b)),
        }
        marks
    }

    fn fold(&mut self, marks: &mut [bool], part: &Condition, combine: impl Fn(bool, bool) -> bool) {
        let holds = self.mark(part);
        marks.iter_mut().zip(&holds).for_each(|(mark, &holds)| *mark = combine(*mark, holds));
        self.spare.push(holds);
    }

    fn mark_by_head(&self, marks: &mut [bool], passes: impl Fn(usize) -> bool) {
        let passed: Vec<bool> = (0..self.sentence.words.len()).map(passes).collect();
        marks.iter_mut().zip(&self.nodes.all).for_each(|(mark, node)| *mark = passed[node.head as usize]);
    }

    fn mark_labels(&self, test: &LabelTest, base: bool, marks: &mut [bool]) {
        let label = |at: usize| {
            let label = self.nodes.all[at].label(self.sentence);
            if base { category(label) } else { label }
        };
        match test {
            LabelTest::Equals(name) => {
                for at in memchr::memchr_iter(initial(name), &self.nodes.initials) {
                    // `NP` finds the phrase `NP-SBJ`, but `nag` must not find the word `nag-drive`.
                    let is_phrase = matches!(self.nodes.all[at].kind, Kind::Phrase(_));
                    marks[at] = label(at) == name || (is_phrase && category(label(at)) == name);
                }
            }
            LabelTest::Contains(regex) => (0..marks.len()).for_each(|at| marks[at] = regex.is_match(label(at))),
        }
    }
}

/// In lower case. A word with no lemma stands for itself, in its normal form if it has one.
pub(super) fn lemma(word: &Word) -> Name {
    word.lemma.as_ref().unwrap_or(if word.normal.is_empty() { &word.form } else { &word.normal }).to_lowercase()
}

/// Empty where the sentence has no dependencies.
pub(super) fn relation(sentence: &Sentence, word: usize) -> &str {
    sentence.dependencies.as_ref().and_then(|all| all.arcs.get(word)).map_or("", |arc| &arc.relation)
}
