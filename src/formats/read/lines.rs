//! Numbered lines of checked text, with a cap on their size.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use super::bytes::{Buffered, Bytes};
use super::json_values::Values;
use crate::{Cause, Error, Item, Remedy, Result, Sentence};

/// The most bytes in one record of raw text: a line, or a row of a table.
pub(super) const MAX_TEXT_BYTES: usize = 4 << 20;
/// The most bytes in one annotated sentence.
pub(super) const MAX_SENTENCE_BYTES: usize = 32 << 20;
/// How many lines a reader may look at to learn a file's layout.
const PREVIEW_LINES: usize = 50;

/// An input that is ready for its format's reader.
pub(super) enum Content {
    Lines(Box<Lines>),
    Workbook(Bytes),
}

/// A line without its ending.
#[derive(Clone, Copy)]
pub(crate) struct Line<'t> {
    pub number: u64,
    pub text: &'t str,
}

impl<'t> Line<'t> {
    fn new(number: u64, text: &'t str) -> Self {
        // Files joined with `cat` have byte order marks at the start of later lines too.
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        Self { number, text: if text.ends_with('\r') { text.trim_end_matches('\r') } else { text } }
    }

    /// Its number and text, to keep while reading on.
    pub(crate) fn owned(self) -> (u64, String) {
        (self.number, self.text.to_owned())
    }

    pub(crate) fn is_blank(&self) -> bool {
        !self.text.as_bytes().first().is_some_and(u8::is_ascii_graphic) && self.text.trim_start().is_empty()
    }
}

/// The lines of an input. A bad line is an error; a failed read is an error and the end.
pub(crate) struct Lines {
    input: Buffered,
    is_live: bool,
    ending: u8,
    values: Option<Values>,
    limit_bytes: usize,
    count: u64,
    /// Whole lines that were checked in one go, and where the next of them starts.
    checked: String,
    at: usize,
    /// A line that was not among them: it is bad, or came in more than one read.
    bytes: Vec<u8>,
    /// Lines that were looked at or handed back, to be given before any new one.
    held: VecDeque<Result<(u64, String)>>,
    current_held: String,
    is_in_long_line: bool,
    is_done: bool,
}

impl Lines {
    /// With `has_json_values`, a line is one value of JSON, however it is laid out.
    pub(crate) fn new(mut input: Buffered, is_live: bool, has_json_values: bool) -> Result<Self> {
        let start = input.fill_buf()?;
        // Excel for Mac can end lines with a carriage return alone.
        let has_only_returns = !start.contains(&b'\n') && start.trim_ascii_end().contains(&b'\r');
        Ok(Self {
            input,
            is_live,
            values: has_json_values.then(Values::default),
            ending: if has_only_returns { b'\r' } else { b'\n' },
            limit_bytes: MAX_SENTENCE_BYTES,
            count: 0,
            checked: String::new(),
            at: 0,
            bytes: Vec::new(),
            held: VecDeque::new(),
            current_held: String::new(),
            is_in_long_line: false,
            is_done: false,
        })
    }

    pub(crate) fn limit_to(&mut self, bytes: usize) {
        self.limit_bytes = bytes;
        for error in self.held.iter_mut().filter_map(|line| line.as_mut().err()) {
            if matches!(error.cause, Cause::TooLarge(_)) {
                error.cause = too_large(bytes).cause;
            }
        }
    }

    #[inline]
    pub(crate) fn next(&mut self) -> Option<Result<Line<'_>>> {
        let Some(held) = self.held.pop_front() else { return self.read() };
        Some(held.and_then(|(number, text)| {
            if text.len() > self.limit_bytes {
                return Err(too_large(self.limit_bytes).at_line(number));
            }
            self.current_held = text;
            Ok(Line { number, text: &self.current_held })
        }))
    }

    /// Turns each line into a value, or passes over it for `None`. An error gets its line number.
    pub(crate) fn filter_map<T>(
        mut self,
        mut parse: impl FnMut(Line) -> Option<Result<T>>,
    ) -> impl Iterator<Item = Result<T>> {
        std::iter::from_fn(move || {
            loop {
                let parsed = match self.next()? {
                    Ok(line) => parse(line).map(|value| value.map_err(|error| error.at_line(line.number))),
                    Err(error) => Some(Err(error)),
                };
                if parsed.is_some() {
                    return parsed;
                }
            }
        })
    }

    /// Gives `add` the lines up to the next blank one, and returns the number of the first. A fault spoils them all.
    ///
    /// `add` tells whether a line holds more than a comment. Comments that stand apart join the next block.
    pub(crate) fn block(&mut self, mut add: impl FnMut(Line) -> Result<bool>) -> Option<Result<u64>> {
        let (mut first, mut is_filled, mut fault) = (None, false, None);
        while let Some(line) = self.next() {
            match line {
                Ok(line) if line.is_blank() && (is_filled || fault.is_some()) => break,
                Ok(line) if line.is_blank() || fault.is_some() => {}
                Ok(line) => match add(line) {
                    Ok(fills) => (first, is_filled) = (first.or(Some(line.number)), is_filled || fills),
                    Err(error) => fault = Some(error.at_line(line.number)),
                },
                Err(error) if fault.is_none() || matches!(error.cause, Cause::Io(_)) => fault = Some(error),
                Err(_) => {}
            }
        }
        fault.map(Err).or(first.filter(|_| is_filled).map(Ok))
    }

    /// The next line that is not blank, with its number, and joined to each that `continues` it.
    pub(crate) fn entry(&mut self, continues: impl Fn(&str) -> bool) -> Option<Result<(u64, String)>> {
        let (mut entry, limit) = (None::<(u64, String)>, self.limit_bytes);
        while let Some(line) = self.next() {
            match (line, &mut entry) {
                (Ok(line), _) if line.is_blank() => {}
                (Ok(line), None) => entry = Some(line.owned()),
                (Ok(line), Some((_, text))) if continues(line.text) => {
                    if text.len() <= limit {
                        text.extend([" ", line.text]);
                    }
                }
                (Err(error), None) => return Some(Err(error)),
                (next, Some(_)) => {
                    let next = next.map(Line::owned);
                    self.hand_back(next);
                    break;
                }
            }
        }
        entry
            .map(|(line, text)| if text.len() > limit { Err(too_large(limit).at_line(line)) } else { Ok((line, text)) })
    }

    /// All the text, for a format that is not in the order of time, and the faults of the lines that `filler` replaces.
    pub(crate) fn whole(mut self, filler: &str) -> Result<(String, Vec<Error>)> {
        const MAX_BYTES: usize = 1 << 30;
        let (mut text, mut faults) = (String::new(), Vec::new());
        while let Some(line) = self.next() {
            text.extend([line.map_err(|fault| faults.push(fault)).map_or(filler, |line| line.text), "\n"]);
            if text.len() > MAX_BYTES {
                return Err(Error::too_large("the file is larger than 1 GiB, which is the limit"));
            }
        }
        Ok((text, faults))
    }

    /// Makes `line` the next one to be given.
    pub(crate) fn hand_back(&mut self, line: Result<(u64, String)>) {
        self.held.push_front(line);
    }

    /// The first lines that are not blank, which stay to be read. On a pipe it waits only until one is `enough`.
    pub(crate) fn preview(&mut self, enough: impl Fn(&str) -> bool) -> Vec<Line<'_>> {
        let mut has_enough = self.held.iter().flatten().any(|(_, text)| enough(text));
        let mut bytes: usize = self.held.iter().flatten().map(|(_, text)| text.len()).sum();
        while self.held.len() < PREVIEW_LINES && bytes < self.limit_bytes {
            if has_enough && self.is_live && self.at == self.checked.len() && self.input.buffer().is_empty() {
                break;
            }
            let Some(line) = self.read() else { break };
            let line = line.map(Line::owned);
            if let Ok((_, text)) = &line {
                has_enough |= !text.trim().is_empty() && enough(text);
                bytes += text.len();
            }
            self.held.push_back(line);
            if self.is_in_long_line {
                break;
            }
        }
        let lines = self.held.iter().flatten().map(|(number, text)| Line { number: *number, text });
        lines.filter(|line| !line.is_blank()).collect()
    }

    /// The first error among the previewed lines above line `number`.
    pub(crate) fn take_error_before(&mut self, number: u64) -> Option<Error> {
        let is_earlier = |error: &Error| error.place.line < Some(number);
        self.held.remove(self.held.iter().position(|line| line.as_ref().is_err_and(is_earlier))?)?.err()
    }

    #[inline]
    fn read(&mut self) -> Option<Result<Line<'_>>> {
        if self.at == self.checked.len() && !self.check_buffered_lines() {
            return self.read_one();
        }
        let rest = &self.checked[self.at..];
        let length = memchr::memchr(self.ending, rest.as_bytes())?;
        self.at += length + 1;
        self.count += 1;
        Some(Ok(Line::new(self.count, &rest[..length])))
    }

    /// Takes the good, whole lines that have already arrived. That is far cheaper than checking each by itself.
    fn check_buffered_lines(&mut self) -> bool {
        let buffer = if self.is_in_long_line || self.values.is_some() { &[] } else { self.input.buffer() };
        let text = str::from_utf8(buffer).or_else(|error| str::from_utf8(&buffer[..error.valid_up_to()]));
        let text = text.unwrap_or_default();
        let Some(end) = memchr::memrchr(self.ending, text.as_bytes()) else { return false };
        text[..=end].clone_into(&mut self.checked);
        self.at = 0;
        self.input.consume(end + 1);
        true
    }

    fn read_one(&mut self) -> Option<Result<Line<'_>>> {
        match self.read_bytes() {
            Ok(false) => return None,
            Ok(true) => self.count += 1,
            Err(error) => {
                self.is_done = true;
                return Some(Err(Error::from(error).at_line(self.count + 1)));
            }
        }
        if self.bytes.len() > self.limit_bytes {
            return Some(Err(too_large(self.limit_bytes).at_line(self.count)));
        }
        Some(match str::from_utf8(&self.bytes) {
            Ok(text) => Ok(Line::new(self.count, text)),
            Err(error) => {
                let byte = self.bytes[error.valid_up_to()];
                let cause = format!("byte 0x{byte:02X} is not UTF-8");
                Err(Error::malformed(cause).at_line(self.count).remedied_by(Remedy::Encoding("windows-1252")))
            }
        })
    }

    /// Reads a line into `bytes`, stopping soon after the limit. False at the end of the input.
    fn read_bytes(&mut self) -> io::Result<bool> {
        self.bytes.clear();
        if let Some(values) = self.values.as_mut().filter(|_| !self.is_done) {
            let line = values.next(&mut self.input, &mut self.bytes, self.limit_bytes)?;
            self.count = line.map_or(self.count, |line| line - 1);
            return Ok(line.is_some());
        }
        if std::mem::take(&mut self.is_in_long_line) {
            self.input.skip_until(self.ending)?;
        }
        while !self.is_done {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if let Some(end) = memchr::memchr(self.ending, buffer) {
                self.bytes.extend_from_slice(&buffer[..end]);
                self.input.consume(end + 1);
                return Ok(true);
            }
            self.bytes.extend_from_slice(buffer);
            let length = buffer.len();
            self.input.consume(length);
            self.is_done = length == 0;
            if self.bytes.len() > self.limit_bytes {
                self.is_in_long_line = true;
                break;
            }
        }
        Ok(!self.bytes.is_empty())
    }
}

/// The item for a sentence that starts at `line`.
pub(super) fn sentence_at(line: u64, sentence: Result<Sentence>) -> Result<Item> {
    let mut sentence = sentence.map_err(|error| error.at_line(line))?;
    sentence.origin.place.line = Some(line);
    Ok(Item::Sentence(sentence))
}

pub(super) fn too_large(limit_bytes: usize) -> Error {
    Error::too_large(format!("the record is larger than {} MiB, which is the limit", limit_bytes >> 20))
}

/// The cells of a line, between which is an ASCII `separator`. On short cells a plain loop beats `str::split`.
pub(super) fn separated(line: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = text.bytes().position(|byte| byte == separator);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// Places `error` at byte `offset` of `text`, whose first line has the number `first_line`.
pub(super) fn locate(error: Error, text: &str, offset: usize, first_line: u64) -> Error {
    let before = &text[..offset];
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = first_line + before.matches('\n').count() as u64;
    error.at_line(line).at_column(before[line_start..].chars().count() as u32 + 1)
}

/// The start of `text` in quotes, short enough for a message and safe for a terminal.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    let shown: String = text.chars().take(SHOWN).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(SHOWN).is_some() { "…" } else { "" })
}
