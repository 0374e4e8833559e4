//! The Tagalog word rules. They apply only where `tl` is one of the languages.

mod affixes;

pub use affixes::{Reading, for_each_reading};

use crate::{Name, Word};

pub const CODE: &str = "tl";

/// Tagalog words that are spelled like English ones, where counts can't tell them from a popular loan: native words,
/// old Spanish loans, and the short spellings of chat.
const HOMOGRAPHS: &[&str] = &[
    "ah", "akin", "ala", "alas", "amin", "at", "ate", "bait", "bale", "base", "bat", "d", "dating", "den", "e", "eh",
    "gala", "ha", "hay", "hays", "ho", "jan", "ma", "man", "may", "mister", "motor", "mu", "n", "naming", "nato", "no",
    "noon", "nun", "oh", "oho", "oy", "pare", "paring", "peso", "pesos", "piling", "raw", "ring", "simple", "sine",
    "solo", "tas", "to", "tong", "un", "ya",
];

/// Words that mostly have a verb after them, and the pronouns that follow a verb as its agent.
const BEFORE_VERB: &[&str] = &["-ng", "dapat", "kailangan", "para", "pwede"];
const AFTER_VERB: &[&str] = &["ko", "mo", "namin", "natin", "nila", "ninyo", "niya", "niyo", "nya", "nyo"];

/// Tagalog's place among the languages.
pub fn index_in(languages: &[Name]) -> Option<usize> {
    languages.iter().position(|language| language == CODE)
}

/// Whether each language keeps its own count of a word, leaving the context to decide each time.
pub fn is_homograph(word: &str) -> bool {
    HOMOGRAPHS.contains(&word)
}

/// Whether the word at `index` is a Tagalog affix that stands alone, whatever its neighbours' languages: the linker, or
/// the prefix in `i send mo` and `pwede i adjust`, which otherwise passes for the English pronoun.
pub fn is_loose_affix(words: &[Word], index: usize) -> bool {
    let is_among = |word: Option<&Word>, list: &[&str]| word.is_some_and(|word| list.contains(&word.normal.as_str()));
    match words[index].normal.as_str() {
        "i" => is_among(words[..index].last(), BEFORE_VERB) || is_among(words.get(index + 2), AFTER_VERB),
        _ => words[index].form.eq_ignore_ascii_case("-ng"),
    }
}

/// How much a listed word shows of Tagalog spelling. Letters outside the old alphabet mostly mark names and loans.
pub fn spelling_weight(word: &str) -> f64 {
    if word.contains(['c', 'f', 'j', 'q', 'v', 'x', 'z']) { 0.1 } else { 1.0 }
}
