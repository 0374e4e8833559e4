//! Learns lemmas from the sentences that have them.

use crate::parsing::language::{Identifier, Scratch};
use crate::parsing::lemma::Lemmatiser;
use crate::{Grammar, Sentence};

/// The sentences have their normal forms and tags. Missing languages are the identifier's, as they will be in use.
pub(super) fn learn_lemmas(
    sentences: &[Sentence],
    identifier: &Identifier,
    from: Option<&Grammar>,
) -> Option<Lemmatiser> {
    let (mut words, mut scratch) = (Vec::new(), Scratch::default());
    for sentence in sentences.iter().filter(|sentence| sentence.words.iter().any(|word| word.lemma.is_some())) {
        let start = words.len();
        words.extend_from_slice(&sentence.words);
        identifier.choose_languages(&mut scratch, &mut words[start..]);
    }
    Lemmatiser::learn(from.and_then(|from| from.lemmatiser.as_ref()), identifier, words.iter())
}
