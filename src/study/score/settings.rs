//! What an evaluation is asked to find out.

use super::{Bootstrap, Breakdown, Given, PASS_MARK};
use crate::Parser;
use crate::formats::write::ResultFormat;
use crate::sentence::switch::Selection;

/// How to [`evaluate`](super::evaluate). The default gives the totals alone.
#[derive(Clone)]
pub struct Settings {
    /// The share of its gold spans with which a sentence passes, from 0 to 1.
    pub pass_mark: f64,
    /// The ways to divide the test set.
    pub breakdowns: Vec<Breakdown>,
    /// What a switch is, for the breakdowns that go by switches.
    pub selection: Selection,
    /// Whether to score left- and right-branching trees too.
    pub baselines: bool,
    /// How many of the sentences with the most wrong brackets to keep.
    pub worst: usize,
    /// How to get intervals, and the test against a rival. This keeps the counts of every sentence.
    pub bootstrap: Option<Bootstrap>,
    /// Writes a row for each sentence and system, as JSON or else as CSV.
    pub rows: Option<ResultFormat>,
    /// Parses gold where there is no test file, and gives it the languages that a breakdown needs. With none, the
    /// built-in parser does.
    pub parser: Option<Parser>,
    /// What the parser is told of gold.
    pub given: Given,
    /// Takes gold sentence by sentence, even where it marks its posts.
    pub one_per_line: bool,
    /// How many threads the parser may use.
    pub threads: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            pass_mark: PASS_MARK,
            breakdowns: Vec::new(),
            selection: Selection::default(),
            baselines: false,
            worst: 0,
            bootstrap: None,
            rows: None,
            parser: None,
            given: Given::Text,
            one_per_line: false,
            threads: 1,
        }
    }
}
