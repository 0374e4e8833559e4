//! From text to trees. This layer knows no file but a grammar's and a table's, and builds without the readers.

pub mod bracket;
pub(crate) mod grammar;
mod heads;
pub mod language;
pub(crate) mod lemma;
pub(crate) mod logistic;
pub(crate) mod network;
pub(crate) mod parser;
pub(crate) mod profile;
mod sections;
pub mod stream;
pub mod table;
pub mod words;
