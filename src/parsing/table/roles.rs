//! What holds across languages, for when there are no trees to learn from.
//!
//! Which classes head phrases, and what each of the others attaches to, is the same everywhere. The side on which it
//! attaches is not, so that is read off the table for each language.

use rustc_hash::FxHashMap;

use super::{Class, Table};
use crate::sentence::tags::THESIS_CLASSES;

/// What a part of speech does in a phrase.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Noun,
    Pronoun,
    Verb,
    Modifier,
    Adverb,
    Determiner,
    Adposition,
    Subordinator,
    Coordinator,
    Particle,
    Interjection,
    /// A tag outside UPOS and the thesis's classes.
    Unknown,
}

impl Role {
    pub(crate) fn of(tag: &str) -> Self {
        match tag {
            "NOUN" | "PROPN" | "X" => Self::Noun,
            "PRON" => Self::Pronoun,
            "VERB" | "AUX" => Self::Verb,
            "ADJ" | "NUM" => Self::Modifier,
            "ADV" => Self::Adverb,
            "DET" => Self::Determiner,
            "ADP" => Self::Adposition,
            "SCONJ" => Self::Subordinator,
            "CCONJ" => Self::Coordinator,
            "PART" => Self::Particle,
            "INTJ" => Self::Interjection,
            _ => THESIS_CLASSES
                .iter()
                .find(|(class, _)| *class == tag)
                .map_or(Self::Unknown, |(_, upos)| Self::of(upos[0])),
        }
    }

    pub(crate) fn is_nominal(self) -> bool {
        matches!(self, Self::Noun | Self::Pronoun)
    }

    /// Whether a word in the role `next` can start what this one attaches to.
    pub(crate) fn attaches_before(self, next: Self) -> bool {
        let starts_noun_phrase = next.is_nominal() || matches!(next, Self::Modifier | Self::Determiner);
        match self {
            Self::Modifier => next == Self::Noun,
            Self::Determiner => matches!(next, Self::Noun | Self::Modifier),
            Self::Adposition => starts_noun_phrase,
            Self::Verb => starts_noun_phrase || next == Self::Adposition,
            Self::Subordinator | Self::Particle => {
                starts_noun_phrase || matches!(next, Self::Adposition | Self::Verb | Self::Adverb)
            }
            _ => false,
        }
    }

    /// Whether a word in the role `previous` can end what this one attaches to.
    pub(crate) fn attaches_after(self, previous: Self) -> bool {
        match self {
            Self::Modifier | Self::Determiner => previous == Self::Noun,
            Self::Adposition | Self::Verb => previous.is_nominal(),
            Self::Subordinator => previous == Self::Verb,
            Self::Particle => previous.is_nominal() || matches!(previous, Self::Modifier | Self::Verb),
            _ => false,
        }
    }
}

/// The side on which each class attaches: the one on which it more often finds something to attach to.
#[derive(Debug)]
pub(crate) struct HeadDirections<'t> {
    /// How many more times a host follows the class than precedes it.
    balance: FxHashMap<Class<'t>, i128>,
}

impl<'t> HeadDirections<'t> {
    pub(crate) fn new(table: &'t Table) -> Self {
        let mut balance = FxHashMap::default();
        for pair in table.unordered_pairs() {
            let (left, right) = (Role::of(pair.left.tag), Role::of(pair.right.tag));
            if left.attaches_before(right) {
                *balance.entry(pair.left).or_default() += i128::from(pair.tally.count);
            }
            if right.attaches_after(left) {
                *balance.entry(pair.right).or_default() -= i128::from(pair.tally.count);
            }
        }
        Self { balance }
    }

    /// Whether the class attaches to what follows it, as a preposition does. With no evidence, it does.
    pub(crate) fn is_rightward(&self, class: Class<'t>) -> bool {
        self.balance.get(&class).is_none_or(|&balance| balance >= 0)
    }
}
