//! A word a line, with its language and part of speech.

use crate::Sentence;
use crate::formats::columns::Column;
use crate::formats::escape::push_on_one_line;

pub(super) fn write(sentence: &Sentence, out: &mut String) {
    if sentence.follows_a_text() {
        // Without the tab, `cut -f 2` would list the line among the languages.
        out.push_str("# newdoc\t\n");
    }
    // Only speech gets its columns, so that other files stay plain.
    if Column::Speaker.carried(&sentence.origin).is_some() {
        for (name, column) in [("speaker", Column::Speaker), ("start", Column::Start), ("end", Column::End)] {
            if let Some(value) = column.carried(&sentence.origin).filter(|value| !value.trim().is_empty()) {
                out.extend(["# ", name, " = "]);
                push_on_one_line(value.trim(), out);
                out.push('\n');
            }
        }
    }
    for word in &sentence.words {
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
