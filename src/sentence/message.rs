//! Finds a post's message among the handles that address it and the links and hashtags that follow it.

use std::ops::Range;

use super::{Kind, Word};

/// The words that may go into phrases. The rest hang from the top, so `@ana tara na sa mall #sale` has `[sa mall]`.
pub(crate) fn message(words: &[Word]) -> Range<usize> {
    let is_plain = |word: &Word| !is_reference(word) && !matches!(word.kind, Kind::Punctuation | Kind::Emoji);
    let Some(last) = words.iter().rposition(is_plain) else { return 0..words.len() };
    // In `salamat kay @ana`, the handle is the noun that `kay` waits for.
    let waits_for_noun = matches!(words[last].pos.as_deref(), Some("ADP" | "DET" | "CCONJ"));
    let from = (last + 1 + usize::from(waits_for_noun)).min(words.len());
    let end = from + words[from..].iter().take_while(|word| !is_reference(word)).count();
    words.iter().take_while(|word| word.kind == Kind::Handle).count()..end
}

/// The [`message`] of words that may have no tags yet. A handle or hashtag right after a word may be its noun, and stays.
pub(crate) fn untagged_message(words: &[Word]) -> Range<usize> {
    let Range { start, end } = message(words);
    let may_be_noun =
        words.get(end).is_some_and(|word| word.kind != Kind::Link && words[end - 1].kind == Kind::Letters);
    start..end + usize::from(may_be_noun)
}

fn is_reference(word: &Word) -> bool {
    matches!(word.kind, Kind::Link | Kind::Hashtag | Kind::Handle)
}
