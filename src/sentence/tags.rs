//! The languages and parts of speech that have a fixed meaning.

/// The language of a word that switches inside.
pub const MIXED: &str = "mixed";
/// The language of punctuation, numbers, emoji, links and handles.
pub const OTHER: &str = "other";

/// The Universal Dependencies parts of speech.
pub const UPOS: [&str; 17] = [
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ",
    "SYM", "VERB", "X",
];

/// The thesis's nine classes with their UPOS tags. As input, a class stands for its first tag.
pub const THESIS_CLASSES: [(&str, &[&str]); 9] = [
    ("n", &["NOUN", "PROPN", "X"]),
    ("v", &["VERB", "AUX"]),
    ("adj", &["ADJ", "NUM"]),
    ("adv", &["ADV"]),
    ("prep", &["ADP"]),
    ("conj", &["CCONJ", "SCONJ"]),
    ("d", &["DET"]),
    ("pr", &["PRON"]),
    ("p", &["PART", "INTJ"]),
];

/// The thesis's class for a UPOS tag. Punctuation, symbols and other tag sets have none.
pub fn thesis_class(upos: &str) -> Option<&'static str> {
    THESIS_CLASSES.iter().find(|(_, tags)| tags.contains(&upos)).map(|(class, _)| *class)
}

/// Whether a tag marks punctuation, in UPOS or in the Penn Treebank's set.
pub fn is_punctuation(pos: &str) -> bool {
    matches!(pos, "PUNCT" | "," | "." | ":" | "``" | "''" | "-LRB-" | "-RRB-" | "HYPH" | "NFP")
}
