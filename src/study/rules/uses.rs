//! The rules that one tree uses.

use std::ops::Range;

use super::{Child, Rule};
use crate::parsing::table::{NO_TAG, is_language, is_structural};
use crate::sentence::Step;
use crate::sentence::tags::NO_LABEL;
use crate::{Name, Sentence, Word};

/// One phrase, as a use of its rule.
pub(super) struct Use {
    pub rule: Rule,
    pub words: Range<usize>,
    /// Whether the language changes between two of its children.
    pub has_switch: bool,
}

/// The first and the last language in a stretch of words, if it has any.
type Ends<'s> = Option<[&'s str; 2]>;

#[derive(Default)]
struct OpenPhrase<'s> {
    children: Vec<Child>,
    ends: Ends<'s>,
    has_switch: bool,
}

/// Visits each phrase that is more than punctuation, children before parents.
pub(super) fn for_each(sentence: &Sentence, mut visit: impl FnMut(Use)) {
    let mut open: Vec<OpenPhrase<'_>> = Vec::new();
    for step in sentence.tree.iter().flat_map(|tree| tree.walk()) {
        let child = match step {
            Step::Open(_) => {
                open.push(OpenPhrase::default());
                None
            }
            Step::Word(index) => sentence.words.get(index).filter(|word| is_structural(word)).map(as_child),
            Step::Close(phrase) => open.pop().filter(|closed| !closed.children.is_empty()).map(|closed| {
                let label = phrase.label.clone().filter(|label| !label.is_empty()).unwrap_or(Name::const_new(NO_LABEL));
                let rule = Rule { label: label.clone(), children: closed.children };
                visit(Use { rule, words: phrase.words(), has_switch: closed.has_switch });
                (Child::Phrase(label), closed.ends)
            }),
        };
        if let (Some(parent), Some((child, ends))) = (open.last_mut(), child) {
            parent.push(child, ends);
        }
    }
}

fn as_child(word: &Word) -> (Child, Ends<'_>) {
    let ends = word.lang.as_deref().filter(|lang| is_language(lang)).map(|lang| [lang; 2]);
    (Child::Word(word.pos.clone().unwrap_or(Name::const_new(NO_TAG)), word.lang.clone()), ends)
}

impl<'s> OpenPhrase<'s> {
    fn push(&mut self, child: Child, ends: Ends<'s>) {
        self.children.push(child);
        if let Some([first, last]) = ends {
            let [_, latest] = self.ends.get_or_insert([first; 2]);
            self.has_switch |= std::mem::replace(latest, last) != first;
        }
    }
}
