//! Running an analysis on a corpus, or on each of its groups, and printing what it finds.

use serde::Serialize;
use serde_json::{Value, json};

use super::groups::{Grouping, Groups};
use crate::formats::printer::after;
use crate::formats::write::ResultFormat;
use crate::{Error, Printer, Result, Sentence, Sheet};

/// Takes sentences in order, and sums them up.
pub trait Analysis: Clone {
    /// Counts the next sentence.
    fn add(&mut self, sentence: &Sentence) -> Result<()>;

    /// What it found in the corpus or in one group, for printing in `format`.
    fn results(self, format: ResultFormat, is_group: bool) -> Result<Results>;
}

/// What an [`Analysis`] found: a row for programs, or sheets.
#[derive(Default)]
pub struct Results {
    row: Option<Value>,
    sheets: Vec<Sheet>,
    /// A group's part of the sheet that compares the groups.
    pub(super) summary: Option<Sheet>,
    /// What would otherwise pass for a result, such as a mistyped language.
    pub(super) notes: Vec<Error>,
}

impl Results {
    pub(super) fn new(is_row: bool, row: impl Serialize, sheets: impl FnOnce() -> Vec<Sheet>) -> Self {
        Self { row: is_row.then(|| json!(row)), sheets: if is_row { Vec::new() } else { sheets() }, ..Self::default() }
    }
}

/// An [`Analysis`] under way.
pub struct Study<'w, A> {
    whole: A,
    groups: Option<Groups<A>>,
    printer: Printer<'w>,
    notes: Vec<Error>,
}

impl<'w, A: Analysis> Study<'w, A> {
    /// With a grouping, each group starts from a copy of `analysis`.
    pub fn new(analysis: A, by: Option<Grouping>, printer: Printer<'w>) -> Self {
        Self { groups: by.map(|by| Groups::new(by, analysis.clone())), whole: analysis, printer, notes: Vec::new() }
    }

    /// Counts the next sentence, and prints the groups that are finished.
    pub fn add(&mut self, sentence: &Sentence) -> Result<()> {
        let Some(groups) = &mut self.groups else { return self.whole.add(sentence) };
        groups.of(sentence).add(sentence)?;
        // A sheet for people waits for all its rows.
        if self.printer.format == ResultFormat::Text {
            return Ok(());
        }
        let finished = groups.take_finished().collect();
        self.print_groups("", finished)
    }

    /// Prints the rest. It gives the cautions that the user should see beside the results.
    pub fn finish(mut self) -> Result<Vec<Error>> {
        let Some(groups) = self.groups.take() else {
            let Results { row, sheets, notes, .. } = self.whole.results(self.printer.format, false)?;
            row.iter().try_for_each(|row| self.printer.row(row))?;
            sheets.iter().try_for_each(|sheet| self.printer.sheet(sheet))?;
            return Ok(notes);
        };
        self.notes.extend(groups.look_alikes().map(|[one, other]| {
            Error::unsuitable(format!(
                "`{one}` and `{other}` are measured apart; if they are one group, spell them alike"
            ))
        }));
        let title = format!("Measures by {}", groups.grouping);
        self.print_groups(&title, groups.finish()?.collect())?;
        Ok(self.notes)
    }

    fn print_groups(&mut self, title: &str, groups: Vec<(String, A)>) -> Result<()> {
        let format = self.printer.format;
        let groups = groups.into_iter().map(|(name, group)| Ok((name, group.results(format, true)?)));
        let groups: Vec<(String, Results)> = groups.collect::<Result<_>>()?;
        if groups.iter().any(|(_, results)| results.summary.is_some()) {
            let summaries =
                groups.iter().filter_map(|(name, results)| Some((name.as_str(), results.summary.as_ref()?)));
            self.printer.sheet(&Sheet::stacked(title, summaries))?;
        }
        for (name, Results { row, sheets, notes, .. }) in groups {
            row.into_iter().try_for_each(|row| self.printer.row(&after("group", name.as_str(), row)))?;
            for mut sheet in sheets {
                sheet.title = format!("{name}: {}", sheet.title);
                self.printer.sheet(&sheet)?;
            }
            for note in notes {
                if self.notes.iter().all(|known| known.remedy != note.remedy) {
                    self.notes.push(note);
                }
            }
        }
        Ok(())
    }
}
