//! One pass over gold, with the other files in step.

use std::io::Write;
use std::process::ExitCode;

use parirala::score::{Evaluation, Row, Settings, TestTrees, Totals};
use parirala::{Error, Result, Sentence};

use super::Faults;
use crate::output::Output;

/// Rows are written in pieces of about this many bytes.
pub const PIECE: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Show {
    Text,
    Json,
    CsvRows,
    JsonRows,
}

pub struct Run {
    evaluation: Evaluation,
    show: Show,
    /// The test file, unless the parses come from our parser, and the file to compare against.
    files: [Option<TestTrees>; 2],
    faults: Faults,
    sentences: u64,
    rows: String,
    output: Output,
}

impl Run {
    pub fn new(
        mut settings: Settings,
        show: Show,
        test: Option<TestTrees>,
        rival: Option<TestTrees>,
        output: Output,
    ) -> Self {
        settings.bootstrap.take_if(|_| matches!(show, Show::CsvRows | Show::JsonRows));
        let mut rows = String::new();
        if show == Show::CsvRows {
            Row::push_csv_header(&mut rows);
        }
        let evaluation = Evaluation::new(settings);
        Self { evaluation, show, files: [test, rival], faults: Faults::default(), sentences: 0, rows, output }
    }

    /// Scores gold's next sentence. `parse` is our own parse of it, where there is no test file.
    pub fn add(&mut self, gold: Result<Sentence>, parse: Option<Result<Sentence>>) -> Result<()> {
        self.sentences += 1;
        let gold = self.faults.check(gold)?;
        for (index, (system, parse)) in [("test", parse), ("against", None)].into_iter().enumerate() {
            let from_file = self.files[index].as_mut().map(|file| file.next_for(gold.as_ref())).transpose()?;
            let Some(tree) = from_file.or(parse) else { continue };
            let tree = self.faults.check(tree)?;
            let Some(gold) = &gold else { continue };
            // A broken tree stays in the totals as an empty one, so that breaking a tree can't raise the score.
            let (is_broken, tree) = (tree.is_none(), tree.unwrap_or_default());
            let counts = match index {
                0 => self.evaluation.add(self.sentences, gold, &tree),
                _ => self.evaluation.add_rival(gold, &tree),
            };
            if let Some(file) = self.files[index].as_mut().filter(|_| counts.text_changed > 0 && !is_broken) {
                file.note_difference(gold, &tree);
            }
            self.write_row(system, gold, counts)?;
        }
        Ok(())
    }

    fn write_row(&mut self, system: &str, gold: &Sentence, counts: Totals) -> Result<()> {
        let row = Row { number: self.sentences, system, gold, counts };
        match self.show {
            Show::CsvRows => row.push_csv(&mut self.rows),
            Show::JsonRows => row.push_json(&mut self.rows),
            Show::Text | Show::Json => {}
        }
        if self.rows.len() >= PIECE {
            self.output.write_all(std::mem::take(&mut self.rows).as_bytes())?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<ExitCode> {
        if self.sentences == 0 {
            return Err(Error::unsuitable("it has no trees to score against"));
        }
        let differences = self.files.into_iter().flatten().map(TestTrees::finish).collect::<Result<Vec<_>>>()?;
        let summary = self.evaluation.finish();
        let rest = match self.show {
            Show::Text => summary.to_string(),
            Show::Json => format!("{}\n", summary.to_json()),
            Show::CsvRows | Show::JsonRows => self.rows,
        };
        self.output.write_all(rest.as_bytes())?;
        self.output.finish()?;
        for first in differences.into_iter().flatten() {
            eprintln!("parirala: a tree whose letters differ from gold's scores nothing; the first is {first}");
        }
        if self.faults.0 > 0 {
            eprintln!("parirala: a broken test tree scores nothing, and a broken gold tree is left out");
        }
        Ok(self.faults.status())
    }
}
