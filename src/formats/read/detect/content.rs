//! What a file's first lines show it to be. Text that only resembles a format, such as `(laughs) oo`, stays text.

use crate::formats::columns::Column;
use crate::formats::read::lines::{Line, Lines};
use crate::formats::read::options::InputFormat::{self, *};
use crate::formats::read::options::Options;
use crate::formats::read::transcripts::{subtitles, turns};
use crate::formats::read::{json, paragraphs, penn, tagged};
use crate::sentence::tags::{category, is_phrase_label};
use crate::{Error, Remedy, Result};

/// Settles what the name left open.
pub(super) fn confirm(named: InputFormat, lines: &mut Lines, options: &Options) -> Result<InputFormat> {
    if !matches!(named, Text | Tagged | Jsonl) {
        return Ok(named);
    }
    let preview = lines.preview(|line| !line.starts_with("# "));
    let Some(first) = preview.iter().find(|line| !line.text.starts_with("# ")) else { return Ok(named) };
    let is_object =
        |line: &Line| line.text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    let is_table = options.column.is_some() || options.no_header;
    Ok(match named {
        _ if named == Jsonl || (named == Text && is_object(first)) => {
            if !is_table && preview.iter().any(|line| json::is_ours(line.text)) { Json } else { Jsonl }
        }
        _ if is_table => Csv,
        _ if preview.iter().any(|line| is_conllu(line.text)) => Conllu,
        _ if preview.iter().take(10).any(|line| heads_word_rows(line.text)) => Tsv,
        Tagged if !tagged::is_confirmed(&preview) && is_header(first.text, '\t') => Tsv,
        Tagged if !first.text.contains('\t') && [',', ';'].into_iter().any(|mark| is_header(first.text, mark)) => Csv,
        _ if tagged::has_spaces_for_tabs(&preview) => {
            let cause = "the lines are words and language codes with spaces between them, where tabs must be";
            return Err(Error::unsuitable(cause));
        }
        Tagged => Tagged,
        _ => match signed(&preview)?
            .or_else(|| trees(&preview, options.annotated))
            .or_else(|| columns(&preview, options))
        {
            Some(format) => format,
            None if turns::fits(&preview) => Turns,
            None if !options.one_per_line && !options.annotated && paragraphs::fits(&preview)? => Paragraphs,
            None => Text,
        },
    })
}

fn is_conllu(line: &str) -> bool {
    let fields: Vec<&str> = line.trim_end().split('\t').take(11).collect();
    let is_exact = fields.len() == 10;
    // With spaces for tabs, or with an older CoNLL's columns, it is still no prose. Its reader says what is wrong.
    let fields = if fields.len() == 1 { line.split_whitespace().take(11).collect() } else { fields };
    let is_near = fields.len() >= 8 && fields.iter().filter(|&&field| field == "_").count() > 2;
    let is_number = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b'-' | b'.'));
    (is_exact || is_near)
        && fields[0].starts_with('1')
        && is_number(fields[0])
        && (is_number(fields[6]) || fields[6] == "_")
}

/// Whether this is the header of tagged words whose sentences are told apart by a column.
fn heads_word_rows(line: &str) -> bool {
    let names: Vec<&str> = line.split('\t').take(100).collect();
    Column::Word.find(&names).is_some()
        && Column::Language.find(&names).is_some()
        && [Column::Speaker, Column::Utterance].iter().any(|column| column.find(&names).is_some())
}

/// The formats that say what they are.
fn signed(preview: &[Line]) -> Result<Option<InputFormat>> {
    let starts = |signs: &[&str]| signs.iter().any(|sign| preview[0].text.trim_start().starts_with(sign));
    let is_main_tier =
        |line: &str| line.starts_with('*') && line.split_once(":\t").is_some_and(|(code, _)| !code.contains(' '));
    Ok(Some(match preview[0].text.trim_end() {
        "@UTF8" | "@Begin" => Chat,
        first if starts(&["@Languages:\t", "@Font:\t", "@PID:\t"]) || is_main_tier(first) => Chat,
        _ if starts(&["File type = \"ooTextFile"]) => Praat,
        _ if starts(&["WEBVTT"]) || preview.iter().take(2).any(|line| subtitles::timing(line.text).is_some()) => {
            Subtitles
        }
        _ if starts(&["<"]) && preview.iter().any(|line| line.text.contains("<ANNOTATION_DOCUMENT")) => Elan,
        _ if starts(&["<?xml", "<!DOCTYPE", "<!doctype", "<html", "<HTML"]) || has_root_element(preview) => {
            let cause = "this is XML or HTML, whose tags would be taken for words; save its text without them";
            return Err(Error::unsuitable(cause).remedied_by(Remedy::InputFormat("text")));
        }
        _ => return Ok(None),
    }))
}

/// Whether the first line is a tag alone, and most others start with one. A post may be `<laughs>`, or in `<p>`.
fn has_root_element(preview: &[Line]) -> bool {
    let is_tag = |line: &&Line| line.text.trim_start().starts_with('<') && line.text.trim_end().ends_with('>');
    is_tag(&&preview[0])
        && preview[0].text.matches('<').count() == 1
        && preview.iter().any(|line| line.text.contains("</"))
        && preview.iter().filter(is_tag).count() * 2 > preview.len()
}

/// Where annotation `is_expected`, an opening bracket is enough.
fn trees(preview: &[Line], is_expected: bool) -> Option<InputFormat> {
    let lines: Vec<&str> = preview.iter().map(|line| line.text.trim()).filter(|line| !penn::is_comment(line)).collect();
    let first = *lines.first()?;
    let most = |fits: &dyn Fn(&str) -> bool| lines.iter().filter(|line| fits(line)).count() * 2 > lines.len();
    if first.starts_with('(') && (!first.contains('\t') || first.contains(')')) {
        let is_of_tree = |line: &str| line.starts_with('(') || line.ends_with(')');
        let start = lines[..lines.len().min(3)].join(" ");
        return (is_expected
            || (most(&is_of_tree) && starts_penn_tree(&start) && lines.iter().any(|line| line.ends_with(')'))))
        .then_some(Ptb);
    }
    // One line needs a bracket inside to be more than an aside.
    let has_phrase =
        lines.iter().any(|line| is_one_bracket(line) && line[1..].contains(if lines.len() > 1 { ' ' } else { '[' }));
    (first.starts_with('[') && !first.contains('\t') && (is_expected || (has_phrase && most(&is_one_bracket))))
        .then_some(Brackets)
}

/// Whether the first bracket has a usual label, or has another bracket with a label right after its own.
fn starts_penn_tree(text: &str) -> bool {
    let inside = text.trim_start_matches(['(', ' ', '\t']);
    let (label, rest) = inside.split_at(inside.find([' ', '\t', '(', ')']).unwrap_or(inside.len()));
    let is_label = label.starts_with(char::is_uppercase) && !label.contains(char::is_lowercase);
    let is_wrapped = text.starts_with("( (");
    let has_child = rest.trim_start().starts_with('(');
    // Some treebanks have labels in lower case, but an aside has few brackets.
    let is_nested = has_child && label.starts_with(char::is_alphabetic) && rest.matches('(').count() > 1;
    is_nested || (is_label && !rest.starts_with(')') && (is_phrase_label(category(label)) || has_child || is_wrapped))
}

/// Whether the `[` that starts a line is closed by the `]` that ends it.
fn is_one_bracket(line: &str) -> bool {
    let (mut depth, mut is_escaped) = (0, false);
    let closes_all = |byte: u8| {
        depth += if is_escaped { 0 } else { i64::from(byte == b'[') - i64::from(byte == b']') };
        is_escaped = byte == b'\\' && !is_escaped;
        depth == 0
    };
    line.starts_with('[') && line.bytes().position(closes_all) == Some(line.len() - 1)
}

/// Tagged words, or a table that shows itself by its header, its keys, or the same tabs in every line.
fn columns(preview: &[Line], options: &Options) -> Option<InputFormat> {
    let tabs = |line: &Line| line.text.trim().matches('\t').count();
    if preview.iter().any(|line| tabs(line) > 0) && tagged::fits(preview) {
        return Some(Tagged);
    }
    // With one tab, a line of two words may be text.
    let is_wide =
        tabs(&preview[0]) > 1 || (tabs(&preview[0]) == 1 && preview.iter().any(|line| line.text.contains(' ')));
    let is_even = is_wide && preview.iter().all(|line| tabs(line) == tabs(&preview[0]));
    let is_table = |separator| {
        preview[0].text.trim_end() == format!("sep={separator}")
            || is_header(preview[0].text, separator)
            || (has_keys(preview, separator) && !turns::fits(preview))
    };
    match preview.len() {
        2.. if is_header(preview[0].text, '\t') || (is_even && !turns::fits(preview)) => Some(Tsv),
        2.. if [',', ';', '|'].into_iter().any(is_table) => Some(Csv),
        _ => {
            (options.annotated && preview.iter().any(|line| tabs(line) > 0) && !turns::fits(preview)).then_some(Tagged)
        }
    }
}

fn is_header(line: &str, separator: char) -> bool {
    let names: Vec<&str> = line.split(separator).map(|name| name.trim_matches('"')).take(1000).collect();
    let are_names = names.iter().all(|name| !name.starts_with(' ') && name.split(' ').count() <= 3);
    let has = |column: Column| column.find(&names).is_some();
    names.len() > 1 && are_names && (has(Column::Text) || (has(Column::Word) && has(Column::Language)))
}

/// Whether nearly every line starts with a number or a name and a separator, and no space after it, as rows do.
fn has_keys(preview: &[Line], separator: char) -> bool {
    let has_key = |line: &&Line| {
        line.text.split_once(separator).is_some_and(|(key, rest)| !key.contains(' ') && !rest.starts_with(' '))
    };
    let keyed = preview.iter().filter(has_key).count();
    keyed >= 3 && keyed * 4 >= preview.len() * 3
}
