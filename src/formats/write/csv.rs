//! CSV with a phrase or a word a row.

use compact_str::ToCompactString;

use super::carried::Carried;
use super::json::push_probability;
use super::rows::{Cell, Rows};
use crate::formats::escape::csv_row;
use crate::{Name, Result, Sentence};

/// The columns of a file, and how many sentences it has.
#[derive(Debug, Default)]
pub(super) struct Csv {
    carried: Carried,
    sentences: u64,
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
        let carried = self.carried.cells(&sentence.origin);
        let push_row = |cells: &[Cell]| csv_row(cells.iter().map(shown).chain(carried.iter().cloned()), out);
        rows.each(sentence, self.sentences + 1, push_row).inspect_err(|_| out.truncate(start))?;
        self.sentences += 1;
        Ok(())
    }
}

fn shown(cell: &Cell) -> Name {
    match *cell {
        Cell::Empty => Name::default(),
        Cell::Number(number) => number.to_compact_string(),
        Cell::Text(text) => text.into(),
        Cell::Probability(probability) => {
            let mut text = String::new();
            push_probability(probability, &mut text);
            text.into()
        }
    }
}
