//! Running counts from which the measures follow.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::spans::Spans;
use super::{Direction, Measures};
use crate::sentence::tags::MIXED;
use crate::switching::formulas::{entropy, i_index, m_index, normalised_i_index, ratio};
use crate::switching::selection::{Run, Selection, word_counts};
use crate::{Name, Sentence};

/// Takes sentences in order and gives their [`Measures`]. It keeps counts, not text.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    selection: Selection,
    spans: Spans,
    directions: BTreeMap<(Name, Name), Direction>,
    /// The language that the last sentence ended in, lone items aside.
    last_host: Option<Name>,
    host_changes_between_sentences: u64,
    switches_between_sentences: u64,
    sentences: u64,
    mixed_sentences: u64,
    cmi_2014_sum: f64,
    cmi_2016_sum: f64,
    names_skipped: u64,
    mixed_words: u64,
}

impl Tally {
    /// An empty tally of the words that `selection` counts.
    pub fn new(selection: Selection) -> Self {
        Self { selection, ..Self::default() }
    }

    /// Counts the next sentence. One with no word that counts is no utterance.
    pub fn add(&mut self, sentence: &Sentence) {
        for word in &sentence.words {
            self.names_skipped += u64::from(self.selection.skips_as_name(word));
            self.mixed_words += u64::from(word.lang.as_deref() == Some(MIXED));
        }
        let runs = self.selection.runs(&sentence.words);
        if runs.is_empty() {
            return;
        }
        self.sentences += 1;
        self.add_switches(&runs);
        self.add_hosts(&runs);
        if runs.len() > 1 {
            self.add_mixing(&runs);
        }
    }

    fn add_switches(&mut self, runs: &[Run]) {
        for (position, run) in runs.iter().enumerate() {
            if let Some(before) = self.spans.extend(run.language, run.length) {
                self.direction(&before, run.language).switches += 1;
                self.switches_between_sentences += u64::from(position == 0);
            }
        }
    }

    fn add_hosts(&mut self, runs: &[Run]) {
        for run in runs.iter().filter(|run| run.is_lone()) {
            self.direction(run.host, run.language).lone_items += 1;
        }
        for pair in runs.windows(2).filter(|pair| pair[0].host != pair[1].host) {
            self.direction(pair[0].host, pair[1].host).multi_word_switches += 1;
        }
        let before = self.last_host.replace(runs[runs.len() - 1].host.into());
        self.host_changes_between_sentences += u64::from(before.is_some_and(|host| host != runs[0].host));
    }

    fn add_mixing(&mut self, runs: &[Run]) {
        let counts = word_counts(runs);
        let words = counts.iter().map(|&(_, count)| count).sum::<u64>() as f64;
        let commonest = counts.iter().map(|&(_, count)| count).max().unwrap_or(0) as f64;
        let switch_points = (runs.len() - 1) as f64;
        self.mixed_sentences += 1;
        self.cmi_2014_sum += 100.0 * (words - commonest) / words;
        self.cmi_2016_sum += 100.0 * (words - commonest + switch_points) / (2.0 * words);
    }

    fn direction(&mut self, from: &str, to: &str) -> &mut Direction {
        let entry = self.directions.entry((from.into(), to.into()));
        entry.or_insert_with(|| Direction { from: from.into(), to: to.into(), ..Direction::default() })
    }

    /// The measures of the sentences so far.
    pub fn measures(&self) -> Measures {
        let mut spans = self.spans.clone();
        spans.close();
        let span_entropy = entropy(spans.by_length().values().copied());
        let mut languages: Vec<_> = spans.languages.into_values().collect();
        languages.sort_by_key(|counts| Reverse(counts.words));
        let counts: Vec<u64> = languages.iter().map(|counts| counts.words).collect();
        let words = counts.iter().sum();
        let total = |count: fn(&Direction) -> u64| self.directions.values().map(count).sum::<u64>();
        let switches = total(|way| way.switches);
        let multi_word_switches = total(|way| way.multi_word_switches);
        Measures {
            words,
            sentences: self.sentences,
            mixed_sentences: self.mixed_sentences,
            switches,
            switches_between_sentences: self.switches_between_sentences,
            lone_items: total(|way| way.lone_items),
            multi_word_switches,
            m_index: m_index(counts.iter().copied()),
            i_index: i_index(switches, words),
            normalised_i_index: normalised_i_index(switches, &counts),
            multi_word_i_index: i_index(multi_word_switches + self.host_changes_between_sentences, words),
            cmi_2014: ratio(self.cmi_2014_sum, self.sentences),
            cmi_2014_mixed: ratio(self.cmi_2014_sum, self.mixed_sentences),
            cmi_2016: ratio(self.cmi_2016_sum, self.sentences),
            cmi_2016_mixed: ratio(self.cmi_2016_sum, self.mixed_sentences),
            burstiness: spans.lengths.burstiness(),
            memory: spans.with_next.value(),
            language_entropy: entropy(counts.iter().copied()),
            span_entropy,
            names_skipped: self.names_skipped,
            mixed_words: self.mixed_words,
            languages,
            directions: self.directions.values().cloned().collect(),
        }
    }
}
