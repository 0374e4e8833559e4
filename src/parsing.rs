//! From text to trees. This layer knows no file but a grammar's and a table's, and builds without the readers.

pub mod bracket;
pub mod grammar;
pub mod language;
pub(crate) mod lemma;
pub mod network;
pub mod parser;
mod sections;
pub mod stream;
pub mod table;
pub mod words;
