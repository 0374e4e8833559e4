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
    /// The switches from each language to each other one.
    pub(crate) directions: Vec<Direction>,
}

impl Measures {
    /// The languages that have at least 1% of the words, the commonest first.
    pub(crate) fn main_languages(&self) -> &[LanguageCounts] {
        &self.languages[..self.languages.partition_point(|counts| 100 * counts.words >= self.words)]
    }

    /// A caution for people where a few stray words, as one more language, pull the M-index down.
    pub(crate) fn caution(&self) -> Option<Error> {
        let main: Vec<_> = self.main_languages().iter().map(|counts| counts.language.as_str()).collect();
        (main.len() > 1 && main.len() < self.languages.len()).then(|| {
            let (all, main) = (self.languages.len(), main.join(","));
            Error::unsuitable(format!("the M-index is for {all} languages, of which only {main} have 1% of the words"))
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sentence::testing;
    use crate::study::switching::Selection;

    /// A letter a word, and a space between sentences.
    fn measure(text: &str) -> Measures {
        let mut tally = Tally::new(Selection::default());
        text.split(' ').for_each(|letters| tally.add(&testing::lettered(letters)));
        tally.measures()
    }

    #[test]
    fn guzman_table_1() {
        // The languages of the six example sentences' words, then the table's switches, M-index and I-index.
        let examples = [
            ("aaaab", 1, "0.47", "0.25"),
            ("aaaabbbbb", 1, "0.98", "0.125"),
            ("aaaaabaababb", 5, "0.80", "0.45"),
            ("bbaaaaaaaaaaaa", 1, "0.32", "0.08"),
            ("abbaabbbbaaa", 4, "1.00", "0.36"),
            ("bbbbbbbaaaaaaa", 1, "1.00", "0.08"),
        ];
        for (letters, switches, m_index, i_index) in examples {
            let measures = measure(letters);
            let printed = |value: Option<f64>, like: &str| format!("{:.*}", like.len() - 2, value.unwrap());
            assert_eq!(measures.switches, switches);
            assert_eq!(printed(measures.m_index, m_index), m_index);
            assert_eq!(printed(measures.i_index, i_index), i_index);
        }
    }

    #[test]
    fn lone_items_are_counted_apart_from_multi_word_switches() {
        let measures = measure("aabaa aabb ab");
        assert_eq!((measures.switches, measures.switches_between_sentences), (5, 1));
        assert_eq!((measures.lone_items, measures.multi_word_switches), (2, 1));
        assert_eq!(measures.multi_word_i_index, Some(2.0 / 10.0));
        let directions: Vec<_> = measures
            .directions
            .iter()
            .map(|way| (way.from.as_str(), way.switches, way.lone_items, way.multi_word_switches))
            .collect();
        assert_eq!(directions, [("a", 3, 2, 1), ("b", 2, 0, 0)]);
    }

    #[test]
    fn texts_that_were_parsed_one_at_a_time_stay_apart() {
        let mut tally = Tally::default();
        for letters in ["aa", "bb"] {
            tally.add(&crate::Sentence { opens: crate::sentence::Opening::Paragraph, ..testing::lettered(letters) });
        }
        assert_eq!((tally.measures().texts, tally.measures().switches), (2, 0));
    }

    #[test]
    fn both_code_mixing_indices() {
        let measures = measure("aaba aaaa");
        assert_eq!((measures.cmi_2014, measures.cmi_2014_mixed), (Some(12.5), Some(25.0)));
        assert_eq!((measures.cmi_2016, measures.cmi_2016_mixed), (Some(18.75), Some(37.5)));
    }

    #[test]
    fn the_normalised_index_spans_what_the_counts_allow() {
        assert_eq!(measure("aaaabb").normalised_i_index, Some(0.0));
        assert_eq!(measure("ababaa").normalised_i_index, Some(1.0));
        assert_eq!(measure("abbaaa").normalised_i_index, Some(1.0 / 3.0));
        assert_eq!(measure("abcabc").normalised_i_index, Some(1.0));
    }

    #[test]
    fn a_stray_language_brings_a_caution() {
        assert!(
            measure(&("ab".repeat(60) + "c")).caution().unwrap().to_string().ends_with("only a,b have 1% of the words")
        );
        assert!(measure("abc").caution().is_none());
    }

    #[test]
    fn what_is_undefined_is_none() {
        let nothing = measure("");
        assert_eq!(
            [nothing.m_index, nothing.i_index, nothing.burstiness, nothing.cmi_2014, nothing.span_entropy],
            [None; 5]
        );
        let one_language = measure("aaa");
        assert_eq!([one_language.m_index, one_language.i_index, one_language.language_entropy], [Some(0.0); 3]);
        assert_eq!([one_language.normalised_i_index, one_language.memory, one_language.cmi_2014_mixed], [None; 3]);
        assert_eq!(measure("aabbaabb").memory, None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, ..crate::sentence::testing::seeded() })]

        #[test]
        fn sentence_ends_do_not_change_the_span_measures(text in "[abc ]{0,40}") {
            let (split, whole) = (measure(&text), measure(&text.replace(' ', "")));
            let of_spans = |m: &Measures| [m.m_index, m.i_index, m.normalised_i_index, m.burstiness, m.memory, m.span_entropy];
            prop_assert_eq!(of_spans(&split), of_spans(&whole));
            prop_assert!(of_spans(&split)[..5].iter().flatten().all(|value| value.abs() <= 1.0));
            let letters = text.replace(' ', "");
            prop_assert_eq!(split.switches as usize, letters.as_bytes().windows(2).filter(|pair| pair[0] != pair[1]).count());
        }
    }
}
