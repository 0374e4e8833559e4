//! Short ways to write and check sentences in tests. It keeps to the public API, for `tests/library.rs` has it too.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Child, Name, Phrase, Sentence, Tree, Word};

/// A sentence from words such as `sa/ADP/tl`, with a tree if there are brackets: `[NP the/DET/en bus/NOUN/en ]`.
/// A fourth part is the lemma, and any but the first may be empty.
pub(crate) fn sentence(notation: &str) -> Sentence {
    let (mut words, mut phrases, mut open) = (Vec::new(), Vec::new(), Vec::new());
    for token in notation.split_whitespace() {
        if let Some(label) = token.strip_prefix('[') {
            open.push(phrases.len());
            phrases.push(Phrase::new(words.len()..0, (!label.is_empty()).then(|| label.into())));
        } else if token == "]" {
            phrases[open.pop().unwrap()].end = words.len() as u32;
        } else {
            let mut parts = token.split('/').map(|part| Some(Name::from(part)).filter(|part| !part.is_empty()));
            let [form, pos, lang, lemma] = [(); _].map(|()| parts.next().flatten());
            words.push(Word { form: form.unwrap_or_default(), pos, lang, lemma, ..Word::default() });
        }
    }
    Sentence { tree: (!phrases.is_empty()).then(|| Tree::new(phrases).unwrap()), ..Sentence::from_words(words) }
}

/// A sentence with a noun for each letter, which is also the word's language.
pub(crate) fn lettered(letters: &str) -> Sentence {
    sentence(&letters.chars().map(|letter| format!("{letter}/NOUN/{letter} ")).collect::<String>())
}

/// A tree with its labels and the words' forms: `[NP the bus]`.
pub(crate) fn bracketed(tree: &Tree, words: &[Word]) -> String {
    fn shown(child: Child, tree: &Tree, words: &[Word]) -> String {
        match child {
            Child::Word(index) => words[index].form.to_string(),
            Child::Phrase(index) => {
                let label = tree.phrases()[index].label.iter().map(Name::to_string);
                let parts = label.chain(tree.children(index).map(|child| shown(child, tree, words)));
                format!("[{}]", parts.collect::<Vec<_>>().join(" "))
            }
        }
    }
    shown(Child::Phrase(0), tree, words)
}

pub(crate) fn any_sentence() -> impl Strategy<Value = Sentence> {
    let tags = vec!["NOUN", "PROPN", "VERB", "DET", "ADP", "ADJ", "PART", "PRON", "SCONJ", "CCONJ", "PUNCT", "SYM"];
    let word = (prop::sample::select(vec!["tl", "en", "other"]), prop::sample::select(tags));
    let numbered = |(index, (lang, tag)): (usize, (&str, &str))| Word::tagged(&format!("w{index}"), lang, tag);
    prop::collection::vec(word, 1..16)
        .prop_map(move |words| Sentence::from_words(words.into_iter().enumerate().map(numbered).collect()))
}

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Fails unless the phrases are non-empty and well nested, and the first covers all the words.
pub(crate) fn assert_one_tree(tree: &Tree, word_count: usize) {
    assert_eq!(tree.phrases()[0].words(), 0..word_count);
    for (index, a) in tree.phrases().iter().enumerate() {
        assert!(a.start < a.end, "{a:?} is empty");
        assert!(tree.phrases()[index..].iter().all(|b| b.end <= a.end || b.start >= a.end), "{a:?} is crossed");
    }
}
