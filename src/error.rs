//! What went wrong, and where.

use std::fmt;
use std::io;
use std::sync::Arc;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A cause, with as much of its place in the input as is known.
#[derive(Debug)]
pub struct Error {
    /// What went wrong.
    pub cause: Cause,
    /// Where it went wrong.
    pub place: Place,
    /// What would get past it. Each front end words that in its own terms.
    pub remedy: Option<Remedy>,
}

/// A setting that gets past an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remedy {
    /// Use a grammar that fits the words.
    OtherGrammar,
    /// Learn the grammar with the built-in model's tagger.
    BorrowTagger,
    /// Name the language of the words that have none.
    NameUnmarked,
    /// Name the column that holds the texts.
    Column,
    /// Name the column that holds the texts, or say that the table has no header.
    NoHeader,
    /// Say whether the lines are records, or parts of paragraphs.
    Paragraphs,
    /// Name the tiers that are speech.
    Tier,
    /// Name the sheet of the workbook.
    Sheet,
    /// Name the file's encoding, which may be this one.
    Encoding(&'static str),
    /// Name the input's format, which may be this one.
    InputFormat(&'static str),
    /// Write this format instead.
    OutputFormat(&'static str),
    /// Use a grammar for the text's languages, or agree to measure only the part that this one knows.
    Undetermined,
    /// Resample smaller parts of the corpus.
    Resample,
    /// Name the languages to count.
    Languages,
    /// Name the letters that stand for a transcript's languages.
    Letters,
    /// Name the column that holds the tags of intonation units.
    UnitTags,
    /// Name the tags of the system classes.
    SystemClasses,
    /// Count both tables with one tag set.
    TagSet,
}

/// The kinds of failure. Each message is a sentence fragment for the user, and names no flag.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system could not read or write.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The input breaks the rules of its format.
    #[error("{0}")]
    Malformed(String),
    /// The input is past a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// Inputs that are each well formed don't fit one another, or don't fit the job.
    #[error("{0}")]
    Unsuitable(String),
    /// The request itself is wrong, whatever the input holds.
    #[error("{0}")]
    Usage(String),
}

/// A position in an input. Lines and columns count from 1.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Place {
    /// The file's name as the user gave it.
    pub file: Option<Arc<str>>,
    /// The line, or the row of a spreadsheet.
    pub line: Option<u64>,
    /// The column, in code points.
    pub column: Option<u32>,
}

impl Error {
    /// See [`Cause::Malformed`].
    pub fn malformed(message: impl Into<String>) -> Self {
        Cause::Malformed(message.into()).into()
    }

    /// See [`Cause::TooLarge`].
    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Cause::TooLarge(message.into()).into()
    }

    /// See [`Cause::Unsuitable`].
    pub fn unsuitable(message: impl Into<String>) -> Self {
        Cause::Unsuitable(message.into()).into()
    }

    /// See [`Cause::Usage`].
    pub fn usage(message: impl Into<String>) -> Self {
        Cause::Usage(message.into()).into()
    }

    /// Whether it is about a whole input or the request, and not about one record.
    pub fn ends_the_run(&self) -> bool {
        self.place.line.is_none() || matches!(self.cause, Cause::Io(_) | Cause::Usage(_))
    }

    /// Says what would get past it.
    pub fn remedied_by(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.place.file.get_or_insert_with(|| file.to_string().into());
        self
    }

    /// Names the line, unless one is named already.
    pub(crate) fn at_line(mut self, line: u64) -> Self {
        self.place.line.get_or_insert(line);
        self
    }

    /// Names the column, unless one is named already.
    pub(crate) fn at_column(mut self, column: u32) -> Self {
        self.place.column.get_or_insert(column);
        self
    }

    /// Fills in whichever of file and line is not yet known.
    pub(crate) fn at(mut self, place: &Place) -> Self {
        self.place.file = self.place.file.or_else(|| place.file.clone());
        self.place.line = self.place.line.or(place.line);
        self
    }
}

impl<C: Into<Cause>> From<C> for Error {
    fn from(cause: C) -> Self {
        Self { cause: cause.into(), place: Place::default(), remedy: None }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}")?,
            (Some(file), None) => write!(f, "{file}")?,
            (None, Some(line)) => write!(f, "line {line}")?,
            (None, None) => return Ok(()),
        }
        self.column.map_or(Ok(()), |column| write!(f, ":{column}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.place.file.is_some() || self.place.line.is_some() {
            write!(f, "{}: ", self.place)?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for Error {}
