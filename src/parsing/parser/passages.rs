//! Cuts raw text into passages, the runs of words that the network reads together.

use std::str::Chars;

use super::sentence_ends::{MOST_PASSAGE_WORDS, PASSAGE_WORDS, starts_passage};
use super::setup::Parser;
use crate::parsing::words::Scratch;
use crate::sentence::{MAX_WORDS, Opening, Origin};
use crate::{Record, Result, Sentence, Word};

/// Gives `take` a record's passages, or what is wrong with it. An error from `take` is returned.
///
/// A grammar that has not learned where sentences end goes by punctuation, and its passages are sentences.
pub(super) fn each_passage(
    Parser { grammar, options, .. }: &Parser,
    scratch: &mut Scratch,
    record: Record,
    mut take: impl FnMut(Result<Sentence>) -> Result<()>,
) -> Result<()> {
    let (splitter, is_by_rule) = (&grammar.splitter, !options.one_per_line && !grammar.network.shape().finds_sentences);
    // A word has a byte at least, so a short record is one passage. `split` refuses one that is too long for offsets.
    if !(PASSAGE_WORDS..u32::MAX as usize).contains(&record.text.len()) {
        return match splitter.split(scratch, record, !is_by_rule) {
            Ok(passages) => passages.into_iter().map(Ok).try_for_each(take),
            Err(error) => take(Err(error)),
        };
    }
    let mut source = Source { origin: record.origin, rest: record.text.chars(), passed: 0, opens: Opening::Paragraph };
    let mut words: Vec<Word> = Vec::new();
    if is_by_rule {
        splitter.each_sentence(&record.text, MOST_PASSAGE_WORDS, |words| take(Ok(source.passage(words))))?;
    } else if options.one_per_line {
        // One word over the limit is enough to have the line refused.
        splitter.each_stretch(&record.text, |stretch| {
            words.extend(stretch.into_iter().take(MAX_WORDS + 1 - words.len()));
            Ok(())
        })?;
    } else {
        splitter.each_stretch(&record.text, |stretch| {
            for word in stretch {
                if starts_passage(&words, &word) {
                    take(Ok(source.passage(std::mem::take(&mut words))))?;
                }
                words.push(word);
            }
            Ok(())
        })?;
    }
    let is_blank = source.opens == Opening::Paragraph;
    if words.is_empty() && !is_blank { Ok(()) } else { take(Ok(source.passage(words))) }
}

/// What is left of a record whose passages are being made.
struct Source<'r> {
    origin: Origin,
    rest: Chars<'r>,
    /// The code points before `rest`.
    passed: u32,
    opens: Opening,
}

impl Source<'_> {
    fn passage(&mut self, words: Vec<Word>) -> Sentence {
        if let Some(first) = words.first() {
            self.pass_to(first.range_char.start);
        }
        let text = words.last().map_or("", |last| self.pass_to(last.range_char.end)).into();
        Sentence {
            origin: self.origin.clone(),
            opens: std::mem::take(&mut self.opens),
            text,
            words,
            ..Sentence::default()
        }
    }

    /// Moves on to a code point, and gives the text before it.
    fn pass_to(&mut self, end: u32) -> &str {
        let before = self.rest.as_str();
        if end > self.passed {
            self.rest.nth((end - self.passed - 1) as usize);
            self.passed = end;
        }
        &before[..before.len() - self.rest.as_str().len()]
    }
}
