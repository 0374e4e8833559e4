//! Where and how a text switches language, for any languages.
//!
//! Each analysis takes sentences one at a time and gives a result that serialises.
//!
//! | Question | Takes sentences | Gives |
//! |---|---|---|
//! | How much switching is there? | [`Tally`] | [`Measures`] |
//! | Across or within intonation units? | [`UnitTally`] | [`UnitMeasures`] |
//! | Where in the tree? | [`SyntaxTally`] | [`SyntaxMeasures`] |
//! | Which language gives the grammar? | [`MatrixTally`], [`Discoverer`], [`MatrixPredictor`] | [`MatrixSummary`], [`Discovery`], [`MatrixPrediction`] |
//! | Can a switch be foreseen? | [`SwitchCorpus`] | [`CrossValidation`], [`SwitchPredictor`] |
//!
//! [`generate`] makes mixed sentences from parallel text.
//!
//! ```
//! use parirala::switching::{Selection, Tally};
//! use parirala::{Sentence, Word};
//!
//! let words = [("Late", "en", "ADJ"), ("na", "tl", "PART"), ("ako", "tl", "PRON")];
//! let sentence = Sentence::from_words(words.map(|(form, lang, pos)| Word::tagged(form, lang, pos)).into());
//!
//! let mut tally = Tally::new(Selection::default());
//! tally.add(&sentence);
//! let measures = tally.measures();
//! assert_eq!((measures.i_index, measures.lone_items), (Some(0.5), 1));
//! ```

mod formulas;
mod generate;
mod groups;
mod matrix;
mod measures;
mod predict;
mod runs;
mod sections;
mod syntax;
#[cfg(test)]
pub(crate) mod testing;
mod units;

pub use crate::sentence::switch::{Mixed, Names, Selection};
pub use formulas::m_index;
pub use generate::{AlignedPair, Generated, Strategy, generate};
pub use groups::{Grouping, Groups};
pub use matrix::{
    Agreement, ClassFrequency, Clause, CurvePoint, Discoverer, Discovery, FeatureImportance, MatrixPrediction,
    MatrixPredictor, MatrixSummary, MatrixTally, MethodSummary, SYSTEM_CLASSES, Scope, Verdicts,
};
pub use measures::{Direction, LanguageCounts, Measures, Tally};
pub use predict::{CrossValidation, Forecast, ModelScore, SwitchCorpus, SwitchModel, SwitchPredictor};
pub use sections::Section;
pub use syntax::{
    Edge, Gap, Rate, Stretch, StretchCounts, SyntaxMeasures, SyntaxTally, embedded_stretches, switch_points,
};
pub use units::{
    CombinedRates, Transcript, Unit, UnitDirection, UnitMeasures, UnitRates, UnitTag, UnitTally, WordRates,
};
