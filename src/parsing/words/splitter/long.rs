//! Splits a long text a stretch at a time, since its words take some fifty times the room of its characters.

use std::ops::Range;

use super::{Scratch, Splitter};
use crate::Result;
use crate::parsing::words::html::Plain;
use crate::parsing::words::scan::{self, Token};
use crate::parsing::words::sentences;
use crate::sentence::{Word, code_points};

/// The tokens that are scanned at a time.
const STRETCH: usize = 2_000;
/// The tokens on each side of a stretch that are read only for context. A spelling depends on its next neighbours.
const MARGIN: usize = 50;

impl Splitter {
    /// Gives `take`, in stretches, the words that [`split`](Self::split) would give for one sentence.
    pub(crate) fn each_stretch(&self, text: &str, mut take: impl FnMut(Vec<Word>) -> Result<()>) -> Result<()> {
        let plain = Plain::new(text);
        let (mut tokens, mut window) = (scan::tokens(&plain.text, &self.conventions), Window::new(self, &plain));
        let (may_be_shouted, mut from) = (!plain.text.contains(char::is_lowercase), 0);
        loop {
            let (is_last, scanned) = (window.scan_more(&mut tokens), window.scratch.scanned.len());
            let to = if is_last { u32::MAX } else { window.scratch.scanned[scanned - MARGIN].range_char.start };
            let mut words = window.words(0..scanned, may_be_shouted);
            words.retain(|word| (from..to).contains(&word.range_char.start));
            take(window.placed(words))?;
            if is_last {
                return Ok(());
            }
            window.move_to(scanned - 2 * MARGIN);
            from = to;
        }
    }

    /// Gives `take` the words of each sentence that [`split`](Self::split) would find, but never more than `most`.
    pub(crate) fn each_sentence(
        &self,
        text: &str,
        most: usize,
        mut take: impl FnMut(Vec<Word>) -> Result<()>,
    ) -> Result<()> {
        let plain = Plain::new(text);
        let (mut tokens, mut window) = (scan::tokens(&plain.text, &self.conventions), Window::new(self, &plain));
        let mut from = 0;
        loop {
            let is_last = window.scan_more(&mut tokens);
            let scanned = &window.scratch.scanned;
            let (count, last_wording) = (scanned.len(), scanned.iter().rposition(sentences::is_wording));
            let mut start = scanned.partition_point(|word| word.range_char.start < from);
            while start < count {
                let rest = last_wording.filter(|&last| last >= start).map(|last| &window.scratch.scanned[start..=last]);
                let len =
                    rest.and_then(|rest| sentences::first_len(rest, &self.conventions, &self.spelling.vocabulary));
                let Some(len) = len.or((is_last || count - start > most).then_some(count - start)) else { break };
                let words = window.words(start..start + len.min(most), true);
                take(window.placed(words))?;
                start += len.min(most);
            }
            if is_last {
                return Ok(());
            }
            from = window.scratch.scanned[start].range_char.start;
            // The word before shows whether the next sentence starts a line.
            window.move_to(start.saturating_sub(1));
        }
    }
}

/// Some neighbouring tokens of a text.
struct Window<'a> {
    splitter: &'a Splitter,
    plain: &'a Plain<'a>,
    tokens: Vec<Token>,
    /// Where the window starts in the plain text.
    start_byte: usize,
    start_char: u32,
    scratch: Scratch,
}

impl<'a> Window<'a> {
    fn new(splitter: &'a Splitter, plain: &'a Plain<'a>) -> Self {
        Self { splitter, plain, tokens: Vec::new(), start_byte: 0, start_char: 0, scratch: Scratch::default() }
    }

    /// Takes in another stretch, and scans the whole window. Says whether the text has ended.
    fn scan_more(&mut self, rest: impl Iterator<Item = Token>) -> bool {
        let (held, start) = (self.tokens.len(), self.start_byte);
        self.tokens.extend(rest.take(STRETCH));
        let text = &self.plain.text[start..self.tokens.last().map_or(start, |last| last.range_byte.end)];
        let tokens = (self.tokens.iter()).map(|Token { range_byte, kind }| Token {
            range_byte: range_byte.start - start..range_byte.end - start,
            kind: *kind,
        });
        self.splitter.scan_tokens(text, tokens, &mut self.scratch);
        for Word { range_char, .. } in &mut self.scratch.scanned {
            *range_char = self.start_char + range_char.start..self.start_char + range_char.end;
        }
        self.tokens.len() < held + STRETCH
    }

    /// Lets go of the tokens before that of a scanned word.
    fn move_to(&mut self, word: usize) {
        let byte = self.start_byte + self.scratch.ranges_byte[word].start;
        self.tokens.drain(..self.tokens.partition_point(|token| token.range_byte.end <= byte));
        let start = self.tokens[0].range_byte.start;
        self.start_char += code_points(&self.plain.text[self.start_byte..start]);
        self.start_byte = start;
    }

    fn words(&mut self, scanned: Range<usize>, may_be_shouted: bool) -> Vec<Word> {
        self.splitter.sentence(&mut self.scratch, scanned, may_be_shouted)
    }

    /// The words with their offsets into the text as it was given.
    fn placed(&self, mut words: Vec<Word>) -> Vec<Word> {
        if !self.plain.is_as_given() {
            words.iter_mut().for_each(|word| word.range_char = self.plain.as_given(&word.range_char));
        }
        words
    }
}
