//! A sentence with its annotation.

use std::borrow::Cow;

use super::{Dependencies, Dependency, Origin, Phrase, Record, Tree, Word};
use crate::error::{Error, Result};

/// One unit of input.
#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    /// Text that still needs splitting.
    Text(Record),
    /// Words, with whatever annotation the input had.
    Sentence(Sentence),
}

impl Item {
    pub(crate) fn origin_mut(&mut self) -> &mut Origin {
        match self {
            Self::Text(record) => &mut record.origin,
            Self::Sentence(sentence) => &mut sentence.origin,
        }
    }

    /// The sentence, for jobs that take annotation as it is. Raw text gives an error.
    pub fn into_sentence(self) -> Result<Sentence> {
        match self {
            Self::Sentence(sentence) => Ok(sentence),
            Self::Text(record) => {
                let cause = "this is raw text with no annotation; `parse` gives it some";
                Err(Error::unsuitable(cause).at(&record.origin.place))
            }
        }
    }
}

/// The largest unit of text that a sentence is the first of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opening {
    /// Only itself: it goes on from the sentence before.
    #[default]
    Sentence,
    /// A paragraph or post: a record of raw text, or `# newpar` in CoNLL-U.
    Paragraph,
    /// A document: `# newdoc` in CoNLL-U.
    Document,
}

/// Words with their annotation. Each stage fills in what is missing and keeps what is there.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sentence {
    /// Where it came from.
    pub origin: Origin,
    /// What it is the first sentence of.
    pub opens: Opening,
    /// The sentence as typed, or its words with spaces between them where the input had no text.
    pub text: String,
    /// The words in order. A blank record gives one sentence with none.
    pub words: Vec<Word>,
    /// The phrases over the words.
    pub tree: Option<Tree>,
    /// A head and a relation for each word.
    pub dependencies: Option<Dependencies>,
    /// Its lines in the treebank that it came from, so that fields which no stage uses can be written back.
    pub treebank_lines: Option<String>,
}

impl Sentence {
    /// Its tree, or one unlabelled phrase over its words if it has none.
    pub(crate) fn tree_or_flat(&self) -> Cow<'_, Tree> {
        match &self.tree {
            Some(tree) if !tree.phrases().is_empty() => Cow::Borrowed(tree),
            _ if self.words.is_empty() => Cow::Owned(Tree::default()),
            _ => Cow::Owned(Tree::new_unchecked(vec![Phrase::new(0..self.words.len(), None)])),
        }
    }

    /// An arc for each word, or none at all.
    pub(crate) fn arcs(&self) -> &[Dependency] {
        let arcs = self.dependencies.as_ref().map(|dependencies| dependencies.arcs.as_slice());
        arcs.filter(|arcs| arcs.len() == self.words.len()).unwrap_or_default()
    }

    /// Whether one [text](super::Origin::text) ends just before it. Formats that can mark that do.
    pub(crate) fn follows_a_text(&self) -> bool {
        self.starts_a_text() && self.origin.record > 1
    }

    /// Whether it is marked as the first of a paragraph or post. A document alone says nothing of its paragraphs.
    pub(crate) fn opens_a_paragraph(&self) -> bool {
        self.opens == Opening::Paragraph || (self.opens == Opening::Document && self.has_comment("newpar"))
    }

    /// Whether one of its treebank's comments starts with this word.
    pub(crate) fn has_comment(&self, word: &str) -> bool {
        let lines = self.treebank_lines.iter().flat_map(|lines| lines.lines()).filter(|line| line.starts_with('#'));
        lines.filter_map(|line| line.trim_start_matches('#').split_whitespace().next()).any(|first| first == word)
    }

    pub(super) fn starts_a_text(&self) -> bool {
        self.opens > Opening::Sentence && self.origin.text() == self.origin.record
    }

    /// Words under well-nested phrases, parents first. An unlabelled top is added unless the first covers them all.
    pub(crate) fn from_phrases(words: Vec<Word>, mut phrases: Vec<Phrase>) -> Self {
        if phrases.first().is_none_or(|top| top.words() != (0..words.len())) {
            phrases.insert(0, Phrase::new(0..words.len(), None));
        }
        Self { tree: Some(Tree::new_unchecked(phrases)), ..Self::from_words(words) }
    }

    /// A sentence whose text is its words with a space between them.
    pub fn from_words(mut words: Vec<Word>) -> Self {
        let mut text = String::with_capacity(words.iter().map(|word| word.form.len() + 1).sum());
        let mut start = 0;
        for word in &mut words {
            if start > 0 {
                text.push(' ');
            }
            text.push_str(&word.form);
            word.range_char = start..start + code_points(&word.form);
            start = word.range_char.end + 1;
        }
        Self { text, words, ..Self::default() }
    }
}

/// The length of `text` in the unit of [`Word::range_char`].
pub(crate) fn code_points(text: &str) -> u32 {
    if text.is_ascii() { text.len() as u32 } else { text.chars().count() as u32 }
}
