//! How much a score owes to the choice of test sentences.

use super::Totals;
use super::measure::Measure;
pub use crate::study::bootstrap::Bootstrap;
pub(super) use crate::study::bootstrap::Interval;

/// One system's lead over another on one measure.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Difference {
    /// The first system's value less the second's.
    pub lead: f64,
    /// The interval of the lead.
    pub interval: Interval,
    /// The two-sided chance of a lead this large between systems that are equally good.
    pub p_value: f64,
}

impl Bootstrap {
    /// The totals of each drawn set. The draws depend only on the seed and the number of sentences, so the sets of
    /// two systems are paired.
    pub(super) fn draw(&self, sentences: &[Totals]) -> Vec<Totals> {
        let sets = self.resample(sentences.len(), |times_drawn| {
            let mut totals = Totals::default();
            for (sentence, &times) in sentences.iter().zip(times_drawn) {
                (0..times).for_each(|_| totals += sentence);
            }
            totals
        });
        sets.collect()
    }
}

impl Interval {
    pub(super) fn of(measure: &Measure, sets: &[Totals]) -> Option<Self> {
        Self::middle(sets.iter().filter_map(|set| measure.of(set)).collect())
    }
}

impl Difference {
    /// The paired bootstrap test, from the real totals of two systems and those of their drawn sets.
    pub(super) fn of(measure: &Measure, real: [&Totals; 2], sets: [&[Totals]; 2]) -> Option<Self> {
        let lead_of = |(first, second): (&Totals, &Totals)| Some(measure.of(first)? - measure.of(second)?);
        let lead = lead_of((real[0], real[1]))?;
        let leads: Vec<f64> = sets[0].iter().zip(sets[1]).filter_map(lead_of).collect();
        // The drawn leads centre on the real one. Shifted to centre on 0, they show what chance alone would give.
        let as_large = leads.iter().filter(|&&drawn| (drawn - lead).abs() >= lead.abs() - 1e-9).count();
        let p_value = (as_large + 1) as f64 / (leads.len() + 1) as f64;
        Some(Self { lead, interval: Interval::middle(leads)?, p_value })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PASS_RATE: &Measure = &Measure::OF_TREES[0];

    /// 400 sentences, of which those that `passes` picks pass.
    fn system(passes: impl Fn(usize) -> bool) -> (Totals, Vec<Totals>) {
        let sentence = |index| Totals { credited: 1, passed: u64::from(passes(index)), ..Totals::default() };
        let sentences: Vec<Totals> = (0..400).map(sentence).collect();
        let mut totals = Totals::default();
        sentences.iter().for_each(|sentence| totals += sentence);
        (totals, Bootstrap::default().draw(&sentences))
    }

    fn difference(first: impl Fn(usize) -> bool, second: impl Fn(usize) -> bool) -> Difference {
        let (first, second) = (system(first), system(second));
        Difference::of(PASS_RATE, [&first.0, &second.0], [&first.1, &second.1]).unwrap()
    }

    #[test]
    fn a_share_gets_the_binomial_interval() {
        // 50 ± 1.96 × 2.5
        let interval = Interval::of(PASS_RATE, &system(|index| index < 200).1).unwrap();
        assert!((interval.low - 45.1).abs() < 0.6 && (interval.high - 54.9).abs() < 0.6, "{interval:?}");
    }

    #[test]
    fn pairing_tells_a_steady_lead_from_an_equal_one_by_chance() {
        let steady = difference(|index| index < 212, |index| index < 200);
        let by_chance = difference(|index| index < 212, |index| index >= 200);
        assert_eq!((steady.lead, by_chance.lead), (3.0, 3.0));
        assert!(steady.p_value < 0.01 && steady.interval.low > 0.0, "{steady:?}");
        assert!((by_chance.p_value - 0.54).abs() < 0.08, "{by_chance:?}");
    }

    #[test]
    fn a_system_is_no_better_than_itself() {
        let same = difference(|index| index < 200, |index| index < 200);
        assert_eq!(same, Difference { lead: 0.0, interval: Interval { low: 0.0, high: 0.0 }, p_value: 1.0 });
    }
}
