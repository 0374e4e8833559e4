//! Bootstrap intervals for the measures, from whole texts or speakers.

use serde_json::{Value, json};

use super::Measures;
use super::counts::Count;
use super::sheets::INDICES;
use super::tally::Tally;
use crate::formats::sheet::{Cell, Sheet};
use crate::study::bootstrap::{Bootstrap, Interval};
use crate::study::switching::groups::{Grouping, Groups};
use crate::{Error, Remedy, Result, Sentence};

/// With fewer parts than this, percentile intervals are known to be too narrow.
const ENOUGH_PARTS: usize = 10;

/// What one text or speaker added to a tally, ordered by the place of each count.
type Part = Vec<(usize, f64)>;

/// Shares out a tally's counts among the parts of its corpus, so that the parts add up to just what is measured.
/// A switch goes to the part with the word after it, and a span to the one in which it is found to have ended.
#[derive(Debug, Clone)]
pub(crate) struct Resampler {
    bootstrap: Bootstrap,
    parts: Groups<Part>,
    latest: usize,
}

/// The middle 95% of each index over the drawn corpora.
pub(crate) struct Intervals {
    bootstrap: Bootstrap,
    resampled: Grouping,
    parts: usize,
    of_indices: [Option<Interval>; INDICES.len()],
}

impl Resampler {
    pub(crate) fn new(bootstrap: Bootstrap, parts: Grouping) -> Self {
        Self { bootstrap, parts: Groups::new(parts, Part::new()), latest: 0 }
    }

    /// Adds the next sentence to `tally`, and to its part.
    pub(crate) fn add(&mut self, tally: &mut Tally, sentence: &Sentence) {
        tally.journal.get_or_insert_default();
        tally.end_text_before(sentence);
        self.credit(tally);
        self.latest = self.parts.index_of(sentence);
        tally.add(sentence);
        self.credit(tally);
    }

    fn credit(&mut self, tally: &mut Tally) {
        for (count, amount) in tally.journal.iter_mut().flat_map(|journal| journal.drain(..)) {
            let part = &mut self.parts.open[self.latest];
            match part.binary_search_by_key(&count, |&(count, _)| count) {
                Ok(at) => part[at].1 += amount,
                Err(at) => part.insert(at, (count, amount)),
            }
        }
    }

    pub(crate) fn intervals(mut self, mut tally: Tally) -> Result<Intervals> {
        tally.end_text();
        self.credit(&mut tally);
        let (bootstrap, resampled) = (self.bootstrap, self.parts.grouping.clone());
        let sentences = tally.counts.get_index_of(&Count::Sentences);
        let parts = self.parts.finish()?.map(|(_, part)| part);
        let parts: Vec<Part> = parts.filter(|part| part.iter().any(|&(count, _)| Some(count) == sentences)).collect();
        let drawn = bootstrap.resample(parts.len(), |times_drawn| {
            tally.counts.values_mut().for_each(|amount| *amount = 0.0);
            for (part, &times) in parts.iter().zip(times_drawn).filter(|(_, times)| **times > 0) {
                part.iter().for_each(|&(count, amount)| tally.counts[count] += amount * f64::from(times));
            }
            Measures::of(&tally.counts, &tally.codes, &tally.selection).values()
        });
        // One part is drawn every time, and would seem to leave no doubt.
        let drawn: Vec<_> = if parts.len() > 1 { drawn.collect() } else { Vec::new() };
        let of_indices =
            std::array::from_fn(|index| Interval::middle(drawn.iter().filter_map(|set| set[index]).collect()));
        Ok(Intervals { bootstrap, resampled, parts: parts.len(), of_indices })
    }
}

impl Intervals {
    pub(crate) fn is_empty(&self) -> bool {
        self.parts < 2
    }

    pub(crate) fn caution(&self) -> Option<Error> {
        let Self { resampled, parts, .. } = self;
        let cause = match self.is_empty() {
            true => format!("intervals need two or more parts to draw from, and there is no second {resampled}"),
            false => format!("with only {parts} parts to draw from, a {resampled} each, the intervals are too narrow"),
        };
        (*parts < ENOUGH_PARTS).then(|| Error::unsuitable(cause).remedied_by(Remedy::Resample))
    }

    pub(crate) fn to_json(&self) -> Value {
        let Bootstrap { samples, seed } = self.bootstrap;
        let mut all =
            json!({ "resampled": self.resampled.to_string(), "parts": self.parts, "samples": samples, "seed": seed });
        for ((key, ..), interval) in INDICES.iter().zip(self.of_indices) {
            all[key] = json!({ "low": interval.map(|it| it.low), "high": interval.map(|it| it.high) });
        }
        all
    }

    pub(crate) fn sheet(&self, measures: &Measures) -> Sheet {
        let rows = INDICES.iter().zip(measures.values()).zip(self.of_indices).map(
            |((&(_, name, decimals, _), value), interval)| {
                let [value, low, high] =
                    [value, interval.map(|it| it.low), interval.map(|it| it.high)].map(|it| Cell::figure(it, decimals));
                [Cell::text(name), value, low, high]
            },
        );
        let Self { bootstrap: Bootstrap { samples, .. }, resampled, parts, .. } = self;
        let title = format!("95% intervals, from {samples} draws of {parts} parts, a {resampled} each");
        Sheet::titled(title, ["measure", "value", "low", "high"], rows)
    }
}
