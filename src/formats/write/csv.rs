//! CSV with a phrase or a word a row.

use super::carried::Carried;
use super::json::push_probability;
use super::rows::{Cell, Rows};
use crate::formats::escape::{csv_row, push_csv_cell, push_number};
use crate::{Result, Sentence};

/// The columns of a file, and how many sentences it has.
#[derive(Debug, Default)]
pub(super) struct Csv {
    carried: Carried,
    sentences: u64,
    /// The carried cells, which end each row of a sentence.
    ending: String,
}

impl Csv {
    /// Writes the header if there was no sentence to bring it.
    pub(super) fn finish(&self, rows: Rows, out: &mut String) {
        if self.sentences == 0 {
            csv_row(self.carried.header(rows.headings()), out);
        }
    }

    pub(super) fn add(&mut self, rows: Rows, sentence: &Sentence, out: &mut String) -> Result<()> {
        let start = out.len();
        if self.sentences == 0 {
            self.carried = Carried::of(&sentence.origin);
            self.finish(rows, out);
        }
        self.ending.clear();
        csv_row(self.carried.cells(&sentence.origin), &mut self.ending);
        let push_row = |cells: &[Cell]| {
            cells.iter().for_each(|cell| push_cell(cell, out));
            out.push_str(&self.ending);
        };
        rows.each(sentence, self.sentences + 1, push_row).inspect_err(|_| out.truncate(start))?;
        self.sentences += 1;
        Ok(())
    }
}

/// Appends a cell that is not the last of its row.
fn push_cell(cell: &Cell, out: &mut String) {
    match *cell {
        Cell::Empty => {}
        Cell::Number(number) => push_number(number, out),
        Cell::Text(text) => push_csv_cell(text, out),
        Cell::Probability(probability) => push_probability(probability, out),
    }
    out.push(',');
}
