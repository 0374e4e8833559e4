//! Running an analysis on a corpus, or on each of its groups, and printing what it finds.

use serde::Serialize;
use serde_json::{Value, json};

use super::groups::{Grouping, Groups};
use crate::formats::printer::after;
use crate::formats::sheet::Cell;
use crate::formats::write::ResultFormat;
use crate::{Error, Printer, Result, Sentence, Sheet};

/// How many groups a sheet for people compares, where groups end as the input goes on.
const GROUPS_A_SHEET: usize = 1000;

/// Takes sentences in order, and sums them up.
pub trait Analysis: Clone {
    /// Counts the next sentence.
    fn add(&mut self, sentence: &Sentence) -> Result<()>;

    /// Whether what it counts of this sentence rests on the words' languages.
    fn uses_languages(&self, _: &Sentence) -> bool {
        true
    }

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
    /// A group that is too small for the analysis says so in its place, and spoils no other.
    fn failed(format: ResultFormat, error: &Error) -> Self {
        let sheet = || vec![Sheet::titled("No result", ["cause"], [[Cell::text(error)]])];
        Self::new(format != ResultFormat::Text, json!({ "error": error.to_string() }), sheet)
    }

    /// Without the lists that only JSON shows, which would otherwise be kept for every group.
    fn trimmed_for(mut self, format: ResultFormat) -> Self {
        self.row.iter_mut().filter(|_| format != ResultFormat::Json).for_each(drop_lists);
        self
    }

    pub(super) fn new(is_row: bool, row: impl Serialize, sheets: impl FnOnce() -> Vec<Sheet>) -> Self {
        Self { row: is_row.then(|| json!(row)), sheets: if is_row { Vec::new() } else { sheets() }, ..Self::default() }
    }
}

fn drop_lists(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(drop_lists),
        Value::Array(list) => *list = Vec::new(),
        _ => {}
    }
}

/// An [`Analysis`] under way.
pub struct Study<'w, A> {
    whole: A,
    groups: Option<Groups<A>>,
    printer: Printer<'w>,
    notes: Vec<Error>,
    has_result: bool,
}

impl<'w, A: Analysis> Study<'w, A> {
    /// With a grouping, each group starts from a copy of `analysis`.
    pub fn new(analysis: A, by: Option<Grouping>, printer: Printer<'w>) -> Self {
        Self {
            groups: by.map(|by| Groups::new(by, analysis.clone())),
            whole: analysis,
            printer,
            notes: Vec::new(),
            has_result: false,
        }
    }

    /// Counts the next sentence, and prints the groups that are finished.
    pub fn add(&mut self, sentence: &Sentence) -> Result<()> {
        let Some(groups) = &mut self.groups else { return self.whole.add(sentence) };
        groups.of(sentence).add(sentence)?;
        let at_least = if self.printer.format == ResultFormat::Text { GROUPS_A_SHEET } else { 1 };
        let finished: Vec<_> = groups.take_finished(at_least).collect();
        if finished.is_empty() {
            return Ok(());
        }
        let by = groups.grouping.clone();
        self.print_groups(&by, finished, false)
    }

    /// Prints the rest. It gives the cautions that the user should see beside the results.
    pub fn finish(mut self) -> Result<Vec<Error>> {
        let Some(groups) = self.groups.take() else {
            let Results { row, sheets, notes, .. } = self.whole.results(self.printer.format, false)?;
            self.printer.rows(row.as_slice(), true)?;
            sheets.iter().try_for_each(|sheet| self.printer.sheet(sheet))?;
            return Ok(notes);
        };
        self.notes.extend(groups.look_alikes().map(|[one, other]| {
            Error::unsuitable(format!(
                "`{one}` and `{other}` are measured apart; if they are one group, spell them alike"
            ))
        }));
        let by = groups.grouping.clone();
        self.print_groups(&by, groups.finish()?.collect(), true)?;
        Ok(self.notes)
    }

    fn print_groups(&mut self, by: &Grouping, groups: Vec<(String, A)>, are_last: bool) -> Result<()> {
        let (format, mut waiting) = (self.printer.format, Vec::new());
        for (name, group) in groups {
            let results = group.results(format, true);
            self.has_result |= results.is_ok();
            waiting.push((name, results.map(|results| results.trimmed_for(format))));
            // A line of JSON needs nothing from the other groups.
            if format == ResultFormat::Json && self.has_result {
                self.print_results(by, std::mem::take(&mut waiting), false)?;
            }
        }
        if are_last && !self.has_result {
            return waiting.into_iter().try_for_each(|(_, results)| results.map(drop));
        }
        self.print_results(by, waiting, are_last)
    }

    fn print_results(&mut self, by: &Grouping, groups: Vec<(String, Result<Results>)>, are_last: bool) -> Result<()> {
        let format = self.printer.format;
        let groups = groups
            .into_iter()
            .map(|(name, results)| (name, results.unwrap_or_else(|error| Results::failed(format, &error))));
        let groups: Vec<(String, Results)> = groups.collect();
        if groups.iter().any(|(_, results)| results.summary.is_some()) {
            let summaries =
                groups.iter().filter_map(|(name, results)| Some((name.as_str(), results.summary.as_ref()?)));
            self.printer.sheet(&Sheet::stacked(&format!("Measures by {by}"), summaries))?;
        }
        let mut rows = Vec::new();
        for (name, Results { row, sheets, notes, .. }) in groups {
            rows.extend(row.map(|row| after("group", name.as_str(), row)));
            for mut sheet in sheets {
                sheet.title = format!("{name}: {}", sheet.title);
                self.printer.sheet(&sheet)?;
            }
            // One group's caution stands for all of its kind.
            for note in notes {
                if self.notes.iter().all(|known| known.remedy != note.remedy) {
                    let cause = Error::unsuitable(format!("{by} `{name}`: {note}")).cause;
                    self.notes.push(Error { cause, ..note });
                }
            }
        }
        self.printer.rows(&rows, are_last)
    }
}
