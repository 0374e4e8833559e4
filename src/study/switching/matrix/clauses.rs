//! The units that have a matrix language: sentences, or the clauses in their trees.

use std::ops::Range;

use crate::sentence::Step;
use crate::sentence::switch::Selection;
use crate::{Phrase, Sentence, Tree, Word};

/// The words that count in one sentence or clause.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Clause<'s> {
    pub(super) words: Vec<(&'s str, &'s Word)>,
    /// All of its words, counted or not.
    forms: Vec<&'s str>,
    /// From its first word to its last.
    pub(super) range: Range<usize>,
}

fn split<'s>(words: &'s [Word], tree: &Tree, selection: &Selection) -> Vec<Clause<'s>> {
    let mut clauses: Vec<Clause> = Vec::new();
    // Each open phrase, with the index of the clause that its words belong to.
    let mut open: Vec<(&Phrase, usize)> = Vec::new();
    for step in tree.walk() {
        match (step, open.last()) {
            (Step::Open(phrase), Some(&(parent, clause))) if !starts_clause(phrase, parent) => {
                open.push((phrase, clause))
            }
            (Step::Open(phrase), _) => {
                open.push((phrase, clauses.len()));
                clauses.push(Clause::default());
            }
            (Step::Word(index), Some(&(_, clause))) => clauses[clause].push(words, index, selection),
            _ => drop(open.pop()),
        }
    }
    clauses
}

/// A complementiser belongs to the clause that it introduces, so `SBAR` and the `S` inside it are one clause.
fn starts_clause(phrase: &Phrase, parent: &Phrase) -> bool {
    let is_marked = |phrase: &Phrase| matches!(phrase.label.as_deref(), Some("SBAR" | "SBARQ"));
    let is_bare = matches!(phrase.label.as_deref(), Some("S" | "SQ" | "SINV"));
    is_marked(phrase) || (is_bare && !is_marked(parent))
}

impl<'s> Clause<'s> {
    pub(crate) fn whole(sentence: &'s Sentence, selection: &Selection) -> Self {
        let mut whole = Self::default();
        (0..sentence.words.len()).for_each(|index| whole.push(&sentence.words, index, selection));
        whole
    }

    /// Each clause without those inside it, in the order that they start. A sentence that has no tree is one clause.
    pub(crate) fn all(sentence: &'s Sentence, selection: &Selection) -> Vec<Self> {
        split(&sentence.words, &sentence.tree_or_flat(), selection)
    }

    fn push(&mut self, words: &'s [Word], index: usize, selection: &Selection) {
        let word = &words[index];
        self.range = if self.forms.is_empty() { index } else { self.range.start }..index + 1;
        self.forms.push(&word.form);
        self.words.extend(selection.parts(word).map(|(_, language)| (language, word)));
    }

    /// Whether it has two or more languages.
    pub(crate) fn is_mixed(&self) -> bool {
        self.words.iter().any(|(language, _)| *language != self.words[0].0)
    }

    /// Its words, with a space between them.
    pub(crate) fn text(&self) -> String {
        self.forms.join(" ")
    }

    /// The language and tag of each counted word that has a tag.
    pub(super) fn tagged_words(&self) -> impl Iterator<Item = (&'s str, &'s str)> {
        self.words.iter().filter_map(|&(language, word)| Some((language, word.pos.as_deref()?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sentence::testing::sentence;

    #[test]
    fn a_clause_has_its_complementiser_but_not_the_clauses_inside_it() {
        let sentence = sentence(
            "[S Umuwi/VERB/tl [NP ako/PRON/tl ] [SBAR because/SCONJ/en [S it/PRON/en rained/VERB/en ] ] kanina/ADV/tl ]",
        );
        let clauses = Clause::all(&sentence, &Selection::default());
        assert_eq!(clauses.iter().map(Clause::text).collect::<Vec<_>>(), ["Umuwi ako kanina", "because it rained"]);
        assert!(!clauses.iter().any(Clause::is_mixed));
        assert!(Clause::whole(&sentence, &Selection::default()).is_mixed());
    }
}
