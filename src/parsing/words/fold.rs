//! The part of a normal form that needs no vocabulary: case, composition, signs and laughter.

use unicode_normalization::UnicodeNormalization;

use super::characters::{is_alphanumeric, is_apostrophe, is_blank, is_hyphen, is_stop};
use crate::sentence::{Kind, Name, Word};

/// The plain spelling of a word of some kind. It is never empty, unless the form is.
pub(super) fn fold(form: &str, kind: Kind) -> Name {
    let folded = match kind {
        Kind::Letters => letters(form),
        Kind::Punctuation | Kind::Symbol => sign(form),
        Kind::Emoji | Kind::EmojiWord => emoji(form),
        Kind::Number | Kind::Link | Kind::Handle | Kind::Hashtag => lower_case(form),
    };
    if folded.is_empty() { form.into() } else { folded }
}

/// A word in lower case, without the punctuation that clings to it: `Sen.` is `sen`, and `(PNP)` is `pnp`.
pub(super) fn letters(form: &str) -> Name {
    if form.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return form.into();
    }
    let lower = lower_case(form);
    let clitic = lower.trim_end_matches('-');
    if clitic.starts_with('-') && Word::new(clitic).bound_clitic().is_some_and(|letters| letters.len() == 2) {
        return clitic.into();
    }
    // The stars of a censored word stand for letters.
    if lower.ends_with("**") && lower.starts_with(is_alphanumeric) {
        return lower;
    }
    let trimmed = lower.trim_matches(|c: char| c != '\'' && (c.is_ascii_punctuation() || is_stop(c)));
    // An apostrophe tells `'s` and `'to` from other words, but adds nothing to `'yung`.
    let bare = trimmed.trim_matches('\'');
    let kept = if bare.len() > 2 { bare } else { trimmed };
    if kept.len() == lower.len() { lower } else { kept.into() }
}

/// Lower case and composed, with one kind of apostrophe and hyphen, and nothing invisible.
fn lower_case(form: &str) -> Name {
    if form.is_ascii() && !form.contains('`') {
        let mut lower = Name::new(form);
        lower.make_ascii_lowercase();
        return lower;
    }
    let plain = |c| match c {
        'İ' => 'i',
        _ if is_apostrophe(c) => '\'',
        _ if is_hyphen(c) => '-',
        _ => c,
    };
    form.chars()
        .filter(|&c| c == ' ' || !is_blank(c))
        .map(plain)
        .nfkc()
        .map(plain)
        .flat_map(char::to_lowercase)
        .collect()
}

/// One mark for a run, and one spelling for each kind of quote and dash.
fn sign(form: &str) -> Name {
    let Some(first) = form.chars().next() else { return Name::default() };
    let is_run = form.len() > first.len_utf8();
    let plain = match first {
        _ if is_stop(first) && form.contains(['?', '？', '؟', '⁉']) => "?",
        _ if is_stop(first) && form.contains(['!', '！', '‼']) => "!",
        _ if is_stop(first) && (is_run || first == '…') => "...",
        _ if is_stop(first) => ".",
        '“' | '”' | '„' | '«' | '»' => "\"",
        _ if is_apostrophe(first) && is_run => "\"",
        _ if is_apostrophe(first) => "'",
        '–' | '—' | '―' => "--",
        _ if is_hyphen(first) && is_run => "--",
        _ if is_hyphen(first) => "-",
        _ => &form[..first.len_utf8()],
    };
    plain.into()
}

/// An emoji without its skin tone, or a face without its repeats.
fn emoji(form: &str) -> Name {
    let mut plain = Name::default();
    for c in form.chars().filter(|c| !matches!(c, '\u{FE0E}' | '\u{FE0F}' | '\u{1F3FB}'..='\u{1F3FF}')) {
        let c = c.to_ascii_lowercase();
        if !(c.is_ascii() && plain.len() > 1 && plain.ends_with(c)) {
            plain.push(c);
        }
    }
    plain
}

/// The usual spelling of a laugh or sob of any length: `bwahahahha` is `haha`.
pub(super) fn laughter(word: &str) -> Option<&'static str> {
    let body = ["bw", "mw", "ny", "w"].iter().find_map(|onset| word.strip_prefix(onset)).unwrap_or(word);
    let vowel = *body.as_bytes().get(body.find('h')? + 1..)?.iter().find(|&&letter| letter != b'h')?;
    let laugh = ["haha", "hehe", "hihi", "hoho", "huhu"].into_iter().find(|laugh| laugh.as_bytes()[1] == vowel)?;
    let syllables = body.as_bytes().windows(2).filter(|pair| *pair == [b'h', vowel]).count();
    let slips = body.bytes().filter(|&letter| letter != b'h' && letter != vowel).count();
    // The longer the laugh, the more slips of the thumb it may have.
    (syllables >= 2 + slips && body.chars().all(is_alphanumeric)).then_some(laugh)
}
