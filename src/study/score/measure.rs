//! The figures that reports show. Text, JSON and CSV all take their names and rounding from here.

use serde_json::{Map, Value};

use super::totals::{Totals, per_cent};

/// A figure that is computed from [`Totals`].
#[derive(Debug, Clone, Copy)]
pub(super) struct Measure {
    /// Its name in JSON and CSV.
    pub key: &'static str,
    /// Its name for people.
    pub title: &'static str,
    formula: Formula,
}

#[derive(Debug, Clone, Copy)]
enum Formula {
    Count(fn(&Totals) -> u64),
    Ratio(fn(&Totals) -> Option<f64>),
}

const fn count(key: &'static str, title: &'static str, formula: fn(&Totals) -> u64) -> Measure {
    Measure { key, title, formula: Formula::Count(formula) }
}

const fn ratio(key: &'static str, title: &'static str, formula: fn(&Totals) -> Option<f64>) -> Measure {
    Measure { key, title, formula: Formula::Ratio(formula) }
}

const SENTENCES: Measure = count("sentences", "Sentences", |totals| totals.sentences);
pub(super) const POSTS: Measure = count("posts", "Posts", |totals| totals.posts);
const GOLD_BRACKETS: Measure = count("gold_brackets", "Gold", |totals| totals.brackets.gold);
const TEST_BRACKETS: Measure = count("test_brackets", "Test", |totals| totals.brackets.test);
const PASS_RATE: Measure = ratio("pass_rate", "Pass rate", Totals::pass_rate);
const MEAN_CREDIT: Measure = ratio("mean_credit", "Mean credit", |totals| per_cent(totals.credit, totals.credited));
const PRECISION: Measure = ratio("bracket_precision", "Bracket precision", Totals::bracket_precision);
const RECALL: Measure = ratio("bracket_recall", "Bracket recall", Totals::bracket_recall);
const F1: Measure = ratio("bracket_f1", "Bracket F1", Totals::bracket_f1);
const LABELLED_F1: Measure = ratio("labelled_f1", "Labelled F1", Totals::labelled_f1);

impl Measure {
    /// All the measures of a system.
    pub(super) fn scores() -> impl Iterator<Item = &'static Self> {
        [Self::OF_TREES, Self::OF_WORDS, Self::OF_ANNOTATION].into_iter().flatten()
    }

    /// Precision follows credit, which guessing more brackets can only raise.
    pub(super) const OF_TREES: &[Self] = &[
        PASS_RATE,
        MEAN_CREDIT,
        PRECISION,
        RECALL,
        F1,
        LABELLED_F1,
        ratio("exact_match", "Exact match", |totals| per_cent(totals.exact as f64, totals.credited)),
        ratio("no_crossing", "No crossing", |totals| per_cent(totals.uncrossed as f64, totals.credited)),
        ratio("mean_crossing", "Crossings a sentence", |totals| {
            (totals.credited > 0).then(|| totals.crossing as f64 / totals.credited as f64)
        }),
    ];

    pub(super) const OF_WORDS: &[Self] =
        &[ratio("word_f1", "Word F1", |totals| totals.words.f1()), ratio("upos_f1", "Tag F1", Totals::upos_f1)];

    /// Those of what only some files have.
    pub(super) const OF_ANNOTATION: &[Self] = &[
        ratio("sentence_f1", "Sentence F1", |totals| totals.ends.f1()),
        ratio("uas_f1", "UAS", |totals| totals.f1_if_annotated(totals.heads)),
        ratio("las_f1", "LAS", |totals| totals.f1_if_annotated(totals.relations)),
        ratio("lemma_f1", "Lemma F1", |totals| totals.f1_if_annotated(totals.lemmas)),
        ratio("language_accuracy", "Language accuracy", |totals| totals.languages.recall()),
        ratio("mixed_f1", "Mixed word F1", |totals| totals.mixed.f1()),
    ];

    /// The columns for a language.
    pub(super) const OF_LANGUAGE: &[Self] = &[
        count("gold_words", "Gold", |totals| totals.languages.gold),
        count("test_words", "Test", |totals| totals.languages.test),
        ratio("precision", "Precision", |totals| totals.languages.precision()),
        ratio("recall", "Recall", |totals| totals.languages.recall()),
        ratio("f1", "F1", |totals| totals.languages.f1()),
    ];

    /// The counts behind the main measures.
    pub(super) const COUNTS: &[Self] = &[
        SENTENCES,
        count("text_changed", "Text changed", |totals| totals.text_changed),
        count("gold_words", "Words", |totals| totals.words.gold),
        GOLD_BRACKETS,
        TEST_BRACKETS,
        count("found_brackets", "Found", |totals| totals.brackets.found),
    ];

    /// The columns for a baseline, or for a group of sentences.
    pub(super) const BRIEF: &[Self] = &[SENTENCES, PASS_RATE, MEAN_CREDIT, PRECISION, RECALL, F1];

    /// The columns for a group of spans.
    pub(super) const OF_SPANS: &[Self] = &[GOLD_BRACKETS, TEST_BRACKETS, PRECISION, RECALL, F1];

    /// The columns for a label. Its bracket recall asks only for the span, so it also suits unlabelled parses.
    pub(super) const OF_LABEL: &[Self] = &[
        count("gold_phrases", "Gold", |totals| totals.labelled.gold),
        count("test_phrases", "Test", |totals| totals.labelled.test),
        ratio("labelled_precision", "Labelled precision", |totals| totals.labelled.precision()),
        ratio("labelled_recall", "Labelled recall", |totals| totals.labelled.recall()),
        LABELLED_F1,
        RECALL,
    ];

    /// Its value, or `None` where that would be 0/0.
    pub(super) fn of(&self, totals: &Totals) -> Option<f64> {
        match self.formula {
            Formula::Count(formula) => Some(formula(totals) as f64),
            Formula::Ratio(formula) => formula(totals),
        }
    }

    /// How many decimals it is printed with.
    pub(super) fn decimals(&self) -> usize {
        if matches!(self.formula, Formula::Count(_)) { 0 } else { 2 }
    }

    /// Its value as it is printed: a whole number, or to two decimals.
    pub(super) fn text(&self, totals: &Totals) -> Option<String> {
        self.of(totals).map(|value| format!("{value:.*}", self.decimals()))
    }

    /// The `measures` of `totals` as a JSON object, with `null` for 0/0.
    pub(super) fn json<'m>(measures: impl IntoIterator<Item = &'m Self>, totals: &Totals) -> Map<String, Value> {
        let value = |measure: &Self| match measure.formula {
            Formula::Count(formula) => Value::from(formula(totals)),
            Formula::Ratio(formula) => formula(totals).map(rounded).into(),
        };
        measures.into_iter().map(|measure| (measure.key.to_owned(), value(measure))).collect()
    }
}

/// To two decimals, as it is printed. Multiplying by 100 first would round twice.
pub(super) fn rounded(value: f64) -> f64 {
    format!("{value:.2}").parse().unwrap_or(value)
}
