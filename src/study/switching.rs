//! Where and how a text switches language, for any languages.
//!
//! A [`Tally`] gives the word-level [`Measures`]. A [`Study`] runs an [`Analysis`] on a corpus or on each of its
//! groups, and prints the results.
//!
//! | Question | Analysis |
//! |---|---|
//! | How much switching is there, and where in the tree? | [`Metrics`] |
//! | Across or within intonation units? | [`Units`] |
//! | Which language gives the grammar? | [`MatrixLanguage`] |
//! | Can a switch be foreseen? | [`SwitchCorpus`] |
//!
//! A [`Generator`] makes mixed sentences from parallel text.
//!
//! ```
//! use parirala::switching::{Selection, Tally};
//! use parirala::{Sentence, Word};
//!
//! let words = [("Late", "en", "ADJ"), ("na", "tl", "PART"), ("ako", "tl", "PRON")];
//! let sentence = Sentence::from_words(words.map(|(form, lang, pos)| Word::tagged(form, lang, pos)).into());
//!
//! let mut tally = Tally::new(Selection::default());
//! tally.add(&sentence);
//! let measures = tally.measures();
//! assert_eq!((measures.i_index, measures.lone_items), (Some(0.5), 1));
//! ```

mod analysis;
mod coverage;
mod formulas;
mod generate;
mod groups;
mod matrix;
mod measures;
mod metrics;
mod predict;
mod runs;
mod syntax;
mod units;

pub use analysis::{Analysis, Results, Study};
pub use coverage::Coverage;
pub use generate::{Generator, Strategy};
pub use groups::{Grouping, Groups};
pub(crate) use matrix::{Clause, MatrixTally};
pub use matrix::{MatrixLanguage, SYSTEM_CLASSES};
pub(crate) use measures::LanguageCounts;
pub use measures::{Measures, Tally};
pub use metrics::{Listing, Metrics};
pub use predict::{SwitchCorpus, SwitchModel, SwitchPredictor};
pub(crate) use syntax::{Rate, Shape, Stretch, SyntaxMeasures, SyntaxTally, embedded_stretches};
pub use units::Units;

pub use crate::sentence::switch::{Mixed, Names, Selection};
