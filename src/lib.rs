//! A constituency parser for code-switched text, with a Taglish model built in.
//!
//! ```
//! let parser = parirala::Parser::builtin()?;
//! let sentence = &parser.parse("Nag-drive siya sa office.")?[0];
//! assert_eq!(sentence.words[0].lang.as_deref(), Some("mixed"));
//!
//! let phrases = sentence.tree.as_ref().map_or(&[][..], |tree| tree.phrases());
//! let place = phrases.iter().find(|phrase| phrase.label.as_deref() == Some("PP"));
//! assert_eq!(place.map(|phrase| phrase.words()), Some(2..4));
//! # Ok::<(), parirala::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Parse | [`Parser`], with [`Options`]; for many texts, a [`Worker`] on each thread of [`stream::map_ordered`] |
//! | Read and write files | [`read::Reader`], [`write::Writer`] |
//! | Score against gold | [`score::Scorer`] |
//! | Count what follows what | [`table::Table`] |
//! | Learn or refine a [`Grammar`] | [`learn::learn`] |
//! | Hold a corpus, and correct it | [`corpus::Loader`], [`corrections::Post`] |
//! | Find phrases | [`search::Pattern`] |
//! | Measure switching | [`switching`], [`report`] |

#![warn(unreachable_pub)]
// The layers that are left out would have used the rest.
#![cfg_attr(not(feature = "toolkit"), allow(dead_code, unreachable_pub, unused_imports))]

mod error;
#[cfg(feature = "toolkit")]
mod formats;
#[cfg(feature = "toolkit")]
pub mod learn;
mod parsing;
pub mod sentence;
#[cfg(feature = "toolkit")]
mod study;

pub use error::{Cause, Error, Place, Remedy, Result};
#[cfg(feature = "toolkit")]
pub use formats::{draw, printer::Hit, printer::Printer, read, sheet::Sheet, write};
pub use parsing::grammar::{Card, Grammar};
pub use parsing::parser::{Brackets, LeastCertain, Need, Options, Parser, Worker};
pub use parsing::{bracket, language, stream, table, words};
pub use sentence::{Item, Name, Phrase, Record, Sentence, Tree, Word};
#[cfg(feature = "toolkit")]
pub use study::{corpus, corrections, report, rules, score, search, switching, table_views};
