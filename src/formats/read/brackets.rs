//! A tree a line in square brackets: `[sa [bago -ng] office]`, or `[PP sa [NP ...]]` with labels.

use super::lines::{Line, Lines, excerpt, locate, sentence_at};
use crate::sentence::tags::{NO_LABEL, is_phrase_label, is_upos};
use crate::sentence::{check_length, check_phrases};
use crate::{Error, Item, Name, Phrase, Result, Sentence, Word};

pub(crate) fn read(lines: Lines) -> impl Iterator<Item = Result<Item>> {
    let mut has_labels = false;
    lines.filter_map(move |line: Line| {
        (!line.is_blank()).then(|| sentence_at(line.number, parse(line, &mut has_labels)))
    })
}

/// The label that `token` is when it touches an opening bracket, if it is one.
///
/// Any name with a colon is a label. Common labels need no colon, but only in a tree that starts with a label, so
/// that `[VP Leni]` inside an unlabelled tree is two words.
pub(crate) fn as_label(token: &str, is_top_or_labelled: bool) -> Option<&str> {
    match token.strip_suffix(':') {
        Some(label) => label.starts_with(char::is_alphabetic).then_some(label),
        None => (is_top_or_labelled && is_phrase_label(token)).then_some(token),
    }
}

/// Whether a backslash before this character makes it part of a word. Any other backslash is itself.
pub(crate) fn needs_escape(c: char) -> bool {
    matches!(c, '[' | ']' | '\\') || c.is_whitespace()
}

/// Whether a token that touches its bracket is a label in the wrong case, misspelled, or run into the next word.
fn is_mistyped_label(token: &str) -> bool {
    let capitals = token.bytes().take_while(u8::is_ascii_uppercase).count();
    let is_tag = is_upos(token) || matches!(token, "N" | "V" | "P");
    // No word starts with these letters.
    let starts_as_label = ["Np", "Vp", "Adjp", "Advp", "Sbar", "SB"].iter().any(|start| token.starts_with(start));
    is_phrase_label(&token.to_ascii_uppercase())
        || is_tag
        || starts_as_label
        || (2..=capitals.min(6)).any(|length| is_phrase_label(&token[..length]))
        || (capitals == token.len() && (2..=5).contains(&capitals) && token.ends_with('P'))
}

/// `has_labels` tells whether any tree so far started with a label.
fn parse(line: Line, has_labels: &mut bool) -> Result<Sentence> {
    let fault = |cause: &str, offset| locate(Error::malformed(cause), line.text, offset, line.number);
    let (mut words, mut phrases) = (Vec::new(), Vec::<Phrase>::new());
    // Each open phrase's index and offset.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut is_labelled = false;
    // Whether the tree may have lost the label at its top, which would turn all the others into words.
    let mut is_suspect = *has_labels;
    let mut rest = line.text.trim_start();
    while !rest.is_empty() {
        let offset = line.text.len() - rest.len();
        if let Some(inside) = rest.strip_prefix('[') {
            let (token, after) = take_word(inside);
            let is_top = phrases.is_empty() && words.is_empty();
            let is_alone = after.trim_start().starts_with(']');
            let label = as_label(&token, is_top || is_labelled).filter(|_| !is_alone);
            if label.is_none() && is_suspect && !is_alone && is_phrase_label(&token) {
                let cause = format!(
                    "the tree starts with no label, but has {}; give it one, or put a space before that word",
                    excerpt(&token)
                );
                return Err(fault(&cause, offset + 1));
            }
            is_suspect |= is_top && is_mistyped_label(&token);
            let expects_label = (is_labelled || (is_top && *has_labels)) && !is_phrase_label(&token);
            if label.is_none() && expects_label && is_mistyped_label(&token) {
                let cause =
                    format!("{} is no label; correct it, or if it is a word, put a space before it", excerpt(&token));
                return Err(fault(&cause, offset + 1));
            }
            is_labelled |= is_top && label.is_some();
            *has_labels |= is_labelled;
            rest = if label.is_some() { after } else { inside };
            open.push((phrases.len(), offset));
            phrases
                .push(Phrase::new(words.len()..words.len(), label.filter(|&label| label != NO_LABEL).map(Name::from)));
            check_phrases(phrases.len())?;
        } else if let Some(after) = rest.strip_prefix(']') {
            let (phrase, start) = open.pop().ok_or_else(|| fault("this `]` closes nothing", offset))?;
            phrases[phrase].end = words.len() as u32;
            if phrases[phrase].words().is_empty() {
                return Err(fault("these brackets hold no word", start));
            }
            rest = after;
        } else {
            let (form, after) = take_word(rest);
            words.push(Word::new(form));
            check_length(words.len())?;
            rest = after;
        }
        rest = rest.trim_start();
    }
    if let Some(&(_, offset)) = open.last() {
        return Err(fault("this `[` is never closed", offset));
    }
    Ok(Sentence::from_phrases(words, phrases))
}

/// The word at the start of `text`, without its escapes, and what follows it.
fn take_word(text: &str) -> (Name, &str) {
    let mut form = Name::default();
    let mut chars = text.char_indices().peekable();
    while let Some((offset, c)) = chars.next() {
        match c {
            '\\' => form.push(chars.next_if(|&(_, next)| needs_escape(next)).map_or(c, |(_, next)| next)),
            _ if needs_escape(c) => return (form, &text[offset..]),
            _ => form.push(c),
        }
    }
    (form, "")
}
