//! What a pattern means.

use regex::Regex;

use super::language::LanguageTest;
use super::relation::Relation;
use crate::Name;

/// Something that is true of a node, or not.
#[derive(Debug, Clone)]
pub(super) enum Condition {
    Anything,
    /// With `base`, the label's function tags are cut off first.
    Label {
        test: LabelTest,
        base: bool,
    },
    Language(LanguageTest),
    /// The node has `relation` to one of which `target` is true, by way of nodes of which `through` is.
    Related {
        relation: Relation,
        target: Box<Condition>,
        through: Option<Box<Condition>>,
    },
    Not(Box<Condition>),
    All(Vec<Condition>),
    Either(Vec<Condition>),
}

#[derive(Debug, Clone)]
pub(super) enum LabelTest {
    Equals(Name),
    Contains(Regex),
}

impl Condition {
    pub fn negated_if(self, negated: bool) -> Self {
        if negated { Self::Not(Box::new(self)) } else { self }
    }

    /// Joins `parts` with [`Self::All`] or [`Self::Either`], unless there is only one.
    pub fn joined(parts: Vec<Self>, join: fn(Vec<Self>) -> Self) -> Self {
        <[Self; 1]>::try_from(parts).map_or_else(join, |[only]| only)
    }

    pub fn needs_languages(&self) -> bool {
        match self {
            Self::Anything | Self::Label { .. } => false,
            Self::Language(_) => true,
            Self::Related { target, through, .. } => through.iter().chain([target]).any(|part| part.needs_languages()),
            Self::Not(part) => part.needs_languages(),
            Self::All(parts) | Self::Either(parts) => parts.iter().any(Self::needs_languages),
        }
    }
}
