//! What a pattern means.

use regex::Regex;

use super::language::LanguageTest;
use super::relation::{Link, Relation};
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
    /// Its head word has such a lemma.
    Lemma(LabelTest),
    /// Its head word has such a dependency relation.
    Role(LabelTest),
    /// Always true. It gives the node the name with this index.
    Named(usize),
    /// Always true. Where the part is true too, its names are given.
    Optional(Box<Condition>),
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

impl LabelTest {
    pub(super) fn passes(&self, text: &str) -> bool {
        match self {
            Self::Equals(name) => name == text,
            Self::Contains(regex) => regex.is_match(text),
        }
    }
}

/// The annotation that a search uses, beyond words, tags and phrases.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Needs {
    pub languages: bool,
    pub heads: bool,
    pub relations: bool,
    pub lemmas: bool,
}

impl Needs {
    /// A phrase's lemma and relation are those of its head word.
    pub(super) fn head_words(self) -> bool {
        self.heads || self.relations || self.lemmas
    }
}

impl Condition {
    /// Joins `parts` with [`Self::All`] or [`Self::Either`], unless there is only one.
    pub(super) fn joined(parts: Vec<Self>, join: fn(Vec<Self>) -> Self) -> Self {
        <[Self; 1]>::try_from(parts).map_or_else(join, |[only]| only)
    }

    /// Whether `test` is true of it or of any condition inside it.
    fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Related { target, through, .. } => through.iter().chain([target]).any(|part| part.any(test)),
                Self::Not(part) | Self::Optional(part) => part.any(test),
                Self::All(parts) | Self::Either(parts) => parts.iter().any(|part| part.any(test)),
                _ => false,
            }
    }

    pub(super) fn has_names(&self) -> bool {
        self.any(&|part| matches!(part, Self::Named(_)))
    }

    pub(super) fn needs(&self) -> Needs {
        use Relation::{DependsOn, From, Governs, To};
        let has = |test: fn(&Relation) -> bool| {
            self.any(&|part| matches!(part, Self::Related { relation, .. } if test(relation)))
        };
        Needs {
            languages: self.any(&|part| matches!(part, Self::Language(_))),
            heads: has(|relation| matches!(relation, To(Link::ParentOfHead, _) | From(Link::ParentOfHead, _))),
            relations: has(|relation| matches!(relation, Governs | DependsOn))
                || self.any(&|part| matches!(part, Self::Role(_))),
            lemmas: self.any(&|part| matches!(part, Self::Lemma(_))),
        }
    }
}
