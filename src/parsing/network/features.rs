//! What the network sees of a word: its spelling in pieces, its shape, and its tag if the input gave one.
//!
//! Stored grammars hold these hashes, so a change to any of them needs a new format version.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::sentence::{Kind, Word};

/// The hash of one observation about a word.
pub(crate) type Feature = u32;

#[derive(Clone, Copy)]
enum Family {
    Whole = 1,
    Prefix,
    Suffix,
    Infix,
    Shape,
    Tag,
}

fn feature(family: Family, text: impl AsRef<[u8]>) -> Feature {
    xxh3_64_with_seed(text.as_ref(), family as u64) as Feature
}

/// How a word is capitalised.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Case {
    Lower,
    Title,
    Upper,
    /// A capital after the start, as in `taga-Cebu` or `iPhone`.
    Inner,
}

impl Case {
    pub(crate) fn of(word: &Word) -> Self {
        let mut chars = word.form.chars();
        let opens_upper = chars.next().is_some_and(char::is_uppercase);
        match (opens_upper, chars.clone().any(char::is_uppercase)) {
            (false, false) => Self::Lower,
            (false, true) => Self::Inner,
            (true, true) if !chars.any(char::is_lowercase) => Self::Upper,
            (true, _) => Self::Title,
        }
    }
}

/// The text whose pieces describe the word. It is empty where the letters say nothing about grammar.
pub(crate) fn spelling(word: &Word) -> &str {
    match word.kind {
        Kind::Emoji | Kind::EmojiWord | Kind::Link | Kind::Handle | Kind::Hashtag => "",
        // Treebanks that may not share their text put `_` for every word.
        _ if word.form == "_" => "",
        _ => &word.normal,
    }
}

/// The features of a [`spelling`], the whole of it first.
pub(crate) fn pieces(spelling: &str, mut emit: impl FnMut(Feature)) {
    if spelling.is_empty() {
        return;
    }
    emit(feature(Family::Whole, spelling));
    // `nag-drive` shares what is known about `drive`.
    if let Some((_, stem)) = spelling.rsplit_once('-').filter(|(prefix, _)| !prefix.is_empty()) {
        emit(feature(Family::Suffix, "-"));
        emit(feature(Family::Whole, stem));
    }
    let cuts = || spelling.char_indices().skip(1).map(|(at, _)| at);
    for (letters, cut) in (1..=5).zip(cuts()) {
        if letters > 1 {
            emit(feature(Family::Prefix, &spelling[..cut]));
        }
    }
    for (cut, _) in spelling.char_indices().rev().take(4).filter(|&(cut, _)| cut > 0) {
        emit(feature(Family::Suffix, &spelling[cut..]));
    }
    // Tagalog puts `um` and `in` after a word's first letter.
    if let (Some(start), Some(end)) = (cuts().next(), cuts().nth(2)) {
        emit(feature(Family::Infix, &spelling[start..end]));
    }
}

/// The feature for a word's kind and capitals.
pub(crate) fn shape(kind: Kind, case: Case) -> Feature {
    let shape = match (kind, case) {
        (Kind::Number, _) => "number",
        (Kind::Punctuation, _) => "punctuation",
        (Kind::Symbol, _) => "symbol",
        (Kind::Link, _) => "link",
        (Kind::Handle, _) => "handle",
        (Kind::Hashtag, _) => "hashtag",
        (_, Case::Lower) => "lower",
        (_, Case::Title) => "title",
        (_, Case::Upper) => "upper",
        (_, Case::Inner) => "inner",
    };
    feature(Family::Shape, shape)
}

/// The feature for a part of speech that the input supplied.
pub(crate) fn given_tag(pos: &str) -> Feature {
    feature(Family::Tag, pos)
}

/// Whether the network reads the word at all. Leaving decoration out means that it cannot disturb the tree.
pub(crate) fn is_read(word: &Word) -> bool {
    word.kind != Kind::Emoji
}
