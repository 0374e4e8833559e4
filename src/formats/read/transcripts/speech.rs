//! What the transcript formats share: utterances, notes among the words, speakers' labels and times.

use serde_json::Value;
use unicode_normalization::char::is_combining_mark;

use crate::sentence::{Origin, check_length, code_points};
use crate::{Item, Name, Record, Result, Sentence, Word};

/// The longest note, such as `(laughs)`. It keeps the search for a closing bracket short.
const MAX_NOTE_BYTES: usize = 300;
const MAX_LABEL_BYTES: usize = 100;

/// What one speaker says at a stretch. Times are in milliseconds.
#[derive(Clone, Default)]
pub(crate) struct Utterance {
    pub line: u64,
    pub speaker: Option<Name>,
    pub start: Option<u64>,
    pub end: Option<u64>,
    pub text: String,
}

impl Utterance {
    /// Its place and its carried columns, with `more` after the usual three.
    pub(crate) fn origin(&self, more: &[(Name, Value)]) -> Origin {
        let usual =
            [("speaker", self.speaker.as_deref().into()), ("start", self.start.into()), ("end", self.end.into())];
        let columns = usual.into_iter().map(|(name, value)| (name.into(), value)).chain(more.iter().cloned());
        let mut origin = Origin { columns: Some(columns.collect()), ..Origin::default() };
        origin.place.line = Some(self.line);
        origin
    }

    pub(crate) fn into_item(self) -> Item {
        Item::Text(Record { origin: self.origin(&[]), text: self.text })
    }

    /// Adds spoken words at its end.
    pub(crate) fn extend(&mut self, words: &str) {
        if !self.text.is_empty() && !words.is_empty() {
            self.text.push(' ');
        }
        self.text.push_str(words);
    }
}

/// Whether this is what transcribers write for speech that they couldn't make out, or left out.
pub(crate) fn is_unintelligible(word: &str) -> bool {
    ["xxx", "yyy", "www"].iter().any(|mark| mark.eq_ignore_ascii_case(word))
}

/// The text without notes such as `(laughs)`, `[inaudible]`, `<noise>`, `{cough}` and `xxx`, and with single spaces.
pub(crate) fn spoken(text: &str) -> String {
    let mut words = String::with_capacity(text.len());
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let note = note_length(rest);
        let (word, after) = rest.split_at(note.or_else(|| rest.find(char::is_whitespace)).unwrap_or(rest.len()));
        let bare = word.trim_end_matches(['.', ',', '?', '!']);
        // The punctuation after a note still ends the words before it.
        let kept = if note.is_some() {
            ""
        } else if is_unintelligible(bare) {
            &word[bare.len()..]
        } else {
            word
        };
        if kept.len() == word.len() && !bare.is_empty() {
            words.extend([if words.is_empty() { "" } else { " " }, kept]);
        } else if words.ends_with(char::is_alphanumeric) {
            words.push_str(kept);
        }
        rest = after.trim_start();
    }
    words
}

/// The length of the note that `text` starts with. In `(be)cause`, the brackets hold part of a word.
fn note_length(text: &str) -> Option<usize> {
    let bytes = &text.as_bytes()[..text.len().min(MAX_NOTE_BYTES)];
    let closer = b")]>}"[b"([<{".iter().position(|opener| Some(opener) == bytes.first())?];
    let end = memchr::memchr(closer, bytes)?;
    let end = end + bytes[end..].iter().take_while(|&&byte| byte == closer).count();
    (closer != b')' || !text[end..].starts_with(char::is_alphanumeric)).then_some(end)
}

/// Splits a record at its spaces, and takes the punctuation off the ends of its words. No grammar is needed.
pub(crate) fn split(Record { origin, text }: Record) -> Result<Sentence> {
    let is_mark = |c: char| !c.is_alphanumeric() && !is_combining_mark(c) && !matches!(c, '\'' | '’' | '-');
    let (mut words, mut start) = (Vec::new(), 0);
    for token in text.split(char::is_whitespace) {
        let (before, rest) = token.split_at(token.len() - token.trim_start_matches(is_mark).len());
        let (word, after) = rest.split_at(rest.trim_end_matches(is_mark).len());
        for form in [before, word, after].into_iter().filter(|form| !form.is_empty()) {
            let range_char = start..start + code_points(form);
            start = range_char.end;
            words.push(Word { range_char, ..Word::new(form) });
        }
        start += 1;
        check_length(words.len()).map_err(|error| error.at(&origin.place))?;
    }
    Ok(Sentence { origin, text, words, ..Sentence::default() })
}

/// A time such as `01:02:03,456` or `2:03`, in milliseconds.
pub(crate) fn clock(text: &str) -> Option<u64> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let number = |digits: &str| digits.parse::<u32>().ok().map(u64::from);
    if !(2..=3).contains(&whole.split(':').count()) || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let seconds = whole.split(':').try_fold(0, |total, part| Some(total * 60 + number(part)?))?;
    let fraction = &fraction[..fraction.len().min(3)];
    Some(seconds * 1000 + number(fraction)? * 10u64.pow(3 - fraction.len() as u32))
}

/// The speaker and times in a line such as `[00:01:02] Dr. Cruz: Tuloy po`, and the text after them.
pub(crate) fn labelled(line: &str) -> Option<(Utterance, &str)> {
    let ends_label = |&at: &usize| line[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let colon = memchr::memchr_iter(b':', &line.as_bytes()[..line.len().min(MAX_LABEL_BYTES)]).find(ends_label)?;
    let (mut times, mut name) = (Vec::new(), Vec::new());
    for token in line[..colon].split_whitespace().filter(|token| !matches!(*token, "-" | "–" | "-->")) {
        let bare = token.trim_matches(['[', ']', '(', ')', '*']);
        match clock(bare) {
            Some(time) => times.push(time),
            None if token.starts_with('(') && !name.is_empty() => {}
            None => name.push(bare),
        }
    }
    let is_name =
        |part: &&str| part.chars().all(|c| c.is_alphanumeric() || is_combining_mark(c) || ".-_'’#".contains(c));
    // In `Sabi niya: oo`, the words before the colon are speech.
    let is_label = name.first()?.starts_with(char::is_alphabetic)
        && name.iter().all(is_name)
        && (name.len() == 1 || (name.len() <= 4 && !name[name.len() - 1].starts_with(char::is_lowercase)));
    let (speaker, start, end) = (Some(name.join(" ").into()), times.first().copied(), times.get(1).copied());
    is_label.then(|| (Utterance { speaker, start, end, ..Utterance::default() }, &line[colon + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_are_not_speech() {
        let text = "((door opens)) Oo (laughs), friend(s) [inaudible 0:12] (be)cause <noise>ayun xxx. :( <3";
        assert_eq!(spoken(text), "Oo, friend(s) (be)cause ayun. :( <3");
        assert_eq!(spoken("[music]. xxx"), "");
    }

    #[test]
    fn clocks() {
        let times = ["01:02:03,456", "2:03", "0:01.5", "12", "1:x", "1:00.ñ"].map(clock);
        assert_eq!(times, [Some(3_723_456), Some(123_000), Some(1500), None, None, None]);
    }
}
