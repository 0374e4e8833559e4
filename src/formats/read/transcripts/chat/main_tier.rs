//! The spoken words of one main tier, without its codes.

use unicode_normalization::char::is_combining_mark;

use crate::formats::read::codes::{is_language_code, language_code};
use crate::formats::read::lines::excerpt;
use crate::formats::read::transcripts::speech::is_unintelligible;
use crate::sentence::check_length;
use crate::sentence::tags::{MIXED, OTHER};
use crate::{Error, Name, Result, Word};

/// The marks around a time: as CLAN stores it, and as it shows it.
const BULLETS: [char; 2] = ['\x15', '•'];
const PUNCTUATION: [char; 4] = ['.', '?', '!', ','];
/// Each level may go over all the words again.
const MAX_DEPTH: usize = 20;

#[derive(Default)]
pub(super) struct MainTier<'h> {
    pub words: Vec<Word>,
    pub start: Option<u64>,
    pub end: Option<u64>,
    /// Those of the transcript, the usual one first.
    languages: &'h [Name],
    /// That of unmarked words.
    language: Option<Name>,
    keeps_retracings: bool,
    /// The first of the words that a code in square brackets is about: the last one, or those in `<...>`.
    scope: usize,
    /// Whether a code has given the words in scope their language.
    is_scope_marked: bool,
}

impl<'h> MainTier<'h> {
    pub(super) fn parse(text: &str, languages: &'h [Name], keeps_retracings: bool) -> Result<Self> {
        let mut tier = Self { languages, language: languages.first().cloned(), keeps_retracings, ..Self::default() };
        let fault = |cause: &str| Error::malformed(cause);
        let (mut rest, mut groups) = (text.trim_start(), Vec::new());
        while let Some(first) = rest.chars().next() {
            let inside = &rest[first.len_utf8()..];
            rest = match first {
                '[' => {
                    let (code, after) = inside.split_once(']').ok_or_else(|| fault("a `[` is never closed"))?;
                    tier.apply(code.trim())?;
                    after
                }
                ']' => return Err(fault("a `]` closes nothing")),
                '<' if groups.len() == MAX_DEPTH => {
                    return Err(Error::too_large(format!("`<` nests more than {MAX_DEPTH} deep")));
                }
                '<' => {
                    groups.push(tier.words.len());
                    inside
                }
                '>' => {
                    tier.set_scope(groups.pop().ok_or_else(|| fault("a `>` closes nothing"))?);
                    inside
                }
                _ if BULLETS.contains(&first) => {
                    let (time, after) = inside.split_once(first).ok_or_else(|| fault("a time mark is never closed"))?;
                    tier.add_time(time);
                    after
                }
                _ => {
                    let is_end =
                        |c: char| c.is_whitespace() || matches!(c, '[' | ']' | '<' | '>') || BULLETS.contains(&c);
                    // The `<` of an overlap opens no group.
                    let (token, after) =
                        rest.split_at(if rest.starts_with("+<") { 2 } else { rest.find(is_end).unwrap_or(rest.len()) });
                    tier.add_token(token)?;
                    after
                }
            }
            .trim_start();
        }
        if !groups.is_empty() {
            return Err(fault("a `<` is never closed"));
        }
        if tier.words.iter().all(|word| word.form.starts_with(PUNCTUATION) && word.form.len() == 1) {
            tier.words.clear();
        }
        Ok(tier)
    }

    fn set_scope(&mut self, first: usize) {
        (self.scope, self.is_scope_marked) = (first.min(self.words.len()), false);
    }

    /// Takes `120_950`, or the older `%snd:"file"_120_950`.
    fn add_time(&mut self, mark: &str) {
        let mut times = mark.trim_end_matches('-').rsplit('_').map(|time| time.parse().ok());
        if let (Some(Some(end)), Some(Some(start))) = (times.next(), times.next()) {
            (self.start, self.end) = (self.start.or(Some(start)), Some(end));
        }
    }

    /// Applies a code in square brackets. Those that are not named here only comment on the words.
    fn apply(&mut self, code: &str) -> Result<()> {
        if matches!(code, "/" | "//" | "///" | "/-" | "/?" | "e") && !self.keeps_retracings {
            self.words.truncate(self.scope);
        } else if let Some(language) = code.strip_prefix("- ") {
            self.language = Some(checked_code(language.trim())?);
        } else if let Some(replacement) = code.strip_prefix(':').filter(|rest| !rest.starts_with(':')) {
            let first = self.scope;
            let marked = self.words.drain(first..).next().and_then(|word| word.lang).or(self.language.clone());
            let usual = std::mem::replace(&mut self.language, marked);
            for token in replacement.split_whitespace() {
                self.add_word(token, usual.as_ref())?;
            }
            self.language = usual;
            self.set_scope(first);
        } else if let Some(marker) = code.strip_prefix('@').filter(|_| !self.is_scope_marked) {
            let language = self.marked_language(marker, self.language.as_ref())?;
            let spoken = self.words[self.scope..].iter_mut().filter(|word| word.lang.as_deref() != Some(OTHER));
            spoken.for_each(|word| word.lang.clone_from(&language));
            self.is_scope_marked = true;
        }
        Ok(())
    }

    fn add_token(&mut self, token: &str) -> Result<()> {
        let is_pause = token.starts_with('(') && token.ends_with(')') && !token.contains(char::is_alphabetic);
        let word = token.trim_end_matches(PUNCTUATION);
        if !is_pause && !word.is_empty() {
            self.set_scope(self.words.len());
            self.add_word(word, self.language.clone().as_ref())?;
        }
        // Of a terminator such as `+...` or `+//?`, only the last mark is kept. `+,` continues an utterance.
        let mark = token.get(token.len() - 1..).filter(|_| word.len() < token.len() && token != "+,");
        self.words.extend(mark.map(|mark| Word { lang: Some(OTHER.into()), ..Word::new(mark) }));
        check_length(self.words.len())
    }

    /// Adds a word unless it is an event, filler or fragment (`&`), a linker (`+`), or was never said (`0`).
    fn add_word(&mut self, token: &str, usual: Option<&Name>) -> Result<()> {
        let token = token.trim_matches(['“', '”', '"', '‹', '›', '⌈', '⌉', '⌊', '⌋']);
        let mut parts = token.split('$').next().unwrap_or_default().split('@');
        let form = plain_form(parts.next().unwrap_or_default());
        if token.starts_with(['&', '+', '0']) || !form.contains(char::is_alphanumeric) || is_unintelligible(&form) {
            return Ok(());
        }
        let lang = match parts.find(|marker| *marker == "s" || marker.starts_with("s:")) {
            Some(marker) => self.marked_language(marker, usual)?,
            None => self.language.clone(),
        };
        self.words.push(Word { lang, ..Word::new(form) });
        check_length(self.words.len())
    }

    /// A bare `@s` is the first of the transcript's languages that is not the `usual` one here.
    fn marked_language(&self, marker: &str, usual: Option<&Name>) -> Result<Option<Name>> {
        match marker.strip_prefix("s:").map(|code| code.trim_end_matches(|c: char| !c.is_ascii_alphanumeric())) {
            Some(code) if code.contains('+') => Ok(Some(MIXED.into())),
            Some(code) => checked_code(code).map(Some),
            None => Ok(self.languages.iter().take(2).find(|&other| Some(other) != usual).cloned()),
        }
    }
}

fn checked_code(code: &str) -> Result<Name> {
    let fault = || Error::malformed(format!("{} is not a language code", excerpt(code)));
    is_language_code(code).then(|| language_code(code)).ok_or_else(fault)
}

/// A word as it is spelled: `(be)cause` is `because`, and marks of length, stress and stuttering go.
fn plain_form(token: &str) -> Name {
    if token.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return token.into();
    }
    let is_spelling = |&c: &char| {
        (c.is_alphanumeric() && !matches!(c, 'ˈ' | 'ˌ' | 'ː')) || is_combining_mark(c) || "'’-_+.".contains(c)
    };
    token.split('↫').step_by(2).flat_map(str::chars).filter(is_spelling).collect()
}
