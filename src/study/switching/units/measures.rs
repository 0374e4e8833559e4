//! The figures of Pattichis's two publications.

use serde::Serialize;

use crate::Name;
use crate::study::switching::formulas::ratio;

/// How a transcript switches across and within its intonation units.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(super) struct UnitMeasures {
    /// How many units start in each language, lone items aside.
    pub languages: Vec<(Name, u64)>,
    /// The M-index of those counts.
    pub m_index: Option<f64>,
    /// The 2023 count with lone items deleted.
    pub without_lone_2023: UnitRates,
    /// The 2023 count with lone items as a third symbol, so that entering and leaving one both count.
    pub with_lone_2023: UnitRates,
    /// The 2025 count in which a lone item takes the language before it.
    pub multi_word_2025: CombinedRates,
    /// The 2025 count in which entering a lone item is a switch, and leaving it is not.
    pub both_2025: CombinedRates,
    /// The multi-word count over words. It has none where the transcript has no word tags.
    pub words_multi_word_2025: WordRates,
    /// The count of both kinds over words.
    pub words_both_2025: WordRates,
}

/// Switches across the boundaries of units, and within units.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(super) struct UnitRates {
    /// The units that have a tag that counts.
    pub units: u64,
    /// The boundaries between units at which the language changes.
    pub across: u64,
    /// The units with one or more switches inside.
    pub within: u64,
    /// `across` over the number of boundaries.
    pub i_across: Option<f64>,
    /// `within` over the number of units.
    pub i_within: Option<f64>,
}

impl UnitRates {
    pub(super) fn new(units: u64, boundaries: u64, across: u64, within: u64) -> Self {
        Self {
            units,
            across,
            within,
            i_across: ratio(across as f64, boundaries),
            i_within: ratio(within as f64, units),
        }
    }
}

/// Switches across and within units, joined into one index.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(super) struct CombinedRates {
    /// The two kinds apart.
    #[serde(flatten)]
    pub rates: UnitRates,
    /// The M-index of the units' first tags. A unit that starts with a lone item is left out.
    pub m_index: Option<f64>,
    /// Across plus within, less the units expected to have both.
    pub switches: Option<f64>,
    /// `switches` over the number of units.
    pub i_index: Option<f64>,
    /// The switches inside prosodic sentences, by direction.
    pub directions: Vec<UnitDirection>,
}

/// The same transcript measured word by word.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(super) struct WordRates {
    /// The words that count. Lone items in a row count as one.
    pub words: u64,
    /// The M-index of the words that are not lone items.
    pub m_index: Option<f64>,
    pub switches: u64,
    /// `switches` over the number of gaps between words.
    pub i_index: Option<f64>,
    /// The switches inside prosodic sentences, by direction.
    pub directions: Vec<UnitDirection>,
}

/// The switches from one language to another inside prosodic sentences.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(super) struct UnitDirection {
    pub from: Name,
    /// The language after, or `L` for a lone item whose language is not known.
    pub to: Name,
    pub switches: u64,
}
