//! One pass over the tree pairs for everything that a summary can show.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::bootstrap::{Difference, Interval};
use super::breakdown::Groups;
use super::measure::Measure;
use super::mistakes::Mistakes;
use super::post::Unit;
use super::rows::Rows;
use super::summary::{Summary, SystemScore};
use super::{Scorer, Settings, Totals};
use crate::study::search::Switches;
use crate::{Phrase, Sentence, Tree};

/// A name, and the span that it gives among so many words once some are left out.
type Baseline = (&'static str, fn(usize, usize) -> Range<usize>);

/// Trees that take no knowledge, to show what a score is worth.
const BASELINES: [Baseline; 2] =
    [("left-branching", |words, out| 0..words - out), ("right-branching", |words, out| out..words)];

/// Scores one system in detail, and perhaps a rival beside it.
#[derive(Clone)]
pub(super) struct Evaluation<'s> {
    settings: &'s Settings,
    scorer: Scorer,
    /// The test, then the rival.
    systems: [System; 2],
    baselines: Vec<(Baseline, Totals)>,
    breakdowns: Vec<Groups>,
    /// The worst first; of equals, the earliest.
    worst: BTreeMap<(Reverse<u64>, u64), Mistakes>,
    rows: Option<Rows>,
}

#[derive(Clone, Default)]
struct System {
    totals: Totals,
    /// Each sentence's counts, if the bootstrap will need them.
    sentences: Vec<Totals>,
}

impl<'s> Evaluation<'s> {
    pub(super) fn new(settings: &'s Settings) -> Self {
        Self {
            settings,
            scorer: Scorer::with_pass_mark(settings.pass_mark),
            systems: Default::default(),
            baselines: BASELINES.iter().filter(|_| settings.baselines).map(|&it| (it, Totals::default())).collect(),
            breakdowns: Groups::each_of(&settings.breakdowns),
            worst: BTreeMap::new(),
            rows: settings.rows.map(Rows::new),
        }
    }

    /// Scores a system's parse of the unit that starts at sentence `number`. The test is system 0.
    ///
    /// A parse that is broken stays in the totals as an empty one, so that breaking a tree can't raise the score.
    pub(super) fn add(
        &mut self,
        system: usize,
        number: u64,
        gold: Unit,
        test: Option<Unit>,
        switches: &Switches,
    ) -> Totals {
        let empty = Sentence::default();
        let test = test.unwrap_or(Unit::from(&empty));
        let counts = self.scorer.add_units(gold, test);
        self.systems[system].totals += &counts;
        self.systems[system].sentences.extend(self.settings.bootstrap.map(|_| counts));
        if let Some(rows) = &mut self.rows {
            rows.push(number, ["test", "against"][system], gold.sentence, &counts);
        }
        if system == 0 {
            let sentences = [gold.sentence, test.sentence];
            self.breakdowns.iter_mut().for_each(|groups| groups.add(sentences, &self.scorer.latest, &counts, switches));
            self.keep_if_worst(number, gold.sentence, test.sentence, counts.brackets.errors());
            self.add_baselines(gold);
        }
        counts
    }

    /// The rows that have been written since the last call.
    pub(super) fn take_rows(&mut self) -> String {
        self.rows.as_mut().map(|rows| std::mem::take(&mut rows.text)).unwrap_or_default()
    }

    /// Sentence ends lie inside posts, so only an evaluation by posts counts them.
    pub(super) fn with_sentence_ends_of(mut self, by_post: &Self) -> Self {
        self.systems.iter_mut().zip(&by_post.systems).for_each(|(own, other)| own.totals.ends = other.totals.ends);
        self
    }

    fn keep_if_worst(&mut self, number: u64, gold: &Sentence, test: &Sentence, errors: u64) {
        let has_room = self.worst.len() < self.settings.worst;
        if errors > 0 && (has_room || self.worst.keys().next_back().is_some_and(|(least, _)| errors > least.0)) {
            self.worst.insert((Reverse(errors), number), Mistakes::of(number, gold, test, &self.scorer.latest));
            if !has_room {
                self.worst.pop_last();
            }
        }
    }

    fn add_baselines(&mut self, gold: Unit) {
        let count = gold.sentence.words.len();
        for ((_, span), totals) in &mut self.baselines {
            let tree = Tree::new_unchecked((0..count).map(|out| Phrase::new(span(count, out), None)).collect());
            let parse = Sentence { words: gold.sentence.words.clone(), tree: Some(tree), ..Sentence::default() };
            *totals += &self.scorer.add_units(gold, Unit { sentence: &parse, ..gold });
        }
    }

    pub(super) fn finish(self) -> Summary {
        let Settings { pass_mark, bootstrap, worst, .. } = *self.settings;
        let [(test, test_sets), (rival, rival_sets)] = self.systems.map(|System { totals, sentences }| {
            let sets = bootstrap.map(|bootstrap| bootstrap.draw(&sentences)).unwrap_or_default();
            let interval = |measure: &Measure| Some((measure.key, Interval::of(measure, &sets)?));
            (SystemScore { totals, intervals: Measure::scores().filter_map(interval).collect() }, sets)
        });
        let difference = |measure: &Measure| {
            Some((measure.key, Difference::of(measure, [&test.totals, &rival.totals], [&test_sets, &rival_sets])?))
        };
        Summary {
            pass_mark,
            bootstrap,
            differences: Measure::scores().filter_map(difference).collect(),
            test,
            rival: (rival.totals.sentences > 0).then_some(rival),
            baselines: self.baselines.into_iter().map(|((name, _), totals)| (name.into(), totals)).collect(),
            breakdowns: self.breakdowns.into_iter().map(Groups::finish).collect(),
            worst: (worst > 0).then(|| self.worst.into_values().collect()),
        }
    }
}
