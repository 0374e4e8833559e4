//! Cutting a run of words into sentences, and joining sentences under one top.

use super::annotated::Sentence;
use super::tags::TOP;
use super::{Child, Dependencies, Dependency, Name, Phrase, Tree};

impl Sentence {
    /// Cuts words of raw text, which have no tree yet, before each of the ascending `starts`.
    pub(crate) fn cut(mut self, starts: &[usize]) -> Vec<Self> {
        let mut later = Vec::with_capacity(starts.len() + 1);
        // From the end, so that each word moves once.
        let mut characters = self.words.last().map_or(0, |last| last.range_char.end);
        let mut byte_at = |text: &str, character: u32| {
            let back = characters.saturating_sub(character) as usize;
            characters = character;
            text.char_indices().rev().take(back).last().map_or(text.len(), |(byte, _)| byte)
        };
        for &start in starts.iter().rev() {
            let words = self.words.split_off(start);
            let text = self.text.split_off(byte_at(&self.text, words[0].range_char.start));
            self.text.truncate(byte_at(&self.text, self.words[start - 1].range_char.end));
            later.push(Self { origin: self.origin.clone(), text, words, ..Self::default() });
        }
        if !starts.is_empty() {
            self.words.shrink_to_fit();
        }
        later.push(self);
        later.reverse();
        later
    }

    /// One sentence of several. Their trees go under a [`TOP`], and later roots hang on the first as `parataxis`.
    pub(crate) fn joined(mut sentences: Vec<Self>) -> Self {
        if sentences.len() < 2 {
            return sentences.pop().unwrap_or_default();
        }
        let length: usize = sentences.iter().map(|sentence| sentence.words.len()).sum();
        let (mut phrases, mut arcs, mut root) = (Some(Vec::with_capacity(length)), Some(Vec::new()), None);
        let mut whole = Self { origin: sentences[0].origin.clone(), opens: sentences[0].opens, ..Self::default() };
        for sentence in sentences {
            let offset = whole.words.len() as u32;
            phrases = phrases.zip(sentence.tree).map(|(mut phrases, tree)| {
                let own = tree.phrases().iter().filter(|phrase| phrase.label.as_deref() != Some(TOP)).cloned();
                phrases.extend(own.map(|own| Phrase { start: own.start + offset, end: own.end + offset, ..own }));
                phrases
            });
            arcs = arcs.zip(sentence.dependencies).map(|(mut arcs, dependencies)| {
                arcs.extend(dependencies.arcs.into_iter().zip(offset..).map(|(arc, at)| match (arc.head, root) {
                    (Some(head), _) => Dependency { head: Some(head + offset), ..arc },
                    (None, Some(_)) => Dependency { head: root, relation: Name::const_new("parataxis") },
                    (None, None) => {
                        root = Some(at);
                        arc
                    }
                }));
                arcs
            });
            whole.text.extend([if offset > 0 { " " } else { "" }, &sentence.text]);
            // After a cut, the first sentence has room for them all.
            if offset == 0 {
                whole.words = sentence.words;
                whole.words.reserve_exact(length - whole.words.len());
            } else {
                whole.words.extend(sentence.words);
            }
        }
        whole.tree = phrases.map(|mut phrases| {
            let confidence = phrases.first().and_then(|first| first.confidence);
            phrases.insert(0, Phrase { confidence, ..Phrase::new(0..whole.words.len(), Some(Name::const_new(TOP))) });
            Tree::new_unchecked(phrases)
        });
        whole.dependencies = arcs.map(|arcs| Dependencies { arcs });
        whole
    }
}

impl Tree {
    /// The phrases under a [`TOP`], or else the top phrase itself.
    pub(crate) fn sentences(&self) -> Vec<&Phrase> {
        let phrases = self.phrases();
        let phrase = |child| if let Child::Phrase(index) = child { Some(&phrases[index]) } else { None };
        match phrases.first() {
            Some(top) if top.label.as_deref() == Some(TOP) => self.children(0).filter_map(phrase).collect(),
            top => top.into_iter().collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Word;
    use crate::sentence::testing::{bracketed, sentence};

    #[test]
    fn each_part_has_its_own_text() {
        let whole = Sentence::from_words(["Niño", "😂", "tara", "na", "ño"].map(Word::new).into());
        let parts = whole.cut(&[2, 4]);
        assert_eq!(parts.iter().map(|part| part.text.as_str()).collect::<Vec<_>>(), ["Niño 😂", "tara na", "ño"]);
        assert_eq!(parts[1].words[0].range_char, 7..11);
    }

    #[test]
    fn joined_sentences_are_one_tree_with_one_root() {
        let mut parts = vec![sentence("[S tara na ]"), sentence("[NP good quality ]")];
        for (part, heads) in parts.iter_mut().zip([[None, Some(0)], [Some(1), None]]) {
            part.dependencies =
                Some(Dependencies { arcs: heads.map(|head| Dependency { head, relation: "dep".into() }).into() });
        }
        let Sentence { words, tree: Some(tree), dependencies: Some(dependencies), .. } = Sentence::joined(parts) else {
            panic!()
        };
        assert_eq!(bracketed(&tree, &words), "[TOP [S tara na] [NP good quality]]");
        assert_eq!(tree.sentences().iter().map(|sentence| sentence.words()).collect::<Vec<_>>(), [0..2, 2..4]);
        assert_eq!(dependencies.arcs.iter().map(|arc| arc.head).collect::<Vec<_>>(), [None, Some(0), Some(3), Some(0)]);
    }
}
