//! Sentences and words from raw text, each word with its place in the text and a normal form for look-up.
//!
//! HTML is read, the text is scanned into tokens, and clitics are cut off. Then words that were typed together are
//! parted, and odd spellings get ordinary normal forms. Last, a linker is cut off, which needs those normal forms.
//!
//! ```
//! use parirala::Record;
//! use parirala::words::{Scratch, Splitter};
//!
//! let record = Record { text: "Grabeeee!!! Ang cute :)".into(), ..Record::default() };
//! let sentences = Splitter::default().split(&mut Scratch::default(), record, false)?;
//! assert_eq!(sentences[0].words[0].normal, "grabe");
//! assert_eq!(sentences[1].text, "Ang cute :)");
//! # Ok::<(), parirala::Error>(())
//! ```

mod characters;
mod classifier;
mod clean;
mod conventions;
mod cost;
mod fold;
mod gold;
mod guesser;
mod html;
mod learn;
mod linker;
mod novelty;
mod reading;
mod scan;
mod sentences;
mod shorthand;
mod social;
mod spelling;
mod splitter;
mod stored;
#[cfg(test)]
mod tests;
mod vocabulary;

pub(crate) use clean::clean;
pub(crate) use gold::{Corpus, Sources};
pub(crate) use splitter::plain_spelling;
pub use splitter::{Scratch, Splitter};
