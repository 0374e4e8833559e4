//! A whole evaluation: one pass over the trees for everything that a report can show.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::breakdown::Groups;
use super::{Baseline, Bootstrap, Breakdown, Difference, Interval, Measure, Mistakes, PASS_MARK};
use super::{Scorer, Summary, SystemScore, Totals};
use crate::Sentence;

/// What to find out beyond the totals. The default is nothing.
#[derive(Debug, Clone)]
pub struct Settings {
    /// The share of its gold spans with which a sentence passes, from 0 to 1.
    pub pass_mark: f64,
    /// The ways to divide the test set.
    pub breakdowns: Vec<Breakdown>,
    /// Whether to score the [`Baseline`]s too.
    pub baselines: bool,
    /// How many of the sentences with the most wrong brackets to keep.
    pub worst: usize,
    /// How to get intervals, and the test against a rival. This keeps the counts of every sentence.
    pub bootstrap: Option<Bootstrap>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { pass_mark: PASS_MARK, breakdowns: Vec::new(), baselines: false, worst: 0, bootstrap: None }
    }
}

/// Scores one system in detail, and perhaps a rival beside it.
#[derive(Debug)]
pub struct Evaluation {
    settings: Settings,
    test: System,
    rival: System,
    baselines: Vec<(Baseline, Scorer)>,
    breakdowns: Vec<Groups>,
    /// The worst first; of equals, the earliest.
    worst: BTreeMap<(Reverse<u64>, u64), Mistakes>,
}

impl Evaluation {
    /// An evaluation with no sentences yet.
    pub fn new(settings: Settings) -> Self {
        let scorer = || Scorer::with_pass_mark(settings.pass_mark);
        let system = || System { scorer: scorer(), sentences: settings.bootstrap.map(|_| Vec::new()) };
        let baselines = Baseline::ALL.into_iter().filter(|_| settings.baselines);
        Self {
            test: system(),
            rival: system(),
            baselines: baselines.map(|baseline| (baseline, scorer())).collect(),
            breakdowns: settings.breakdowns.iter().copied().map(Groups::new).collect(),
            worst: BTreeMap::new(),
            settings,
        }
    }

    /// Scores the parse of sentence `number`, and returns its counts.
    pub fn add(&mut self, number: u64, gold: &Sentence, test: &Sentence) -> Totals {
        let counts = self.test.add(gold, test);
        let comparison = &self.test.scorer.latest;
        for groups in &mut self.breakdowns {
            groups.add(gold, comparison, &counts);
        }
        for (baseline, scorer) in &mut self.baselines {
            scorer.add(gold, &baseline.parse(gold));
        }
        let errors = counts.brackets.errors();
        let has_room = self.worst.len() < self.settings.worst;
        if errors > 0 && (has_room || self.worst.last_key_value().is_some_and(|(_, least)| errors > least.count())) {
            self.worst.insert((Reverse(errors), number), Mistakes::of(number, gold, test, comparison));
            if !has_room {
                self.worst.pop_last();
            }
        }
        counts
    }

    /// Scores a second system's parse of the same sentence, and returns its counts.
    pub fn add_rival(&mut self, gold: &Sentence, rival: &Sentence) -> Totals {
        self.rival.add(gold, rival)
    }

    /// The results. The systems are compared if the rival parsed every sentence.
    pub fn finish(self) -> Summary {
        let has_rival = self.rival.scorer.totals.sentences > 0;
        let (test, test_sets) = self.test.finish(self.settings.bootstrap);
        let (rival, rival_sets) = self.rival.finish(self.settings.bootstrap);
        let is_paired = has_rival && rival.totals.sentences == test.totals.sentences;
        let differences = Measure::SCORES.iter().filter(|_| is_paired).filter_map(|measure| {
            let value = Difference::of(measure, [&test.totals, &rival.totals], [&test_sets, &rival_sets])?;
            Some((measure.key, value))
        });
        Summary {
            differences: differences.collect(),
            test,
            rival: has_rival.then_some(rival),
            baselines: self.baselines.iter().map(|(baseline, scorer)| (*baseline, scorer.totals())).collect(),
            breakdowns: self.breakdowns.into_iter().map(Groups::finish).collect(),
            worst: self.worst.into_values().collect(),
            settings: self.settings,
        }
    }
}

#[derive(Debug)]
struct System {
    scorer: Scorer,
    /// Each sentence's counts, if the bootstrap will need them.
    sentences: Option<Vec<Totals>>,
}

impl System {
    fn add(&mut self, gold: &Sentence, test: &Sentence) -> Totals {
        let counts = self.scorer.add(gold, test);
        if let Some(sentences) = &mut self.sentences {
            sentences.push(counts);
        }
        counts
    }

    /// Its score, and the totals of the bootstrap's sets.
    fn finish(self, bootstrap: Option<Bootstrap>) -> (SystemScore, Vec<Totals>) {
        let sets = bootstrap.zip(self.sentences).map(|(bootstrap, sentences)| bootstrap.draw(&sentences));
        let sets = sets.unwrap_or_default();
        let interval = |measure: &Measure| Some((measure.key, Interval::of(measure, &sets)?));
        let intervals = Measure::SCORES.iter().filter_map(interval).collect();
        (SystemScore { totals: self.scorer.totals(), intervals }, sets)
    }
}
