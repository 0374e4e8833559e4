//! The thesis's method at many thresholds, scored against gold trees.

use crate::formats::sheet::{Cell, Sheet};
use crate::parsing::bracket::{Bracketer, Method, Strengths, Threshold};
use crate::parsing::table::Table;
use crate::study::score::Scorer;
use crate::{Error, Result, Sentence};

/// From a threshold that nearly every pair reaches to one that none does.
const USUAL_PERCENTS: [f64; 8] = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 100.0];

/// Scores for each of several thresholds, in constant memory.
#[derive(Debug)]
pub struct Sweep {
    strengths: Strengths,
    bracketer: Bracketer,
    trials: Vec<Trial>,
    gaps: u64,
}

#[derive(Debug)]
struct Trial {
    threshold: Threshold,
    count: u64,
    /// The gaps between words that fell inside a run.
    joined: u64,
    scorer: Scorer,
}

impl Sweep {
    /// Prepares to try `thresholds`. If there are none, it tries 29, `scaled`, and shares from 0.1% to 100%.
    pub fn new(table: &Table, thresholds: &[Threshold]) -> Result<Self> {
        let mut usual = vec![Threshold::default(), Threshold::Scaled];
        usual.extend(USUAL_PERCENTS.map(Threshold::Percent));
        let trial = |&threshold: &Threshold| Trial {
            threshold,
            count: threshold.count(table),
            joined: 0,
            scorer: Scorer::default(),
        };
        let mut trials: Vec<_> = if thresholds.is_empty() { &usual } else { thresholds }.iter().map(trial).collect();
        trials.sort_by_key(|trial| trial.count);
        Ok(Self { strengths: Strengths::new(table)?, bracketer: Bracketer::default(), trials, gaps: 0 })
    }

    /// Parses a gold sentence's words at each threshold, and scores the result against its tree.
    pub fn add(&mut self, gold: &Sentence) -> Result<()> {
        if gold.words.is_empty() {
            return Ok(());
        }
        if gold.tree.is_none() {
            let error =
                Error::unsuitable("this sentence has no tree; a sweep needs gold trees, in CoNLL-U or brackets");
            return Err(error.at(&gold.origin.place));
        }
        let mut test = Sentence { words: gold.words.clone(), ..Sentence::default() };
        for trial in &mut self.trials {
            let method = Method::Thesis { threshold: trial.count };
            let tree = self.bracketer.bracket(&gold.words, &self.strengths, method, None, None);
            test.tree = Some(tree.map_err(|error| error.at(&gold.origin.place))?);
            trial.scorer.add(gold, &test);
            trial.joined += self.bracketer.gap_counts().filter(|&count| count >= trial.count).count() as u64;
        }
        self.gaps += self.bracketer.gap_counts().count() as u64;
        Ok(())
    }

    /// A row for each threshold, lowest first. From `joined` on, the figures are in per cent.
    pub fn finish(self) -> Result<Sheet> {
        if self.gaps == 0 {
            return Err(Error::unsuitable("there is nothing to score: no gold tree has two or more words"));
        }
        let columns =
            ["threshold", "count", "joined", "bracket_f1", "bracket_precision", "bracket_recall", "pass_rate"];
        let mut sheet = Sheet::new(&columns);
        for trial in &self.trials {
            let totals = trial.scorer.totals();
            let joined = Some(100.0 * trial.joined as f64 / self.gaps as f64);
            let figures =
                [joined, totals.bracket_f1(), totals.bracket_precision(), totals.bracket_recall(), totals.pass_rate()];
            let names = [Cell::text(trial.threshold), trial.count.into()];
            sheet.push(names.into_iter().chain(figures.map(|figure| Cell::maybe(figure, 1))));
        }
        Ok(sheet)
    }
}
