//! The totals of tree pairs.

use super::comparison::Comparison;
use super::post::Unit;
use super::totals::Totals;
use crate::Sentence;

/// The share of its gold spans with which a sentence passes, as in the thesis.
pub const PASS_MARK: f64 = 0.8;

/// Adds up the scores of tree pairs, in constant memory.
#[derive(Debug, Clone)]
pub struct Scorer {
    pass_mark: f64,
    pub(super) latest: Comparison,
    totals: Totals,
}

impl Default for Scorer {
    fn default() -> Self {
        Self::with_pass_mark(PASS_MARK)
    }
}

impl Scorer {
    /// A scorer for which a sentence passes with this share of its gold spans, from 0 to 1.
    pub(crate) fn with_pass_mark(pass_mark: f64) -> Self {
        Self { pass_mark, latest: Comparison::default(), totals: Totals::default() }
    }

    /// Scores one pair, and returns the counts of that pair alone.
    ///
    /// A test sentence whose letters differ from gold's scores nothing, and stays in the totals.
    pub fn add(&mut self, gold: &Sentence, test: &Sentence) -> Totals {
        self.add_units(gold.into(), test.into())
    }

    pub(super) fn add_units(&mut self, gold: Unit, test: Unit) -> Totals {
        let counts = self.latest.compare(gold, test, self.pass_mark);
        self.totals += &counts;
        counts
    }

    /// The counts of all the pairs so far.
    pub fn totals(&self) -> Totals {
        self.totals
    }
}
