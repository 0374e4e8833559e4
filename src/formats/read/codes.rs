//! Other people's spellings of languages and tags.

use crate::Name;
use crate::sentence::tags::{MIXED, THESIS_CLASSES, UPOS};

/// A language as we write it: in lower case, with the thesis's `E` and `T` and the treebanks' `qtd` spelled our way.
pub fn language_code(code: &str) -> Name {
    match code {
        "E" | "e" => Name::const_new("en"),
        "T" | "t" => Name::const_new("tl"),
        "qtd" => Name::const_new(MIXED),
        _ if code.bytes().any(|byte| byte.is_ascii_uppercase()) => language_code(&code.to_ascii_lowercase()),
        _ => code.into(),
    }
}

/// The UPOS tag for a UPOS tag or a class of the thesis (`n`, `POS-N`), in any letter case.
pub fn universal_tag(tag: &str) -> Option<&'static str> {
    let has_prefix = tag.get(..4).is_some_and(|prefix| prefix.eq_ignore_ascii_case("POS-"));
    let tag = if has_prefix { &tag[4..] } else { tag };
    let class = || THESIS_CLASSES.iter().find(|(class, _)| class.eq_ignore_ascii_case(tag)).map(|(_, tags)| tags[0]);
    UPOS.iter().copied().find(|upos| upos.eq_ignore_ascii_case(tag)).or_else(class)
}

/// Whether a cell could name a language: `tl`, `fy-nl`, `lang1`, `eng&spa`.
pub fn is_language_code(cell: &str) -> bool {
    cell.len() <= 16
        && cell.as_bytes().first().is_some_and(u8::is_ascii_alphabetic)
        && cell.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'+' | b'&' | b'/'))
}
