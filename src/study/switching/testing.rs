//! Short ways to write sentences in tests.

use crate::{Phrase, Sentence, Tree, Word};

/// A sentence with a word for each letter, which is also the word's language.
pub fn lettered(letters: &str) -> Sentence {
    let words = letters.chars().map(String::from).map(|letter| Word::tagged(&letter, &letter, "NOUN"));
    Sentence::from_words(words.collect())
}

/// A sentence from `form/language/TAG` words, and `[LABEL` and `]` around its phrases if it has a tree.
pub fn annotated(text: &str) -> Sentence {
    let (mut words, mut phrases, mut open) = (Vec::new(), Vec::<Phrase>::new(), Vec::new());
    for token in text.split(' ') {
        if let Some(label) = token.strip_prefix('[') {
            open.push(phrases.len());
            phrases.push(Phrase::new(words.len()..words.len(), Some(label.into())));
        } else if token == "]" {
            phrases[open.pop().unwrap()].end = words.len() as u32;
        } else {
            let fields: Vec<_> = token.split('/').collect();
            words.push(Word::tagged(fields[0], fields[1], fields[2]));
        }
    }
    Sentence { tree: (!phrases.is_empty()).then(|| Tree::new_unchecked(phrases)), ..Sentence::from_words(words) }
}
