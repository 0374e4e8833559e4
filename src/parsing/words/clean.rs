//! The cleaned text of the thesis (Qudah 2019, section 3.1.1).

use super::characters::Case;
use super::fold;
use crate::sentence::{Kind, Name, Sentence, Word, spaced};

/// Reduces a sentence to the thesis's cleaned text.
///
/// Punctuation, decorative emoji, links and laughter go. Lengthened and shortened words get their ordinary spellings,
/// and a period ends the sentence. Each word keeps its place in the record, and the period has an empty one.
/// The words must have their normal forms. Any tree is dropped, so clean before parsing.
pub(crate) fn clean(sentence: &mut Sentence) {
    let words = &mut sentence.words;
    words.retain(|word| match word.kind {
        Kind::Punctuation | Kind::Emoji | Kind::Link => false,
        _ => fold::laughter(&word.normal).is_none(),
    });
    for word in words.iter_mut().filter(|word| word.kind == Kind::Letters) {
        if !word.normal.is_empty() && word.normal != fold::letters(&word.form) {
            word.form = in_case(&word.normal, Case::of(&word.form));
            word.morphemes.clear();
        }
    }
    if let Some(end) = words.last().map(|word| word.range_char.end) {
        words.push(Word { normal: ".".into(), kind: Kind::Punctuation, range_char: end..end, ..Word::new(".") });
    }
    sentence.text = spaced(words);
    sentence.tree = None;
    sentence.dependencies = None;
}

fn in_case(normal: &Name, case: Case) -> Name {
    let mut letters = normal.chars();
    match case {
        Case::Lower => normal.clone(),
        Case::Title => letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
        Case::Upper => normal.to_uppercase(),
    }
}
