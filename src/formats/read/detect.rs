//! The one place that decides what a file is: by the options, then its name, then its first lines.

mod content;

use std::io::BufRead;

use file_format::{FileFormat, Kind};
use serde::de::IgnoredAny;

use super::bytes::{Source, decoded, unpacked};
use super::lines::{Content, Lines, MAX_TEXT_BYTES};
use super::options::InputFormat::{self, *};
use super::options::Options;
use crate::{Error, Remedy, Result};

pub(super) fn detect(source: Source, options: &Options) -> Result<(InputFormat, Content)> {
    let named = options.format.map_or_else(|| by_name(&source.name, options), Ok)?;
    let mut bytes = unpacked(source.bytes)?;
    let kind = binary_kind(bytes.fill_buf()?);
    let is_utf8 = str::from_utf8(bytes.buffer()).err().is_none_or(|error| error.error_len().is_none());
    if named == Xlsx || (kind == Some(FileFormat::Zip) && options.format.is_none()) {
        return Ok((Xlsx, Content::Workbook(Box::new(bytes))));
    }
    if let Some(kind) = kind {
        return Err(refusal(&format!("{} (.{})", kind.name(), kind.extension())));
    }
    let mut text = decoded(bytes, options.encoding)?;
    let start = text.fill_buf()?;
    if memchr::memchr_iter(0, start).count() * 4 > start.len() {
        return Err(Error::unsuitable("this is not UTF-8 text").remedied_by(Remedy::Encoding("utf-16le")));
    }
    if !is_utf8 && options.format.is_none() && has_control_codes(start) {
        return Err(refusal("binary"));
    }
    let has_values = (named.is_json() || (named == Text && options.format.is_none())) && is_free_json(start, named);
    let mut lines = Lines::new(text, source.is_live, has_values)?;
    let format = options
        .format
        .map_or_else(|| content::confirm(if has_values { Jsonl } else { named }, &mut lines, options), Ok)?;
    if !format.has_long_lines() {
        lines.limit_to(MAX_TEXT_BYTES);
    }
    Ok((format, Content::Lines(Box::new(lines))))
}

fn by_name(name: &str, options: &Options) -> Result<InputFormat> {
    let name = name.to_ascii_lowercase();
    let extension = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
    Ok(match extension {
        "csv" => Csv,
        "tsv" | "tab" if options.column.is_some() || options.no_header => Tsv,
        "tsv" | "tab" | "tagged" | "conll" => Tagged,
        "xlsx" | "xlsm" => Xlsx,
        "json" | "jsonl" | "ndjson" => Jsonl,
        "conllu" => Conllu,
        "ptb" | "mrg" | "penn" | "trees" | "psd" => Ptb,
        "brackets" => Brackets,
        "tokens" | "tok" => Tokens,
        "cha" => Chat,
        "eaf" => Elan,
        "textgrid" => Praat,
        "srt" | "vtt" => Subtitles,
        "xls" | "ods" | "numbers" | "doc" | "docx" | "odt" | "pdf" | "zip" => {
            return Err(refusal(&format!(".{extension}")));
        }
        _ => Text,
    })
}

fn refusal(kind: &str) -> Error {
    Error::unsuitable(format!("{kind} files can't be read; unpack it, or save it as .txt, .csv or .xlsx"))
}

/// What a file is that is not plain text. Some signatures are two letters that could start a text, so most count
/// only beside bytes that no text has.
fn binary_kind(start: &[u8]) -> Option<FileFormat> {
    let has_mark = encoding_rs::Encoding::for_bom(start).is_some();
    let is_binary = start.iter().any(|&byte| byte < b'\t');
    match FileFormat::from_bytes(start) {
        FileFormat::ArbitraryBinaryData | FileFormat::Empty | FileFormat::PlainText => None,
        kind @ (FileFormat::RichTextFormat | FileFormat::PortableDocumentFormat) => Some(kind),
        // A stray zero doesn't stop subtitles or XML from being text.
        kind if kind.kind() == Kind::Subtitle || kind.media_type().starts_with("text/") => None,
        kind => (is_binary && !has_mark).then_some(kind),
    }
}

/// Whether decoded bytes start with codes that no text has. CHAT marks times with 0x15, and terminals colours with 0x1B.
fn has_control_codes(start: &[u8]) -> bool {
    let is_control = |byte: &&u8| matches!(byte, 0..=0x08 | 0x0E..=0x14 | 0x16..=0x1A | 0x1C..=0x1F);
    start.iter().take(1024).filter(is_control).count() > 3
}

/// Whether this is an array, or objects that are spread over lines.
fn is_free_json(start: &[u8], named: InputFormat) -> bool {
    let marks: Vec<u8> = start.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(3).collect();
    let first_line = start.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    // `[" Grabe "]` is a tree.
    let is_list_of_strings = || {
        start.windows(2).any(|pair| matches!(pair, b"\"," | b"\":"))
            && serde_json::from_slice::<IgnoredAny>(start).map_or_else(|error| error.is_eof(), |_| true)
    };
    marks == b"[{\""
        || (marks.starts_with(b"[") && (named.is_json() || is_list_of_strings()))
        || (marks.starts_with(b"{\"") && first_line.trim_ascii() == b"{")
}
