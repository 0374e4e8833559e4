//! Finding the system classes from word frequencies: the tags whose words are, on average, the most frequent.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::Clause;
use super::agreement::{Agreement, Confusion};
use crate::Name;

/// A language and a tag.
type Class = (Name, Name);

/// Takes text to count words in, and mixed clauses to try the classes on. The two may be the same.
#[derive(Debug, Clone, Default)]
pub(crate) struct Discoverer {
    /// For each language and tag: its number of words, and its different words.
    vocabulary: BTreeMap<Class, (u64, FxHashSet<Name>)>,
    /// How many mixed clauses have each singleton verdict and set of classes.
    clauses: BTreeMap<(Option<Name>, BTreeSet<Class>), u64>,
}

/// Each language's ranking of tags, and how the system morpheme principle does with the top N of them.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Discovery {
    /// For each language, its tags from the most frequent words to the least.
    pub rankings: BTreeMap<Name, Vec<ClassFrequency>>,
    /// A point for each N, from 1 up.
    pub curve: Vec<CurvePoint>,
    /// The smallest N with the highest agreement.
    pub best: Option<CurvePoint>,
}

/// How frequent the words of one tag are in a language.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct ClassFrequency {
    pub tag: Name,
    /// The mean probability of its different words.
    pub mean_probability: f64,
}

/// The system morpheme principle with each language's top N tags.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct CurvePoint {
    pub top: usize,
    /// The share of the mixed clauses that it decides.
    pub coverage: Option<f64>,
    /// Its agreement with the singleton principle.
    #[serde(flatten)]
    pub agreement: Agreement,
}

impl Discoverer {
    /// Counts a clause's words for the rankings.
    pub(super) fn count_words(&mut self, clause: &Clause) {
        for (language, word) in &clause.words {
            let Some(tag) = &word.pos else { continue };
            let (words, different) = self.vocabulary.entry((Name::from(*language), tag.clone())).or_default();
            *words += 1;
            different.insert(word.form.to_lowercase());
        }
    }

    /// Notes a clause for the curve, if it is mixed.
    pub(super) fn add(&mut self, clause: &Clause) {
        if clause.is_mixed() {
            let classes = clause.tagged_words().map(|(language, tag)| (language.into(), tag.into())).collect();
            *self.clauses.entry((clause.singleton(), classes)).or_default() += 1;
        }
    }

    pub(super) fn discovery(&self) -> Discovery {
        let rankings = self.rankings();
        let curve = self.curve(&rankings);
        let scored = curve.iter().filter_map(|point| Some((point.agreement.mcc?, point)));
        let best = scored.min_by(|(left, _), (right, _)| right.total_cmp(left)).map(|(_, point)| point.clone());
        Discovery { rankings, curve, best }
    }

    fn rankings(&self) -> BTreeMap<Name, Vec<ClassFrequency>> {
        let mut totals: BTreeMap<&Name, u64> = BTreeMap::new();
        for ((language, _), (words, _)) in &self.vocabulary {
            *totals.entry(language).or_default() += words;
        }
        let mut rankings: BTreeMap<Name, Vec<ClassFrequency>> = BTreeMap::new();
        for ((language, tag), (words, different)) in &self.vocabulary {
            let mean_probability = *words as f64 / totals[language] as f64 / different.len() as f64;
            rankings.entry(language.clone()).or_default().push(ClassFrequency { tag: tag.clone(), mean_probability });
        }
        for ranking in rankings.values_mut() {
            ranking.sort_by(|left, right| right.mean_probability.total_cmp(&left.mean_probability));
        }
        rankings
    }

    /// A clause is decided from the N that takes in a class of one of its languages, until the N that takes in another's.
    fn curve(&self, rankings: &BTreeMap<Name, Vec<ClassFrequency>>) -> Vec<CurvePoint> {
        let ranked = rankings
            .iter()
            .flat_map(|(language, ranking)| ranking.iter().map(move |class| (language, &class.tag)).zip(0..));
        let ranks: FxHashMap<_, usize> = ranked.collect();
        let mut changes = vec![Vec::new(); rankings.values().map(Vec::len).max().unwrap_or(0)];
        let mut confusion = Confusion::default();
        for ((singleton, classes), &times) in &self.clauses {
            confusion.add(singleton.as_deref(), None, times);
            let entries =
                classes.iter().filter_map(|(language, tag)| Some((*ranks.get(&(language, tag))?, language.as_str())));
            let Some((first, matrix)) = entries.clone().min() else { continue };
            changes[first].push((singleton, [None, Some(matrix)], times));
            if let Some((second, _)) = entries.filter(|&(_, language)| language != matrix).min() {
                changes[second].push((singleton, [Some(matrix), None], times));
            }
        }
        let points = changes.into_iter().zip(1..).map(|(changes, top)| {
            for (singleton, [old, new], times) in changes {
                confusion.remove(singleton.as_deref(), old, times);
                confusion.add(singleton.as_deref(), new, times);
            }
            CurvePoint { top, coverage: confusion.coverage(), agreement: confusion.agreement() }
        });
        points.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sentence::testing::sentence;
    use crate::study::switching::Selection;

    #[test]
    fn the_tag_of_the_repeated_words_comes_first_and_decides_best() {
        let mut discoverer = Discoverer::default();
        for text in [
            "ang/DET/tl ganda/NOUN/tl dress/NOUN/en",
            "Ang/DET/tl bilis/NOUN/tl car/NOUN/en",
            "the/DET/en best/NOUN/en adobo/NOUN/tl",
            "the/DET/en last/NOUN/en jeep/NOUN/tl",
        ] {
            let sentence = sentence(text);
            let clause = &Clause::whole(&sentence, &Selection::default());
            discoverer.count_words(clause);
            discoverer.add(clause);
        }
        let discovery = discoverer.discovery();
        assert_eq!(discovery.rankings["tl"][0], ClassFrequency { tag: "DET".into(), mean_probability: 2.0 / 6.0 });
        let best = discovery.best.unwrap();
        assert_eq!((best.top, best.coverage, best.agreement.mcc), (1, Some(1.0), Some(1.0)));
        assert_eq!(discovery.curve[1].coverage, Some(0.0));
    }
}
