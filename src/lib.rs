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
//! | Find phrases | [`search::Pattern`] |
//! | Measure switching | [`switching`], [`report`] |

pub mod bracket;
pub mod draw;
mod error;
pub mod grammar;
pub mod induce;
pub mod language;
pub mod learn;
mod network;
mod parser;
pub mod read;
pub mod report;
pub mod rules;
pub mod score;
pub mod search;
pub mod sentence;
pub mod stream;
pub mod switching;
pub mod table;
pub mod words;
pub mod write;

pub use error::{Cause, Error, Place, Result};
pub use grammar::Grammar;
pub use parser::{Brackets, LeastCertain, Need, Options, Parser, Worker};
pub use sentence::{Item, Name, Phrase, Record, Sentence, Tree, Word};
