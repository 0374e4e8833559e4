//! Joins sentences into the paragraphs that the network reads, which is how it learns where sentences end.

use crate::Sentence;
use crate::sentence::Opening;

/// A longer paragraph is cut at a sentence's end.
const MOST_WORDS: usize = 100;
/// Fewer sentence ends inside paragraphs teach less than punctuation alone tells.
const FEWEST_ENDS: usize = 100;

/// Whether the sentences' own marks show enough sentence ends to learn from.
pub(super) fn show_sentence_ends(sentences: &[Sentence]) -> bool {
    let marked =
        sentences.chunk_by(is_same_file).filter(|file| file.iter().filter(|one| one.opens_a_paragraph()).count() > 1);
    marked.flatten().filter(|one| one.opens == Opening::Sentence && one.tree.is_some()).count() >= FEWEST_ENDS
}

pub(super) fn is_same_file(a: &Sentence, b: &Sentence) -> bool {
    a.origin.place.file == b.origin.place.file
}

/// Each paragraph as one sentence. Where a file marks none, sentences are joined until they have `least_words()`.
pub(super) fn joined(
    sentences: impl IntoIterator<Item = Sentence>,
    mut least_words: impl FnMut() -> usize,
) -> impl Iterator<Item = Sentence> {
    let (mut sentences, mut marked_file) = (sentences.into_iter().peekable(), None);
    std::iter::from_fn(move || {
        let first = sentences.next()?;
        if first.opens_a_paragraph() {
            marked_file = Some(first.origin.place.file.clone());
        }
        let enough = if marked_file.as_ref() == Some(&first.origin.place.file) { MOST_WORDS } else { least_words() };
        let (mut words, mut paragraph) = (first.words.len(), vec![first]);
        while let Some(next) = sentences.next_if(|next| words < enough && goes_on(&paragraph[0], next)) {
            words += next.words.len();
            paragraph.push(next);
        }
        Some(Sentence::joined(paragraph))
    })
}

fn goes_on(first: &Sentence, next: &Sentence) -> bool {
    next.opens == Opening::Sentence && is_same_file(first, next) && first.tree.is_some() && next.tree.is_some()
}
