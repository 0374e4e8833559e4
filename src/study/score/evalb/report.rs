//! EVALB's report, to the column, since people's scripts read it.

use std::fmt::Write;

use crate::study::score::totals::{Overlap, per_cent};

pub(super) const HEADING: &str = "  Sent.                        Matched  Bracket   Cross        Correct Tag
 ID  Len.  Stat. Recal  Prec.  Bracket gold test Bracket Words  Tags Accracy
============================================================================
";

#[derive(Debug)]
pub(super) enum Status {
    Valid(Row),
    /// The words differ, for this reason.
    Error(String),
    /// The test tree has no words.
    Skipped,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Row {
    pub brackets: Overlap,
    pub crossing: u64,
    pub words: u64,
    pub right_tags: u64,
}

impl Row {
    /// Recall, precision and tagging accuracy. EVALB prints 0 for 0/0.
    fn ratios(&self) -> [f64; 3] {
        let tagging = per_cent(self.right_tags as f64, self.words);
        [self.brackets.recall(), self.brackets.precision(), tagging].map(Option::unwrap_or_default)
    }
}

/// The counts behind one of the two summaries.
#[derive(Debug, Default)]
pub(super) struct Section {
    pub sentences: u64,
    pub errors: u64,
    skipped: u64,
    sum: Row,
    complete: u64,
    uncrossed: u64,
    crossed_at_most_twice: u64,
}

impl Section {
    pub(super) fn add(&mut self, status: &Status) {
        self.sentences += 1;
        match status {
            Status::Error(_) => self.errors += 1,
            Status::Skipped => self.skipped += 1,
            Status::Valid(row) => {
                self.sum.brackets += row.brackets;
                self.sum.crossing += row.crossing;
                self.sum.words += row.words;
                self.sum.right_tags += row.right_tags;
                self.complete += u64::from(row.brackets.is_perfect());
                self.uncrossed += u64::from(row.crossing == 0);
                self.crossed_at_most_twice += u64::from(row.crossing <= 2);
            }
        }
    }

    fn write(&self, title: &str, out: &mut String) {
        let valid = self.sentences - self.errors - self.skipped;
        let share = |count: u64| per_cent(count as f64, valid).unwrap_or_default();
        let [recall, precision, tagging] = self.sum.ratios();
        // From the two ratios, not from the counts, so that the last digit rounds as EVALB's does.
        let f_measure = if recall > 0.0 { 2.0 * precision * recall / (precision + recall) } else { 0.0 };
        _ = write!(out, "\n-- {title} --\n");
        for (name, count) in [
            ("Number of sentence", self.sentences),
            ("Number of Error sentence", self.errors),
            ("Number of Skip  sentence", self.skipped),
            ("Number of Valid sentence", valid),
        ] {
            _ = writeln!(out, "{name:26}= {count:6}");
        }
        for (name, value) in [
            ("Bracketing Recall", recall),
            ("Bracketing Precision", precision),
            ("Bracketing FMeasure", f_measure),
            ("Complete match", share(self.complete)),
            ("Average crossing", self.sum.crossing as f64 / valid.max(1) as f64),
            ("No crossing", share(self.uncrossed)),
            ("2 or less crossing", share(self.crossed_at_most_twice)),
            ("Tagging accuracy", tagging),
        ] {
            _ = writeln!(out, "{name:26}= {value:6.2}");
        }
    }
}

pub(super) fn write_row(number: u64, length: usize, status: &Status, out: &mut String) {
    let (code, row) = match status {
        Status::Valid(row) => (0, *row),
        Status::Error(_) => (1, Row::default()),
        Status::Skipped => (2, Row::default()),
    };
    let [recall, precision, tagging] = row.ratios();
    let Row { brackets: Overlap { found, gold, test }, crossing, words, right_tags } = row;
    _ = writeln!(
        out,
        "{number:4}  {length:3}    {code}  {recall:6.2} {precision:6.2}   {found:3}    {gold:3}  {test:3}    \
         {crossing:3}   {words:4}  {right_tags:4}   {tagging:6.2}"
    );
}

pub(super) fn write_summary(all: &Section, short: &Section, cutoff_length: u64, out: &mut String) {
    let [recall, precision, tagging] = all.sum.ratios();
    let Row { brackets: Overlap { found, gold, test }, crossing, words, right_tags } = all.sum;
    _ = writeln!(out, "{}", "=".repeat(76));
    if gold > 0 && test > 0 {
        _ = write!(out, "{recall:22.2} {precision:6.2} {found:6} {gold:5} {test:5}  {crossing:5}");
    }
    _ = writeln!(out, "  {words:5} {right_tags:5}   {tagging:6.2}\n=== Summary ===");
    all.write("All", out);
    short.write(&format!("len<={cutoff_length}"), out);
}
