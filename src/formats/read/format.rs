//! The input formats, and how to tell which one a file is in.

use super::lines::Lines;
use super::{Options, json};
use crate::{Error, Result};

/// What an input holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray, strum::EnumMessage)]
#[strum(serialize_all = "lowercase")]
pub enum InputFormat {
    /// Raw text, a record a line.
    Text,
    /// A sentence a line, with spaces between its words.
    Tokens,
    /// A word a line: word, language and optional part of speech, with tabs between.
    Tagged,
    /// Universal Dependencies' CoNLL-U.
    Conllu,
    /// Penn Treebank trees.
    Ptb,
    /// A tree a line in square brackets, with or without labels.
    #[strum(serialize = "labelled", serialize = "labeled", serialize = "brackets")]
    Brackets,
    /// The JSON Lines that parirala writes.
    Json,
    /// A table with commas, semicolons or tabs between its cells.
    Csv,
    /// A table with tabs between its cells.
    Tsv,
    /// An Excel workbook.
    Xlsx,
    /// A table with a JSON object a line.
    Jsonl,
}

impl InputFormat {
    /// Whether it gives sentences that are already split into words.
    pub fn is_annotated(self) -> bool {
        matches!(self, Self::Tokens | Self::Tagged) || self.holds_trees()
    }

    /// Whether its sentences can have trees.
    pub fn holds_trees(self) -> bool {
        matches!(self, Self::Conllu | Self::Ptb | Self::Brackets | Self::Json)
    }

    /// The format that the options or the file's extension give.
    pub(super) fn named(name: &str, options: &Options) -> Result<Self> {
        if let Some(format) = options.format {
            return Ok(format);
        }
        let name = name.to_ascii_lowercase();
        let extension = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
        let has_column = options.column.is_some();
        Ok(match extension {
            "csv" => Self::Csv,
            "tsv" | "tab" if has_column => Self::Tsv,
            "tsv" | "tab" | "tagged" => Self::Tagged,
            "xlsx" | "xlsm" => Self::Xlsx,
            "json" | "jsonl" | "ndjson" => Self::Jsonl,
            "conllu" | "conll" => Self::Conllu,
            "ptb" | "mrg" | "penn" | "trees" => Self::Ptb,
            "brackets" => Self::Brackets,
            "tokens" | "tok" => Self::Tokens,
            "xls" | "ods" | "numbers" | "doc" | "docx" | "pdf" => {
                let cause = format!("a .{extension} file can't be read; save it as .xlsx, .csv or .txt");
                return Err(Error::unsuitable(cause));
            }
            _ => Self::Text,
        })
    }

    /// Settles by the first line what the name left open.
    pub(super) fn confirmed(self, lines: &mut Lines, options: &Options) -> Self {
        let has_column = options.column.is_some();
        let is_open = self == Self::Jsonl || (self == Self::Text && (has_column || options.annotated));
        if options.format.is_some() || !is_open {
            return self;
        }
        let preview = lines.preview(|_| true);
        let Some(first) = preview.first().map(|line| line.text.trim_start()) else { return self };
        let is_object = self == Self::Jsonl || first.starts_with('{');
        let most_tabs = preview.iter().map(|line| line.text.matches('\t').count()).max().unwrap_or(0);
        match first.as_bytes()[0] {
            _ if is_object && !has_column && preview.iter().any(|line| json::is_ours(line.text)) => Self::Json,
            _ if is_object => Self::Jsonl,
            _ if has_column => Self::Csv,
            b'#' | b'1' if most_tabs == 9 => Self::Conllu,
            b'(' if !first.contains('\t') || first.contains(')') => Self::Ptb,
            b'[' if !first.contains('\t') => Self::Brackets,
            _ if most_tabs > 0 => Self::Tagged,
            _ => self,
        }
    }
}
