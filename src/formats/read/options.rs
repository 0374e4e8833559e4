//! The input formats, and the settings for reading them.

use encoding_rs::Encoding;

use crate::Name;

/// How to read an input. The default goes by the file's name and its first lines.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The format, where the name doesn't give it.
    pub format: Option<InputFormat>,
    /// The column of a table that holds the text.
    pub column: Option<String>,
    /// Takes a table's first row as a record. `column` is then a number, from 1.
    pub no_header: bool,
    /// The tiers of an ELAN or Praat file that are speech, where that is not plain.
    pub tiers: Vec<String>,
    /// Keeps the words that a speaker in CHAT repeats or takes back.
    pub retracings: bool,
    /// Never takes lines of text for wrapped paragraphs.
    pub one_per_line: bool,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// The encoding of a file that is not UTF-8 and has no byte order mark.
    pub encoding: Option<&'static Encoding>,
    /// Expects annotation. What could be either text or trees is trees, and speech is split into words at its spaces.
    pub annotated: bool,
    /// Derives no trees from CoNLL-U's heads, for jobs that don't use them.
    pub skip_trees: bool,
    /// Reads Penn trees as EVALB does. Traces, function tags, wrappers and escapes stay as written, and a wrapper
    /// with no label has the label `""`. A blank line is a sentence with no words. Where no bracket covers all of
    /// a line, a phrase with the label `None` is put over it.
    pub verbatim: bool,
    /// Keeps the function tags and labelled wrappers of Penn trees, such as `NP-SBJ` and `ROOT`. Traces still go.
    pub function_tags: bool,
    /// Language codes to replace, each with its new name, such as `lang1` with `en`. `_` stands for no code.
    pub renames: Vec<(Name, Name)>,
    /// The languages of the grammar that will fill in missing ones. In a file with any other, the words that have
    /// none get `unmarked`.
    pub grammar_languages: Vec<Name>,
    /// Holds no sentence back to see which languages follow it, as a pipe's writer may be waiting for the answer.
    pub never_waits: bool,
    /// Takes each file as one [text](crate::sentence::Origin::text), across its lines, rows and documents.
    pub running_text: bool,
}

/// What an input holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray, strum::EnumMessage)]
#[strum(serialize_all = "lowercase")]
pub enum InputFormat {
    /// Raw text, a record a line.
    Text,
    /// Raw text with wrapped lines, a record a paragraph.
    Paragraphs,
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
    /// A table with a JSON object a line, or a JSON array of objects.
    Jsonl,
    /// A transcript in TalkBank's CHAT.
    #[strum(serialize = "cha", serialize = "chat")]
    Chat,
    /// An ELAN annotation document.
    #[strum(serialize = "eaf", serialize = "elan")]
    Elan,
    /// A Praat TextGrid, long or short.
    #[strum(serialize = "textgrid", serialize = "praat")]
    Praat,
    /// SubRip or WebVTT subtitles.
    #[strum(serialize = "srt", serialize = "vtt", serialize = "subtitles")]
    Subtitles,
    /// A transcript with `Speaker:` before each turn.
    Turns,
}

impl InputFormat {
    /// Whether a line may hold more than a record of raw text does.
    pub(super) fn has_long_lines(self) -> bool {
        matches!(
            self,
            Self::Tokens | Self::Tagged | Self::Conllu | Self::Ptb | Self::Brackets | Self::Json | Self::Elan
        )
    }

    pub(super) fn is_transcript(self) -> bool {
        matches!(self, Self::Chat | Self::Elan | Self::Praat | Self::Subtitles | Self::Turns)
    }

    pub(super) fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::Jsonl)
    }

    pub(super) fn has_tabs(self) -> bool {
        matches!(self, Self::Tsv | Self::Tagged)
    }
}
