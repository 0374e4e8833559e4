//! Other people's spellings of languages and tags.

use crate::sentence::tags::{MIXED, THESIS_CLASSES, UPOS};
use crate::{Name, Word};

/// A language as we write it: in lower case, with the thesis's `E` and `T` and the treebanks' `qtd` spelled our way.
pub(crate) fn language_code(code: &str) -> Name {
    match code {
        "E" | "e" => Name::const_new("en"),
        "T" | "t" => Name::const_new("tl"),
        "qtd" => Name::const_new(MIXED),
        _ if code.bytes().any(|byte| byte.is_ascii_uppercase()) => language_code(&code.to_ascii_lowercase()),
        _ => code.into(),
    }
}

/// Gives words and their parts the new names of their languages. A word with none has the code `_`.
pub(super) fn rename(words: &mut [Word], renames: &[(Name, Name)]) {
    let renamed =
        |code: &str| renames.iter().find(|(old, _)| language_code(old) == code).map(|(_, new)| language_code(new));
    for word in words.iter_mut().take_while(|_| !renames.is_empty()) {
        let has_letters = word.form.contains(char::is_alphabetic);
        word.lang = word.lang.as_deref().or(has_letters.then_some("_")).and_then(renamed).or(word.lang.take());
        for part in &mut word.morphemes {
            part.lang = renamed(&part.lang).unwrap_or(part.lang.clone());
        }
    }
}

/// The UPOS tag for a UPOS tag or a class of the thesis (`n`, `POS-N`), in any letter case.
pub(crate) fn universal_tag(tag: &str) -> Option<&'static str> {
    let has_prefix = tag.get(..4).is_some_and(|prefix| prefix.eq_ignore_ascii_case("POS-"));
    let tag = if has_prefix { &tag[4..] } else { tag };
    let class = || THESIS_CLASSES.iter().find(|(class, _)| class.eq_ignore_ascii_case(tag)).map(|(_, tags)| tags[0]);
    UPOS.iter().copied().find(|upos| upos.eq_ignore_ascii_case(tag)).or_else(class)
}

/// Whether a file's tags are UPOS or the thesis's classes. In another tag set, `N` or `PREP` must stay as it is.
pub(super) fn are_universal(tags: &[impl AsRef<str>]) -> bool {
    let tags = tags.iter().map(AsRef::as_ref).filter(|tag| tag.contains(char::is_alphabetic));
    tags.clone().filter(|tag| universal_tag(tag.trim()).is_some()).count() * 4 >= tags.count() * 3
}

/// Whether a cell could name a language: `tl`, `fy-nl`, `lang1`, `eng&spa`.
pub(crate) fn is_language_code(cell: &str) -> bool {
    cell.len() <= 16
        && cell.as_bytes().first().is_some_and(u8::is_ascii_alphabetic)
        && cell.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'+' | b'&' | b'/'))
}
