//! Tree patterns: Tregex's syntax, extended with language.
//!
//! A pattern is a tree of conditions. Each is worked out once for all of a sentence's nodes together, so nothing is
//! ever tried twice, and time grows as the pattern's length times the number of nodes.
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

mod condition;
mod counts;
mod cursor;
mod language;
mod listing;
mod nodes;
mod pattern;
mod relation;
mod searcher;
mod syntax;

pub use counts::{CountBy, Counts};
pub(crate) use language::Switches;
pub use listing::Listing;
pub use pattern::Pattern;
pub use searcher::{Match, Searcher};
