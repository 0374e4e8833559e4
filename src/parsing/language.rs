//! A language for each word.
//!
//! An [`Identifier`] has two parts. Its `dictionary` says how likely a word is in each language: from counts for the
//! words that it has seen, and from `spelling` and `tagalog` affixes for the rest. Its `context`, a hidden Markov
//! model, then picks the likeliest languages for the whole sentence. A user's [`Lexicon`] overrules both.

mod context;
mod cost;
mod cost_table;
mod counts;
mod dictionary;
mod identifier;
mod learn;
pub(crate) mod lexicon;
mod loans;
mod morphemes;
mod refine;
mod spelling;
mod stored;
mod tagalog;

pub use identifier::{Identifier, Scratch};
pub use learn::Sources;
pub use lexicon::Lexicon;
pub use morphemes::bracket_morphemes;
