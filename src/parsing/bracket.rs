//! The merge loop, and the methods that drive it.
//!
//! Every method joins the strongest pair of neighbours until one constituent is left. They differ in what
//! "strongest" means, and in which merges they keep as phrases.

mod binding;
mod bracketer;
mod chain;
mod estimates;
mod guesses;
mod merges;
mod method;
mod partial_tree;
mod strengths;
mod table_alone;
#[cfg(test)]
mod tests;
mod thesis;
mod tournament;
mod trace;
mod with_grammar;

pub(crate) use bracketer::Bracketer;
pub(crate) use method::{Method, SpanScorer};
pub(crate) use strengths::Strengths;
pub use thesis::Threshold;
pub use trace::{MergeStep, Trace};
