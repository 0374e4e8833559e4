//! Words put back together as they were typed.

use std::ops::Range;

use compact_str::CompactStringExt;

use crate::formats::escape::{push_on_one_line, push_unspaced};
use crate::sentence::tags::OTHER;
use crate::{Name, Word};

/// Appends the words with one space between each two.
pub(super) fn tokens(words: &[Word], out: &mut String) {
    for (index, word) in words.iter().enumerate() {
        if index > 0 {
            out.push(' ');
        }
        push_unspaced(&word.form, out);
    }
}

/// Appends the words with a space only where the text had white space.
pub fn push_text(words: &[Word], out: &mut String) {
    push_placed(words, out, |_| {});
}

/// The same, telling `place` the bytes of `out` that each word takes.
pub(super) fn push_placed(words: &[Word], out: &mut String, mut place: impl FnMut(Range<usize>)) {
    for (index, word) in words.iter().enumerate() {
        if index > 0 && !words[index - 1].touches(word) {
            out.push(' ');
        }
        let start = out.len();
        push_on_one_line(as_typed(word), out);
        place(start..out.len());
    }
}

/// Whether `right` is a clitic that was split from `left`.
pub(super) fn is_split_off(left: &Word, right: &Word) -> bool {
    let is_clitic = || {
        let ending = right.form.trim_start_matches(['n', 'N']).strip_prefix(['\'', '’']);
        ending.is_some_and(|ending| ending.starts_with(char::is_alphabetic))
    };
    left.touches(right) && (as_typed(right).len() < right.form.len() || is_clitic())
}

/// The word's own characters in the text. A bound clitic has no hyphen there, nor a letter that it shares.
fn as_typed(word: &Word) -> &str {
    let length = word.range_char.len();
    match word.bound_clitic() {
        Some(letters) if (1..=letters.len()).contains(&length) => &letters[letters.len() - length..],
        _ => &word.form,
    }
}

/// The words' languages in alphabetical order, as `en+tl`. `other` is given only where it is alone.
pub fn languages(words: &[Word]) -> Name {
    let all = words.iter().filter_map(|word| word.lang.as_deref());
    let mut named = all.clone().filter(|&language| language != OTHER);
    let Some(first) = named.next() else { return all.take(1).collect() };
    // Most phrases have one language, and need no sorting.
    let mut languages: Vec<&str> = named.filter(|&language| language != first).collect();
    if languages.is_empty() {
        return first.into();
    }
    languages.push(first);
    languages.sort_unstable();
    languages.dedup();
    languages.join_compact("+")
}
