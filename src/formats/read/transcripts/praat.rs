//! Praat's TextGrids. The long and the short form have the same numbers and strings, and all else is comment.

use super::tier_choice::{Span, Tier};
use super::tiers::{self, MAX_TIERS, too_many_tiers};
use crate::formats::read::lines::Lines;
use crate::formats::read::options::Options;
use crate::{Error, Item, Result};

/// A tier's start, end and size come before the times of its first entry.
const TIER_NUMBERS: usize = 3;

pub(crate) fn read(lines: Lines, options: &Options) -> Result<impl Iterator<Item = Result<Item>> + use<>> {
    // A line with a bad byte is nearly always a label.
    let (text, faults) = lines.whole("\"\"")?;
    let mut scanner = Scanner { rest: &text, line: 1, numbers: Vec::new(), faults };
    let class = [scanner.string(), scanner.string()].map(|string| string.map(|(_, text)| text));
    if class[1].as_deref() != Some("TextGrid") && !text.trim().is_empty() {
        return Err(Error::unsuitable("this is not a TextGrid; in Praat, choose Save as text file"));
    }
    let tiers = scanner.tiers()?;
    tiers::items(tiers, scanner.faults, &options.tiers)
}

struct Scanner<'t> {
    rest: &'t str,
    line: u64,
    /// Those between the last two strings.
    numbers: Vec<f64>,
    faults: Vec<Error>,
}

impl Scanner<'_> {
    /// Each entry ends in a string, so one that lacks a number spoils no other.
    fn tiers(&mut self) -> Result<Vec<Tier>> {
        let mut tiers: Vec<Tier> = Vec::new();
        // How many entries the latest tier is yet to have, once it has said.
        let mut to_come: Option<f64> = None;
        while let Some((line, text)) = self.string() {
            if matches!(&*text, "IntervalTier" | "TextTier") && !matches!(self.numbers.len(), 1 | 2) {
                let name = self.string().map(|(_, name)| name.trim().into()).unwrap_or_default();
                tiers.push(Tier { name, holds_labels: text == "TextTier", ..Tier::default() });
                to_come = None;
                if tiers.len() > MAX_TIERS {
                    return Err(too_many_tiers());
                }
                continue;
            }
            let times = self.numbers.get(if to_come.is_none() { TIER_NUMBERS } else { 0 }..).unwrap_or_default();
            to_come = Some(to_come.or(self.numbers.get(TIER_NUMBERS - 1).copied()).unwrap_or(0.0) - 1.0);
            match (tiers.last_mut(), times) {
                (Some(tier), &[start, end]) | (Some(tier @ Tier { holds_labels: true, .. }), &[start @ end]) => {
                    let [start, end] = [start, end].map(|seconds| (seconds * 1000.0).round() as u64);
                    tier.spans.extend((!text.trim().is_empty()).then_some(Span { line, start, end, text }));
                }
                _ => self.fault("expected a start time and an end time before this text", line),
            }
        }
        if to_come.is_some_and(|entries| entries > 0.0) {
            self.fault("the file ends before its last tier does", self.line - 1);
        }
        Ok(tiers)
    }

    /// The next string and its line.
    fn string(&mut self) -> Option<(u64, String)> {
        self.numbers.clear();
        loop {
            self.advance(self.rest.find(|c: char| !c.is_whitespace() && c != '=').unwrap_or(self.rest.len()));
            let length = match self.rest.bytes().next()? {
                b'"' => return self.quoted(),
                b'!' => self.rest.find('\n'),
                _ => self.rest.find(|c: char| c.is_whitespace() || c == '='),
            };
            let token = &self.rest[..length.unwrap_or(self.rest.len())];
            if token.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '.') {
                self.numbers.extend(token.parse::<f64>());
            } else if token.contains('"') && !token.starts_with('!') {
                self.fault("a quote ends the text too early; inside a text, write a quote twice", self.line);
            }
            self.advance(token.len());
        }
    }

    fn quoted(&mut self) -> Option<(u64, String)> {
        let (line, mut text, mut rest) = (self.line, String::new(), &self.rest[1..]);
        while let Some((before, after)) = rest.split_once('"') {
            text.push_str(before);
            if after.starts_with(char::is_whitespace) {
                self.advance(self.rest.len() - after.len());
                return Some((line, text));
            }
            text.push('"');
            rest = after.strip_prefix('"').unwrap_or(after);
        }
        self.fault("a quote opens a text and is never closed", line);
        self.advance(self.rest.len());
        None
    }

    fn advance(&mut self, length: usize) {
        self.line += self.rest.as_bytes()[..length].iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.rest = &self.rest[length..];
    }

    fn fault(&mut self, cause: &str, line: u64) {
        self.faults.push(Error::malformed(cause).at_line(line));
    }
}
