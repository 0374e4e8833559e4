//! Running counts from which the measures follow.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::spans::{LanguageId, Spans};
use super::{Direction, Measures};
use crate::Sentence;
use crate::sentence::switch::Selection;
use crate::sentence::tags::MIXED;
use crate::study::switching::formulas::{entropy, m_index, ratio, switch_range};
use crate::study::switching::runs::{Run, word_counts};

/// Takes sentences in order and gives their [`Measures`]. It keeps counts, not text.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub(crate) selection: Selection,
    spans: Spans,
    /// The number of the open text, and its words in each language.
    text: Option<(u64, BTreeMap<LanguageId, u64>)>,
    texts: u64,
    /// The fewest and the most switches that the ended texts could have had.
    switch_range: [u64; 2],
    directions: BTreeMap<(LanguageId, LanguageId), Direction>,
    /// The language in force, lone items aside.
    last_host: Option<LanguageId>,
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
        if self.text.as_ref().is_none_or(|(open, _)| *open != sentence.origin.text()) {
            self.end_text();
            self.text = Some((sentence.origin.text(), BTreeMap::new()));
        }
        self.sentences += 1;
        for (position, run) in runs.iter().enumerate() {
            self.add_run(run, position == 0);
        }
        if runs.len() > 1 {
            self.add_mixing(&runs);
        }
    }

    fn end_text(&mut self) {
        let Some((_, counts)) = self.text.take() else { return };
        let [fewest, most] = switch_range(counts.values().copied());
        self.switch_range = [self.switch_range[0] + fewest, self.switch_range[1] + most];
        self.texts += 1;
        self.last_host = None;
        self.spans.end_text();
    }

    fn add_run(&mut self, run: &Run, starts_sentence: bool) {
        let language = self.spans.id(run.language);
        if let Some((_, counts)) = &mut self.text {
            *counts.entry(language).or_default() += run.length;
        }
        if let Some(before) = self.spans.extend(language, run.length) {
            self.direction(before, language).switches += 1;
            self.switches_between_sentences += u64::from(starts_sentence);
        }
        let mut host = language;
        if run.is_lone() {
            host = self.spans.id(run.host);
            self.direction(host, language).lone_items += 1;
        }
        match self.last_host.replace(host).filter(|&before| before != host) {
            Some(_) if starts_sentence => self.host_changes_between_sentences += 1,
            Some(before) => self.direction(before, host).multi_word_switches += 1,
            None => {}
        }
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

    fn direction(&mut self, from: LanguageId, to: LanguageId) -> &mut Direction {
        let name = |id: LanguageId| self.spans.languages[id].language.clone();
        self.directions.entry((from, to)).or_insert_with(|| Direction {
            from: name(from),
            to: name(to),
            ..Direction::default()
        })
    }

    /// The measures of the sentences so far.
    pub fn measures(&self) -> Measures {
        let mut ended = self.clone();
        ended.end_text();
        let Self { spans, texts, switch_range: [fewest, most], .. } = ended;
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
            i_index: ratio(switches as f64, words - texts),
            normalised_i_index: ratio((switches - fewest) as f64, most - fewest),
            multi_word_i_index: ratio(
                (multi_word_switches + self.host_changes_between_sentences) as f64,
                words - texts,
            ),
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
