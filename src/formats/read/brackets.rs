//! A tree a line in square brackets: `[sa [bago -ng] office]`, or `[PP sa [NP ...]]` with labels.

use super::lines::{Line, Lines, locate, sentence_at};
use crate::sentence::tags::{NO_LABEL, is_phrase_label};
use crate::sentence::{check_length, check_phrases};
use crate::{Error, Item, Name, Phrase, Result, Sentence, Tree, Word};

pub fn read(lines: Lines) -> impl Iterator<Item = Result<Item>> {
    lines.filter_map(|line: Line| (!line.is_blank()).then(|| sentence_at(line.number, parse(line))))
}

/// The label that `token` is when it touches an opening bracket, if it is one.
///
/// Any name with a colon is a label. Common labels need no colon, but only in a tree that starts with a label, so
/// that `[VP Leni]` inside an unlabelled tree is two words.
pub fn as_label(token: &str, is_top_or_labelled: bool) -> Option<&str> {
    match token.strip_suffix(':') {
        Some(label) => label.starts_with(char::is_alphabetic).then_some(label),
        None => (is_top_or_labelled && is_phrase_label(token)).then_some(token),
    }
}

/// Whether a backslash before this character makes it part of a word. Any other backslash is itself.
pub fn needs_escape(c: char) -> bool {
    matches!(c, '[' | ']' | '\\') || c.is_whitespace()
}

fn parse(line: Line) -> Result<Sentence> {
    let fault = |cause: &str, offset| locate(Error::malformed(cause), line.text, offset, line.number);
    let (mut words, mut phrases) = (Vec::new(), Vec::<Phrase>::new());
    // Each open phrase's index and offset.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut is_labelled = false;
    let mut rest = line.text.trim_start();
    while !rest.is_empty() {
        let offset = line.text.len() - rest.len();
        if let Some(inside) = rest.strip_prefix('[') {
            let (token, after) = take_word(inside);
            let is_top = phrases.is_empty() && words.is_empty();
            let label = as_label(&token, is_top || is_labelled).filter(|_| !after.trim_start().starts_with(']'));
            is_labelled |= is_top && label.is_some();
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
    if phrases.first().is_none_or(|top| top.words() != (0..words.len())) {
        phrases.insert(0, Phrase::new(0..words.len(), None));
    }
    Ok(Sentence { tree: Some(Tree::new_unchecked(phrases)), ..Sentence::from_words(words) })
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
