//! The pieces of a word that switches language inside, and brackets round them.

use unicode_normalization::UnicodeNormalization;

use crate::sentence::Morpheme;
use crate::{Phrase, Sentence, Tree, Word};

/// Cuts a word as `typed` where `pieces`, each an end in bytes and a language, cut its plain `spelling`.
///
/// Letters that only the typed form has, as in `naaakaka` + `misss`, stay with the piece that they follow.
pub(super) fn as_typed<'l>(
    mut typed: &str,
    spelling: &str,
    pieces: impl Iterator<Item = (usize, &'l str)>,
) -> Option<Vec<Morpheme>> {
    let mut morphemes = Vec::new();
    let mut start = 0;
    for (end, language) in pieces {
        let (form, rest) = typed.split_at(typed_length(typed, &spelling[start..end], spelling[end..].chars().next())?);
        morphemes.push(Morpheme { form: form.into(), lang: language.into() });
        (typed, start) = (rest, end);
    }
    Some(morphemes)
}

/// The bytes at the start of `typed` that spell `piece`, up to the letter `next`; or all of them for the last piece.
fn typed_length(typed: &str, piece: &str, next: Option<char>) -> Option<usize> {
    let Some(next) = next else { return Some(typed.len()) };
    // The normal form has one hyphen for Unicode's several, and composes accents.
    let base = |letter: char| std::iter::once(letter).nfd().flat_map(char::to_lowercase).next();
    let is_same =
        |typed: char, normal: char| base(typed) == base(normal) || (normal == '-' && !typed.is_alphanumeric());
    let mut letters = typed.char_indices();
    let mut found = None;
    for normal in piece.chars().chain([next]) {
        found = Some(letters.find(|(_, typed)| is_same(*typed, normal))?.0);
    }
    found
}

/// Turns each word that has morphemes into a phrase of them: `magdradrive` becomes `[mag dra drive]`.
///
/// The new phrase is labelled with the word's part of speech in a labelled tree. The pieces keep that part of speech,
/// and take their own languages. Dependencies are dropped, as they no longer fit the words.
pub(crate) fn bracket_morphemes(sentence: &mut Sentence) {
    if sentence.words.iter().all(|word| word.morphemes.is_empty()) {
        return;
    }
    let is_labelled = sentence.tree.iter().flat_map(Tree::phrases).any(|phrase| phrase.label.is_some());
    let mut words = Vec::new();
    let mut new_index = Vec::with_capacity(sentence.words.len() + 1);
    let mut inner_phrases = Vec::new();
    for word in std::mem::take(&mut sentence.words) {
        let start = words.len();
        new_index.push(start as u32);
        if word.morphemes.is_empty() {
            words.push(word);
        } else {
            words.extend(pieces(&word));
            inner_phrases.push(Phrase::new(start..words.len(), word.pos.filter(|_| is_labelled)));
        }
    }
    new_index.push(words.len() as u32);

    sentence.words = words;
    sentence.dependencies = None;
    if let Some(tree) = &mut sentence.tree {
        let moved = |phrase: &Phrase| Phrase {
            start: new_index[phrase.start as usize],
            end: new_index[phrase.end as usize],
            ..phrase.clone()
        };
        let mut phrases: Vec<Phrase> = tree.phrases().iter().map(moved).chain(inner_phrases).collect();
        if !is_labelled {
            // With no label to tell them apart, two brackets round one word say nothing more than one.
            phrases = Tree::new_unchecked(phrases).phrases().to_vec();
            phrases.dedup_by_key(|phrase| phrase.words());
        }
        *tree = Tree::new_unchecked(phrases);
    }
}

/// A word's morphemes as words, each with its share of the word's place in the text.
fn pieces(word: &Word) -> impl Iterator<Item = Word> {
    let mut start = word.range_char.start;
    word.morphemes.iter().enumerate().map(move |(index, morpheme)| {
        let is_last = index + 1 == word.morphemes.len();
        let length = if is_last { u32::MAX } else { morpheme.form.chars().count() as u32 };
        let range_char = start..start.saturating_add(length).min(word.range_char.end);
        start = range_char.end;
        Word {
            normal: morpheme.form.to_lowercase(),
            lang: Some(morpheme.lang.clone()),
            pos: word.pos.clone(),
            range_char,
            ..Word::new(morpheme.form.clone())
        }
    })
}
