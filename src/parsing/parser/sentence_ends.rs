//! Where the sentences of raw text start, by the network's scores.

use crate::sentence::message::untagged_message;
use crate::sentence::{Kind, Word};

/// A sentence starts above these log-odds. As for phrases, F1 is highest a little under even odds.
const LEAST_LOG_ODDS: f32 = -0.5;
/// What a line break adds to them. It is not enough to cut a phrase that was wrapped.
const LINE_BREAK: f32 = 4.0;
/// A long record is read in passages of at least this many words, so that memory doesn't grow with it.
pub(super) const PASSAGE_WORDS: usize = 2_000;
/// After this many words with no stop, a passage and its last sentence end anyway.
pub(super) const MOST_PASSAGE_WORDS: usize = 50_000;
/// They end at a space, if one comes within so many more words.
const WAIT_FOR_SPACE: usize = 1_000;

/// The first word of each sentence after the first, given the `log_odds` that a word starts one.
pub(super) fn starts(words: &[Word], log_odds: impl Fn(usize) -> f32) -> Vec<usize> {
    let wording = untagged_message(words).filter(|&at| !is_mark(&words[at]));
    let start = |(before, at): (usize, usize)| {
        let is_same_token = before + 1 == at && touch(&words[before], &words[at]);
        let line_break = (before + 1..=at).find(|&at| words[at].starts_line);
        let evidence = log_odds(at) + if line_break.is_some() { LINE_BREAK } else { 0.0 };
        let openers = || (before + 1..at).rev().take_while(|&mark| opens(&words[mark - 1..=mark + 1])).count();
        (evidence > LEAST_LOG_ODDS && !is_same_token).then(|| line_break.unwrap_or_else(|| at - openers()))
    };
    wording.clone().zip(wording.skip(1)).filter_map(start).collect()
}

/// The `starts` less those that part a foreign stretch with no stop. The network knows nothing of its grammar, and
/// the parts would be too short to tell their language by.
pub(super) fn sparing_foreign(words: &[Word], starts: &[usize], is_foreign: impl Fn(&[Word]) -> bool) -> Vec<usize> {
    let is_marked = |&at: &usize| {
        let mut marks = words[..at].iter().rev().take_while(|word| is_mark(word));
        words[at].starts_line || marks.any(is_stop)
    };
    let (mut kept, mut from) = (Vec::with_capacity(starts.len()), 0);
    for run in starts.split_inclusive(is_marked) {
        let marked = run.last().copied().filter(is_marked);
        let (inner, to) = (&run[..run.len() - usize::from(marked.is_some())], marked.unwrap_or(words.len()));
        if !inner.is_empty() && !is_foreign(&words[from..to]) {
            kept.extend(inner);
        }
        kept.extend(marked);
        from = to;
    }
    kept
}

/// Whether to cut a long record between `passage` and `next` before the network sees it: at an end that is past doubt.
pub(super) fn starts_passage(passage: &[Word], next: &Word) -> bool {
    let Some(last) = passage.last().filter(|_| passage.len() >= PASSAGE_WORDS) else { return false };
    let is_sure = is_stop(last) && (next.starts_line || next.form.starts_with(char::is_uppercase));
    is_sure
        || passage.len() >= MOST_PASSAGE_WORDS && !touch(last, next)
        || passage.len() >= MOST_PASSAGE_WORDS + WAIT_FOR_SPACE && next.bound_clitic().is_none()
}

/// Whether the middle of three words is a bracket or quote that belongs with what follows.
fn opens(around: &[Word]) -> bool {
    let [before, mark, after] = around else { return false };
    let is_plain_quote = matches!(mark.normal.as_str(), "\"" | "'") && touch(mark, after) && !touch(before, mark);
    is_plain_quote || mark.kind == Kind::Punctuation && mark.form.starts_with(['(', '[', '{', '“', '‘', '«', '¿', '¡'])
}

fn is_mark(word: &Word) -> bool {
    matches!(word.kind, Kind::Punctuation | Kind::Emoji)
}

fn is_stop(word: &Word) -> bool {
    matches!(word.normal.as_str(), "." | "!" | "?")
}

fn touch(first: &Word, second: &Word) -> bool {
    first.range_char.end >= second.range_char.start
}
