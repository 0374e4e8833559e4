//! A constituency parser for code-switched text.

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
