//! The word-level measures of a corpus, a record or a group.

mod counts;
mod intervals;
mod sheets;
mod tally;

use std::collections::BTreeMap;

use serde::Serialize;

pub(super) use intervals::Resampler;
pub use tally::Tally;

use crate::{Error, Name, Remedy};

/// How a text mixes its languages. `None` is a value that is undefined for this text.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Measures {
    /// The words that count.
    pub words: u64,
    /// The sentences that have such a word.
    pub sentences: u64,
    /// The sentences with two or more languages.
    pub mixed_sentences: u64,
    /// Neighbouring words that differ in language, across the sentence ends of a text too.
    pub switches: u64,
    /// The switches that fall between two sentences.
    pub switches_between_sentences: u64,
    /// Single words in a sentence that goes on in another language.
    pub lone_items: u64,
    /// The switches inside sentences that are left when lone items take the language around them.
    pub multi_word_switches: u64,
    /// The balance of the languages: 0 for one, 1 for equal shares.
    pub m_index: Option<f64>,
    /// The share of neighbouring words that differ in language.
    pub i_index: Option<f64>,
    /// The I-index, scaled between the least and the most that the language shares allow.
    pub normalised_i_index: Option<f64>,
    /// The I-index when lone items take the language around them.
    pub multi_word_i_index: Option<f64>,
    /// The code-mixing index of 2014, as a mean over all sentences.
    pub cmi_2014: Option<f64>,
    /// The same over mixed sentences.
    pub cmi_2014_mixed: Option<f64>,
    /// The code-mixing index of 2016, which also counts switch points, as a mean over all sentences.
    pub cmi_2016: Option<f64>,
    /// The same over mixed sentences.
    pub cmi_2016_mixed: Option<f64>,
    /// From −1 for spans of one length to 1 for switches that come in bursts.
    pub burstiness: Option<f64>,
    /// The correlation of each span's length with the next one's.
    pub memory: Option<f64>,
    /// The entropy of the language shares, in bits.
    pub language_entropy: Option<f64>,
    /// The entropy of the span lengths, in bits.
    pub span_entropy: Option<f64>,
    /// The words that are tagged as proper names and were left out for it.
    pub names_skipped: u64,
    /// The words that switch inside, whether or not they count.
    pub mixed_words: u64,
    /// The [texts](crate::sentence::Origin::text) that have a word that counts.
    pub texts: u64,
    /// The words in none of the grammar's languages, which were left out.
    pub und_words: u64,
    /// The words of each code that was left out, but for `other` and `mixed`.
    pub(crate) left_out: BTreeMap<Name, u64>,
    /// Each language's own counts, the commonest language first.
    pub(crate) languages: Vec<LanguageCounts>,
    /// The languages that are too rare to count for the M-index.
    pub(crate) stray_languages: Vec<Name>,
    /// The switches from each language to each other one.
    pub(crate) directions: Vec<Direction>,
}

impl Measures {
    /// The languages that have at least 1% of the words, the commonest first.
    pub(crate) fn main_languages(&self) -> &[LanguageCounts] {
        &self.languages[..self.languages.partition_point(|counts| counts.is_main(self.words))]
    }

    /// Tells people which languages the M-index leaves out.
    pub(crate) fn caution(&self) -> Option<Error> {
        (!self.stray_languages.is_empty()).then(|| {
            let strays = self.stray_languages.join(", ");
            Error::unsuitable(format!("the M-index leaves out languages with under 1% of the words: {strays}"))
                .remedied_by(Remedy::Languages)
        })
    }
}

/// One language's part in a text.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct LanguageCounts {
    pub language: Name,
    pub words: u64,
    /// Its longest runs of words, across sentence ends.
    pub spans: u64,
    /// How many spans have each length.
    pub span_lengths: BTreeMap<u64, u64>,
}

impl LanguageCounts {
    fn is_main(&self, all_words: u64) -> bool {
        100 * self.words >= all_words
    }
}

/// The switches from one language to another.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct Direction {
    pub from: Name,
    pub to: Name,
    pub switches: u64,
    /// Lone items of `to` amid `from`.
    pub lone_items: u64,
    /// Multi-word switches inside sentences.
    pub multi_word_switches: u64,
}
