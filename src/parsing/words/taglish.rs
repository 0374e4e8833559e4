//! Word lists for Taglish. They apply only to a splitter whose treebank splits off the linker.

use crate::sentence::{Kind, Word};

/// The language that has the linker.
pub(crate) const TAGALOG: &str = "tl";

/// Abbreviations that come before a name in Philippine writing.
pub(super) const TITLES: [&str; 38] = [
    "adm", "arch", "asec", "asst", "atty", "bb", "bgy", "blk", "brgy", "brig", "capt", "col", "cong", "cpl", "dept",
    "dir", "engr", "gen", "gng", "gob", "gov", "hon", "insp", "lt", "maj", "msgr", "pres", "rep", "rev", "sec", "sen",
    "sgt", "sr", "sta", "sto", "supt", "usec", "pfc",
];

/// Words that are written with an apostrophe for a lost first syllable, as `'yung` is for `iyong`.
pub(super) const ELISIONS: [&str; 24] = [
    "di", "ika", "kako", "kin", "king", "ko", "kong", "la", "lang", "nay", "noh", "pag", "pinas", "tay", "to", "tong",
    "wag", "yan", "yang", "yo", "yon", "yong", "yun", "yung",
];

/// Prefixes that people often write apart from their stem.
const PREFIXES: [&str; 30] = [
    "i", "ipa", "ipag", "ipina", "ma", "mag", "magka", "magpa", "maka", "makaka", "makapag", "makipag", "mapa", "nag",
    "nagka", "nagpa", "naka", "nakaka", "nakapag", "nakipag", "napa", "napaka", "pag", "pagka", "paki", "pina",
    "pinag", "pinaka", "taga", "tig",
];

/// Particles and short pronouns that never follow a linker.
const NEVER_LINKED_TO: [&str; 20] = [
    "ang", "ay", "at", "ba", "daw", "din", "eh", "ko", "lang", "mo", "na", "naman", "namin", "ng", "ni", "nila",
    "niya", "pa", "po", "rin",
];

/// Words that need a noun or adjective after them.
const OPENERS: [&str; 22] = [
    "ang", "ng", "mga", "sa", "si", "ni", "kay", "yung", "may", "-ng", "napaka", "a", "an", "the", "my", "your", "our",
    "of", "with", "am", "is", "very",
];

/// Words that can't be that noun or adjective.
const FOLLOWERS: [&str; 20] = [
    "ko", "mo", "niya", "namin", "natin", "nila", "niyo", "nyo", "ni", "ng", "ay", "at", "ako", "siya", "kami", "ba",
    "is", "are", "and", "of",
];

/// Whether `prefix` is a Tagalog prefix written apart from `stem`, as in `nag download`. Both must be tagged.
pub(crate) fn is_detached_prefix(prefix: &Word, stem: &Word) -> bool {
    // `pag` is also short for the conjunction `kapag`.
    let is_conjunction = || prefix.normal.starts_with("pag") && prefix.pos.as_deref() == Some("SCONJ");
    matches!(prefix.normal.as_bytes(), [b'i' | b'm' | b'n' | b'p' | b't', ..])
        && PREFIXES.contains(&prefix.normal.as_str())
        && prefix.lang.as_deref() == Some(TAGALOG)
        && stem.kind == Kind::Letters
        && !matches!(stem.pos.as_deref(), Some("PRON" | "DET" | "PART" | "ADP" | "CCONJ" | "SCONJ"))
        && !is_conjunction()
}

/// Whether a linker can come just before `next`.
pub(super) fn may_follow_linker(next: Option<&Word>) -> bool {
    next.is_some_and(|next| {
        !NEVER_LINKED_TO.contains(&next.normal.as_str()) && !matches!(next.normal.as_str(), "." | "," | "!" | "?")
    })
}

/// Whether a word has grown together with its linker. The treebank splits `'yung`, with its apostrophe.
pub(super) fn is_fused(word: &Word) -> bool {
    matches!(word.normal.as_str(), "yung" | "parang") && word.form.starts_with(char::is_alphabetic)
}

/// Whether `linked` is `taong` from `taon`, "year", and not from the commoner `tao`, "person".
pub(super) fn is_year(linked: &str, next: Option<&Word>) -> bool {
    linked == "taong" && next.is_some_and(|next| next.kind == Kind::Number || next.normal == "gulang")
}

/// Marks the emoji that stand in for words: `😍 na 😍 siya`, `ang 🐶 ko`, `I ❤️ Manila`.
pub(super) fn mark_emoji_words(words: &mut [Word]) {
    for at in 0..words.len() {
        if words[at].kind == Kind::Emoji && stands_for_word(&words[..at], &words[at], &words[at + 1..]) {
            words[at].kind = Kind::EmojiWord;
        }
    }
}

fn stands_for_word(before: &[Word], emoji: &Word, after: &[Word]) -> bool {
    let is_echo = |na: &Word, other: &Word| na.normal == "na" && other.normal == emoji.normal;
    let opens_clause = before.last().is_none_or(|word| word.kind == Kind::Punctuation || word.normal == "ay");
    match (before, after) {
        ([.., other, na], _) if other.kind == Kind::EmojiWord && is_echo(na, other) => true,
        (_, [na, other, ..]) if is_echo(na, other) && (opens_clause || after.len() > 2) => true,
        ([.., subject], [object, ..]) if matches!(subject.normal.as_str(), "i" | "we") => {
            object.kind == Kind::Letters
                && emoji.normal.starts_with(['❤', '♥', '<', '💕', '💖', '💙', '💚', '💛', '💜'])
        }
        ([.., opener], _) if OPENERS.contains(&opener.normal.as_str()) => {
            // In `ang 😂 ganda` the adjective is there, so the emoji only decorates.
            let next = after.iter().find(|word| word.kind != Kind::Emoji);
            next.is_none_or(|word| {
                matches!(word.normal.as_str(), "." | "!" | "?" | ",") || FOLLOWERS.contains(&word.normal.as_str())
            })
        }
        _ => false,
    }
}
