//! Cuts text into tokens by its characters alone. A token is a word with its clitic or linker still on it.

use std::ops::Range;

use super::characters::{Case, Class, is_alphanumeric, is_apostrophe, is_blank, is_hyphen, is_stop, prefix_len};
use super::conventions::Conventions;
use super::social;
use crate::parsing::profile::Profile;
use crate::sentence::Kind;

/// A stretch of text with no white space in it.
#[derive(Debug, Clone)]
pub(super) struct Token {
    pub(super) range_byte: Range<usize>,
    pub(super) kind: Kind,
}

/// The tokens of a text, in order. Together they cover everything that is visible.
pub(super) fn tokens<'a>(text: &'a str, conventions: &'a Conventions) -> impl Iterator<Item = Token> + 'a {
    let (mut end, mut is_starred) = (0, false);
    std::iter::from_fn(move || {
        let start = end + prefix_len(&text[end..], is_blank);
        let is_attached = start == end && start > 0;
        let (len, kind) = first_token(&text[start..], is_attached, conventions)?;
        end = start + len;
        if text.as_bytes()[start] == b'*' {
            is_starred = !is_attached && text[end..].starts_with(is_alphanumeric);
        } else if kind == Kind::Letters && !is_starred {
            end += censored_ending(&text[start..end], &text[end..]);
        }
        Some(Token { range_byte: start..end, kind })
    })
}

/// The kind of a word that someone else split off.
pub(super) fn kind_of(form: &str, conventions: &Conventions) -> Kind {
    match first_token(form, false, conventions) {
        Some((len, kind)) if len == form.len() || kind == Kind::Link => kind,
        _ if form.contains(char::is_alphabetic) => Kind::Letters,
        _ if form.contains(char::is_numeric) => Kind::Number,
        Some((_, kind)) => kind,
        None => Kind::Symbol,
    }
}

fn first_token(text: &str, is_attached: bool, conventions: &Conventions) -> Option<(usize, Kind)> {
    // Most tokens are plain letters before a space. Two letters may be the face `xD`.
    let plain = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    if plain > 0 && text.as_bytes().get(plain).is_none_or(|&next| next == b' ') && text.as_bytes().get(1) != Some(&b'D')
    {
        return Some((plain, Kind::Letters));
    }
    let first = text.chars().next()?;
    if let Some(len) = social::emoticon(text, is_attached) {
        return Some((len, Kind::Emoji));
    }
    Some(match (Class::of(first), social::emoji(text)) {
        (Class::Letter, _) | (Class::Digit, None) => match social::link(text) {
            Some(len) => (len, Kind::Link),
            None => word(text, conventions),
        },
        (_, Some(len)) => (len, Kind::Emoji),
        (class, None) => {
            prefixed_word(text, first, is_attached, conventions).unwrap_or_else(|| sign(text, first, class))
        }
    })
}

/// A word or number, with the period of an abbreviation.
fn word(text: &str, conventions: &Conventions) -> (usize, Kind) {
    if let Some(len) = initials(text) {
        return (len, Kind::Letters);
    }
    let (word, rest) = text.split_at(word_len(text));
    // The initials of `taga-U.S.` start inside the word.
    if let Some(hyphen) = word.rfind('-').filter(|_| rest.starts_with('.'))
        && let Some(len) = initials(&text[hyphen + 1..])
    {
        return (hyphen + 1 + len, Kind::Letters);
    }
    if is_number(word, &conventions.profile) {
        return (word.len(), Kind::Number);
    }
    let has_period =
        rest.strip_prefix('.').is_some_and(|after| !after.starts_with('.') && conventions.is_abbreviation(word, after));
    (word.len() + usize::from(has_period), Kind::Letters)
}

/// Single letters with periods between them: `U.S.`, `p.m`.
fn initials(text: &str) -> Option<usize> {
    let is_initial = |pair: &&[u8]| pair[0].is_ascii_alphabetic() && pair[1] == b'.';
    let dotted = 2 * text.as_bytes().chunks_exact(2).take_while(is_initial).count();
    let mut rest = text[dotted..].chars();
    let has_bare_last =
        rest.next().is_some_and(|c| c.is_ascii_alphabetic()) && !rest.next().is_some_and(is_alphanumeric);
    Some(dotted + usize::from(has_bare_last)).filter(|&len| len > 2)
}

/// Letters and digits, with whatever joins them into one word.
fn word_len(text: &str) -> usize {
    let mut end = 0;
    loop {
        let start = end;
        end += prefix_len(&text[end..], |c| matches!(Class::of(c), Class::Letter | Class::Digit | Class::Mark));
        match joiner_len(&text[start..end], &text[end..]) {
            Some(len) => end += len,
            None => return end,
        }
    }
}

/// The length of what starts `rest`, if it joins `part` to a further part of the same word.
fn joiner_len(part: &str, rest: &str) -> Option<usize> {
    let is_invisible = |c| Class::of(c) == Class::Invisible;
    let visible = rest.trim_start_matches(is_invisible);
    let joiner = visible.chars().next()?;
    if is_alphanumeric(joiner) {
        return Some(rest.len() - visible.len());
    }
    if let Some(len) = censored_letters(part, rest) {
        return Some(len);
    }
    let after = visible[joiner.len_utf8()..].trim_start_matches(is_invisible);
    let next = after.chars().next().filter(|&c| is_alphanumeric(c))?;
    let between_digits = part.ends_with(char::is_numeric) && next.is_numeric();
    let next_len = after.chars().take(3).take_while(|&c| is_alphanumeric(c)).count();
    let both_within = |most| part.len() <= most && next_len <= most;
    let joins = match joiner {
        '.' | ',' | ':' => between_digits,
        '/' => between_digits || both_within(1),
        '&' => both_within(2),
        _ => joiner == '_' || is_hyphen(joiner) || is_apostrophe(joiner),
    };
    joins.then_some(rest.len() - after.len())
}

/// The length of the signs that start `rest`, if they hide letters between `part` and more letters: `p*ta`, `sh!t`.
fn censored_letters(part: &str, rest: &str) -> Option<usize> {
    const LONGEST: usize = 12;
    let len = rest.bytes().take(LONGEST).take_while(|byte| b"*@#$%!".contains(byte)).count();
    let (signs, after) = rest.split_at(len);
    if len == 0 || !part.ends_with(char::is_alphabetic) || !after.starts_with(char::is_alphabetic) {
        return None;
    }
    // Other signs than stars mostly lack only a space, as in `salamat!po`, unless no word could end before them.
    let is_onset = part.len() <= 2 && !part.contains(|c| "aeiouAEIOU".contains(c)) && Case::of(part) != Case::Upper;
    let is_short = after.bytes().take(LONGEST).take_while(u8::is_ascii_alphabetic).count() <= 4;
    (signs.starts_with('*') && !signs.ends_with(['!', '@', '#']) || is_onset && is_short).then_some(len)
}

/// The length of the stars that hide the end of `word`, as in `f***`. One star after a word is a footnote.
fn censored_ending(word: &str, rest: &str) -> usize {
    match prefix_len(rest, |c| c == '*') {
        len if len > 2 || len == 2 && word.len() <= 2 => len,
        _ => 0,
    }
}

/// Digits, perhaps with a currency before them or a short unit after: `P1,500`, `3-1`, `2nd`, `10am`.
fn is_number(word: &str, profile: &Profile) -> bool {
    let digits = profile.currencies.iter().find_map(|currency| word.strip_prefix(currency.as_str())).unwrap_or(word);
    digits.starts_with(char::is_numeric) && digits.chars().filter(|c| c.is_alphabetic()).count() <= 3
}

/// A word that starts with a sign: `@someone`, `#topic`, `$40`, `'yung`, `-ng`.
fn prefixed_word(text: &str, first: char, is_attached: bool, conventions: &Conventions) -> Option<(usize, Kind)> {
    if let Some(len) = social::tag(text) {
        return Some((len, if first == '@' { Kind::Handle } else { Kind::Hashtag }));
    }
    let after = &text[first.len_utf8()..];
    let next = after.chars().next().filter(|&c| is_alphanumeric(c))?;
    let is_amount = Class::of(first) == Class::Currency && next.is_numeric();
    if !(is_amount || is_apostrophe(first) || first == '-' && !is_attached) {
        return None;
    }
    let len = first.len_utf8() + word_len(after);
    if is_amount {
        return Some((len, Kind::Number));
    }
    let is_quoted = text[len..].starts_with(is_apostrophe);
    (!is_quoted && conventions.keeps_first_sign(&text[..len])).then_some((len, Kind::Letters))
}

/// A punctuation mark or symbol, or a run of them.
fn sign(text: &str, first: char, class: Class) -> (usize, Kind) {
    let kind = if class == Class::Punctuation { Kind::Punctuation } else { Kind::Symbol };
    let len = if is_stop(first) {
        prefix_len(text, is_stop)
    } else if class == Class::Mark || ",-–—_*=~+<>#/$".contains(first) {
        prefix_len(text, |c| c == first)
    } else {
        first.len_utf8()
    };
    (len + prefix_len(&text[len..], |c| Class::of(c) == Class::Mark), kind)
}
