//! A tree on its side, a word a line, so that a long sentence needs no wide window.

use std::borrow::Cow;
use std::iter::repeat_n;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::formats::escape::printable;
use crate::sentence::Step;
use crate::{Error, Phrase, Remedy, Result, Sentence, Tree};

/// Every line is as wide as the deepest, so the drawing of a very deep tree would grow with the square of its words.
const MOST_COLUMNS: usize = 2000;
/// A longer word, such as a link, pushes its own tags aside and not everyone's.
const MOST_PADDING: usize = 30;

/// Appends a drawing for the terminal. Tags and languages line up, also after wide characters.
///
/// ```text
/// S ┬─────── Nag-drive  VERB  mixed
///   ├ NP ─── siya       PRON  tl
///   └ PP ┬── sa         ADP   tl
///        └── office     NOUN  en
/// ```
///
/// # Errors
/// If the branches would be over 2,000 columns wide, which is some 400 phrases deep.
pub(crate) fn terminal(sentence: &Sentence, out: &mut String) -> Result<()> {
    let branches = branches(&sentence.tree_or_flat()).map_err(|error| error.at(&sentence.origin.place))?;
    let cells: Vec<[Cow<str>; 3]> = (sentence.words.iter())
        .map(|word| [Some(&word.form), word.pos.as_ref(), word.lang.as_ref()])
        .map(|cells| cells.map(|cell| cell.map(|text| printable(text)).unwrap_or_default()))
        .collect();
    let branch_width = branches.iter().map(|branch| branch.width()).max().unwrap_or(0);
    let cell_widths = [0, 1, 2].map(|column| {
        cells.iter().map(|row| row[column].width()).filter(|&width| width <= MOST_PADDING).max().unwrap_or(0)
    });

    for (branch, row) in branches.iter().zip(&cells) {
        out.push_str(branch);
        out.extend(repeat_n('─', branch_width + 1 - branch.width()));
        let mut gap = 1;
        for (cell, width) in row.iter().zip(cell_widths) {
            if !cell.is_empty() {
                out.extend(repeat_n(' ', std::mem::take(&mut gap)));
                out.push_str(cell);
            }
            if width > 0 || !cell.is_empty() {
                gap += width.saturating_sub(cell.width()) + 2;
            }
        }
        out.push('\n');
    }
    Ok(())
}

/// For each word, the part of its line that leads up to it.
fn branches(tree: &Tree) -> Result<Vec<String>> {
    let mut pen = Pen::default();
    let mut lines = Vec::new();
    for step in tree.walk() {
        match step {
            Step::Open(phrase) => pen.open(phrase)?,
            Step::Word(index) => {
                pen.fork(index..index + 1);
                lines.push(std::mem::take(&mut pen.line));
            }
            Step::Close(_) => drop(pen.open.pop()),
        }
    }
    Ok(lines)
}

#[derive(Default)]
struct Pen {
    line: String,
    /// What stands under `line` in the lines that follow: a stem below each fork that has more branches to come.
    margin: String,
    /// The words of each open phrase, and the length of the margin up to its fork.
    open: Vec<(Range<usize>, usize)>,
}

impl Pen {
    fn open(&mut self, phrase: &Phrase) -> Result<()> {
        self.fork(phrase.words());
        let label = match &phrase.label {
            Some(label) if !label.is_empty() && self.open.is_empty() => format!("{} ", printable(label)),
            Some(label) if !label.is_empty() => format!(" {} ", printable(label)),
            _ => "─".to_owned(),
        };
        self.line.push_str(&label);
        self.margin.extend(repeat_n(' ', label.width()));
        self.open.push((phrase.words(), self.margin.len()));
        if self.margin.chars().count() > MOST_COLUMNS {
            return Err(Error::too_large(format!("the tree is too deep to draw in {MOST_COLUMNS} columns"))
                .remedied_by(Remedy::OutputFormat("svg")));
        }
        Ok(())
    }

    /// Draws the branch from the innermost open phrase to its child over `words`.
    fn fork(&mut self, words: Range<usize>) {
        let Some((parent, margin_length)) = self.open.last() else { return };
        self.margin.truncate(*margin_length);
        let (is_first, is_last) = (words.start == parent.start, words.end == parent.end);
        if !is_first {
            self.line.push_str(&self.margin);
        }
        self.line.push(match (is_first, is_last) {
            (true, true) => '─',
            (true, false) => '┬',
            (false, false) => '├',
            (false, true) => '└',
        });
        self.margin.push(if is_last { ' ' } else { '│' });
    }
}
