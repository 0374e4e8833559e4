//! Cuts a file into the lines of each tree, by layout as well as by brackets, so that a broken tree ends where the
//! next one starts.

use crate::read::MAX_SENTENCE_BYTES;
use crate::read::lines::{Lines, too_large};
use crate::{Cause, Error, Result};

pub struct Chunks {
    lines: Lines,
    text: String,
    /// Whether a blank line among one-line trees stands for a sentence that got no parse.
    keeps_blank_lines: bool,
    /// The layout of the latest tree.
    layout: Option<Layout>,
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    OneLine,
    Indented,
    /// Over several lines, all at the margin.
    Flush,
}

/// What is known of the tree being gathered.
struct Open {
    first_line: u64,
    margin: usize,
    depth: i64,
    layout: Layout,
    is_after_blank: bool,
    fault: Option<Error>,
}

impl Chunks {
    pub fn new(lines: Lines, keeps_blank_lines: bool) -> Self {
        Self { lines, text: String::new(), keeps_blank_lines, layout: None }
    }

    /// The next tree's first line number and text.
    pub fn next(&mut self) -> Option<Result<(u64, &str)>> {
        let mut open = match self.start()? {
            Ok(open) => open,
            Err(error) => return Some(Err(error)),
        };
        // Indented lines after the last bracket show that a tree closed too early, so they belong to it.
        while open.depth > 0 || open.layout == Layout::Indented {
            if !self.extend(&mut open) {
                break;
            }
        }
        self.layout = Some(open.layout);
        Some(open.fault.map_or(Ok((open.first_line, &self.text)), Err))
    }

    fn start(&mut self) -> Option<Result<Open>> {
        loop {
            let (first_line, text) = match self.lines.next()? {
                Ok(line) => (line.number, line.text),
                Err(error) => return Some(Err(error)),
            };
            let start = text.trim_start();
            let is_kept_blank = self.keeps_blank_lines && self.layout.is_none_or(|layout| layout == Layout::OneLine);
            let is_comment = start.starts_with('#') || start.starts_with("*x*") || start.starts_with(";;");
            if is_comment || (start.is_empty() && !is_kept_blank) {
                continue;
            }
            self.text.clear();
            self.text.push_str(text);
            let (margin, depth) = (indent(text), balance(text));
            return Some(Ok(Open {
                first_line,
                margin,
                depth,
                layout: Layout::OneLine,
                is_after_blank: false,
                fault: None,
            }));
        }
    }

    /// Adds the next line if it belongs to the tree.
    fn extend(&mut self, open: &mut Open) -> bool {
        let line = match self.lines.next() {
            None => return false,
            Some(Ok(line)) => line,
            Some(Err(error))
                if open.layout == Layout::Indented && open.depth > 0 && !matches!(error.cause, Cause::Io(_)) =>
            {
                open.fault.get_or_insert(error);
                return true;
            }
            Some(Err(error)) => {
                self.lines.hand_back(Err(error));
                return false;
            }
        };
        if line.is_blank() {
            if open.depth <= 0 {
                return false;
            }
        } else if indent(line.text) > open.margin {
            open.layout = Layout::Indented;
        } else if open.depth > 0 && line.text.trim_start().starts_with(')') {
            // Closing brackets may stand at the margin in any layout.
        } else if open.depth > 0 && continues_at_margin(open, self.layout, &self.text, line.text) {
            open.layout = Layout::Flush;
        } else {
            let line = (line.number, line.text.to_owned());
            self.lines.hand_back(Ok(line));
            return false;
        }
        open.is_after_blank = line.is_blank();
        open.depth += balance(line.text);
        if self.text.len() + line.text.len() > MAX_SENTENCE_BYTES {
            open.fault.get_or_insert_with(|| too_large(MAX_SENTENCE_BYTES).at_line(open.first_line));
        } else {
            self.text.push('\n');
            self.text.push_str(line.text);
        }
        true
    }
}

/// Whether a line at the margin goes on with an unclosed tree. As a rule it starts the next.
fn continues_at_margin(open: &Open, previous: Option<Layout>, so_far: &str, line: &str) -> bool {
    if open.is_after_blank || open.layout == Layout::Indented {
        return false;
    }
    if !line.trim_start().starts_with('(') {
        return true;
    }
    let starts_alike = so_far.split_ascii_whitespace().next() == line.split_ascii_whitespace().next();
    match (open.layout, previous) {
        (Layout::Flush, _) => true,
        (_, None | Some(Layout::Flush)) => !starts_alike && (!so_far.contains(')') || balance(line) < 0),
        _ => false,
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
