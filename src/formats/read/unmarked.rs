//! The words to which a partly marked file gives no language.
//!
//! A grammar may fill them in only if it has the file's languages. In a Komi treebank that marks its Russian words,
//! the rest are one language that the file doesn't name.

use std::collections::VecDeque;

use super::options::Options;
use crate::sentence::codes;
use crate::sentence::switch::is_language;
use crate::sentence::tags::{OTHER, UNMARKED};
use crate::{Error, Item, Name, Remedy, Result, Sentence, Word};

/// So many words are held back after the first that has no language, to see which languages the file has.
const LOOK_AHEAD_WORDS: usize = 20_000;

/// One file's items, with [`UNMARKED`] for its unmarked words if it has a language that is not `known`.
pub(super) struct Unmarked<I> {
    items: I,
    known: Vec<Name>,
    /// In words.
    most_held: usize,
    held: VecDeque<Result<Item>>,
    /// Whether the file has shown a language that is not known.
    is_foreign: bool,
    /// Whether unmarked words have been left to the grammar.
    is_filled: bool,
}

impl<I: Iterator<Item = Result<Item>>> Unmarked<I> {
    pub(super) fn new(items: I, options: &Options) -> Self {
        let most_held = if options.never_waits { 0 } else { LOOK_AHEAD_WORDS };
        Self {
            items,
            known: options.grammar_languages.clone(),
            most_held,
            held: VecDeque::new(),
            is_foreign: false,
            is_filled: false,
        }
    }

    fn foreign_language<'s>(&self, sentence: &'s Sentence) -> Option<&'s Name> {
        let mut languages = sentence.words.iter().filter_map(|word| word.lang.as_ref());
        languages.find(|language| is_language(language) && codes::position(&self.known, language).is_none())
    }

    /// Reads on until the file shows a foreign language, or has had its chance to.
    fn look_ahead(&mut self) {
        let mut words = 0;
        while !self.is_foreign && words < self.most_held {
            let Some(item) = self.items.next() else { break };
            words += 1;
            if let Ok(Item::Sentence(sentence)) = &item {
                words += sentence.words.len();
                self.is_foreign = self.foreign_language(sentence).is_some();
            }
            self.held.push_back(item);
        }
        self.is_filled = !self.is_foreign;
    }

    fn settle(&mut self, sentence: &mut Sentence) -> Result<()> {
        if let Some(language) = self.foreign_language(sentence).filter(|_| !self.is_foreign) {
            if self.is_filled {
                let cause = format!("the grammar lacks `{language}`, so it can't fill in this file's unmarked words");
                let line = sentence.origin.place.line.map_or_else(String::new, |line| format!(" (see line {line})"));
                // With no line of its own, it is about the whole file, and ends the run.
                return Err(Error::unsuitable(cause + &line).remedied_by(Remedy::NameUnmarked));
            }
            self.is_foreign = true;
        }
        if !self.is_foreign && !self.is_filled && sentence.words.iter().any(is_unmarked) {
            self.look_ahead();
        }
        for word in &mut sentence.words {
            match &word.lang {
                None if self.is_foreign => word.lang = Some(if is_unmarked(word) { UNMARKED } else { OTHER }.into()),
                // The given words and the filled ones must not come out as `eng` beside `en`.
                Some(code) if self.is_filled => {
                    word.lang = Some(codes::position(&self.known, code).map_or(code, |at| &self.known[at]).clone())
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl<I: Iterator<Item = Result<Item>>> Iterator for Unmarked<I> {
    type Item = Result<Item>;

    fn next(&mut self) -> Option<Result<Item>> {
        Some(self.held.pop_front().or_else(|| self.items.next())?.and_then(|mut item| {
            if let Item::Sentence(sentence) = &mut item {
                self.settle(sentence)?;
            }
            Ok(item)
        }))
    }
}

fn is_unmarked(word: &Word) -> bool {
    word.lang.is_none() && word.form.contains(char::is_alphabetic)
}
