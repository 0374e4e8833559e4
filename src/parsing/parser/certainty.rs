//! Finds the sentences whose correction would teach a grammar most.

use rustc_hash::FxHashSet;

use crate::sentence::Kind;
use crate::{Sentence, Word};

/// A rank after that of any sentence that is worth correcting.
const NOT_WORTH_IT: f32 = 2.0;
/// A sentence with fewer words has hardly any structure to teach.
const FEWEST_WORDS: usize = 4;

/// Collects parsed sentences, to give back those with the lowest mean confidence first.
///
/// Repeats come last, and so do those that are very short, mostly emoji, hashtags and links, or in another language.
pub struct LeastCertain {
    most: usize,
    ranked: Vec<(f32, Sentence)>,
}

impl LeastCertain {
    /// Keeps the `most` least certain sentences, or all.
    pub fn new(most: Option<usize>) -> Self {
        Self { most: most.unwrap_or(usize::MAX), ranked: Vec::new() }
    }

    /// The sentences, least certain first, and in the order given on a tie.
    pub fn into_sentences(mut self) -> Vec<Sentence> {
        self.trim();
        self.ranked.into_iter().map(|(_, sentence)| sentence).collect()
    }

    fn trim(&mut self) {
        let sort = |ranked: &mut Vec<(f32, Sentence)>| ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        sort(&mut self.ranked);
        // A retweet needs correcting once.
        let mut seen = FxHashSet::default();
        for (rank, sentence) in &mut self.ranked {
            if !seen.insert(sentence.text.as_str()) {
                *rank = NOT_WORTH_IT;
            }
        }
        sort(&mut self.ranked);
        self.ranked.truncate(self.most);
    }
}

impl Extend<Sentence> for LeastCertain {
    fn extend<I: IntoIterator<Item = Sentence>>(&mut self, sentences: I) {
        self.ranked.extend(sentences.into_iter().map(|sentence| (certainty(&sentence), sentence)));
        if self.ranked.len() / 2 > self.most {
            self.trim();
        }
    }
}

/// The top phrase is certain and counts too, which keeps a short sentence with one doubtful phrase from coming first.
pub(crate) fn certainty(sentence: &Sentence) -> f32 {
    let is_wording = |word: &&Word| word.kind == Kind::Letters && word.lang.as_deref() != Some("und");
    let wording = sentence.words.iter().filter(is_wording).count();
    if wording < FEWEST_WORDS
        || wording * 2 <= sentence.words.iter().filter(|word| word.kind != Kind::Punctuation).count()
    {
        return NOT_WORTH_IT;
    }
    let confidences = sentence.tree.iter().flat_map(|tree| tree.phrases()).filter_map(|phrase| phrase.confidence);
    let (sum, count) = confidences.fold((0.0, 0.0), |(sum, count), confidence| (sum + confidence, count + 1.0));
    if count > 0.0 { sum / count } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Phrase, Tree};

    #[test]
    fn only_sentences_worth_correcting_come_first() {
        let parsed = |(text, confidence): (&str, f32)| {
            let kind = |form: &str| if form.starts_with('#') { Kind::Hashtag } else { Kind::Letters };
            let words: Vec<Word> = text.split(' ').map(|form| Word { kind: kind(form), ..Word::new(form) }).collect();
            let top = Phrase { confidence: Some(confidence), ..Phrase::new(0..words.len(), None) };
            Sentence { tree: Tree::new(vec![top]).ok(), ..Sentence::from_words(words) }
        };
        let (doubtful, sure) = ("late na naman siya", "kain tayo sa labas");
        let mut ranking = LeastCertain::new(Some(2));
        ranking.extend(
            [("#a #b #c #d", 0.1), (sure, 0.9), ("hala ka", 0.2), (doubtful, 0.5), (doubtful, 0.5)].map(parsed),
        );
        assert_eq!(
            ranking.into_sentences().iter().map(|sentence| &sentence.text).collect::<Vec<_>>(),
            [doubtful, sure]
        );
    }
}
