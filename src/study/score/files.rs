//! Files of trees, kept in step with one another.

use std::path::Path;

use crate::formats::draw::printable;
use crate::formats::read::{self, InputFormat, Reader};
use crate::{Cause, Error, Item, Result, Sentence};

/// What scoring has to tell while it runs.
#[derive(Debug)]
pub enum Notice<'a> {
    /// The next piece of the rows, or of EVALB's report.
    Output(&'a str),
    /// A tree that can't be read. The run goes on.
    Broken(Error),
    /// A pair of trees that are not the same sentence.
    Mismatch(String),
}

/// Where notices go. An error ends the run.
pub(super) type Listener<'a> = &'a mut dyn FnMut(Notice) -> Result<()>;

/// The trees of one side, in order. A broken tree is an error in its place.
pub struct Trees {
    pub(super) name: String,
    pub(super) format: Option<InputFormat>,
    pub(super) sentences: Box<dyn Iterator<Item = Result<Sentence>> + Send>,
    taken: u64,
    first_difference: Option<String>,
}

impl Trees {
    /// Opens a file in any format that holds trees. Where its name doesn't give the format, its first line does.
    pub fn open(path: &Path, options: &read::Options) -> Result<Self> {
        let reader = Reader::open(path, &read::Options { annotated: true, ..options.clone() })?;
        let format = reader.format();
        let sentences = reader.filter_map(move |item| match item {
            // Our JSON has an object for a blank line, which the other formats pass over.
            Ok(Item::Sentence(blank)) if blank.words.is_empty() && format == InputFormat::Json => None,
            Ok(Item::Sentence(sentence)) => Some(Ok(sentence)),
            Ok(Item::Text(record)) => Some(Err(no_trees().at(&record.origin.place))),
            Err(error) => Some(Err(error)),
        });
        Ok(Self { format: Some(format), ..Self::new(&path.display().to_string(), sentences) })
    }

    /// Sentences from anywhere. The `name` appears in errors.
    pub fn new(name: &str, sentences: impl Iterator<Item = Result<Sentence>> + Send + 'static) -> Self {
        let sentences = Box::new(sentences.map(|sentence| match sentence? {
            sentence if sentence.tree.is_some() || sentence.words.is_empty() => Ok(sentence),
            sentence => Err(no_trees().at(&sentence.origin.place)),
        }));
        Self { name: name.into(), format: None, sentences, taken: 0, first_difference: None }
    }

    /// The tree for gold's next, which is `None` if it was broken. The inner error is a broken tree.
    ///
    /// If the file has run out, the error names the first sentence that differs.
    pub(super) fn next_for(&mut self, gold: Option<&Sentence>) -> Result<Result<Sentence>> {
        let Some(tree) = self.sentences.next() else { return Err(self.miscount("fewer", gold, None)) };
        self.taken += 1;
        Ok(tree)
    }

    /// Records that the latest pair is not the same sentence.
    pub(super) fn note_difference(&mut self, gold: &Sentence, test: &Sentence) {
        self.first_difference.get_or_insert_with(|| describe(self.taken, Some(gold), Some(test)));
    }

    /// Checks, once gold has ended, that no tree is left. Returns a description of the first pair that differed.
    pub(super) fn finish(mut self) -> Result<Option<String>> {
        match self.sentences.next() {
            None => Ok(self.first_difference),
            Some(Err(error)) if self.first_difference.is_none() => Err(error),
            Some(extra) => Err(self.miscount("more", None, extra.as_ref().ok())),
        }
    }

    fn miscount(&mut self, more_or_fewer: &str, gold: Option<&Sentence>, test: Option<&Sentence>) -> Error {
        let first = self.first_difference.take().unwrap_or_else(|| describe(self.taken + 1, gold, test));
        Error::unsuitable(format!("it has {more_or_fewer} trees than gold; the first that differs is {first}"))
            .in_file(&self.name)
    }
}

fn no_trees() -> Error {
    Error::unsuitable("expected trees: Penn brackets, square brackets, parirala's JSON, or CoNLL-U with heads")
}

/// The tree, or `None` once its fault has been told. An error that is about more than one tree ends the run.
pub(super) fn unless_broken(tree: Result<Sentence>, listener: Listener) -> Result<Option<Sentence>> {
    match tree {
        Err(error) if error.place.line.is_some() && matches!(error.cause, Cause::Malformed(_) | Cause::TooLarge(_)) => {
            listener(Notice::Broken(error)).map(|()| None)
        }
        tree => tree.map(Some),
    }
}

fn describe(number: u64, gold: Option<&Sentence>, test: Option<&Sentence>) -> String {
    let lines = gold.into_iter().chain(test).map(|sentence| {
        let text = printable(&sentence.text);
        format!("\n  {}: {text:.200}{}", sentence.origin.place, if text.chars().count() > 200 { "…" } else { "" })
    });
    format!("sentence {number}{}", lines.collect::<String>())
}
