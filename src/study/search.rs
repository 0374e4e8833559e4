//! Tree patterns: Tregex's syntax, extended with languages, lemmas and dependencies.
//!
//! A pattern is a tree of conditions. Each is worked out once for all of a sentence's nodes together, so nothing is
//! ever tried twice, and time grows as the pattern's length times the number of nodes. Named nodes are then read
//! off from each match, along paths that are already known to succeed.
//!
//! ```
//! use parirala::search::{Pattern, Searcher};
//! use parirala::{Phrase, Sentence, Tree, Word};
//!
//! let mut sentence = Sentence::from_words(vec![Word::tagged("sa", "tl", "ADP"), Word::tagged("office", "en", "NOUN")]);
//! sentence.tree = Some(Tree::new(vec![Phrase::new(0..2, Some("PP".into())), Phrase::new(1..2, Some("NP".into()))])?);
//!
//! let pattern: Pattern = "NP{en} > PP{own tl}".parse()?;
//! let found: Vec<_> = Searcher::new(&pattern).find(&sentence).map(|found| (found.label, found.words)).collect();
//! assert_eq!(found, [("NP", 1..2)]);
//! # Ok::<(), parirala::Error>(())
//! ```

mod captures;
mod condition;
mod counts;
mod cursor;
mod language;
mod listing;
mod marker;
mod nodes;
mod pattern;
mod relation;
mod report;
mod searcher;
mod syntax;
mod targets;

pub(crate) use language::Switches;
pub use pattern::Pattern;
pub use report::{Findings, Report, Search, Show};
pub use searcher::{Match, Searcher};
