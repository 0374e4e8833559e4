//! Conditions on the languages of a node's words.

use std::ops::Range;

use super::nodes::{Kind, Node};
use crate::sentence::codes::short_code;
use crate::sentence::switch::{Selection, is_speech};
use crate::sentence::tags::OTHER;
use crate::{Name, Word};

/// What stands between braces in a pattern.
#[derive(Debug, Clone)]
pub(super) enum LanguageTest {
    /// `{en}`: all its words are in these languages.
    All(Vec<Name>),
    /// `{has en}`: one of them is.
    Has(Vec<Name>),
    /// `{own tl}`: all that are in no smaller phrase are.
    Own(Vec<Name>),
    /// `{switch}`
    Switch,
}

/// How many words are in the languages asked for, and how many in others. Words in no language are neither, unless asked for.
#[derive(Debug, Clone, Copy, Default)]
struct Count {
    inside: u32,
    outside: u32,
}

impl LanguageTest {
    pub(super) fn mark(&self, nodes: &[Node], words: &[Word], selection: &Selection, marks: &mut [bool]) {
        match self {
            Self::All(languages) | Self::Has(languages) | Self::Own(languages) => {
                let counts = count_words(nodes, words, languages, matches!(self, Self::Own(_)));
                for (mark, count) in marks.iter_mut().zip(counts) {
                    *mark = count.inside > 0 && (count.outside == 0 || matches!(self, Self::Has(_)));
                }
            }
            Self::Switch => {
                let switches = Switches::of(words, selection);
                marks.iter_mut().zip(nodes).for_each(|(mark, node)| *mark = switches.within(node.word_range()));
            }
        }
    }
}

fn count_words(nodes: &[Node], words: &[Word], languages: &[Name], own_only: bool) -> Vec<Count> {
    let mut counts = vec![Count::default(); nodes.len()];
    for (at, node) in nodes.iter().enumerate().rev() {
        if node.kind == Kind::Word {
            let language = words[node.words.start as usize].lang.as_deref().unwrap_or(OTHER);
            let is_inside =
                languages.iter().any(|wanted| short_code(wanted).eq_ignore_ascii_case(short_code(language)));
            counts[at] = Count { inside: u32::from(is_inside), outside: u32::from(!is_inside && is_speech(language)) };
        }
        if let Some(parent) = node.parent
            && !(own_only && matches!(node.kind, Kind::Phrase(_)))
        {
            counts[parent as usize].inside += counts[at].inside;
            counts[parent as usize].outside += counts[at].outside;
        }
    }
    counts
}

/// Tells in constant time whether a run of words holds a switch.
#[derive(Default)]
pub(crate) struct Switches {
    /// For each gap between words, the first word of the latest switch that is complete by then.
    latest: Vec<Option<usize>>,
}

impl Switches {
    pub(crate) fn of(words: &[Word], selection: &Selection) -> Self {
        let (mut latest, mut last) = (Vec::with_capacity(words.len() + 1), None);
        for [before, after] in selection.switches(words) {
            latest.resize(after + 1, last);
            last = Some(before);
        }
        latest.resize(words.len() + 1, last);
        Self { latest }
    }

    pub(crate) fn within(&self, words: Range<usize>) -> bool {
        self.latest[words.end].is_some_and(|start| start >= words.start)
    }
}
