//! Files in, records and sentences out.
//!
//! ```
//! use parirala::Item;
//! use parirala::read::{Options, Reader};
//!
//! let file = "Nag-drive\tmixed\tVERB\nsiya\ttl\tPRON\n";
//! for item in Reader::new(file.as_bytes(), "example.tsv", &Options::default())? {
//!     let Item::Sentence(sentence) = item? else { unreachable!("a tagged file holds sentences") };
//!     assert_eq!(sentence.text, "Nag-drive siya");
//! }
//! # Ok::<(), parirala::Error>(())
//! ```

pub(crate) mod brackets;
mod bytes;
mod choices;
mod codes;
pub(crate) mod comments;
pub(crate) mod conllu;
mod detect;
pub(crate) mod json;
mod json_values;
mod lines;
mod list;
mod options;
mod paragraphs;
mod penn;
mod reader;
mod records;
mod rows;
mod tagged;
mod text;
mod texts;
mod transcripts;
mod unmarked;
mod word_rows;

pub(crate) use self::bytes::decoded;
pub use self::bytes::{Progress, STDIN, encoding_named};
pub use self::choices::columns;
pub(crate) use self::codes::{is_language_code, language_code, universal_tag};
pub(crate) use self::list::List;
pub use self::options::{InputFormat, Options};
pub use self::reader::Reader;
