//! Penn Treebank trees.

mod chunks;
mod tidy;

use std::collections::VecDeque;

use self::chunks::Chunks;
pub(super) use self::chunks::is_comment;
pub(super) use self::tidy::is_penn_tag;
use super::lines::{Lines, excerpt, locate, sentence_at};
use super::options::Options;
use crate::sentence::{check_length, check_phrases};
use crate::{Error, Item, Name, Phrase, Result, Sentence, Tree, Word};

/// How much of what a treebank writes is kept.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Categories,
    Labels,
    All,
}

pub(super) fn read(lines: Lines, options: &Options) -> impl Iterator<Item = Result<Item>> + use<> {
    let keep = match options {
        Options { verbatim: true, .. } => Keep::All,
        Options { function_tags: true, .. } => Keep::Labels,
        _ => Keep::Categories,
    };
    let mut chunks = Chunks::new(lines, options.verbatim);
    let mut ready = VecDeque::new();
    std::iter::from_fn(move || {
        loop {
            if let Some((line, sentence)) = ready.pop_front() {
                return Some(sentence_at(line, Ok(sentence)));
            }
            match chunks.next()?.and_then(|(line, text)| parse(text, line, keep)) {
                Ok(sentences) => ready = sentences.into(),
                Err(error) => return Some(Err(error)),
            }
        }
    })
}

/// The trees in `text`, each with its line. One fault refuses them all: after a stray `)`, what came before it
/// only looks like a whole tree.
pub(super) fn parse(text: &str, first_line: u64, keep: Keep) -> Result<Vec<(u64, Sentence)>> {
    let mut scanner = Scanner { text, at: 0 };
    let mut sentences = Vec::with_capacity(1);
    let (mut line, mut counted) = (first_line, 0);
    let mut totals = (0, 0);
    while scanner.skip_space().is_some() || sentences.is_empty() {
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..scanner.at]).count() as u64;
        counted = scanner.at;
        // A tagged word takes about 12 bytes. Later trees on the same line can't be sized this way.
        let mut draft = Draft::new(if sentences.is_empty() { (text.len() / 12).min(64) } else { 0 }, keep);
        draft.fill(&mut scanner).map_err(|error| locate(error, text, scanner.at, first_line))?;
        totals = (totals.0 + draft.words.len(), totals.1 + draft.phrases.len() + 1);
        check_length(totals.0).and(check_phrases(totals.1 - 1)).map_err(|error| error.at_line(first_line))?;
        sentences.push((line, draft.finish()));
    }
    Ok(sentences)
}

struct Scanner<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Scanner<'t> {
    /// Moves to the next byte that is not white space, and returns it.
    fn skip_space(&mut self) -> Option<u8> {
        while self.text.as_bytes().get(self.at)?.is_ascii_whitespace() {
            self.at += 1;
        }
        Some(self.text.as_bytes()[self.at])
    }

    /// Takes a label or word, which is empty at a bracket.
    fn atom(&mut self) -> &'t str {
        self.skip_space();
        let rest = &self.text[self.at..];
        let is_end = |byte: u8| byte <= b')' && (byte >= b'(' || byte.is_ascii_whitespace());
        let length = rest.bytes().position(is_end).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }
}

/// A tree being read.
struct Draft {
    keep: Keep,
    words: Vec<Word>,
    /// In the order that they open, with labels as written.
    phrases: Vec<Phrase>,
    /// The words that had no bracket of their own.
    bare_words: usize,
}

impl Draft {
    fn new(words: usize, keep: Keep) -> Self {
        Self { keep, words: Vec::with_capacity(words), phrases: Vec::with_capacity(words), bare_words: 0 }
    }

    /// Reads one tree, or in verbatim mode all that is left. After an error the scanner is at the fault.
    fn fill(&mut self, scanner: &mut Scanner) -> Result<()> {
        // Each open phrase's index and offset.
        let mut open: Vec<(usize, usize)> = Vec::with_capacity(16);
        while let Some(byte) = scanner.skip_space() {
            let offset = scanner.at;
            match byte {
                b'(' => {
                    scanner.at += 1;
                    let (label, first) = (scanner.atom(), scanner.atom());
                    if !first.is_empty() && scanner.skip_space() == Some(b')') {
                        scanner.at += 1;
                        self.add_word(first, Some(label))?;
                    } else if first.is_empty()
                        && !label.is_empty()
                        && self.keep != Keep::All
                        && scanner.skip_space() == Some(b')')
                    {
                        scanner.at = offset;
                        return Err(Error::malformed(format!("{} has no word under it", excerpt(label))));
                    } else {
                        open.push((self.phrases.len(), offset));
                        self.phrases.push(Phrase::new(self.words.len()..self.words.len(), Some(label.into())));
                        check_phrases(self.phrases.len())?;
                        if !first.is_empty() {
                            self.add_word(first, None)?;
                        }
                    }
                }
                b')' => {
                    let (phrase, _) = open.pop().ok_or_else(|| Error::malformed("this `)` closes nothing"))?;
                    self.phrases[phrase].end = self.words.len() as u32;
                    scanner.at += 1;
                }
                _ if open.is_empty() => {
                    let stray = excerpt(scanner.atom());
                    scanner.at = offset;
                    return Err(Error::malformed(format!("{stray} is outside any tree")));
                }
                _ => self.add_word(scanner.atom(), None)?,
            }
            if open.is_empty() && self.keep != Keep::All {
                break;
            }
        }
        let Some(&(_, offset)) = open.last() else { return Ok(()) };
        scanner.at = offset;
        Err(Error::malformed("this `(` is never closed"))
    }

    fn add_word(&mut self, form: &str, tag: Option<&str>) -> Result<()> {
        if self.keep == Keep::All {
            self.words.push(Word { pos: tag.map(Name::from), ..Word::new(form) });
        } else if tidy::is_empty_element(form, tag, self.phrases.first().and_then(|top| top.label.as_deref())) {
            return Ok(());
        } else {
            self.words.push(Word { pos: tag.map(Name::from), ..Word::new(tidy::unescaped(form)) });
        }
        self.bare_words += usize::from(tag.is_none());
        check_length(self.words.len())
    }

    fn finish(self) -> Sentence {
        let Self { keep, mut words, mut phrases, bare_words } = self;
        if words.is_empty() {
            return Sentence { tree: Some(Tree::default()), ..Sentence::default() };
        }
        phrases.retain(|phrase| phrase.start < phrase.end);
        if keep != Keep::All {
            tidy::labels(&mut phrases, &mut words, bare_words > 0, keep == Keep::Labels);
        }
        Sentence::from_phrases(words, phrases)
    }
}
