//! Files in and out: readers, writers, pictures, and tables of results.

pub mod columns;
pub mod draw;
pub mod escape;
mod lexicon;
pub mod printer;
pub mod read;
pub mod sheet;
pub mod write;
