//! A word a line, with its language and part of speech.

use crate::Word;
use crate::formats::escape::push_on_one_line;

pub fn write(words: &[Word], out: &mut String) {
    for word in words {
        push_cell(&word.form, out);
        out.push('\t');
        push_cell(word.lang.as_deref().unwrap_or("_"), out);
        if let Some(pos) = &word.pos {
            out.push('\t');
            push_cell(pos, out);
        }
        out.push('\n');
    }
}

/// The reader takes off the quotes that spreadsheets add, so a word in quotes of its own needs another pair.
fn push_cell(text: &str, out: &mut String) {
    match text.as_bytes() {
        [b'"', _, .., b'"'] => push_on_one_line(&format!("\"{}\"", text.replace('"', "\"\"")), out),
        _ => push_on_one_line(text, out),
    }
}
