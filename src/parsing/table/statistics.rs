//! Measures of how strongly two classes attract each other.

use rustc_hash::FxHashMap;

use super::{Class, Pair, Table};

/// What a cell of a table can show.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::VariantArray, strum::EnumMessage)]
#[strum(serialize_all = "kebab-case")]
pub enum Measure {
    /// How often the pair occurs.
    #[default]
    Count,
    /// The probability of the right class, given the left one.
    Probability,
    /// Pointwise mutual information, in bits.
    Pmi,
    /// The log-likelihood ratio G², negative for a pair that is rarer than chance.
    Llr,
    /// The typical size in words of the smallest phrase over the pair. It needs a table built from trees.
    PhraseSize,
}

impl Measure {
    /// Its name in a title.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Count => "count",
            Self::Probability => "probability",
            Self::Pmi => "PMI",
            Self::Llr => "G²",
            Self::PhraseSize => "phrase size",
        }
    }

    /// A value with as many digits as a reader needs.
    pub(crate) fn format(self, value: f64) -> String {
        format!("{value:.*}", self.decimals())
    }

    pub(crate) fn decimals(self) -> usize {
        match self {
            Self::Count => 0,
            Self::Llr | Self::PhraseSize => 1,
            Self::Pmi => 2,
            Self::Probability => 3,
        }
    }
}

/// A table's row and column totals, from which every measure follows.
#[derive(Debug, Clone, Default)]
pub(crate) struct Statistics<'t> {
    total: f64,
    as_left: FxHashMap<Class<'t>, u128>,
    as_right: FxHashMap<Class<'t>, u128>,
}

impl<'t> Statistics<'t> {
    /// Sums the rows and columns of the whole table.
    pub(crate) fn new(table: &'t Table) -> Self {
        let mut statistics = Self::default();
        for pair in table.unordered_pairs() {
            *statistics.as_left.entry(pair.left).or_default() += u128::from(pair.tally.count);
            *statistics.as_right.entry(pair.right).or_default() += u128::from(pair.tally.count);
        }
        statistics.total = statistics.as_left.values().sum::<u128>() as f64;
        statistics
    }

    /// A measure of one of the table's pairs. Only the phrase size can be missing.
    pub(crate) fn value(&self, pair: &Pair<'t>, measure: Measure) -> Option<f64> {
        let count = pair.tally.count as f64;
        let (row, column) = self.margins(pair);
        match measure {
            Measure::Count => Some(count),
            Measure::Probability => Some(count / row),
            Measure::Pmi => Some(libm::log2(count * self.total / (row * column))),
            Measure::Llr => Some(signed_g2([count, column - count], [row, self.total - row])),
            Measure::PhraseSize => pair.tally.phrase_size(),
        }
    }

    /// Pointwise mutual information, drawn towards 0 for a rare pair.
    pub(crate) fn attraction(&self, pair: &Pair<'t>) -> f64 {
        let (row, column) = self.margins(pair);
        libm::log2((pair.tally.count as f64 + 1.0) / (row * column / self.total + 1.0))
    }

    fn margins(&self, pair: &Pair<'t>) -> (f64, f64) {
        let sum = |sums: &FxHashMap<Class<'t>, u128>, class| sums.get(&class).map_or(0.0, |&sum| sum as f64);
        (sum(&self.as_left, pair.left), sum(&self.as_right, pair.right))
    }
}

/// Dunning's G² for `hits` out of `trials` in two samples. It is negative when the first has the lower rate.
pub(crate) fn signed_g2(hits: [f64; 2], trials: [f64; 2]) -> f64 {
    let rate = (hits[0] + hits[1]) / (trials[0] + trials[1]);
    let term =
        |seen: f64, expected: f64| if seen.min(expected) > 0.0 { seen * libm::log(seen / expected) } else { 0.0 };
    let sample = |i: usize| term(hits[i], trials[i] * rate) + term(trials[i] - hits[i], trials[i] * (1.0 - rate));
    let g2 = (2.0 * (sample(0) + sample(1))).max(0.0);
    if hits[0] < trials[0] * rate && g2 > 0.0 { -g2 } else { g2 }
}
