//! The data model: records, sentences, words and trees. It knows no file format and no stage.

mod annotated;
pub(crate) mod codes;
mod dependencies;
mod edit;
mod head_rules;
mod heads;
mod junction;
mod limits;
pub(crate) mod message;
mod paragraph;
mod record;
pub mod switch;
pub mod tags;
#[cfg(test)]
pub(crate) mod testing;
mod tree;
mod word;

pub(crate) use annotated::code_points;
pub use annotated::{Item, Opening, Sentence};
pub use dependencies::{Dependencies, Dependency};
pub use edit::Edit;
pub(crate) use limits::{MAX_WORDS, check_length, check_phrases};
pub use record::{Origin, Record};
pub(crate) use tree::Step;
pub use tree::{Child, Phrase, Tree};
pub(crate) use word::spaced;
pub use word::{Kind, Morpheme, Name, Word};
