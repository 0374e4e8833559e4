//! Gold's posts, and the joining of a post's sentences so that it can be scored as a whole.

use crate::sentence::{Dependencies, Dependency, Opening};
use crate::{Phrase, Result, Sentence, Tree};

/// A longer run is no post, but the rest of a treebank that marks few of its paragraphs.
const MOST_SENTENCES: usize = 500;

/// A stretch of gold that is paired with the test's as one.
pub(super) enum Passage {
    /// A sentence outside any post, or a broken one.
    Single(Box<Result<Sentence>>),
    Post(Vec<Sentence>),
}

impl Passage {
    pub(super) fn sentences(&self) -> &[Sentence] {
        match self {
            Self::Single(sentence) => (**sentence).as_ref().map_or(&[], std::slice::from_ref),
            Self::Post(sentences) => sentences,
        }
    }
}

/// Gathers sentences into posts, if `finds_posts`. A post with a broken sentence is not known in full, and so is none.
pub(super) fn passages(
    sentences: impl Iterator<Item = Result<Sentence>>,
    finds_posts: bool,
) -> impl Iterator<Item = Passage> {
    let mut sentences = sentences.peekable();
    let runs = std::iter::from_fn(move || {
        let mut run = vec![sentences.next()?];
        let is_post = finds_posts && run[0].as_ref().is_ok_and(Sentence::opens_a_paragraph);
        let goes_on = |next: &Result<Sentence>| next.as_ref().map_or(true, |next| next.opens == Opening::Sentence);
        while is_post
            && run.len() <= MOST_SENTENCES
            && let Some(next) = sentences.next_if(goes_on)
        {
            run.push(next);
        }
        Some(if is_post && run.len() <= MOST_SENTENCES && run.iter().all(Result::is_ok) {
            vec![Passage::Post(run.into_iter().flatten().collect())]
        } else {
            run.into_iter().map(|sentence| Passage::Single(sentence.into())).collect()
        })
    });
    runs.flatten()
}

/// What is scored as one: a sentence, or a post with its joints.
#[derive(Clone, Copy)]
pub(super) struct Unit<'a> {
    pub sentence: &'a Sentence,
    pub joints: Option<&'a Joints>,
}

impl<'a> From<&'a Sentence> for Unit<'a> {
    fn from(sentence: &'a Sentence) -> Self {
        Self { sentence, joints: None }
    }
}

/// What a post was joined from.
#[derive(Default)]
pub(super) struct Joints {
    /// The number of words up to the end of each sentence.
    pub ends: Vec<usize>,
    pub strays: Strays,
}

/// The brackets and labelled phrases that ran on into the next post, and so can't be right.
#[derive(Clone, Copy, Default)]
pub(super) struct Strays {
    pub brackets: u64,
    pub phrases: u64,
}

/// A post's sentences as one, whose tree has theirs side by side.
pub(super) fn joined<'s>(sentences: impl IntoIterator<Item = &'s Sentence>, strays: Strays) -> (Sentence, Joints) {
    let (mut post, mut ends) = (Sentence::default(), Vec::new());
    let (mut phrases, mut arcs) = (None::<Vec<Phrase>>, Vec::new());
    for sentence in sentences {
        let before = post.words.len() as u32;
        if ends.is_empty() {
            post.origin = sentence.origin.clone();
        } else {
            post.text.push(' ');
        }
        post.text.push_str(&sentence.text);
        post.words.extend_from_slice(&sentence.words);
        ends.push(post.words.len());
        if let Some(tree) = &sentence.tree {
            let moved = |it: &Phrase| Phrase { start: before + it.start, end: before + it.end, ..it.clone() };
            phrases.get_or_insert_default().extend(tree.phrases().iter().map(moved));
        }
        let moved = |arc: &Dependency| Dependency { head: arc.head.map(|head| before + head), ..arc.clone() };
        arcs.extend(sentence.dependencies.iter().flat_map(|dependencies| &dependencies.arcs).map(moved));
    }
    post.tree = phrases.map(Tree::new_unchecked);
    post.dependencies = (arcs.len() == post.words.len()).then_some(Dependencies { arcs });
    (post, Joints { ends, strays })
}
