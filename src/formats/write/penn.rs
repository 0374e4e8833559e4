//! A Penn Treebank tree on one line.

use crate::formats::escape::{is_plain, push_unspaced};
use crate::sentence::Step;
use crate::sentence::tags::{NO_LABEL, NO_TAG};
use crate::{Tree, Word};

pub(super) fn write(words: &[Word], tree: &Tree, out: &mut String) {
    for (index, step) in tree.walk().enumerate() {
        match step {
            Step::Open(phrase) => {
                if index > 0 {
                    out.push(' ');
                }
                out.push('(');
                push_atom(phrase.label.as_deref().unwrap_or(NO_LABEL), out);
            }
            Step::Word(word) => {
                out.push_str(" (");
                push_atom(words[word].pos.as_deref().unwrap_or(NO_TAG), out);
                out.push(' ');
                push_atom(&words[word].form, out);
                out.push(')');
            }
            Step::Close(_) => out.push(')'),
        }
    }
}

#[inline]
fn push_atom(text: &str, out: &mut String) {
    if is_plain(text, *b"()") {
        out.push_str(text);
    } else {
        push_escaped(text, out);
    }
}

#[cold]
fn push_escaped(text: &str, out: &mut String) {
    push_unspaced(&text.replace('(', "-LRB-").replace(')', "-RRB-"), out);
}
