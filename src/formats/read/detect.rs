//! The one place that decides what a file is.

use super::bytes::Source;
use super::json;
use super::lines::{Content, Lines, MAX_TEXT_BYTES};
use super::options::{InputFormat, Options};
use crate::{Error, Result};

pub fn detect(source: Source, options: &Options) -> Result<(InputFormat, Content)> {
    let named = named(&source.name, options)?;
    if named == InputFormat::Xlsx {
        return Ok((named, Content::Workbook(source.bytes)));
    }
    let mut lines = Lines::new(source, options.encoding)?;
    let format = confirmed(named, &mut lines, options);
    if !format.is_annotated() {
        lines.limit_to(MAX_TEXT_BYTES);
    }
    Ok((format, Content::Lines(Box::new(lines))))
}

/// The format that the options or the file's extension give.
fn named(name: &str, options: &Options) -> Result<InputFormat> {
    if let Some(format) = options.format {
        return Ok(format);
    }
    let name = name.to_ascii_lowercase();
    let extension = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
    let has_column = options.column.is_some();
    Ok(match extension {
        "csv" => InputFormat::Csv,
        "tsv" | "tab" if has_column => InputFormat::Tsv,
        "tsv" | "tab" | "tagged" => InputFormat::Tagged,
        "xlsx" | "xlsm" => InputFormat::Xlsx,
        "json" | "jsonl" | "ndjson" => InputFormat::Jsonl,
        "conllu" | "conll" => InputFormat::Conllu,
        "ptb" | "mrg" | "penn" | "trees" => InputFormat::Ptb,
        "brackets" => InputFormat::Brackets,
        "tokens" | "tok" => InputFormat::Tokens,
        "xls" | "ods" | "numbers" | "doc" | "docx" | "pdf" => {
            let cause = format!("a .{extension} file can't be read; save it as .xlsx, .csv or .txt");
            return Err(Error::unsuitable(cause));
        }
        _ => InputFormat::Text,
    })
}

/// Settles by the first line what the name left open.
fn confirmed(named: InputFormat, lines: &mut Lines, options: &Options) -> InputFormat {
    let has_column = options.column.is_some();
    let is_open = named == InputFormat::Jsonl || (named == InputFormat::Text && (has_column || options.annotated));
    if options.format.is_some() || !is_open {
        return named;
    }
    let preview = lines.preview(|_| true);
    let Some(first) = preview.first().map(|line| line.text.trim_start()) else { return named };
    let is_object = named == InputFormat::Jsonl || first.starts_with('{');
    let most_tabs = preview.iter().map(|line| line.text.matches('\t').count()).max().unwrap_or(0);
    match first.as_bytes()[0] {
        _ if is_object && !has_column && preview.iter().any(|line| json::is_ours(line.text)) => InputFormat::Json,
        _ if is_object => InputFormat::Jsonl,
        _ if has_column => InputFormat::Csv,
        b'#' | b'1' if most_tabs == 9 => InputFormat::Conllu,
        b'(' if !first.contains('\t') || first.contains(')') => InputFormat::Ptb,
        b'[' if !first.contains('\t') => InputFormat::Brackets,
        _ if most_tabs > 0 => InputFormat::Tagged,
        _ => named,
    }
}
