//! Takes a text through the steps of splitting.

mod long;

use std::ops::Range;
use std::sync::Arc;

use super::characters::is_line_break;
use super::conventions::Conventions;
use super::fold::fold;
use super::html::Plain;
use super::linker::Linker;
use super::spelling::{Spelling, is_shouted};
use super::{scan, sentences};
use crate::error::{Error, Result};
use crate::parsing::profile::Profile;
use crate::sentence::{Kind, Name, Opening, Record, Sentence, Word, code_points};

/// Splits text into sentences and words. The default has learned nothing and suits any language.
#[derive(Debug, Clone, Default)]
pub struct Splitter {
    pub(super) conventions: Conventions,
    pub(super) spelling: Spelling,
    pub(super) linker: Linker,
}

/// One thread's working space.
#[derive(Debug, Default)]
pub struct Scratch {
    /// The words of a record as they were scanned.
    scanned: Vec<Word>,
    /// The place of each in the record.
    ranges_byte: Vec<Range<usize>>,
    /// The words of a sentence with their normal forms, and with their linkers still on.
    respelled: Vec<Word>,
    /// Whether each of those ends in the linker.
    has_linker: Vec<bool>,
}

impl Splitter {
    /// Splits a record into sentences, or into the words of one. A blank record gives one sentence with no words.
    ///
    /// A sentence's text runs from its first word to its last. Offsets count from the start of the record.
    pub fn split(&self, scratch: &mut Scratch, record: Record, one_sentence: bool) -> Result<Vec<Sentence>> {
        let Record { origin, text } = record;
        if u32::try_from(text.len()).is_err() {
            return Err(Error::too_large("the record is longer than 4 GB").at(&origin.place));
        }
        let plain = Plain::new(&text);
        self.scan(&plain.text, scratch);
        let mut sentences = Vec::with_capacity(1);
        let last_wording = scratch.scanned.iter().rposition(sentences::is_wording).filter(|_| !one_sentence);
        let mut start = 0;
        while start < scratch.scanned.len() {
            let first_len = |last| {
                sentences::first_len(&scratch.scanned[start..=last], &self.conventions, &self.spelling.vocabulary)
            };
            let end = last_wording.and_then(first_len).map_or(scratch.scanned.len(), |len| start + len);
            let text = plain.text[scratch.ranges_byte[start].start..scratch.ranges_byte[end - 1].end].to_owned();
            let words = self.sentence(scratch, start..end, true);
            sentences.push(Sentence { origin: origin.clone(), text, words, ..Sentence::default() });
            start = end;
        }
        if !plain.is_as_given() {
            place_in_given(&mut sentences, &plain, &text);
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
    pub(crate) fn describe(&self, _scratch: &mut Scratch, words: &mut [Word]) {
        for word in words.iter_mut() {
            let form = Plain::new(&word.form).text;
            let form = if form.trim().is_empty() { word.form.as_str() } else { &form };
            word.kind = scan::kind_of(form, &self.conventions);
            word.normal = fold(form, word.kind);
        }
        let Some(rules) = &self.profile().linker else { return self.spelling.respell(words, &self.conventions) };
        // A base is respelled with its linker on, as in raw text.
        let is_base = |words: &[Word], at: usize| {
            words[at].kind == Kind::Letters
                && words[at].normal != rules.form
                && words.get(at + 1).is_some_and(|next| next.normal == rules.form)
        };
        for at in 0..words.len() {
            if words.get(at + 1).is_some_and(|next| super::linker::lacks_hyphen(&words[at], next, rules)) {
                words[at + 1].normal = rules.form.clone();
            }
            if is_base(words, at) {
                words[at].normal = rules.joined(words[at].normal.trim_matches('\''));
            }
        }
        self.spelling.respell(words, &self.conventions);
        for at in 0..words.len() {
            if is_base(words, at) {
                let base = self.linker.base(&words[at].normal, words.get(at + 2), rules, &self.spelling.vocabulary);
                words[at].normal = base.into();
            }
        }
        super::linker::restore_swallowed(words, rules, &self.spelling.vocabulary);
    }

    /// The rules of the grammar's language, if it has any.
    pub(crate) fn profile(&self) -> &Arc<Profile> {
        &self.conventions.profile
    }

    /// The words of a text as the linker's decision meets them.
    pub(super) fn respelled(&self, text: &str) -> Vec<Word> {
        let mut scratch = Scratch::default();
        self.scan(text, &mut scratch);
        let all = 0..scratch.scanned.len();
        self.respell(&mut scratch, all, true);
        scratch.respelled
    }

    /// Fills `scratch` with the words of a text, folded, and with their clitics and units cut off.
    fn scan(&self, text: &str, scratch: &mut Scratch) {
        self.scan_tokens(text, scan::tokens(text, &self.conventions), scratch);
    }

    fn scan_tokens(&self, text: &str, tokens: impl Iterator<Item = scan::Token>, scratch: &mut Scratch) {
        scratch.scanned.clear();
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
            let starts_line = gap != " " && gap.contains(is_line_break);
            scratch.scanned.push(Word { normal, kind, range_char, starts_line, ..Word::new(&text[range.clone()]) });
            scratch.ranges_byte.push(range);
        };
        for scan::Token { range_byte, kind } in tokens {
            let form = &text[range_byte.clone()];
            let normal = fold(form, kind);
            match self.conventions.second_word(form, &normal).filter(|_| matches!(kind, Kind::Letters | Kind::Number)) {
                Some(cut) => {
                    let (head, tail) = form.split_at(cut);
                    let [head_kind, kind] = [head, tail].map(|part| scan::kind_of(part, &self.conventions));
                    push(range_byte.start..range_byte.start + cut, head_kind, fold(head, head_kind));
                    push(range_byte.start + cut..range_byte.end, kind, fold(tail, kind));
                }
                None => push(range_byte, kind, normal),
            }
        }
    }

    /// Finishes some scanned words. They may be shouted unless they are part of something with small letters.
    fn sentence(&self, scratch: &mut Scratch, range: Range<usize>, may_be_shouted: bool) -> Vec<Word> {
        self.respell(scratch, range, may_be_shouted);
        let mut words = self.finish(scratch);
        sentences::join_unit_periods(&mut words);
        words
    }

    /// Moves some scanned words to the respelled ones, parting those that were typed together.
    fn respell(&self, scratch: &mut Scratch, range: Range<usize>, may_be_shouted: bool) {
        let mut rest = &mut scratch.scanned[range];
        let is_shouted = may_be_shouted && is_shouted(rest);
        scratch.respelled.clear();
        while let [word, after @ ..] = rest {
            let word = std::mem::take(word);
            self.spelling.push_parts(&mut scratch.respelled, word, after.first(), is_shouted, &self.conventions);
            rest = after;
        }
    }

    /// Moves the respelled words out, with their linkers cut off.
    fn finish(&self, Scratch { respelled, has_linker, .. }: &mut Scratch) -> Vec<Word> {
        let Some(rules) = &self.profile().linker else { return respelled.split_off(0) };
        let vocabulary = &self.spelling.vocabulary;
        has_linker.clear();
        has_linker.extend((0..respelled.len()).map(|at| self.linker.splits(respelled, at, rules, vocabulary)));
        let mut words = Vec::with_capacity(respelled.len() + has_linker.iter().filter(|&&has| has).count());
        let mut rest = respelled.drain(..);
        for &has_linker in has_linker.iter() {
            words.extend(rest.next());
            if has_linker && let Some(word) = words.last_mut() {
                let linker = self.linker.cut(word, rest.as_slice().first(), rules, vocabulary);
                words.push(linker);
            }
        }
        super::linker::restore_swallowed(&mut words, rules, vocabulary);
        words
    }
}

/// The normal form of a word for which nothing has been learned.
pub(crate) fn plain_spelling(form: &str) -> Name {
    let mut word = [Word::new(form)];
    Splitter::default().describe(&mut Scratch::default(), &mut word);
    std::mem::take(&mut word[0].normal)
}

/// Gives sentences of the plain text their offsets into the text as it was given, and their stretches of that.
fn place_in_given(sentences: &mut [Sentence], plain: &Plain, given: &str) {
    let (mut rest, mut passed) = (given.chars(), 0);
    for Sentence { words, text, .. } in sentences {
        words.iter_mut().for_each(|word| word.range_char = plain.as_given(&word.range_char));
        let (start, end) = (words[0].range_char.start, words[words.len() - 1].range_char.end);
        *text = rest.by_ref().take((end - passed) as usize).skip((start - passed) as usize).collect();
        passed = start + code_points(text);
    }
}
