//! Files in, records and sentences out.
//!
//! ```
//! use parirala::Item;
//! use parirala::read::{Options, Reader};
//!
//! let file = "Nag-drive\tmixed\tVERB\nsiya\ttl\tPRON\n";
//! for item in Reader::new(file.as_bytes(), "example.tsv", &Options::default())? {
//!     let Item::Sentence(sentence) = item? else { unreachable!("a tagged file holds sentences") };
//!     assert_eq!(sentence.text, "Nag-drive siya");
//! }
//! # Ok::<(), parirala::Error>(())
//! ```

pub(crate) mod brackets;
mod bytes;
mod codes;
pub(crate) mod conllu;
mod files;
mod format;
pub(crate) mod json;
mod lines;
mod penn;
mod records;
mod rows;
mod tagged;
mod text;

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use self::bytes::Source;
pub use self::bytes::{Encoding, STDIN, decoded, encoding_named};
pub use self::codes::{is_language_code, language_code, universal_tag};
pub use self::files::{Files, Progress};
pub use self::format::InputFormat;
use self::lines::Lines;
use self::rows::Header;
pub use self::rows::{Row, Rows, cell_text, same_name};
use crate::{Item, Result, Sentence};

/// The most bytes in one record of raw text: a line, or a row of a table.
pub const MAX_TEXT_BYTES: usize = 4 << 20;
/// The most bytes in one annotated sentence.
pub const MAX_SENTENCE_BYTES: usize = 32 << 20;

/// How to read an input. The default goes by the file's name.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The format, where the name doesn't give it.
    pub format: Option<InputFormat>,
    /// The column of a table that holds the text.
    pub column: Option<String>,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// The encoding of a file that is not UTF-8 and has no byte order mark.
    pub encoding: Option<&'static Encoding>,
    /// Expects annotation: where the name says only "text", the first line tells which format it is.
    pub annotated: bool,
    /// Derives no trees from CoNLL-U's heads, for jobs that don't use them.
    pub skip_trees: bool,
    /// Reads Penn trees as EVALB does. Traces, function tags, wrappers and escapes stay as written, and a wrapper
    /// with no label has the label `""`. A blank line is a sentence with no words. Where no bracket covers all of
    /// a line, a phrase with the label `None` is put over it.
    pub verbatim: bool,
}

type Items = Box<dyn Iterator<Item = Result<Item>> + Send>;

/// The items of one input, in order. A bad record gives an error, and reading goes on after it.
pub struct Reader {
    items: Items,
    format: InputFormat,
    name: Arc<str>,
    /// The records of the inputs before this one.
    records_before: u64,
    records: u64,
}

impl Reader {
    /// Opens a file, or standard input for the path `-`.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        Self::from_source(Source::open(path.as_ref())?, options)
    }

    /// Reads from `input`. Its `name` appears in errors, and gives the format unless `options` does.
    pub fn new(input: impl Read + Send + 'static, name: &str, options: &Options) -> Result<Self> {
        Self::from_source(Source::new(input, name), options)
    }

    fn from_source(source: Source, options: &Options) -> Result<Self> {
        let name = source.name.clone();
        let (format, items) = items(source, options).map_err(|error| error.in_file(&name))?;
        Ok(Self { items, format, name, records_before: 0, records: 0 })
    }

    /// The format being read.
    pub fn format(&self) -> InputFormat {
        self.format
    }

    /// The sentences of an annotated input. Raw text gives an error.
    pub fn sentences(self) -> impl Iterator<Item = Result<Sentence>> + Send {
        self.map(|item| item?.into_sentence())
    }
}

fn items(source: Source, options: &Options) -> Result<(InputFormat, Items)> {
    let named = InputFormat::named(&source.name, options)?;
    if named == InputFormat::Xlsx {
        return Ok((named, Box::new(records::read(Rows::from_workbook(source, options, Header::Present)?, options)?)));
    }
    let mut lines = Lines::new(source, options.encoding)?;
    let format = named.confirmed(&mut lines, options);
    if !format.is_annotated() {
        lines.limit_to(MAX_TEXT_BYTES);
    }
    let items: Items = match format {
        InputFormat::Text => Box::new(text::records(lines)),
        InputFormat::Tokens => Box::new(text::tokens(lines)),
        InputFormat::Tagged => Box::new(tagged::read(lines)?),
        InputFormat::Conllu => Box::new(conllu::read(lines, options)),
        InputFormat::Ptb => Box::new(penn::read(lines, options)),
        InputFormat::Brackets => Box::new(brackets::read(lines)),
        InputFormat::Json => Box::new(json::read(lines)),
        InputFormat::Csv | InputFormat::Tsv | InputFormat::Jsonl | InputFormat::Xlsx => {
            Box::new(records::read(Rows::from_lines(lines, format, options, Header::Present)?, options)?)
        }
    };
    Ok((format, items))
}

impl Iterator for Reader {
    type Item = Result<Item>;

    fn next(&mut self) -> Option<Result<Item>> {
        let mut item = match self.items.next()? {
            Ok(item) => item,
            Err(error) => {
                self.records = self.records.saturating_add(1);
                return Some(Err(error.in_file(&self.name)));
            }
        };
        let origin = match &mut item {
            Item::Text(record) => &mut record.origin,
            Item::Sentence(sentence) => &mut sentence.origin,
        };
        // Our JSON brings its own numbers, which several sentences may share.
        self.records = if origin.record > 0 { origin.record } else { self.records.saturating_add(1) };
        origin.record = self.records_before.saturating_add(self.records);
        origin.place.file = Some(self.name.clone());
        Some(Ok(item))
    }
}

/// The item for a sentence that starts at `line`.
fn sentence_at(line: u64, sentence: Result<Sentence>) -> Result<Item> {
    let mut sentence = sentence.map_err(|error| error.at_line(line))?;
    sentence.origin.place.line = Some(line);
    Ok(Item::Sentence(sentence))
}
