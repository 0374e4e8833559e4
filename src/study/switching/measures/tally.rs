//! Running counts from which the measures follow.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Measures;
use super::counts::{Code, Count, Counts};
use crate::sentence::switch::{Selection, TextEnds, is_mixed};
use crate::sentence::tags::OTHER;
use crate::study::switching::runs::{Run, word_counts};
use crate::{Name, Sentence};

/// Takes sentences in order and gives their [`Measures`]. It keeps counts, not text.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub(crate) selection: Selection,
    pub(super) codes: IndexSet<Name, FxBuildHasher>,
    pub(super) counts: Counts,
    /// If it is asked for, each addition since it was last taken, with its place in `counts`.
    pub(super) journal: Option<Vec<(usize, f64)>>,
    text_ends: TextEnds,
    /// The language and length of the last span, which the next sentence may lengthen.
    open_span: Option<(Code, u64)>,
    last_length: Option<u64>,
    /// The language in force, lone items aside.
    last_host: Option<Code>,
}

impl Tally {
    /// An empty tally of the words that `selection` counts.
    pub fn new(selection: Selection) -> Self {
        Self { selection, ..Self::default() }
    }

    /// Counts the next sentence. One with no word that counts is no utterance.
    pub fn add(&mut self, sentence: &Sentence) {
        self.end_text_before(sentence);
        for word in &sentence.words {
            if self.selection.skips_as_name(word) {
                self.count(Count::NamesSkipped, 1.0);
            }
            match word.lang.as_deref() {
                Some(code) if is_mixed(code) => self.count(Count::MixedWords, 1.0),
                Some(code) if code != OTHER && self.selection.language_of(code, None).is_none() => {
                    let code = self.code(code);
                    self.count(Count::LeftOut(code), 1.0);
                }
                _ => {}
            }
        }
        let runs = self.selection.runs(&sentence.words);
        if runs.is_empty() {
            return;
        }
        if self.open_span.is_none() {
            self.count(Count::Texts, 1.0);
        }
        self.count(Count::Sentences, 1.0);
        for (position, run) in runs.iter().enumerate() {
            self.add_run(run, position == 0);
        }
        if runs.len() > 1 {
            self.add_mixing(&runs);
        }
    }

    /// The measures of the sentences so far.
    pub fn measures(&self) -> Measures {
        let mut ended = self.clone();
        ended.end_text();
        Measures::of(&ended.counts, &ended.codes, &ended.selection)
    }

    fn add_run(&mut self, run: &Run, starts_sentence: bool) {
        let language = self.code(run.language);
        self.count(Count::Words(language), run.length as f64);
        if let Some(before) = self.open_span.map(|(open, _)| open).filter(|&open| open != language) {
            self.end_span();
            self.count(Count::Switches(before, language), 1.0);
            if starts_sentence {
                self.count(Count::SwitchesBetweenSentences, 1.0);
            }
        }
        self.open_span.get_or_insert((language, 0)).1 += run.length;

        let host = if run.is_lone() { self.code(run.host) } else { language };
        if run.is_lone() {
            self.count(Count::LoneItems(host, language), 1.0);
        }
        match self.last_host.replace(host).filter(|&before| before != host) {
            Some(_) if starts_sentence => self.count(Count::HostChangesBetweenSentences, 1.0),
            Some(before) => self.count(Count::MultiWordSwitches(before, host), 1.0),
            None => {}
        }
    }

    fn add_mixing(&mut self, runs: &[Run]) {
        let counts = word_counts(runs);
        let words = counts.iter().map(|&(_, count)| count).sum::<u64>() as f64;
        let commonest = counts.iter().map(|&(_, count)| count).max().unwrap_or(0) as f64;
        let switch_points = (runs.len() - 1) as f64;
        self.count(Count::MixedSentences, 1.0);
        self.count(Count::Cmi2014, 100.0 * (words - commonest) / words);
        self.count(Count::Cmi2016, 100.0 * (words - commonest + switch_points) / (2.0 * words));
    }

    fn end_span(&mut self) {
        let Some((language, length)) = self.open_span.take() else { return };
        self.count(Count::Spans(language, length), 1.0);
        if let Some(last) = self.last_length.replace(length) {
            self.count(Count::NeighbouringSpans(last, length), 1.0);
        }
    }

    pub(super) fn end_text_before(&mut self, sentence: &Sentence) {
        if self.text_ends.is_before(sentence) {
            self.end_text();
        }
    }

    pub(super) fn end_text(&mut self) {
        self.end_span();
        (self.last_length, self.last_host) = (None, None);
    }

    fn code(&mut self, code: &str) -> Code {
        self.codes.get_index_of(code).unwrap_or_else(|| self.codes.insert_full(code.into()).0)
    }

    fn count(&mut self, what: Count, amount: f64) {
        let entry = self.counts.entry(what);
        if let Some(journal) = &mut self.journal {
            journal.push((entry.index(), amount));
        }
        *entry.or_default() += amount;
    }
}
