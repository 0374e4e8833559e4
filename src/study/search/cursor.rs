//! A place in a pattern's text.

use unicode_width::UnicodeWidthStr;

use crate::formats::escape::printable;
use crate::{Error, Result};

/// The characters that end a name, as in Tregex.
const RESERVED: &str = "/|@!#%&()=?[]><~.,$:{};\"";
/// How many characters of a long pattern an error shows on each side of the fault.
const SHOWN: usize = 60;

/// White space before the next character is skipped, except where a method says "right here".
#[derive(Debug, Clone, Copy)]
pub(super) struct Cursor<'t> {
    text: &'t str,
    remaining: &'t str,
}

impl<'t> Cursor<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self { text, remaining: text }
    }

    pub(super) fn rest(&self) -> &'t str {
        self.remaining.trim_start()
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub(super) fn advance(&mut self) {
        let mut chars = self.rest().chars();
        chars.next();
        self.remaining = chars.as_str();
    }

    /// Moves past `token`, if it is next.
    pub(super) fn eat(&mut self, token: &str) -> bool {
        self.rest().strip_prefix(token).map(|after| self.remaining = after).is_some()
    }

    /// Whether `token` is right here.
    pub(super) fn touches(&self, token: &str) -> bool {
        self.remaining.starts_with(token)
    }

    /// Takes the digits that are right here, with their minus sign.
    pub(super) fn integer(&mut self) -> Option<&'t str> {
        let unsigned = self.remaining.strip_prefix('-').unwrap_or(self.remaining);
        let after = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
        (after.len() < unsigned.len()).then(|| self.take(self.remaining.len() - after.len()))
    }

    /// Takes a label or word, which is empty if none is next.
    pub(super) fn name(&mut self) -> &'t str {
        self.remaining = self.rest();
        self.take(
            self.remaining.find(|c: char| c.is_whitespace() || RESERVED.contains(c)).unwrap_or(self.remaining.len()),
        )
    }

    /// Takes a name with any subtypes, such as `nmod:poss`.
    pub(super) fn subtyped_name(&mut self) -> &'t str {
        let start = self.rest();
        while !self.name().is_empty() && self.touches(":") {
            self.advance();
        }
        &start[..start.len() - self.remaining.len()]
    }

    /// Takes the text between the next character and `close`. A backslash protects the character after it.
    pub(super) fn delimited(&mut self, close: char) -> Result<&'t str> {
        let open = *self;
        self.advance();
        let mut escaped = false;
        let length = self.remaining.find(|c: char| {
            let closes = c == close && !escaped;
            escaped = c == '\\' && !escaped;
            closes
        });
        let inside = self.take(length.ok_or_else(|| open.fault(&format!("this {close} is never closed")))?);
        self.advance();
        Ok(inside)
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, remaining) = self.remaining.split_at(length);
        self.remaining = remaining;
        taken
    }

    /// An error that shows the pattern, with a caret under the next character.
    pub(super) fn fault(&self, cause: &str) -> Error {
        let (before, after) = self.text.split_at(self.text.len() - self.rest().len());
        let before = match before.char_indices().nth_back(SHOWN) {
            Some((start, _)) => format!("…{}", printable(&before[start..])),
            None => printable(before).into_owned(),
        };
        let after = match after.char_indices().nth(SHOWN) {
            Some((end, _)) => format!("{}…", printable(&after[..end])),
            None => printable(after).into_owned(),
        };
        Error::usage(format!("bad pattern: {cause}\n  {before}{after}\n  {}^", " ".repeat(before.width())))
    }
}
