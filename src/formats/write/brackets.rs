//! A tree in square brackets on one line.

use crate::formats::escape::{harmless, is_plain, is_space, push_unspaced};
use crate::formats::read::brackets::{as_label, needs_escape};
use crate::sentence::Step;
use crate::sentence::tags::{NO_LABEL, is_phrase_label};
use crate::{Tree, Word};

/// Without labels, a bracket around one word, or around the same words as its parent, says nothing and is left out.
pub(super) fn write(words: &[Word], tree: &Tree, has_labels: bool, out: &mut String) {
    let mut is_shown = Vec::with_capacity(16);
    let mut latest = None;
    // Whether the last thing written is a `[`, and whether that is the first.
    let (mut is_after_open, mut is_after_top) = (true, false);
    for step in tree.walk() {
        match step {
            Step::Open(phrase) => {
                let span = phrase.words();
                let says_something = latest.as_ref().is_none_or(|latest| span.len() > 1 && *latest != span);
                is_shown.push(has_labels || says_something);
                if has_labels || says_something {
                    out.push_str(if is_after_open { "[" } else { " [" });
                    (is_after_open, is_after_top) = (!has_labels, latest.is_none());
                }
                if has_labels {
                    push_label(phrase.label.as_deref().unwrap_or(NO_LABEL), out);
                }
                latest = Some(span);
            }
            Step::Word(word) => {
                let form = words[word].form.as_str();
                // A label touches its bracket, so a space keeps a word from being read as one.
                if !is_after_open || as_label(form, is_after_top).is_some() {
                    out.push(' ');
                }
                push_word(form, out);
                is_after_open = false;
            }
            Step::Close(_) if is_shown.pop() == Some(true) => out.push(']'),
            Step::Close(_) => {}
        }
    }
}

fn push_label(label: &str, out: &mut String) {
    if is_phrase_label(label) {
        return out.push_str(label);
    }
    let mut token = String::new();
    push_unspaced(label, &mut token);
    token.push(':');
    // A label that doesn't start with a letter would be read back as a word.
    push_word(if as_label(&token, true).is_some() { &token } else { NO_LABEL }, out);
}

fn push_word(form: &str, out: &mut String) {
    if is_plain(form, *b"[]\\") {
        return out.push_str(form);
    }
    let mut chars = form.chars().map(|c| if is_space(c) { ' ' } else { harmless(c) }).peekable();
    while let Some(c) = chars.next() {
        // `\o/` needs no second backslash.
        if needs_escape(c) && (c != '\\' || chars.peek().is_none_or(|&next| needs_escape(next))) {
            out.push('\\');
        }
        out.push(c);
    }
}
