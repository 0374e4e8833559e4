//! The output formats: those of sentences, and those of results.

/// How sentences are written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::VariantArray, strum::EnumMessage)]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
    /// A tree a line in square brackets, for people.
    #[default]
    Brackets,
    /// The same, with a label on each phrase.
    #[strum(serialize = "labeled", serialize = "labelled")]
    Labelled,
    /// A Penn Treebank tree a line, for NLTK and EVALB.
    Ptb,
    /// A JSON object a line, with all that is known.
    #[strum(serialize = "jsonl", serialize = "json")]
    Json,
    /// Universal Dependencies' CoNLL-U.
    Conllu,
    /// A word a line: word, language and part of speech.
    Tagged,
    /// A sentence a line, with spaces between its words.
    Tokens,
    /// A sentence a line, as it was typed.
    Text,
    /// A phrase a row, for spreadsheets.
    Csv,
    /// A word a row, for spreadsheets.
    Words,
    /// A drawing for the terminal.
    Tree,
    /// One picture of all the trees.
    Svg,
    /// A LaTeX document with a tree a page.
    Latex,
    /// A Graphviz graph.
    Dot,
}

impl Format {
    /// The extensions that ask for it, the usual one first. One for people alone has none.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Brackets => &["brackets"],
            Self::Ptb => &["ptb", "mrg", "penn", "trees", "psd"],
            Self::Json => ResultFormat::Json.extensions(),
            Self::Conllu => &["conllu", "conll"],
            Self::Tagged => &["tsv", "tab", "tagged"],
            Self::Tokens => &["tokens", "tok"],
            Self::Csv | Self::Words => ResultFormat::Csv.extensions(),
            Self::Svg => ResultFormat::Svg.extensions(),
            Self::Latex => &["tex"],
            Self::Dot => ResultFormat::Dot.extensions(),
            _ => &[],
        }
    }

    /// Whether the output for two runs of sentences is the two outputs joined, so that threads can write apart.
    pub fn can_be_joined(self) -> bool {
        !matches!(self, Self::Csv | Self::Words | Self::Svg | Self::Latex | Self::Dot)
    }

    /// Whether it shows heads, lemmas or normal forms, which a parser works out only when it is asked to.
    pub fn shows_heads(self) -> bool {
        matches!(self, Self::Json | Self::Conllu | Self::Csv | Self::Words)
    }
}

/// How anything but sentences is written: measures, scores, matches, tables and rules. Each job offers some of these.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::VariantArray, strum::EnumMessage)]
#[strum(serialize_all = "kebab-case")]
pub enum ResultFormat {
    /// For people.
    #[default]
    #[strum(serialize = "table", serialize = "matrix", serialize = "text")]
    Text,
    /// For people, as a ranked list with every measure.
    List,
    /// For spreadsheets; an undefined figure is an empty cell.
    Csv,
    /// For programs: one object, or one a line for a listing; an undefined figure is null.
    #[strum(serialize = "jsonl", serialize = "json")]
    Json,
    /// A picture.
    Svg,
    /// A graph for Graphviz.
    Dot,
    /// A grammar that `nltk.PCFG.fromstring` loads.
    Pcfg,
    /// A web page.
    Html,
}

impl ResultFormat {
    /// The extensions that ask for it, the usual one first. One for people alone has none.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Text | Self::List => &[],
            Self::Csv => &["csv"],
            Self::Json => &["json", "jsonl", "ndjson"],
            Self::Svg => &["svg"],
            Self::Dot => &["dot", "gv"],
            Self::Pcfg => &["pcfg"],
            Self::Html => &["html", "htm"],
        }
    }
}
