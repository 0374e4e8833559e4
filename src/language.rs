//! A language for each word.

mod identifier;
mod lexicon;
mod morphemes;

pub use identifier::{Identifier, Scratch, Sources};
pub use lexicon::Lexicon;
pub use morphemes::bracket_morphemes;
