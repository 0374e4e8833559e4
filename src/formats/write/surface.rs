//! Words put back together as they were typed.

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
    for (index, word) in words.iter().enumerate() {
        if index > 0 && !words[index - 1].touches(word) {
            out.push(' ');
        }
        push_on_one_line(as_typed(word), out);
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
    let mut languages: Vec<&str> = words.iter().filter_map(|word| word.lang.as_deref()).collect();
    languages.sort_unstable();
    languages.dedup();
    if languages.len() > 1 {
        languages.retain(|&language| language != OTHER);
    }
    languages.join("+").into()
}
