//! How often each method decides, and how well the methods agree.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Clause;
use crate::Name;
use crate::study::switching::formulas::ratio;

const METHODS: [&str; 3] = ["singleton", "system_morpheme", "word_majority"];

/// Counts of two methods' answers for the same clauses.
#[derive(Debug, Clone, Default)]
pub(super) struct Confusion(BTreeMap<[Option<Name>; 2], u64>);

/// How well two methods agree on the mixed clauses.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Agreement {
    /// Matthews's correlation over all of them, with "undecided" as one more answer.
    pub mcc: Option<f64>,
    /// The clauses that both methods decide.
    pub both_decide: u64,
    /// Matthews's correlation over those alone.
    pub mcc_where_both_decide: Option<f64>,
}

impl Confusion {
    pub(super) fn add(&mut self, first: Option<&str>, second: Option<&str>, times: u64) {
        *self.0.entry([first.map(Name::from), second.map(Name::from)]).or_default() += times;
    }

    /// Takes back what was added.
    pub(super) fn remove(&mut self, first: Option<&str>, second: Option<&str>, times: u64) {
        *self.0.entry([first.map(Name::from), second.map(Name::from)]).or_default() -= times;
    }

    /// The share of the clauses that the second method decides.
    pub(super) fn coverage(&self) -> Option<f64> {
        let decided = self.0.iter().filter(|([_, second], _)| second.is_some()).map(|(_, times)| times);
        ratio(decided.sum::<u64>() as f64, self.0.values().sum())
    }

    pub(super) fn agreement(&self) -> Agreement {
        let decided = self.0.iter().filter(|(answers, _)| answers.iter().all(Option::is_some));
        Agreement {
            mcc: mcc(self.0.iter()),
            both_decide: decided.clone().map(|(_, times)| times).sum(),
            mcc_where_both_decide: mcc(decided),
        }
    }
}

/// Gorodkin's form of Matthews's correlation, for any number of classes.
fn mcc<'c>(cells: impl Iterator<Item = (&'c [Option<Name>; 2], &'c u64)>) -> Option<f64> {
    let mut margins: BTreeMap<&Option<Name>, [f64; 2]> = BTreeMap::new();
    let (mut total, mut same) = (0.0, 0.0);
    for ([first, second], &times) in cells {
        margins.entry(first).or_default()[0] += times as f64;
        margins.entry(second).or_default()[1] += times as f64;
        total += times as f64;
        same += if first == second { times as f64 } else { 0.0 };
    }
    let products = |left: usize, right: usize| margins.values().map(|sums| sums[left] * sums[right]).sum::<f64>();
    let spread = ((total * total - products(0, 0)) * (total * total - products(1, 1))).sqrt();
    (spread > 0.0).then(|| (same * total - products(0, 1)) / spread)
}

/// Takes sentences or clauses and gives their [`MatrixSummary`].
#[derive(Debug, Clone, Default)]
pub(crate) struct MatrixTally {
    pub(super) system_classes: Vec<Name>,
    units: u64,
    /// The mixed clauses in which no word has a tag.
    pub(super) untagged: u64,
    /// How many mixed clauses have each triple of verdicts, in the order of [`METHODS`].
    verdicts: BTreeMap<[Option<Name>; 3], u64>,
}

/// The matrix languages of a corpus.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct MatrixSummary {
    /// The sentences or clauses that have a word that counts.
    pub units: u64,
    /// Those with two or more languages. The other figures are over these.
    pub mixed: u64,
    /// The tags that the system morpheme principle looked for.
    pub system_classes: Vec<Name>,
    pub methods: BTreeMap<&'static str, MethodSummary>,
    /// The agreement of each pair of methods, such as `singleton~system_morpheme`.
    pub agreement: BTreeMap<String, Agreement>,
}

/// One method's answers for the mixed clauses.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct MethodSummary {
    /// The share that it decides.
    pub coverage: Option<f64>,
    /// How many it gives to each language.
    pub languages: BTreeMap<Name, u64>,
}

impl MatrixTally {
    pub(crate) fn new(system_classes: Vec<Name>) -> Self {
        Self { system_classes, ..Self::default() }
    }

    pub(crate) fn add(&mut self, clause: &Clause) {
        self.units += u64::from(!clause.words.is_empty());
        if clause.is_mixed() {
            self.untagged += u64::from(clause.tagged_words().next().is_none());
            let verdicts = clause.verdicts(&self.system_classes);
            let answers = [verdicts.singleton, verdicts.system_morpheme, verdicts.word_majority];
            *self.verdicts.entry(answers.map(|answer| answer.map(Name::from))).or_default() += 1;
        }
    }

    pub(crate) fn summary(&self) -> MatrixSummary {
        let mixed = self.verdicts.values().sum();
        let method = |method: usize| {
            let mut languages = BTreeMap::new();
            for (answers, times) in &self.verdicts {
                if let Some(language) = &answers[method] {
                    *languages.entry(language.clone()).or_default() += times;
                }
            }
            let could_try = METHODS[method] != "system_morpheme" || self.untagged < mixed;
            let coverage = ratio(languages.values().sum::<u64>() as f64, mixed).filter(|_| could_try);
            (METHODS[method], MethodSummary { coverage, languages })
        };
        let pair = |(first, second): (usize, usize)| {
            let mut confusion = Confusion::default();
            for (answers, &times) in &self.verdicts {
                confusion.add(answers[first].as_deref(), answers[second].as_deref(), times);
            }
            (format!("{}~{}", METHODS[first], METHODS[second]), confusion.agreement())
        };
        MatrixSummary {
            units: self.units,
            mixed,
            system_classes: self.system_classes.clone(),
            methods: (0..METHODS.len()).map(method).collect(),
            agreement: [(0, 1), (0, 2), (1, 2)].map(pair).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_two_classes_it_is_the_usual_mcc() {
        let mut confusion = Confusion::default();
        for (first, second, times) in [("a", "a", 6), ("a", "b", 2), ("b", "a", 1), ("b", "b", 3)] {
            confusion.add(Some(first), Some(second), times);
        }
        let usual = (6.0 * 3.0 - 2.0 * 1.0) / f64::sqrt(8.0 * 4.0 * 7.0 * 5.0);
        assert!((confusion.agreement().mcc.unwrap() - usual).abs() < 1e-12);

        confusion.add(Some("a"), None, 12);
        let agreement = confusion.agreement();
        assert!((agreement.mcc_where_both_decide.unwrap() - usual).abs() < 1e-12);
        assert!(agreement.mcc.unwrap() < usual);
        assert_eq!((agreement.both_decide, confusion.coverage()), (12, Some(0.5)));
    }

    #[test]
    fn one_constant_answer_has_no_correlation() {
        let mut confusion = Confusion::default();
        confusion.add(Some("a"), Some("a"), 3);
        assert_eq!(confusion.agreement().mcc, None);
    }
}
