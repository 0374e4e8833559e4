//! The gaps between a sentence's words, each with its place in the tree.

use std::ops::Range;

use serde::Serialize;

use crate::Sentence;
use crate::sentence::switch::Selection;
use crate::sentence::tags::NO_LABEL;

/// How a gap between two words lies to the phrases around it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Edge {
    /// One phrase ends and another starts.
    Both,
    /// A phrase starts.
    Start,
    /// A phrase ends.
    End,
    /// Both words belong directly to one phrase.
    None,
}

/// The gap between two neighbouring words that count.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Gap<'s> {
    /// From the word before it to the word after.
    #[serde(skip)]
    pub words: Range<usize>,
    /// The position of the word after it in the sentence, counted from 1.
    pub word: usize,
    pub before: &'s str,
    pub after: &'s str,
    pub from: &'s str,
    pub to: &'s str,
    pub tag_before: Option<&'s str>,
    pub tag_after: Option<&'s str>,
    /// The label of the smallest phrase that holds both words, if there is a tree.
    pub phrase: Option<&'s str>,
    /// Whether a smaller phrase ends or starts here.
    pub edge: Option<Edge>,
    pub is_switch: bool,
}

pub(crate) fn gaps<'s>(sentence: &'s Sentence, selection: &Selection) -> Vec<Gap<'s>> {
    let counted: Vec<_> = selection.counted(&sentence.words).collect();
    let mut places = sentence.tree.iter().flat_map(|tree| {
        tree.junctions(counted.iter().map(|word| word.index)).map(|junction| {
            let edge = match (junction.ends, junction.starts) {
                (Some(_), Some(_)) => Edge::Both,
                (None, Some(_)) => Edge::Start,
                (Some(_), None) => Edge::End,
                (None, None) => Edge::None,
            };
            (tree.phrases()[junction.over].label.as_deref().unwrap_or(NO_LABEL), edge)
        })
    });
    let gaps = counted.array_windows().map(|[before, after]| {
        let (phrase, edge) = places.next().unzip();
        Gap {
            words: before.index..after.index + 1,
            word: after.index + 1,
            before: before.form,
            after: after.form,
            from: before.language,
            to: after.language,
            tag_before: sentence.words[before.index].pos.as_deref(),
            tag_after: sentence.words[after.index].pos.as_deref(),
            phrase,
            edge,
            is_switch: before.language != after.language,
        }
    });
    gaps.collect()
}
