//! Keeping users' text as text in every format.

use std::borrow::Cow;

/// Text for XML or HTML, between tags or in a quoted attribute. Control characters, and others that XML forbids, become U+FFFD.
pub(crate) fn xml_text(text: &str) -> Cow<'_, str> {
    let is_forbidden =
        |c: char| (c.is_control() && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    if text.contains(is_forbidden) {
        return html_escape::encode_quoted_attribute(&text.replace(is_forbidden, "\u{FFFD}")).into_owned().into();
    }
    html_escape::encode_quoted_attribute(text)
}

/// Text for between the double quotes of a Graphviz label.
pub(crate) fn dot_text(text: &str) -> Cow<'_, str> {
    if !text.contains(|c: char| matches!(c, '"' | '\\' | '&') || c.is_control()) {
        return text.into();
    }
    // Graphviz reads `\N` as the node's name, and `&lt;` as an entity.
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ").into()
}

/// A byte that may start a control character or a line separator.
const MAYBE_CONTROL: u8 = 1;
const QUOTE: u8 = 2;
const BACKSLASH: u8 = 4;
/// A semicolon is one too, or a European spreadsheet would start a new cell, and maybe a formula, there.
const CELL_END: u8 = 8;

/// Which of those sorts of byte a text has. One pass with no branches clears nearly every word for copying.
#[inline]
fn marks(text: &str) -> u8 {
    static MARKS: [u8; 256] = {
        let (mut marks, mut byte) = ([0; 256], 0);
        while byte < marks.len() {
            marks[byte] = match byte as u8 {
                b'\t' | b'\n' | b'\r' => MAYBE_CONTROL | CELL_END,
                ..b' ' | 0x7F | 0xC2 | 0xE2 => MAYBE_CONTROL,
                b'"' => QUOTE,
                b'\\' => BACKSLASH,
                b',' | b';' => CELL_END,
                _ => 0,
            };
            byte += 1;
        }
        marks
    };
    text.bytes().fold(0, |found, byte| found | MARKS[usize::from(byte)])
}

/// Whether a spreadsheet would take a cell for a formula.
fn is_formula(text: &str) -> bool {
    let is_number = || text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    (text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])) && !is_number()
}

/// Appends a cell of CSV, quoted where needed, and with an apostrophe before a formula.
#[inline]
pub(crate) fn push_csv_cell(text: &str, out: &mut String) {
    let marks = marks(text);
    if marks == 0 && text.as_bytes().first().is_none_or(u8::is_ascii_alphanumeric) {
        return out.push_str(text);
    }
    let quote = (marks & (QUOTE | CELL_END) != 0).then_some('"');
    out.extend(quote);
    out.extend(is_formula(text).then_some('\''));
    if marks & (MAYBE_CONTROL | QUOTE) == 0 {
        out.push_str(text);
    } else {
        out.extend(text.chars().flat_map(|c| std::iter::repeat_n(harmless(c), 1 + usize::from(c == '"'))));
    }
    out.extend(quote);
}

/// Appends a line of CSV.
pub(crate) fn csv_row(cells: impl IntoIterator<Item = impl AsRef<str>>, out: &mut String) {
    for (index, cell) in cells.into_iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        push_csv_cell(cell.as_ref(), out);
    }
    out.push('\n');
}

/// Whether any common reader of lines or words would split at this character. Python's go beyond Unicode's list.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1C'..='\x1F')
}

/// Whether `text` is printable ASCII with no space and none of `special`, as nearly all words are.
pub(crate) fn is_plain<const N: usize>(text: &str, special: [u8; N]) -> bool {
    text.bytes().all(|byte| byte.is_ascii_graphic() && special.iter().all(|&other| other != byte))
}

/// Whether this is a control character other than white space, such as the one that starts an escape code.
fn steers_terminal(c: char) -> bool {
    c.is_control() && !is_space(c)
}

/// U+FFFD for a character that would steer a terminal, where any output may end up.
pub(crate) fn harmless(c: char) -> char {
    if steers_terminal(c) { char::REPLACEMENT_CHARACTER } else { c }
}

/// Text that can neither break the line nor steer the terminal.
#[inline]
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    replace_controls(text).into()
}

fn replace_controls(text: &str) -> String {
    let shown = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    // Terminals disagree on the width of a soft hyphen.
    text.chars().filter(|&c| c != '\u{AD}').map(shown).collect()
}

/// The same as [`push_on_one_line`], for a line whose tabs are meant.
pub(crate) fn push_with_tabs(line: &str, out: &mut String) {
    for cell in line.split('\t') {
        push_on_one_line(cell, out);
        out.push('\t');
    }
    out.pop();
}

/// Appends [`harmless`] text with a space for each tab or line break.
pub(crate) fn push_on_one_line(text: &str, out: &mut String) {
    if marks(text) & MAYBE_CONTROL == 0 {
        return out.push_str(text);
    }
    out.extend(
        text.chars().map(|c| if is_space(c) && (c.is_control() || is_line_separator(c)) { ' ' } else { harmless(c) }),
    );
}

fn is_line_separator(c: char) -> bool {
    matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Appends `text` as one token, with `_` for each space.
pub(crate) fn push_unspaced(text: &str, out: &mut String) {
    if is_plain(text, []) {
        return out.push_str(text);
    }
    out.extend(text.chars().map(|c| if is_space(c) { '_' } else { harmless(c) }));
}

pub(crate) fn push_number(number: impl itoa::Integer, out: &mut String) {
    out.push_str(itoa::Buffer::new().format(number));
}

/// Appends a JSON string.
#[inline]
pub(crate) fn push_json_string(text: &str, out: &mut String) {
    if marks(text) & (MAYBE_CONTROL | QUOTE | BACKSLASH) == 0 {
        out.push('"');
        out.push_str(text);
        out.push('"');
    } else {
        push_json(&text.into(), out);
    }
}

/// Indented JSON, in which even the control characters that JSON allows are escaped.
pub(crate) fn pretty_json(value: &serde_json::Value) -> String {
    let shown = |c: char| if steers_terminal(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    format!("{value:#}\n").chars().map(shown).collect()
}

/// Appends JSON that stays on one line even for readers that break lines at U+2028.
pub(crate) fn push_json(value: &serde_json::Value, out: &mut String) {
    let json = value.to_string();
    if marks(&json) & MAYBE_CONTROL == 0 {
        return out.push_str(&json);
    }
    for c in json.chars() {
        if is_line_separator(c) || c.is_control() {
            out.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            out.push(c);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let mut row = String::new();
        csv_row(["=1+1", " +cmd", "-ng", "@user", "-3.5", "-inf", "a=b", "=\"ñ\"", "a;\u{9B}"], &mut row);
        assert_eq!(row, "'=1+1,' +cmd,'-ng,'@user,-3.5,'-inf,a=b,\"'=\"\"ñ\"\"\",\"a;\u{FFFD}\"\n");
        assert_eq!(xml_text("<script> a&b \"\x07"), "&lt;script&gt; a&amp;b &quot;\u{FFFD}");
        assert_eq!(dot_text("\"\\N &lt;\n"), "\\\"\\\\N &amp;lt; ");
    }

    #[test]
    fn no_control_character_or_line_separator_goes_unmarked() {
        let mut special = ('\0'..=char::MAX).filter(|&c| c.is_control() || is_line_separator(c));
        assert!(special.all(|c| marks(&c.to_string()) & MAYBE_CONTROL != 0));
    }
}
