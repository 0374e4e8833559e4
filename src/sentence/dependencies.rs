//! Dependency annotation, as read from a treebank.

use super::Name;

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
