//! Files in and out: readers, writers, pictures, and tables of results.

pub(crate) mod columns;
pub mod draw;
pub(crate) mod escape;
mod lexicon;
pub(crate) mod printer;
pub mod read;
pub(crate) mod sheet;
pub mod write;
