//! Sentences and words from raw text, each word with its place in the text and a normal form for look-up.
//!
//! Text is scanned into tokens, clitics are cut off, sentence ends are found, odd spellings get ordinary normal
//! forms, and last the Tagalog linker is cut off, which needs those normal forms.
//!
//! ```
//! use parirala::Record;
//! use parirala::words::{Scratch, Splitter};
//!
//! let record = Record { text: "Grabeeee!!! Ang cute :)".into(), ..Record::default() };
//! let sentences = Splitter::default().split(&mut Scratch::default(), record, false)?;
//! assert_eq!(sentences[0].words[0].normal, "grabe");
//! assert_eq!(sentences[1].text, "Ang cute :)");
//! # Ok::<(), parirala::Error>(())
//! ```

mod characters;
mod clean;
mod conventions;
mod fold;
mod linker;
mod novelty;
mod scan;
mod sentences;
mod shorthand;
mod social;
mod spelling;
mod stored;
mod taglish;
mod vocabulary;

use std::ops::Range;

pub use clean::clean;
use conventions::Conventions;
use fold::{LINKER, fold};
use linker::{Example, Linker};
use spelling::Spelling;
pub(crate) use taglish::{TAGALOG, is_detached_prefix};

use crate::error::{Error, Result};
use crate::sentence::{Kind, Name, Opening, Record, Sentence, Word};

/// The normal form of a word for which nothing has been learned.
pub(crate) fn plain_spelling(form: &str) -> Name {
    let mut word = [Word::new(form)];
    Splitter::default().describe(&mut Scratch::default(), &mut word);
    std::mem::take(&mut word[0].normal)
}

/// Splits text into sentences and words. The default has learned nothing and suits any language.
#[derive(Debug, Clone, Default)]
pub struct Splitter {
    conventions: Conventions,
    spelling: Spelling,
    linker: Linker,
}

/// What a [`Splitter`] learns from. Any part may be empty.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sources<'a> {
    /// Sentences that people split into words, each with its text as typed.
    pub gold: &'a [Sentence],
    /// Casual running text, such as tweets, in which to find short forms.
    pub text: &'a [String],
    /// Words with their counts in edited text, by language. A language or a word may come more than once.
    pub word_counts: &'a [(Name, Vec<(String, u64)>)],
}

/// One thread's working space.
#[derive(Debug, Default)]
pub struct Scratch {
    /// The words of a record, with their linkers still on.
    words: Vec<Word>,
    /// The place of each in the record.
    ranges_byte: Vec<Range<usize>>,
    /// Whether each word of a sentence ends in the linker.
    has_linker: Vec<bool>,
}

impl Splitter {
    /// Learns how words are split and spelled.
    pub fn learn(sources: &Sources) -> Self {
        let conventions = Conventions::learn(sources.gold);
        let spelling = Spelling::learn(sources, &conventions);
        let mut splitter = Self { conventions, spelling, linker: Linker::default() };
        if splitter.conventions.is_taglish {
            let examples: Vec<Example> = sources.gold.iter().map(|sentence| splitter.example(sentence)).collect();
            let texts = sources.text.iter().map(|text| splitter.respelled(text));
            splitter.linker = Linker::learn(&examples, texts, &splitter.spelling.vocabulary);
        }
        splitter
    }

    /// Splits a record into sentences, or into the words of one. A blank record gives one sentence with no words.
    ///
    /// A sentence's text runs from its first word to its last. Offsets count from the start of the record.
    pub fn split(&self, scratch: &mut Scratch, record: Record, one_sentence: bool) -> Result<Vec<Sentence>> {
        let Record { origin, text } = record;
        if u32::try_from(text.len()).is_err() {
            return Err(Error::too_large("the record is longer than 4 GB").at(&origin.place));
        }
        self.scan(&text, scratch);
        let mut sentences = Vec::with_capacity(1);
        let last_wording = scratch.words.iter().rposition(sentences::is_wording).filter(|_| !one_sentence);
        let mut start = 0;
        while start < scratch.words.len() {
            let rest = &mut scratch.words[start..];
            let len =
                last_wording.and_then(|last| self.first_sentence_len(&rest[..=last - start])).unwrap_or(rest.len());
            let words = self.finish(&mut rest[..len], &mut scratch.has_linker);
            let text = text[scratch.ranges_byte[start].start..scratch.ranges_byte[start + len - 1].end].to_owned();
            sentences.push(Sentence { origin: origin.clone(), text, words, ..Sentence::default() });
            start += len;
        }
        if sentences.is_empty() {
            sentences.push(Sentence { origin, ..Sentence::default() });
        }
        sentences[0].opens = Opening::Paragraph;
        Ok(sentences)
    }

    /// Fills in `normal` and `kind` for the words of a sentence that came already split.
    ///
    /// They get what [`split`](Self::split) would give, so `ila -ng` and `ilan -ng` both have the base `ilan`.
    pub fn describe(&self, _scratch: &mut Scratch, words: &mut [Word]) {
        for word in words.iter_mut() {
            word.kind = scan::kind_of(&word.form, &self.conventions);
            word.normal = fold(&word.form, word.kind);
        }
        if !self.conventions.is_taglish {
            return self.spelling.respell(words, &self.conventions);
        }
        // A base is respelled with its linker on, as in raw text.
        let is_base = |words: &[Word], at: usize| {
            words[at].kind == Kind::Letters
                && words[at].normal != LINKER
                && words.get(at + 1).is_some_and(|next| next.normal == LINKER)
        };
        for at in 0..words.len() {
            if is_base(words, at) {
                words[at].normal = linker::joined(words[at].normal.trim_matches('\''));
            }
        }
        self.spelling.respell(words, &self.conventions);
        for at in 0..words.len() {
            if is_base(words, at) {
                words[at].normal = self.base(&words[at].normal, words.get(at + 2)).into();
            }
        }
        self.apply_taglish_rules(words);
    }

    /// The base of a normal form that ends in the linker.
    fn base<'a>(&self, linked: &'a str, next: Option<&Word>) -> &'a str {
        self.linker.base(linked, next, &self.spelling.vocabulary)
    }

    /// What is left to do once a sentence has all its words.
    fn apply_taglish_rules(&self, words: &mut [Word]) {
        for at in 1..words.len() {
            if matches!(words[at].normal.as_str(), "'y" | "'t") && words[at - 1].kind == Kind::Letters {
                linker::restore_n(&mut words[at - 1].normal, &self.spelling.vocabulary);
            }
        }
        taglish::mark_emoji_words(words);
    }

    /// Fills `scratch` with the words of a text, folded, and with their clitics cut off.
    fn scan(&self, text: &str, scratch: &mut Scratch) {
        scratch.words.clear();
        scratch.ranges_byte.clear();
        let is_ascii = text.is_ascii();
        let (mut byte, mut character) = (0, 0);
        let mut character_at = |next_byte: usize| {
            character += if is_ascii { next_byte - byte } else { text[byte..next_byte].chars().count() };
            byte = next_byte;
            character as u32
        };
        let mut push = |range: Range<usize>, kind: Kind, normal: Name| {
            let range_char = character_at(range.start)..character_at(range.end);
            let gap = scratch.ranges_byte.last().map_or("", |before| &text[before.end..range.start]);
            let starts_line = gap != " " && gap.contains(characters::is_line_break);
            scratch.words.push(Word { normal, kind, range_char, starts_line, ..Word::new(&text[range.clone()]) });
            scratch.ranges_byte.push(range);
        };
        for scan::Token { range_byte, kind } in scan::tokens(text, &self.conventions) {
            let form = &text[range_byte.clone()];
            let normal = fold(form, kind);
            match self.conventions.second_word(form, &normal).filter(|_| kind == Kind::Letters) {
                Some(cut) => {
                    let (head, tail) = form.split_at(cut);
                    let head_kind = scan::kind_of(head, &self.conventions);
                    push(range_byte.start..range_byte.start + cut, head_kind, fold(head, head_kind));
                    push(range_byte.start + cut..range_byte.end, kind, fold(tail, kind));
                }
                None => push(range_byte, kind, normal),
            }
        }
    }

    /// Moves one sentence's words out of `scanned`, with their normal forms, and with their linkers cut off.
    fn finish(&self, scanned: &mut [Word], has_linker: &mut Vec<bool>) -> Vec<Word> {
        self.spelling.respell(scanned, &self.conventions);
        has_linker.clear();
        has_linker.extend((0..scanned.len()).map(|at| self.linker.splits(scanned, at, &self.spelling.vocabulary)));
        let mut words = Vec::with_capacity(scanned.len() + has_linker.iter().filter(|&&has| has).count());
        for (at, &has_linker) in has_linker.iter().enumerate() {
            words.push(std::mem::take(&mut scanned[at]));
            if has_linker && let Some(word) = words.last_mut() {
                let linker = self.cut_linker(word, scanned.get(at + 1));
                words.push(linker);
            }
        }
        if self.conventions.is_taglish {
            self.apply_taglish_rules(&mut words);
        }
        words
    }

    /// Leaves the base in `word` and gives the linker. Where they share an `n`, its place goes to the base.
    fn cut_linker(&self, word: &mut Word, next: Option<&Word>) -> Word {
        let base_len = self.base(&word.normal, next).len();
        let cut = word.normal.len() - base_len;
        let form = Name::new("-") + &word.form[word.form.len() - "ng".len()..];
        let end = word.range_char.end;
        word.normal.truncate(base_len);
        word.form.truncate(word.form.len() - cut);
        word.range_char.end -= cut as u32;
        Word { normal: LINKER.into(), range_char: word.range_char.end..end, ..Word::new(form) }
    }

    /// The words of a text as the linker's decision meets them.
    fn respelled(&self, text: &str) -> Vec<Word> {
        let mut scratch = Scratch::default();
        self.scan(text, &mut scratch);
        self.spelling.respell(&mut scratch.words, &self.conventions);
        scratch.words
    }

    /// A treebank's sentence as the linker's decision would meet it in raw text.
    fn example(&self, sentence: &Sentence) -> Example {
        let (mut words, mut bases) = (Vec::<Word>::new(), Vec::new());
        for gold in &sentence.words {
            match words.last_mut().zip(bases.last_mut()) {
                Some((word, base)) if fold::letters(&gold.form) == LINKER => {
                    *base = Some(fold::letters(&word.form));
                    word.form = linker::joined(&word.form);
                }
                _ => {
                    words.push(Word::new(gold.form.clone()));
                    bases.push(None);
                }
            }
        }
        self.describe(&mut Scratch::default(), &mut words);
        Example { words, bases }
    }
}
