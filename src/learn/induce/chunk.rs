//! The units that induction groups into phrases.

use std::ops::Range;

use crate::parsing::table::roles::Role;
use crate::{Name, Phrase};

/// A word, or a phrase that is not yet inside another.
#[derive(Debug, Clone)]
pub(super) struct Chunk {
    pub words: Range<usize>,
    pub shape: Shape,
    /// Whether its first word attaches to what follows it.
    pub is_rightward: bool,
    /// Whether punctuation comes before it.
    pub follows_pause: bool,
    /// How strongly its first word and the word before attract each other, in bits.
    pub attraction: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// A word in this role, or a phrase that can stand where the word can.
    Like(Role),
    /// A word with the particle that ties it to the next noun.
    Linked,
    /// A noun phrase that takes no more modifiers.
    NounPhrase,
    Prepositional,
    Postpositional,
}

impl Shape {
    pub(super) fn is_nominal(self) -> bool {
        matches!(self, Self::Like(Role::Noun | Role::Pronoun) | Self::NounPhrase)
    }
}

pub(super) fn labelled(words: Range<usize>, label: &'static str) -> Phrase {
    Phrase::new(words, Some(Name::const_new(label)))
}
