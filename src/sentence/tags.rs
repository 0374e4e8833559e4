//! The languages and parts of speech that have a fixed meaning.

/// The language of a word that switches inside.
pub(crate) const MIXED: &str = "mixed";
/// The language of punctuation, numbers, emoji, links and handles.
pub(crate) const OTHER: &str = "other";
/// The language of text that is in none of a grammar's languages.
pub(crate) const UNDETERMINED: &str = "und";
/// The one language of the words that a partly marked file leaves without any.
pub(crate) const UNMARKED: &str = "unmarked";

/// The Universal Dependencies parts of speech.
pub(crate) const UPOS: [&str; 17] = [
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ",
    "SYM", "VERB", "X",
];

/// The thesis's nine classes with their UPOS tags. As input, a class stands for its first tag.
pub(crate) const THESIS_CLASSES: [(&str, &[&str]); 9] = [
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
pub(crate) fn is_punctuation(pos: &str) -> bool {
    matches!(pos, "PUNCT" | "," | "." | ":" | "``" | "''" | "-LRB-" | "-RRB-" | "HYPH" | "NFP")
}

/// Whether a tag marks a proper name, in UPOS or in the Penn Treebank's set.
pub(crate) fn is_name(pos: &str) -> bool {
    matches!(pos, "PROPN" | "NNP" | "NNPS")
}

/// Whether a tag is one of [`UPOS`].
pub(crate) fn is_upos(pos: &str) -> bool {
    UPOS.contains(&pos)
}

/// The label over the sentences of a line that is kept as one tree.
pub(crate) const TOP: &str = "TOP";
/// The label that files give to a phrase that has none.
pub(crate) const NO_LABEL: &str = "X";
/// The tag that Penn trees give to a word that has none.
pub(crate) const NO_TAG: &str = "XX";

/// Whether a label is one that treebanks commonly give to phrases.
#[rustfmt::skip]
pub(crate) fn is_phrase_label(label: &str) -> bool {
    matches!(
        label,
        "S" | "SBAR" | "SBARQ" | "SINV" | "SQ" | "NP" | "VP" | "PP" | "ADJP" | "ADVP" | "CONJP" | "PRT" | "INTJ" | "FRAG"
            | "PRN" | "QP" | "UCP" | "NML" | "WHNP" | "WHPP" | "WHADJP" | "WHADVP" | "AP" | "DP" | "CP" | "IP" | "TP"
            | "ROOT" | "TOP" | NO_LABEL
    )
}

/// A label without its function tags and index: `NP` for `NP-SBJ=1`. `-LRB-` stays whole.
pub(crate) fn category(label: &str) -> &str {
    match label.bytes().position(|byte| matches!(byte, b'-' | b'=')) {
        Some(end) if end > 0 => &label[..end],
        _ => label,
    }
}
