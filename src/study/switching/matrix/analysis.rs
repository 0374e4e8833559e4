//! All that can be asked about a corpus's matrix languages, in one pass.

use serde_json::json;

use super::agreement::MatrixTally;
use super::clauses::Clause;
use super::discovery::Discoverer;
use super::prediction::MatrixPredictor;
use crate::formats::columns::carried;
use crate::formats::printer::after;
use crate::formats::write::ResultFormat;
use crate::sentence::switch::Selection;
use crate::study::switching::analysis::{Analysis, Results};
use crate::study::switching::generate::MATRIX_COLUMN;
use crate::{Error, Hit, Name, Remedy, Result, Sentence};

/// Decides the matrix language of each sentence or clause in three ways, and compares them.
#[derive(Debug, Clone)]
pub struct MatrixLanguage {
    selection: Selection,
    by_clause: bool,
    tally: MatrixTally,
    discoverer: Option<Discoverer>,
    has_other_frequencies: bool,
    /// With its seed.
    predictor: Option<(MatrixPredictor, u64)>,
}

impl MatrixLanguage {
    /// Takes the tags of the system classes, such as [`SYSTEM_CLASSES`](super::SYSTEM_CLASSES).
    pub fn new(selection: Selection, system_classes: Vec<Name>, by_clause: bool) -> Self {
        let tally = MatrixTally::new(system_classes);
        Self { selection, by_clause, tally, discoverer: None, has_other_frequencies: false, predictor: None }
    }

    /// Also ranks the tags by their words' frequencies, and tries the top ones as system classes.
    pub fn discover(&mut self) {
        self.discoverer = Some(Discoverer::default());
    }

    /// Takes those frequencies from other sentences than the corpus's own.
    pub fn add_frequencies(&mut self, sentence: &Sentence) {
        self.has_other_frequencies = true;
        self.discoverer.get_or_insert_default().count_words(&Clause::whole(sentence, &self.selection));
    }

    /// Also trains a decision tree on simulated switching.
    pub fn predict(&mut self, seed: u64) {
        self.predictor = Some((MatrixPredictor::default(), seed));
    }

    /// Gives the tree a generated sentence to learn from. Without any, switching is simulated from the corpus.
    pub fn add_generated(&mut self, sentence: &Sentence) {
        if let (Some((predictor, _)), Some(matrix)) = (&mut self.predictor, carried(&sentence.origin, MATRIX_COLUMN)) {
            predictor.add_simulated(&Clause::whole(sentence, &self.selection), &matrix);
        }
    }

    /// Each method's answer for a sentence, or for each of its clauses.
    pub fn hits(&self, sentence: &Sentence) -> Vec<Hit> {
        let hit = |clause: &Clause| {
            let mut row = after("mixed", clause.is_mixed(), json!(clause.verdicts(&self.tally.system_classes)));
            row["text"] = clause.text().into();
            Hit::new(clause.range.clone(), row)
        };
        self.clauses(sentence).iter().filter(|clause| !clause.words.is_empty()).map(hit).collect()
    }

    fn clauses<'s>(&self, sentence: &'s Sentence) -> Vec<Clause<'s>> {
        if self.by_clause {
            Clause::all(sentence, &self.selection)
        } else {
            vec![Clause::whole(sentence, &self.selection)]
        }
    }
}

impl Analysis for MatrixLanguage {
    fn add(&mut self, sentence: &Sentence) -> Result<()> {
        for clause in self.clauses(sentence) {
            self.tally.add(&clause);
            self.predictor.iter_mut().for_each(|(predictor, _)| predictor.add(&clause));
            if let Some(discoverer) = &mut self.discoverer {
                discoverer.add(&clause);
                if !self.has_other_frequencies {
                    discoverer.count_words(&clause);
                }
            }
        }
        Ok(())
    }

    fn results(self, format: ResultFormat, is_group: bool) -> Result<Results> {
        let summary = self.tally.summary();
        let (mut row, mut sheets) =
            (json!(summary), summary.sheets(if self.by_clause { "clauses" } else { "sentences" }));
        if let Some(discovery) = self.discoverer.map(|discoverer| discoverer.discovery()) {
            row["discovery"] = json!(discovery);
            sheets.extend(discovery.sheets());
        }
        if let Some(prediction) = self.predictor.map(|(predictor, seed)| predictor.prediction(seed)).transpose()? {
            row["prediction"] = json!(prediction);
            sheets.extend(prediction.sheets());
        }
        let mut results =
            Results::new(format == ResultFormat::Json || (is_group && format == ResultFormat::Csv), row, || sheets);
        if self.tally.untagged > 0 {
            let note = format!(
                "the system morpheme principle needs tags, and the grammar has none for {} of the mixed sentences",
                self.tally.untagged
            );
            results.notes.push(Error::unsuitable(note).remedied_by(Remedy::OtherGrammar));
        } else if summary.mixed > 0 && summary.methods["system_morpheme"].languages.is_empty() {
            results
                .notes
                .push(Error::unsuitable("the system classes decide nothing").remedied_by(Remedy::SystemClasses));
        }
        Ok(results)
    }
}
