//! Cuts a file into the lines of each tree, so that a broken tree ends where the next one starts.
//!
//! Brackets alone can't do that: a tree that lacks a `)` would take in all the rest. Nor can layout: treebanks that
//! were corrected by hand have lines at the margin in the middle of a tree. So a line at the margin that plainly
//! starts a tree ends the one before, and any other is kept only if the brackets then come out even.

use crate::formats::read::lines::{Lines, MAX_SENTENCE_BYTES, too_large};
use crate::{Cause, Error, Result};

/// How many lines in doubt are read in the hope that the brackets come out even.
const MAX_DOUBTFUL_LINES: u64 = 300;

pub(super) struct Chunks {
    lines: Lines,
    text: String,
    /// Whether a blank line among one-line trees stands for a sentence that got no parse.
    keeps_blank_lines: bool,
    /// Whether the latest tree was on one line.
    was_one_line: Option<bool>,
}

/// What is known of the tree being gathered.
#[derive(Default)]
struct Open {
    first_line: u64,
    last_line: u64,
    margin: usize,
    depth: i64,
    is_indented: bool,
    is_after_blank: bool,
    /// The number of the first line that may be the next tree's, and the length of the text before it.
    doubt: Option<(u64, usize)>,
    fault: Option<Error>,
}

impl Chunks {
    pub(super) fn new(lines: Lines, keeps_blank_lines: bool) -> Self {
        Self { lines, text: String::new(), keeps_blank_lines, was_one_line: None }
    }

    /// The next tree's first line number and text.
    pub(super) fn next(&mut self) -> Option<Result<(u64, &str)>> {
        let mut open = match self.start()? {
            Ok(open) => open,
            Err(error) => return Some(Err(error)),
        };
        // Indented lines after the last bracket show that a tree closed too early, so they belong to it.
        while (open.depth > 0 || open.is_indented) && self.extend(&mut open) {}
        if let Some((number, length)) = open.doubt.filter(|_| open.depth != 0) {
            let doubtful: Vec<_> = (number..).zip(self.text[length + 1..].split('\n').map(str::to_owned)).collect();
            doubtful.into_iter().rev().for_each(|line| self.lines.hand_back(Ok(line)));
            self.text.truncate(length);
            open.last_line = number - 1;
        }
        self.was_one_line = Some(open.first_line == open.last_line);
        Some(open.fault.map_or(Ok((open.first_line, &self.text)), Err))
    }

    fn start(&mut self) -> Option<Result<Open>> {
        loop {
            let line = match self.lines.next()? {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            let start = line.text.trim_start();
            let is_kept_blank = self.keeps_blank_lines && self.was_one_line != Some(false);
            if is_comment(start) || (start.is_empty() && !is_kept_blank) {
                continue;
            }
            self.text.clear();
            self.text.push_str(line.text);
            let (margin, depth) = (indent(line.text), balance(line.text));
            return Some(Ok(Open {
                first_line: line.number,
                last_line: line.number,
                margin,
                depth,
                ..Open::default()
            }));
        }
    }

    /// Adds the next line, unless it can't be part of the tree.
    fn extend(&mut self, open: &mut Open) -> bool {
        let line = match self.lines.next() {
            None => return false,
            Some(Ok(line)) => line,
            Some(Err(error)) => {
                let is_inside = open.is_indented && open.depth > 0 && open.doubt.is_none();
                if is_inside && !matches!(error.cause, Cause::Io(_)) {
                    open.fault.get_or_insert(error);
                    return true;
                }
                self.lines.hand_back(Err(error));
                return false;
            }
        };
        let is_at_margin = !line.is_blank() && indent(line.text) <= open.margin;
        let may_start_tree = is_at_margin && line.text.trim_start().starts_with('(');
        let is_too_large = self.text.len() + line.text.len() > MAX_SENTENCE_BYTES;
        if (open.depth <= 0 && (is_at_margin || line.is_blank()))
            || (may_start_tree
                && (open.fault.is_some() || plainly_starts_tree(line.text, &self.text, open, self.was_one_line)))
            || open.doubt.is_some_and(|(first, _)| is_too_large || line.number - first > MAX_DOUBTFUL_LINES)
        {
            let line = line.owned();
            self.lines.hand_back(Ok(line));
            return false;
        }
        if is_too_large {
            open.fault.get_or_insert_with(|| too_large(MAX_SENTENCE_BYTES).at_line(open.first_line));
            return true;
        }
        if may_start_tree {
            open.doubt.get_or_insert((line.number, self.text.len()));
        }
        open.is_indented |= !is_at_margin && !line.is_blank();
        open.is_after_blank = line.is_blank();
        open.last_line = line.number;
        open.depth += balance(line.text);
        self.text.push('\n');
        self.text.push_str(line.text);
        true
    }
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("*x*") || line.starts_with(";;")
}

fn plainly_starts_tree(line: &str, so_far: &str, open: &Open, was_one_line: Option<bool>) -> bool {
    let starts_alike = so_far.split_ascii_whitespace().next() == line.split_ascii_whitespace().next();
    let looks_like_one_line = open.first_line == open.last_line && so_far.contains(')');
    if starts_alike {
        open.is_indented || open.is_after_blank || looks_like_one_line
    } else {
        looks_like_one_line && was_one_line == Some(true)
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_ascii_start().len()
}

/// How many more brackets a line opens than it closes.
fn balance(line: &str) -> i64 {
    let count = |bracket| memchr::memchr_iter(bracket, line.as_bytes()).count() as i64;
    count(b'(') - count(b')')
}
