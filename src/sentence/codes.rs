//! Language codes that mean the same.

/// The three-letter codes of ISO 639 for languages that code-switching corpora often have, with their two-letter ones.
#[rustfmt::skip]
const SHORT_CODES: &[(&str, &str)] = &[
    ("afr", "af"), ("ara", "ar"), ("ben", "bn"), ("cat", "ca"), ("cym", "cy"), ("dan", "da"), ("deu", "de"),
    ("ell", "el"), ("eng", "en"), ("eus", "eu"), ("fas", "fa"), ("fil", "tl"), ("fin", "fi"), ("fra", "fr"),
    ("fry", "fy"), ("gle", "ga"), ("grn", "gn"), ("heb", "he"), ("hin", "hi"), ("ind", "id"), ("ita", "it"),
    ("jpn", "ja"), ("kan", "kn"), ("kaz", "kk"), ("kor", "ko"), ("mal", "ml"), ("msa", "ms"), ("nld", "nl"),
    ("nor", "no"), ("pol", "pl"), ("por", "pt"), ("rus", "ru"), ("spa", "es"), ("swa", "sw"), ("swe", "sv"),
    ("tam", "ta"), ("tel", "te"), ("tgl", "tl"), ("tur", "tr"), ("ukr", "uk"), ("urd", "ur"), ("vie", "vi"),
    ("yor", "yo"), ("zho", "zh"), ("zul", "zu"),
];

/// A language's two-letter code, if `code` is a common three-letter one.
pub(crate) fn short_code(code: &str) -> &str {
    let found = (code.len() == 3).then(|| SHORT_CODES.iter().find(|(long, _)| *long == code));
    found.flatten().map_or(code, |(_, short)| short)
}

/// Whether `code` is a common language's, in two letters or three.
pub(crate) fn is_common(code: &str) -> bool {
    SHORT_CODES.iter().any(|&(long, short)| code == long || code == short)
}

/// The index of the one of `known` that names the same language as `code`.
pub(crate) fn position(known: &[super::Name], code: &str) -> Option<usize> {
    let exact = known.iter().position(|known| known == code);
    exact.or_else(|| known.iter().position(|known| short_code(known) == short_code(code)))
}
