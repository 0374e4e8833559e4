//! Finds where sentences end by rule, for grammars that have not learned it.

use super::characters::{Case, is_apostrophe, is_stop};
use super::conventions::Conventions;
use super::vocabulary::Vocabulary;
use crate::sentence::{Kind, Word};

/// A word no rarer than this, about one in a thousand, is no name. With a capital, it opens a sentence.
const OPENER_RARITY: u8 = 56;

/// How many of the words make up the first sentence, if there is a second.
///
/// `words` stop at the record's last wording, so that hashtags and links after it make no sentence of their own.
pub(super) fn first_len(words: &[Word], conventions: &Conventions, vocabulary: &Vocabulary) -> Option<usize> {
    let last_word = words.len() - 1;
    let mut at = words.iter().position(is_wording)?;
    if words[at].kind == Kind::Number && words[at].form.len() <= 2 && at + 2 <= last_word {
        // The period of `1. Buy rice` ends nothing.
        at += if words[at + 1].form == "." && words[at + 2].kind == Kind::Letters { 2 } else { 0 };
    }
    while at < last_word {
        let word = &words[at];
        at += 1;
        if word.kind == Kind::Punctuation && word.form.starts_with(is_stop) {
            let stop = at - 1;
            while trails(&words[at - 1], &words[at]) {
                at += 1;
            }
            if ends_sentence(&words[stop..at], &words[at..]) {
                return Some(at);
            }
        } else if word.kind == Kind::Letters
            && word.form.ends_with('.')
            && ends_at_abbreviation(word, &words[at], conventions, vocabulary)
        {
            return Some(at);
        }
    }
    None
}

fn ends_at_abbreviation(abbreviation: &Word, next: &Word, conventions: &Conventions, vocabulary: &Vocabulary) -> bool {
    !conventions.is_title(&abbreviation.normal)
        && Case::of(&next.form) == Case::Title
        && !next.form.ends_with('.')
        && vocabulary.get(&next.normal).is_some_and(|entry| entry.rarity <= OPENER_RARITY)
}

/// Gives a shortened unit its period where the text goes on in lower case, so that `2 pcs. pero` shows no stop.
pub(super) fn join_unit_periods(words: &mut Vec<Word>) {
    let is_shortened = |unit: &Word| {
        unit.kind == Kind::Letters
            && unit.form.bytes().all(|letter| letter.is_ascii_alphabetic() && !b"aeiouyAEIOUY".contains(&letter))
    };
    let mut has_joined = false;
    for at in 0..words.len().saturating_sub(3) {
        if let [number, unit, period, next] = &mut words[at..at + 4]
            && number.kind == Kind::Number
            && period.form == "."
            && period.range_char.start == unit.range_char.end
            && is_shortened(unit)
            && next.form.starts_with(char::is_lowercase)
        {
            unit.form.push_str(&std::mem::take(&mut period.form));
            unit.range_char.end = period.range_char.end;
            has_joined = true;
        }
    }
    if has_joined {
        words.retain(|word| !word.form.is_empty());
    }
}

/// Whether a word is something that a sentence can be made of.
pub(super) fn is_wording(word: &Word) -> bool {
    matches!(word.kind, Kind::Letters | Kind::Number)
}

/// Whether `word`, which comes after a stop, still belongs to the sentence that the stop ends.
fn trails(before: &Word, word: &Word) -> bool {
    let is_attached = before.range_char.end == word.range_char.start;
    match word.kind {
        Kind::Emoji | Kind::Link => true,
        Kind::Punctuation => word.form.starts_with(|c| {
            is_stop(c) || ")]}”»".contains(c) || is_attached && (c == '"' || is_apostrophe(c) && c != '‘')
        }),
        _ => false,
    }
}

/// Whether a stop, with what trails it, ends a sentence before `rest`.
fn ends_sentence(ending: &[Word], rest: &[Word]) -> bool {
    if matches!(rest[0].normal.as_str(), "," | ";" | ":") {
        return false;
    }
    let goes_on_in_lower_case = rest[0].form.starts_with(char::is_lowercase);
    // People who type in lower case still end sentences, but `"Bakit?" tanong niya` and `kasi... wala` go on.
    let is_weak = ending[0].normal == "..." || ending[1..].iter().any(|word| word.kind == Kind::Punctuation);
    !(is_weak && goes_on_in_lower_case)
}
