//! Parses against gold.
//!
//! Spans are compared by their place in the sentence's letters and digits, not by word number. Punctuation therefore
//! never counts, and a parse can be scored when its words differ from gold's. Where gold marks its posts, so can a
//! parse whose sentences differ: then each post is scored as a whole.
//!
//! [`Scorer`] gives the totals of sentences that are already paired. [`evaluate`] pairs two files, or parses gold's
//! text, and adds breakdowns, baselines, the worst sentences and the bootstrap. [`evalb`] follows EVALB's rules instead.

mod annotation;
mod bootstrap;
mod breakdown;
mod comparison;
pub mod evalb;
mod evaluation;
mod files;
mod given;
mod layout;
mod letters;
mod measure;
mod mistakes;
mod pairing;
mod parses;
mod post;
mod recut;
mod rows;
mod scorer;
mod settings;
mod span;
mod summary;
mod text;
mod totals;

pub use bootstrap::Bootstrap;
pub use breakdown::Breakdown;
pub use files::{Notice, Trees};
pub use given::Given;
pub use pairing::evaluate;
pub use scorer::{PASS_MARK, Scorer};
pub use settings::Settings;
pub use summary::Summary;
pub use totals::Totals;
