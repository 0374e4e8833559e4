//! The stages joined up: text to words, words to languages and tags, and those to a tree.

mod certainty;
mod options;
mod setup;
mod worker;

pub use certainty::LeastCertain;
pub use options::{Brackets, Options};
pub use setup::Parser;
pub use worker::{Need, Worker};
