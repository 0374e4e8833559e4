//! The flags that say where output goes, and in which format.

mod draft;
mod file;
mod format;
mod sentences;

pub use self::file::{Output, OutputArgs};
pub use self::format::{FormatArgs, Offer};
pub use self::sentences::SentenceArgs;
