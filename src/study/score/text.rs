//! A summary laid out for people.

use std::fmt;

use super::bootstrap::Interval;
use super::breakdown::Parts;
use super::measure::{Measure, rounded};
use super::mistakes::{Bracket, Mistakes};
use super::{Summary, Totals};
use crate::formats::escape::printable;
use crate::formats::sheet::{Cell, Sheet};

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_heading(f)?;
        write!(f, "\n{}", self.scores().to_text())?;
        if let Some(bootstrap) = self.bootstrap {
            let of = if self.rival.is_some() { "the lead, and p its paired test" } else { "the score" };
            let source = format!("{} bootstrap samples, seed {}", bootstrap.samples, bootstrap.seed);
            writeln!(f, "\nLow to High is the 95% interval of {of} ({source}).")?;
        }
        if !self.baselines.is_empty() {
            write!(f, "\n{}", groups(("Baseline", Measure::BRIEF), &self.baselines).to_text())?;
        }
        for (breakdown, parts) in &self.breakdowns {
            write!(f, "\n{}", groups(breakdown.columns(), parts).to_text())?;
        }
        self.worst.iter().flatten().try_for_each(|mistakes| write!(f, "\n{mistakes}"))
    }
}

impl Summary {
    fn write_heading(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Totals { sentences, posts, text_changed, brackets, .. } = self.test.totals;
        write!(f, "Sentences: {sentences}")?;
        if posts > 0 {
            write!(f, ", in {posts} posts that are scored as wholes")?;
        }
        if text_changed > 0 {
            write!(f, ", {text_changed} with changed text and so no score")?;
        }
        if brackets.gold + brackets.test == 0 {
            return writeln!(f, "\nBrackets:  no brackets to score");
        }
        writeln!(f, "\nBrackets:  {} gold, {} test, {} in both", brackets.gold, brackets.test, brackets.found)?;
        writeln!(f, "Pass mark: {}% of a sentence's gold spans", rounded(100.0 * self.pass_mark))
    }

    /// False for tagged words.
    fn has_trees(&self) -> bool {
        self.test.totals.labelled.gold + self.test.totals.labelled.test > 0
    }

    /// A row for each measure, but for those of annotation that the files lack.
    fn scores(&self) -> Sheet {
        let mut sheet = Sheet::new(match (&self.rival, self.bootstrap) {
            (Some(_), _) => &["Measure", "Test", "Against", "Lead", "Low", "High", "p"],
            (None, Some(_)) => &["Measure", "Score", "Low", "High"],
            (None, None) => &["Measure", "Score"],
        });
        let bounds = |interval: Option<Interval>| [interval.map(|it| it.low), interval.map(|it| it.high)].map(figure);
        let is_defined = |measure: &&Measure| measure.of(&self.test.totals).is_some();
        let of_trees = Measure::OF_TREES.iter().filter(|_| self.has_trees());
        for measure in of_trees.chain(Measure::OF_WORDS).chain(Measure::OF_ANNOTATION.iter().filter(is_defined)) {
            let mut row = vec![Cell::text(measure.title), figure(measure.of(&self.test.totals))];
            if let Some(rival) = &self.rival {
                let difference = self.differences.get(measure.key);
                row.extend([measure.of(&rival.totals), difference.map(|it| it.lead)].map(figure));
                row.extend(bounds(difference.map(|it| it.interval)));
                row.push(difference.map_or(figure(None), |it| Cell::PValue(it.p_value)));
            } else if self.bootstrap.is_some() {
                row.extend(bounds(self.test.intervals.get(measure.key).copied()));
            }
            sheet.push(row);
        }
        sheet
    }
}

fn figure(value: Option<f64>) -> Cell {
    Cell::figure(value, 2)
}

/// A row for each group, and a column for each measure.
fn groups((title, measures): (&'static str, &[Measure]), parts: &Parts) -> Sheet {
    let columns: Vec<&str> = [title].into_iter().chain(measures.iter().map(|measure| measure.title)).collect();
    let mut sheet = Sheet::new(&columns);
    for (name, totals) in parts {
        let cells = measures.iter().map(|measure| Cell::maybe(measure.of(totals), measure.decimals()));
        sheet.push([Cell::text(name)].into_iter().chain(cells));
    }
    sheet
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(" (line {line})")).unwrap_or_default();
        let changed = if self.text_changed { ", text changed" } else { "" };
        writeln!(f, "Sentence {}{line}{changed}: {}", self.sentence, printable(&self.text))?;
        let cell = |bracket: Option<&Bracket>| {
            Cell::text(bracket.map_or(String::new(), |bracket| format!("[{} {}]", bracket.label, bracket.text)))
        };
        let mut sheet = Sheet::new(&["Missed", "Spurious"]);
        for row in 0..self.missed.len().max(self.spurious.len()) {
            sheet.push([cell(self.missed.get(row)), cell(self.spurious.get(row))]);
        }
        sheet.to_text().lines().try_for_each(|line| writeln!(f, "  {line}"))
    }
}
