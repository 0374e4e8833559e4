//! From counts to measures. The counts of a corpus's parts add up to those of the whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{Direction, LanguageCounts, Measures};
use crate::Name;
use crate::sentence::switch::Selection;
use crate::sentence::tags::{MIXED, UNDETERMINED};
use crate::study::switching::formulas::{burstiness, correlation, entropy, m_index, normalised_i_index, ratio};

/// A language's number, in the order that the languages were met.
pub(super) type Code = usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Count {
    Texts,
    Sentences,
    MixedSentences,
    SwitchesBetweenSentences,
    HostChangesBetweenSentences,
    /// The sum of the sentences' indices.
    Cmi2014,
    Cmi2016,
    NamesSkipped,
    MixedWords,
    /// The words with a code that is no language, or not one of those picked.
    LeftOut(Code),
    Words(Code),
    /// The spans of this length.
    Spans(Code, u64),
    /// How often a span of the first length is followed by one of the second.
    NeighbouringSpans(u64, u64),
    Switches(Code, Code),
    LoneItems(Code, Code),
    MultiWordSwitches(Code, Code),
}

pub(super) type Counts = IndexMap<Count, f64, FxBuildHasher>;

/// The counts that are kept by language or by length.
#[derive(Default)]
struct Distributions {
    languages: BTreeMap<Code, LanguageCounts>,
    directions: BTreeMap<[Code; 2], Direction>,
    lengths: BTreeMap<u64, u64>,
    left_out: BTreeMap<Name, u64>,
    neighbours: Vec<([u64; 2], u64)>,
}

impl Distributions {
    fn of(counts: &Counts, codes: &IndexSet<Name, FxBuildHasher>) -> Self {
        let mut all = Self::default();
        for (&what, times) in
            counts.iter().filter(|(_, times)| **times > 0.0).map(|(what, &times)| (what, times as u64))
        {
            match what {
                Count::LeftOut(code) => _ = all.left_out.insert(codes[code].clone(), times),
                Count::Words(code) => all.languages.entry(code).or_default().words = times,
                Count::Spans(code, length) => {
                    let language = all.languages.entry(code).or_default();
                    language.spans += times;
                    language.span_lengths.insert(length, times);
                    *all.lengths.entry(length).or_default() += times;
                }
                Count::NeighbouringSpans(first, second) => all.neighbours.push(([first, second], times)),
                Count::Switches(from, to) => all.directions.entry([from, to]).or_default().switches = times,
                Count::LoneItems(from, to) => all.directions.entry([from, to]).or_default().lone_items = times,
                Count::MultiWordSwitches(from, to) => {
                    all.directions.entry([from, to]).or_default().multi_word_switches = times
                }
                _ => {}
            }
        }
        all.languages.iter_mut().for_each(|(&code, counts)| counts.language = codes[code].clone());
        all.directions.iter_mut().for_each(|(ends, way)| [way.from, way.to] = ends.map(|code| codes[code].clone()));
        all
    }
}

impl Measures {
    pub(super) fn of(counts: &Counts, codes: &IndexSet<Name, FxBuildHasher>, selection: &Selection) -> Self {
        let sum = |what: Count| counts.get(&what).copied().unwrap_or(0.0);
        let count = |what| sum(what) as u64;
        let Distributions { languages, directions, lengths, left_out, neighbours } = Distributions::of(counts, codes);
        let mut languages: Vec<_> = languages.into_values().filter(|counts| counts.words > 0).collect();
        languages.sort_by_key(|counts| Reverse(counts.words));
        let shares: Vec<u64> = languages.iter().map(|counts| counts.words).collect();
        let total = |count: fn(&Direction) -> u64| directions.values().map(count).sum::<u64>();
        let (switches, multi_word_switches) = (total(|way| way.switches), total(|way| way.multi_word_switches));
        let (words, sentences, mixed) =
            (shares.iter().sum::<u64>(), count(Count::Sentences), count(Count::MixedSentences));
        let gaps = words - count(Count::Texts);
        // The M-index divides by the number of languages less one, so a single word of a third would halve it.
        let is_asked_for = |counts: &LanguageCounts| !selection.languages.is_empty() || counts.language == MIXED;
        let (first_two, others) = languages.split_at(languages.len().min(2));
        let (others, strays): (Vec<_>, Vec<_>) =
            others.iter().partition(|counts| counts.is_main(words) || is_asked_for(counts));
        Self {
            words,
            sentences,
            mixed_sentences: mixed,
            switches,
            switches_between_sentences: count(Count::SwitchesBetweenSentences),
            lone_items: total(|way| way.lone_items),
            multi_word_switches,
            m_index: m_index(first_two.iter().chain(others).map(|counts| counts.words)),
            i_index: ratio(switches as f64, gaps),
            normalised_i_index: normalised_i_index(switches, gaps, &shares),
            multi_word_i_index: ratio(multi_word_switches as f64 + sum(Count::HostChangesBetweenSentences), gaps),
            cmi_2014: ratio(sum(Count::Cmi2014), sentences),
            cmi_2014_mixed: ratio(sum(Count::Cmi2014), mixed),
            cmi_2016: ratio(sum(Count::Cmi2016), sentences),
            cmi_2016_mixed: ratio(sum(Count::Cmi2016), mixed),
            burstiness: burstiness(&lengths),
            memory: correlation(&neighbours),
            language_entropy: entropy(shares.iter().copied()),
            span_entropy: entropy(lengths.values().copied()),
            names_skipped: count(Count::NamesSkipped),
            mixed_words: count(Count::MixedWords),
            texts: count(Count::Texts),
            und_words: left_out.get(UNDETERMINED).copied().unwrap_or(0),
            left_out,
            stray_languages: strays.iter().map(|counts| counts.language.clone()).collect(),
            languages,
            directions: directions.into_values().collect(),
        }
    }
}
