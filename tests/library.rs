//! The library through its public API alone.

// The unit tests' notation for sentences, which takes these names from its parent.
#[allow(dead_code)]
#[path = "../src/sentence/testing.rs"]
mod testing;
use parirala::sentence::{Child, Name, Phrase, Sentence, Tree, Word};

mod library {
    mod measures;
    mod report;
    mod stream;
    mod tables;
    mod trees;
}
