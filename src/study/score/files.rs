//! Files of trees, kept in step with one another.

use std::path::Path;

use crate::formats::draw::printable;
use crate::formats::read::{self, InputFormat, Reader};
use crate::{Error, Item, Result, Sentence};

/// The trees of a file, in order. A broken tree is an error in its place.
pub struct Trees {
    name: String,
    reader: Reader,
}

impl Trees {
    /// Opens a file in any format that holds trees. Where its name doesn't give the format, its first line does.
    pub fn open(path: &Path, options: &read::Options) -> Result<Self> {
        let reader = Reader::open(path, &read::Options { annotated: true, ..options.clone() })?;
        Ok(Self { name: path.display().to_string(), reader })
    }

    /// The format being read.
    pub fn format(&self) -> InputFormat {
        self.reader.format()
    }

    fn no_trees(&self) -> Error {
        let cause = "expected trees: Penn brackets, square brackets, parirala's JSON, or CoNLL-U with heads";
        Error::unsuitable(cause).in_file(&self.name)
    }
}

impl Iterator for Trees {
    type Item = Result<Sentence>;

    fn next(&mut self) -> Option<Result<Sentence>> {
        loop {
            return Some(match self.reader.next()? {
                // Our JSON has an object for a blank line, which the other formats pass over.
                Ok(Item::Sentence(blank)) if blank.words.is_empty() && self.format() == InputFormat::Json => continue,
                Ok(Item::Sentence(sentence)) if sentence.tree.is_some() || sentence.words.is_empty() => Ok(sentence),
                Ok(Item::Sentence(sentence)) => Err(self.no_trees().at(&sentence.origin.place)),
                Ok(Item::Text(record)) => Err(self.no_trees().at(&record.origin.place)),
                Err(error) => Err(error),
            });
        }
    }
}

/// A file that must have one tree for each of gold's.
pub struct TestTrees {
    trees: Trees,
    taken: u64,
    first_difference: Option<String>,
}

impl TestTrees {
    /// Starts at the first tree.
    pub fn new(trees: Trees) -> Self {
        Self { trees, taken: 0, first_difference: None }
    }

    /// The tree for gold's next, which is `None` if it was broken. The inner error is a broken tree.
    ///
    /// # Errors
    /// If the file has run out. The message names the first sentence that differs.
    pub fn next_for(&mut self, gold: Option<&Sentence>) -> Result<Result<Sentence>> {
        let Some(tree) = self.trees.next() else { return Err(self.miscount("fewer", gold, None)) };
        self.taken += 1;
        Ok(tree)
    }

    /// Records that the latest pair is not the same sentence.
    pub fn note_difference(&mut self, gold: &Sentence, test: &Sentence) {
        self.first_difference.get_or_insert_with(|| describe(self.taken, Some(gold), Some(test)));
    }

    /// Checks, once gold has ended, that no tree is left. Returns a description of the first pair that differed.
    pub fn finish(mut self) -> Result<Option<String>> {
        match self.trees.next() {
            None => Ok(self.first_difference),
            Some(Err(error)) if self.first_difference.is_none() => Err(error),
            Some(extra) => Err(self.miscount("more", None, extra.as_ref().ok())),
        }
    }

    fn miscount(&mut self, more_or_fewer: &str, gold: Option<&Sentence>, test: Option<&Sentence>) -> Error {
        let first = self.first_difference.take().unwrap_or_else(|| describe(self.taken + 1, gold, test));
        Error::unsuitable(format!("it has {more_or_fewer} trees than gold; the first that differs is {first}"))
            .in_file(&self.trees.name)
    }
}

fn describe(number: u64, gold: Option<&Sentence>, test: Option<&Sentence>) -> String {
    let lines = gold.into_iter().chain(test).map(|sentence| {
        let text = printable(&sentence.text);
        format!("\n  {}: {text:.200}{}", sentence.origin.place, if text.chars().count() > 200 { "…" } else { "" })
    });
    format!("sentence {number}{}", lines.collect::<String>())
}
