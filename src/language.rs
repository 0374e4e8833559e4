//! A language for each word.

mod identifier;
mod morphemes;

pub use identifier::{Identifier, Scratch, Sources};
pub use morphemes::bracket_morphemes;
