//! Finds a post's sentences in a file that may end its sentences in other places than gold.

use super::files::Trees;
use super::layout::Layout;
use super::post::Strays;
use crate::formats::read::InputFormat;
use crate::sentence::{Dependencies, Dependency, Opening};
use crate::{Phrase, Result, Sentence, Tree};

/// One system's sentences for a passage of gold.
#[derive(Default)]
pub(super) struct Parse {
    pub sentences: Vec<Result<Sentence>>,
    /// Whether they end in other places than gold's, and so can't be paired with them one by one.
    pub is_recut: bool,
    pub strays: Strays,
}

impl Parse {
    /// Sentences that are known to be those of the `gold` passage.
    pub(super) fn of(gold: &[Sentence], sentences: Vec<Result<Sentence>>) -> Self {
        let is_recut = gold.len() != sentences.len() || (gold.len() > 1 && ends_differ(gold, &sentences));
        Self { sentences, is_recut, strays: Strays::default() }
    }
}

fn ends_differ(gold: &[Sentence], test: &[Result<Sentence>]) -> bool {
    let gold: Vec<_> = gold.iter().map(letters).collect();
    let test: Vec<_> = test.iter().flatten().map(letters).collect();
    gold != test && gold.concat() == test.concat()
}

pub(super) fn letters(sentence: &Sentence) -> Vec<u8> {
    let mut layout = Layout::default();
    layout.place_words(sentence);
    layout.letters
}

/// Takes the sentences that hold the letters of a `gold` post.
///
/// Where none do, a file whose sentences have been gold's so far gives as many as gold has. One that has been
/// cut differently gives its next post, if it marks them; if it doesn't, nothing tells where the post ends.
pub(super) fn take_post(file: &mut Trees, gold: &[Sentence]) -> Result<Parse> {
    let wanted: Vec<_> = gold.iter().map(letters).collect();
    let is_same = (0..gold.len()).all(|at| file.peek(at).is_some_and(|test| letters(test) == wanted[at]));
    if !is_same {
        let parse = take_letters(file, &wanted.concat());
        if let Some(parse) = parse.or_else(|| if file.is_recut { take_marked_post(file) } else { None }) {
            file.is_recut = true;
            return Ok(parse);
        } else if file.is_recut {
            return Err(file.out_of_step(&gold[0]));
        }
    }
    let sentences = gold.iter().map(|gold| file.next_for(Some(gold))).collect::<Result<_>>()?;
    Ok(Parse { sentences, ..Parse::default() })
}

fn take_letters(file: &mut Trees, mut wanted: &[u8]) -> Option<Parse> {
    let (mut count, mut strays) = (0, Strays::default());
    while !wanted.is_empty() {
        let next = file.peek(count)?;
        let found = letters(next);
        if let Some(rest) = wanted.strip_prefix(&found[..]) {
            wanted = rest;
        } else {
            let halves;
            (halves, strays) = cut(next, wanted.len()).filter(|_| found.starts_with(wanted))?;
            file.replace_ahead(count, halves);
            wanted = &[];
        }
        count += 1;
    }
    Some(Parse { sentences: file.take(count).collect(), is_recut: true, strays })
}

fn take_marked_post(file: &mut Trees) -> Option<Parse> {
    // Our JSON marks a post by the number of its record.
    let is_json = file.format == Some(InputFormat::Json);
    let record = file.peek(0).filter(|first| is_json || first.opens_a_paragraph())?.origin.record;
    let goes_on =
        |next: &Sentence| if is_json { next.origin.record == record } else { next.opens == Opening::Sentence };
    let count = (1..).find(|&at| !file.peek(at).is_some_and(goes_on))?;
    Some(Parse { sentences: file.take(count).collect(), is_recut: true, strays: Strays::default() })
}

/// A sentence that runs on into the next post, cut after so many letters. A word must end there.
fn cut(sentence: &Sentence, letters: usize) -> Option<([Sentence; 2], Strays)> {
    let mut layout = Layout::default();
    layout.set(sentence);
    let (at, letters) = (layout.words.iter().find(|word| word.span.start as usize == letters)?.index, letters as u32);
    let strays = Strays {
        brackets: layout.spans.iter().filter(|span| span.start < letters && letters < span.end).count() as u64,
        phrases: layout.phrases.iter().filter(|it| it.span.start < letters && letters < it.span.end).count() as u64,
    };
    let half = |words: std::ops::Range<usize>| {
        let start = words.start as u32;
        let phrases = |tree: &Tree| {
            let inside = tree.phrases().iter().filter(|it| it.start >= start && it.end as usize <= words.end);
            let moved = |it: &Phrase| Phrase { start: it.start - start, end: it.end - start, ..it.clone() };
            Tree::new_unchecked(inside.map(moved).collect())
        };
        // A word whose head is in the other half heads itself, which no gold word does.
        let arc = |(arc, word): (&Dependency, u32)| Dependency {
            head: arc.head.map(|head| if words.contains(&(head as usize)) { head - start } else { word }),
            relation: arc.relation.clone(),
        };
        let arcs =
            |all: &Dependencies| Dependencies { arcs: all.arcs[words.clone()].iter().zip(0..).map(arc).collect() };
        Sentence {
            origin: sentence.origin.clone(),
            text: sentence.text.clone(),
            words: sentence.words[words.clone()].into(),
            tree: sentence.tree.as_ref().map(phrases),
            dependencies: sentence.dependencies.as_ref().map(arcs),
            ..Sentence::default()
        }
    };
    Some(([0..at, at..sentence.words.len()].map(half), strays))
}
