//! Finds the sentences whose correction would teach a grammar most.

use crate::Sentence;

/// Collects parsed sentences, to give back those with the lowest mean confidence first.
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
        self.ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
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
fn certainty(sentence: &Sentence) -> f32 {
    let confidences = sentence.tree.iter().flat_map(|tree| tree.phrases()).filter_map(|phrase| phrase.confidence);
    let (sum, count) = confidences.fold((0.0, 0.0), |(sum, count), confidence| (sum + confidence, count + 1.0));
    if count > 0.0 { sum / count } else { 1.0 }
}
