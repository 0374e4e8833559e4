//! A sentence as one line of JSON. Fixed keys are written directly, which is several times faster than serde.
//!
//! The tree is a flat list, parents first, because JSON readers refuse deep nesting.

use super::trees::parents;
use crate::formats::escape::{push_json, push_json_string, push_number};
use crate::formats::read::json::{KINDS, VERSION};
use crate::sentence::Dependency;
use crate::{Name, Sentence, Tree, Word};

pub(super) fn write(sentence: &Sentence, out: &mut String) {
    out.push_str("{\"record\":");
    push_number(sentence.origin.record, out);
    if let Some(columns) = &sentence.origin.columns {
        out.push_str(",\"columns\":");
        push_list(['{', '}'], columns.iter(), out, |(name, value), out| {
            push_json_string(name, out);
            out.push(':');
            push_json(value, out);
        });
    }
    out.push_str(",\"text\":");
    push_json_string(&sentence.text, out);
    out.push_str(",\"words\":");
    let mut arcs = sentence.arcs().iter();
    push_list(['[', ']'], &sentence.words, out, |word, out| push_word(word, arcs.next(), out));
    out.push_str(",\"tree\":");
    match sentence.tree.as_ref().filter(|_| !sentence.words.is_empty()) {
        Some(tree) => push_tree(tree, out),
        None => out.push_str("null"),
    }
    if sentence.follows_a_text() {
        out.push_str(",\"new_text\":true");
    }
    out.push_str(",\"version\":");
    push_number(VERSION, out);
    out.push('}');
}

fn push_word(word: &Word, arc: Option<&Dependency>, out: &mut String) {
    out.push_str("{\"form\":");
    push_json_string(&word.form, out);
    out.push_str(",\"normal\":");
    push_name(Some(&word.normal).filter(|normal| !normal.is_empty()), out);
    out.push_str(",\"lang\":");
    push_name(word.lang.as_ref(), out);
    out.push_str(",\"pos\":");
    push_name(word.pos.as_ref(), out);
    out.push_str(",\"start\":");
    push_number(word.range_char.start, out);
    out.push_str(",\"end\":");
    push_number(word.range_char.end, out);
    out.push_str(if word.is_name() { ",\"name\":true" } else { ",\"name\":false" });
    if let Some((_, kind)) = KINDS.iter().find(|(kind, _)| *kind == word.kind) {
        out.extend([",\"kind\":\"", kind, "\""]);
    }
    if !word.morphemes.is_empty() {
        out.push_str(",\"morphemes\":");
        push_list(['[', ']'], &word.morphemes, out, |morpheme, out| {
            out.push_str("{\"form\":");
            push_json_string(&morpheme.form, out);
            out.push_str(",\"lang\":");
            push_json_string(&morpheme.lang, out);
            out.push('}');
        });
    }
    if let Some(lemma) = &word.lemma {
        out.push_str(",\"lemma\":");
        push_json_string(lemma, out);
    }
    if let Some(arc) = arc {
        out.push_str(",\"head\":");
        push_index(arc.head.map(|head| head as usize), out);
        out.push_str(",\"relation\":");
        push_json_string(&arc.relation, out);
    }
    out.push('}');
}

fn push_tree(tree: &Tree, out: &mut String) {
    push_list(['[', ']'], tree.phrases().iter().zip(parents(tree)), out, |(phrase, parent), out| {
        out.push_str("{\"label\":");
        push_name(phrase.label.as_ref(), out);
        out.push_str(",\"span\":[");
        push_number(phrase.start, out);
        out.push(',');
        push_number(phrase.end, out);
        out.push_str("],\"parent\":");
        push_index(parent, out);
        out.push_str(",\"confidence\":");
        match phrase.confidence {
            Some(confidence) => push_probability(confidence, out),
            None => out.push_str("null"),
        }
        out.push('}');
    });
}

/// Appends a number from 0 to 1 with three decimals.
pub(super) fn push_probability(probability: f32, out: &mut String) {
    let thousandths = (probability.clamp(0.0, 1.0) * 1000.0 + 0.5) as u32;
    let digit = |place: u32| char::from(b'0' + (thousandths / place % 10) as u8);
    out.extend([digit(1000), '.', digit(100), digit(10), digit(1)]);
}

fn push_list<T>(
    [open, close]: [char; 2],
    items: impl IntoIterator<Item = T>,
    out: &mut String,
    mut push_item: impl FnMut(T, &mut String),
) {
    out.push(open);
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        push_item(item, out);
    }
    out.push(close);
}

fn push_name(name: Option<&Name>, out: &mut String) {
    match name {
        Some(name) => push_json_string(name, out),
        None => out.push_str("null"),
    }
}

fn push_index(index: Option<usize>, out: &mut String) {
    match index {
        Some(index) => push_number(index, out),
        None => out.push_str("null"),
    }
}
