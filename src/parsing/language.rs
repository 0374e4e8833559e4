//! A language for each word.
//!
//! An `Identifier` has two parts. Its `dictionary` says how likely a word is in each language: from counts for the
//! words that it has seen, and from `spelling` and the profile's affixes for the rest. Its `context`, a hidden Markov
//! model, then picks the likeliest languages for the whole sentence. A user's [`Lexicon`] overrules both. Last, `foreign`
//! finds the sentences that are in none of the languages.

mod context;
pub(super) mod cost;
mod cost_table;
mod counts;
mod dictionary;
mod foreign;
mod identifier;
mod in_context;
mod learn;
pub(crate) mod lexicon;
mod loans;
mod morphemes;
mod refine;
pub(super) mod spelling;
mod stored;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use cost_table::CostTable;
pub(crate) use dictionary::key;
pub(crate) use identifier::{Identifier, Scratch};
pub(crate) use learn::Sources;
pub use lexicon::Lexicon;
pub(crate) use morphemes::bracket_morphemes;
