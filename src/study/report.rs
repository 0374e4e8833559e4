//! One self-contained HTML page on how a corpus switches, with plots that also stand alone as SVG.

mod canvas;
mod examples;
mod figures;
mod page;
mod plots;
mod timeline;

pub use figures::Figure;

use crate::parsing::table::Table;
use crate::study::switching::{MatrixTally, SYSTEM_CLASSES, Scope, Selection, SyntaxTally, Tally};
use crate::{Name, Result, Sentence};
use examples::Examples;
use timeline::Timeline;

/// Takes sentences in order and gives their [`Page`]. What it keeps, and the page, don't grow with the corpus.
#[derive(Debug, Clone)]
pub struct Report {
    selection: Selection,
    words: Tally,
    syntax: SyntaxTally,
    matrix: MatrixTally,
    table: Table,
    timeline: Timeline,
    examples: Examples,
}

/// A finished report.
#[derive(Debug, Clone, PartialEq)]
pub struct Page {
    /// The whole page. It has no script and loads nothing.
    pub html: String,
    /// Its plots and trees, in order.
    pub figures: Vec<Figure>,
}

impl Report {
    /// An empty report on the words that `selection` counts.
    pub fn new(selection: Selection) -> Self {
        Self {
            words: Tally::new(selection.clone()),
            syntax: SyntaxTally::new(selection.clone()),
            matrix: MatrixTally::new(SYSTEM_CLASSES.map(Name::from).into()),
            table: Table::default(),
            timeline: Timeline::default(),
            examples: Examples::default(),
            selection,
        }
    }

    /// Counts the next sentence. The parts of the page that need tags or a tree use those that have them.
    pub fn add(&mut self, sentence: &Sentence) -> Result<()> {
        if sentence.words.iter().any(|word| word.pos.is_some()) {
            self.table.add(sentence)?;
        }
        self.words.add(sentence);
        self.syntax.add(sentence);
        Scope::Sentence.clauses(sentence, &self.selection).iter().for_each(|whole| self.matrix.add(whole));
        self.selection.runs(&sentence.words).iter().for_each(|run| self.timeline.add(run.language, run.length));
        self.examples.add(sentence, &self.selection);
        Ok(())
    }

    /// The page for the sentences so far.
    pub fn page(&self, title: &str) -> Page {
        page::write(self, title)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::switching::testing::{annotated, lettered};

    #[test]
    fn the_page_stays_under_two_megabytes_whatever_the_corpus() {
        // The fullest heat maps; too many tags for them; and too many languages.
        for (languages, tags) in [(2, 17), (2, 200), (200, 17)] {
            let mut report = Report::new(Selection::default());
            let mut rng = fastrand::Rng::with_seed(1);
            for _ in 0..2_500 {
                let words = [(); 6].map(|()| format!("w/l{}/T{}", rng.u8(..languages), rng.u8(..tags))).join(" ");
                report.add(&annotated(&format!("[P{} {words} ]", rng.u16(..)))).unwrap();
            }
            let bytes = report.page("Large").html.len();
            assert!(bytes < 2_000_000, "{bytes} bytes for {languages} languages and {tags} tags");
        }
    }

    #[test]
    fn nothing_to_measure_still_makes_a_page() {
        for letters in ["", "a", "aaa"] {
            let mut report = Report::new(Selection::default());
            report.add(&lettered(letters)).unwrap();
            let html = report.page("Little").html;
            assert!(html.contains("undefined") && !html.contains("NaN") && !html.contains("\"inf"));
        }
    }
}
