//! Where a treebank's words lie in its text.

use std::ops::Range;

use crate::Word;
use crate::sentence::code_points;

/// A stretch of text that is one word, or several: `bagong` is `bago` and `-ng`.
pub(super) struct Token<'t> {
    pub form: &'t str,
    pub words: Range<usize>,
    pub has_space_after: bool,
}

/// Gives each word its range, and returns the text that the ranges are in: the one given if it fits the tokens.
pub(super) fn place_words(given: Option<&str>, tokens: &[Token], words: &mut [Word]) -> String {
    if let Some(text) = given
        && align(text, tokens, words)
    {
        return text.to_owned();
    }
    let mut text = String::new();
    for token in tokens {
        text.push_str(token.form.trim());
        if token.has_space_after && token.words.end < words.len() {
            text.push(' ');
        }
    }
    align(&text, tokens, words);
    text
}

fn align(mut text: &str, tokens: &[Token], words: &mut [Word]) -> bool {
    let mut start = 0;
    for token in tokens {
        let (form, unspaced) = (token.form.trim(), text.trim_start());
        let Some(rest) = unspaced.strip_prefix(form) else { return false };
        start += code_points(&text[..text.len() - unspaced.len()]);
        let end = start + code_points(form);
        share_out(form, start..end, &mut words[token.words.clone()]);
        (text, start) = (rest, end);
    }
    text.trim_start().is_empty()
}

/// Cuts a token's range among its words. Where they don't spell it (`zum` is `zu` and `dem`), each has all of it.
fn share_out(mut form: &str, range: Range<u32>, words: &mut [Word]) {
    let mut start = range.start;
    for index in 0..words.len() - 1 {
        let part = words[index].form.as_str();
        let rest = form.strip_prefix(part).or_else(|| form.strip_prefix(part.strip_prefix('-')?));
        let Some(rest) = rest.filter(|rest| !rest.is_empty() && rest.len() < form.len()) else {
            return words.iter_mut().for_each(|word| word.range_char = range.clone());
        };
        words[index].range_char = start..start + code_points(&form[..form.len() - rest.len()]);
        (form, start) = (rest, words[index].range_char.end);
    }
    words[words.len() - 1].range_char = start..range.end;
}
