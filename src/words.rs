//! Sentences and words from raw text.

use bytes::Bytes;
use unicode_segmentation::UnicodeSegmentation;

use crate::error::Result;
use crate::sentence::{Kind, Name, Record, Sentence, Word};

/// Splits text into sentences and words. The default has learned nothing and suits any language.
#[derive(Debug, Clone, Default)]
pub struct Splitter {}

/// What a [`Splitter`] learns from.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sources<'a> {
    /// Sentences that people split into words, each with its text as typed.
    pub gold: &'a [Sentence],
    /// Raw running text, as people type it.
    pub text: &'a [String],
    /// Words with their counts in edited text, by language.
    pub word_counts: &'a [(Name, Vec<(String, u64)>)],
}

/// One thread's working space.
#[derive(Debug, Default)]
pub struct Scratch {}

impl Splitter {
    /// Learns how words are split and spelled.
    pub fn learn(_sources: &Sources) -> Self {
        Self {}
    }

    /// The stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        Vec::new()
    }

    /// Reads the stored form.
    pub fn from_bytes(_bytes: Bytes) -> Result<Self> {
        Ok(Self {})
    }

    /// Splits a record into sentences. A blank record gives one sentence with no words.
    pub fn split(&self, scratch: &mut Scratch, record: Record, _one_sentence: bool) -> Result<Vec<Sentence>> {
        let mut words = Vec::new();
        let mut end = 0;
        for piece in record.text.split_word_bounds() {
            let start = end;
            end += piece.chars().count() as u32;
            if !piece.trim().is_empty() {
                words.push(Word { range_char: start..end, ..Word::new(piece) });
            }
        }
        self.describe(scratch, &mut words);
        Ok(vec![Sentence { origin: record.origin, text: record.text, words, ..Sentence::default() }])
    }

    /// Fills in `normal` and `kind` for words that came already split.
    pub fn describe(&self, _scratch: &mut Scratch, words: &mut [Word]) {
        for word in words {
            word.normal = word.form.to_lowercase();
            word.kind = if word.form.chars().any(char::is_alphabetic) {
                Kind::Letters
            } else if word.form.chars().any(char::is_numeric) {
                Kind::Number
            } else {
                Kind::Punctuation
            };
        }
    }
}

/// Reduces a sentence to the thesis's cleaned text.
pub fn clean(sentence: &mut Sentence) {
    sentence.words.retain(|word| !matches!(word.kind, Kind::Punctuation | Kind::Emoji));
}
