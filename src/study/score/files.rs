//! Files of trees, kept in step with one another.

use std::collections::VecDeque;
use std::path::Path;

use crate::formats::escape::printable;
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
    /// Whether some sentence has ended elsewhere than gold's.
    pub(super) is_recut: bool,
    sentences: Box<dyn Iterator<Item = Result<Sentence>> + Send>,
    /// Those that have been looked at, but not taken.
    ahead: VecDeque<Result<Sentence>>,
    taken: u64,
    first_difference: Option<String>,
}

impl Trees {
    /// Opens a file in any format that holds trees or tags. Where its name doesn't give the format, its first line does.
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
        let mut has_trees = None;
        let checked = sentences.fuse().map(move |sentence| match sentence? {
            blank if blank.words.is_empty() => Ok(blank),
            sentence if *has_trees.get_or_insert(sentence.tree.is_some()) == sentence.tree.is_some() => Ok(sentence),
            sentence => {
                let cause = "some sentences have trees and others have none; give trees to all or to none";
                Err(Error::unsuitable(cause).at(&sentence.origin.place))
            }
        });
        let (name, sentences, ahead) = (name.into(), Box::new(checked), VecDeque::new());
        Self { name, format: None, is_recut: false, sentences, ahead, taken: 0, first_difference: None }
    }

    /// The sentence so many places ahead, if there is one and it isn't broken.
    pub(super) fn peek(&mut self, at: usize) -> Option<&Sentence> {
        self.ahead.extend(self.sentences.by_ref().take((at + 1).saturating_sub(self.ahead.len())));
        self.ahead.get(at)?.as_ref().ok()
    }

    /// Puts two halves in the place of a sentence that has been peeked at.
    pub(super) fn replace_ahead(&mut self, at: usize, [first, second]: [Sentence; 2]) {
        self.ahead[at] = Ok(first);
        self.ahead.insert(at + 1, Ok(second));
    }

    /// Drops the sentences ahead for as long as they `fit`.
    pub(super) fn pass_over(&mut self, fit: impl Fn(&Sentence) -> bool) {
        while self.peek(0).is_some_and(&fit) {
            self.ahead.pop_front();
        }
    }

    /// False for tagged words.
    pub(super) fn has_trees(&mut self) -> bool {
        /// So many broken or blank sentences at the start can only be failed parses.
        const MOST_PASSED: usize = 100;
        let has_tree = |sentence: &Sentence| (!sentence.words.is_empty()).then_some(sentence.tree.is_some());
        (0..MOST_PASSED).find_map(|at| has_tree(self.peek(at)?)).unwrap_or(true)
    }

    /// The tree for gold's next, which is `None` if it was broken. The inner error is a broken tree.
    ///
    /// If the file has run out, the error names the first sentence that differs.
    pub(super) fn next_for(&mut self, gold: Option<&Sentence>) -> Result<Result<Sentence>> {
        self.next().ok_or_else(|| self.miscount("fewer", gold, None))
    }

    /// Records that the pair for gold's sentence `number` is not the same sentence.
    pub(super) fn note_difference(&mut self, number: u64, gold: &Sentence, test: &Sentence) {
        self.first_difference.get_or_insert_with(|| describe(number, Some(gold), Some(test)));
    }

    /// Checks, once gold has ended, that no tree is left. Returns a description of the first pair that differed.
    pub(super) fn finish(mut self) -> Result<Option<String>> {
        match self.ahead.pop_front().or_else(|| self.sentences.next()) {
            None => Ok(self.first_difference),
            Some(Err(error)) if self.first_difference.is_none() => Err(error),
            Some(extra) => Err(self.miscount("more", None, extra.as_ref().ok())),
        }
    }

    /// The error for a post that can't be found, in a file whose sentences don't tell where it would end.
    pub(super) fn out_of_step(&mut self, gold: &Sentence) -> Error {
        let number = self.taken + 1;
        let first = match self.next() {
            Some(Err(error)) => return error,
            test => describe(number, Some(gold), test.and_then(Result::ok).as_ref()),
        };
        let cause = "its sentences end in other places than gold's, so its letters must be the same";
        Error::unsuitable(format!("{cause}; they differ in the post that starts at its {first}")).in_file(&self.name)
    }

    fn miscount(&mut self, more_or_fewer: &str, gold: Option<&Sentence>, test: Option<&Sentence>) -> Error {
        let first = self.first_difference.take().unwrap_or_else(|| describe(self.taken + 1, gold, test));
        Error::unsuitable(format!("it has {more_or_fewer} trees than gold; the first that differs is {first}"))
            .in_file(&self.name)
    }
}

impl Iterator for Trees {
    type Item = Result<Sentence>;

    fn next(&mut self) -> Option<Result<Sentence>> {
        self.ahead.pop_front().or_else(|| self.sentences.next()).inspect(|_| self.taken += 1)
    }
}

fn no_trees() -> Error {
    Error::unsuitable("expected trees or tags: Penn or square brackets, parirala's JSON, CoNLL-U, or tagged words")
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
        let place = sentence.origin.place.to_string();
        format!("\n  {}: {text:.200}{}", printable(&place), if text.chars().count() > 200 { "…" } else { "" })
    });
    format!("sentence {number}{}", lines.collect::<String>())
}
