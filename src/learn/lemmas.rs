//! Learns lemmas from the sentences that have them.

use crate::parsing::language::{Identifier, Scratch};
use crate::parsing::lemma::Lemmatiser;
use crate::{Grammar, Sentence};

/// The sentences have their normal forms and tags. Missing languages are the identifier's, as they will be in use.
pub(super) fn learn_lemmas(
    sentences: &mut [Sentence],
    identifier: &Identifier,
    from: Option<&Grammar>,
) -> Option<Lemmatiser> {
    let has_lemmas = |sentence: &&mut Sentence| sentence.words.iter().any(|word| word.lemma.is_some());
    let mut taught: Vec<&mut Sentence> = sentences.iter_mut().filter(has_lemmas).collect();
    let words = taught.iter().flat_map(|sentence| &sentence.words);
    let had_language: Vec<bool> = words.map(|word| word.lang.is_some()).collect();
    let mut scratch = Scratch::default();
    taught.iter_mut().for_each(|sentence| identifier.choose_languages(&mut scratch, &mut sentence.words));
    let words = taught.iter().flat_map(|sentence| &sentence.words);
    let mut lemmatiser = Lemmatiser::learn(from.and_then(|from| from.lemmatiser.as_ref()), identifier, words);
    // The network must not learn the identifier's guesses.
    let words = taught.iter_mut().flat_map(|sentence| &mut sentence.words);
    words.zip(had_language).filter(|(_, had)| !had).for_each(|(word, _)| word.lang = None);
    if let (Some(lemmatiser), None) = (&mut lemmatiser, from) {
        lemmatiser.remember_guesses(identifier, sentences.iter().flat_map(|sentence| &sentence.words));
    }
    lemmatiser
}
