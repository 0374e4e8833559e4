//! A rule, and those that one tree uses.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::parsing::table::{NO_TAG, is_structural};
use crate::sentence::Step;
use crate::sentence::switch::Selection;
use crate::sentence::tags::NO_LABEL;
use crate::{Name, Sentence, Word};

/// A phrase's label and its children, without punctuation.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Rule {
    pub label: Name,
    /// What it is made of, in order.
    pub children: Vec<Child>,
}

/// A part of a phrase.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Child {
    /// A phrase with this label.
    Phrase(Name),
    /// A word with this part of speech and language.
    Word(Name, Option<Name>),
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} →", self.label)?;
        self.children.iter().try_for_each(|child| write!(f, " {child}"))
    }
}

impl fmt::Display for Child {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Phrase(name) | Self::Word(name, None) => f.write_str(name),
            Self::Word(tag, Some(lang)) => write!(f, "{tag}:{lang}"),
        }
    }
}

impl Child {
    pub(super) fn lang(&self) -> Option<&str> {
        match self {
            Self::Phrase(_) => None,
            Self::Word(_, lang) => lang.as_deref(),
        }
    }
}

/// Visits the index and rule of each phrase that is more than punctuation, children before parents.
pub(super) fn for_each(sentence: &Sentence, mut visit: impl FnMut(usize, Rule)) {
    let (mut open, mut indices): (Vec<(usize, Vec<Child>)>, _) = (Vec::new(), 0..);
    for step in sentence.tree.iter().flat_map(|tree| tree.walk()) {
        let child = match step {
            Step::Open(_) => {
                open.extend(indices.next().map(|index| (index, Vec::new())));
                None
            }
            Step::Word(index) => sentence.words.get(index).filter(|word| is_structural(word)).map(as_child),
            Step::Close(phrase) => open.pop().filter(|(_, children)| !children.is_empty()).map(|(index, children)| {
                let label = phrase.label.clone().filter(|label| !label.is_empty()).unwrap_or(Name::const_new(NO_LABEL));
                visit(index, Rule { label: label.clone(), children });
                Child::Phrase(label)
            }),
        };
        if let Some((_, children)) = open.last_mut() {
            children.extend(child);
        }
    }
}

fn as_child(word: &Word) -> Child {
    Child::Word(word.pos.clone().unwrap_or(Name::const_new(NO_TAG)), word.lang.clone())
}

/// For each phrase, whether it is the smallest that holds some switch.
pub(super) fn switching_phrases(sentence: &Sentence, selection: &Selection) -> Vec<bool> {
    let Some(tree) = &sentence.tree else { return Vec::new() };
    let mut has_switch = vec![false; tree.phrases().len()];
    // Every second junction lies between one switch and the next.
    for junction in tree.junctions(selection.switches(&sentence.words).flatten()).step_by(2) {
        has_switch[junction.over] = true;
    }
    has_switch
}
