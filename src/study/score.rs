//! Parses against gold.
//!
//! Spans are compared by their place in the sentence's letters and digits, not by word number. Punctuation therefore
//! never counts, and a parse can be scored when its words differ from gold's.
//!
//! [`Scorer`] gives the totals. [`Evaluation`] adds breakdowns, baselines, the worst sentences and the bootstrap.
//! [`evalb`] follows EVALB's rules instead.

mod baseline;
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
mod rows;
mod span;
mod summary;
mod text;
mod totals;

pub use baseline::Baseline;
pub use bootstrap::{Bootstrap, Difference, Interval};
pub use breakdown::{Breakdown, Group};
pub use evaluation::{Evaluation, Settings};
pub use files::{TestTrees, Trees};
pub use given::Given;
pub use measure::Measure;
pub use mistakes::{Bracket, Mistakes};
pub use rows::Row;
pub use summary::{Summary, SystemScore};
pub use totals::{Tally, Totals};

use crate::Sentence;
use comparison::Comparison;

/// The share of its gold spans with which a sentence passes, as in the thesis.
pub const PASS_MARK: f64 = 0.8;

/// Adds up the scores of tree pairs, in constant memory.
#[derive(Debug)]
pub struct Scorer {
    pass_mark: f64,
    latest: Comparison,
    totals: Totals,
}

impl Default for Scorer {
    fn default() -> Self {
        Self::with_pass_mark(PASS_MARK)
    }
}

impl Scorer {
    /// A scorer for which a sentence passes with this share of its gold spans, from 0 to 1.
    pub fn with_pass_mark(pass_mark: f64) -> Self {
        Self { pass_mark, latest: Comparison::default(), totals: Totals::default() }
    }

    /// Scores one pair, and returns the counts of that pair alone.
    ///
    /// A test sentence whose letters differ from gold's scores nothing, and stays in the totals.
    pub fn add(&mut self, gold: &Sentence, test: &Sentence) -> Totals {
        let counts = self.latest.compare(gold, test, self.pass_mark);
        self.totals += &counts;
        counts
    }

    /// The counts of all the pairs so far.
    pub fn totals(&self) -> Totals {
        self.totals
    }
}
