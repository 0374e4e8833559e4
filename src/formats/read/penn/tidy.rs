//! Takes off what treebanks add to a tree, and tells tags from labels where leaves have no tags.

use crate::sentence::tags::{NO_LABEL, NO_TAG, category, is_phrase_label, is_punctuation, is_upos};
use crate::{Name, Phrase, Word};

const PENN_TAGS: [&str; 35] = [
    "CC", "CD", "DT", "EX", "FW", "IN", "JJ", "JJR", "JJS", "LS", "MD", "NN", "NNS", "NNP", "NNPS", "PDT", "POS",
    "PRP", "PRP$", "RB", "RBR", "RBS", "RP", "TO", "UH", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "WDT", "WP", "WP$",
    "WRB",
];

/// What stands between the asterisks of a trace, in the Penn Treebank and in the historical and Arabic treebanks.
const TRACES: [&str; 16] =
    ["T", "U", "?", "ICH", "EXP", "RNR", "PPA", "NOT", "PRO", "OP", "CL", "pro", "con", "exp", "arb", "0"];
const ESCAPES: [(&str, &str); 6] =
    [("-LRB-", "("), ("-RRB-", ")"), ("-LCB-", "{"), ("-RCB-", "}"), ("-LSB-", "["), ("-RSB-", "]")];

pub(in crate::formats::read) fn is_penn_tag(tag: &str) -> bool {
    PENN_TAGS.contains(&tag)
}

pub(super) fn unescaped(form: &str) -> Name {
    if !form.bytes().any(|byte| matches!(byte, b'-' | b'\\')) {
        return form.into();
    }
    let mut form = form.to_owned();
    if form.contains("B-") {
        form = ESCAPES.iter().fold(form, |form, (escape, bracket)| form.replace(escape, bracket));
    }
    // We write a backslash as it is, so `\/` and `\*` are undone only where a treebank would have them.
    if form.split("\\/").all(|part| part.contains(char::is_alphanumeric)) {
        form = form.replace("\\/", "/");
    }
    if form.split("\\*").all(str::is_empty) { form.replace('\\', "").into() } else { form.into() }
}

/// Whether a leaf is a trace, or a note: `(ID TEXT,1.2)`, or any `ID` or `CODE` in a tree whose `top` has no label.
pub(super) fn is_empty_element(form: &str, tag: Option<&str>, top: Option<&str>) -> bool {
    match tag {
        Some("-NONE-") => return true,
        Some("ID" | "CODE") if top == Some("") => return true,
        Some("ID") if form.contains(|c: char| c.is_ascii_digit()) => return true,
        _ if !form.starts_with(['*', '0']) || tag.is_some_and(|tag| is_upos(tag) || is_only_tag(tag)) => return false,
        _ => {}
    }
    let unindexed =
        form.split_once(['-', '=']).filter(|(_, index)| index.parse::<u32>().is_ok()).map_or(form, |(name, _)| name);
    match unindexed {
        "*" => unindexed != form || tag.is_some_and(|tag| is_phrase_label(category(tag))),
        "0" => tag.is_some_and(|tag| tag == "C" || (tag.starts_with('W') && category(tag).ends_with('P'))),
        name => {
            name.strip_prefix('*').and_then(|name| name.strip_suffix('*')).is_some_and(|name| TRACES.contains(&name))
        }
    }
}

/// Removes wrappers and function tags from `phrases`, which are in the order that they open.
pub(super) fn labels(phrases: &mut Vec<Phrase>, words: &mut [Word], has_bare_words: bool, keeps_labels: bool) {
    let has_bare_words = has_bare_words && !share_out_tags(phrases, words);
    // `(S (NP Ana) (VP ran))` has no bare word, yet no tags either.
    let is_only_label = |tag: &str| is_phrase_label(category(tag)) && !is_upos(tag);
    if has_bare_words || words.iter().all(|word| word.pos.as_deref().is_some_and(is_only_label)) {
        for (index, word) in words.iter_mut().enumerate() {
            if let Some(label) = word.pos.take_if(|tag| !is_only_tag(tag)) {
                phrases.push(Phrase::new(index..index + 1, Some(label)));
            }
        }
    }
    for word in words.iter_mut() {
        word.pos.take_if(|tag| tag == NO_TAG);
    }

    let is_wrapper = |index: usize| {
        let has_one_child =
            words.len() == 1 || phrases.get(index + 1).is_some_and(|next| next.words().len() == words.len());
        let label = phrases[index].label.as_deref();
        has_one_child && (label == Some("") || (!keeps_labels && matches!(label, Some("ROOT" | "TOP"))))
    };
    phrases.drain(..(0..phrases.len()).take_while(|&index| is_wrapper(index)).count());
    for phrase in phrases {
        if let Some(label) = phrase.label.as_mut().filter(|_| !keeps_labels) {
            label.truncate(category(label).len());
        }
        phrase.label.take_if(|label| label == NO_LABEL);
    }
}

fn is_only_tag(label: &str) -> bool {
    (is_upos(label) || is_punctuation(label) || is_penn_tag(label) || label == NO_TAG) && !is_phrase_label(label)
}

/// Reads `(PROPN Quezon City)` as two tagged words. True if no word is then without a tag.
fn share_out_tags(phrases: &mut Vec<Phrase>, words: &mut [Word]) -> bool {
    let has_child: Vec<bool> = (0..phrases.len())
        .map(|index| phrases.get(index + 1).is_some_and(|next| next.start < phrases[index].end))
        .collect();
    let mut has_child = has_child.into_iter();
    phrases.retain(|phrase| {
        let words = &mut words[phrase.words()];
        let is_tag = has_child.next() == Some(false)
            && phrase.label.as_deref().is_some_and(is_only_tag)
            && words.iter().all(|word| word.pos.is_none());
        if is_tag {
            words.iter_mut().for_each(|word| word.pos = phrase.label.clone());
        }
        !is_tag
    });
    words.iter().all(|word| word.pos.is_some())
}
