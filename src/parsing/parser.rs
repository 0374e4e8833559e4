//! The stages joined up: text to words, words to languages and tags, and those to a tree.

mod certainty;
mod options;
mod passages;
mod plan;
mod sentence_ends;
mod setup;
mod stages;
mod worker;

pub use certainty::LeastCertain;
pub(crate) use certainty::certainty;
pub use options::{Brackets, Options};
pub use plan::Need;
pub use setup::Parser;
pub use worker::Worker;
