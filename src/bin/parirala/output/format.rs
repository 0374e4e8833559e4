//! The one place that turns `-f` and `-o` into a format.

use std::path::Path;

use parirala::write::{Format, ResultFormat};
use parirala::{Error, Result};
use strum::{EnumMessage, VariantArray};

use super::file::{Output, OutputArgs};
use crate::choice::choice_among;

/// Names that promise a format which no command writes, though `--format` may overrule them.
const UNWRITTEN: [&str; 9] = ["cha", "eaf", "textgrid", "srt", "vtt", "xml", "md", "yaml", "yml"];

/// A format that a file's name can ask for.
pub trait FileFormat: VariantArray + EnumMessage + Copy + Send + Sync {
    /// The usual one comes first.
    fn extensions(self) -> &'static [&'static str];
}

impl FileFormat for Format {
    fn extensions(self) -> &'static [&'static str] {
        Format::extensions(self)
    }
}

impl FileFormat for ResultFormat {
    fn extensions(self) -> &'static [&'static str] {
        ResultFormat::extensions(self)
    }
}

/// The formats that a command writes.
pub trait Offer {
    type Format: FileFormat;
    /// The default comes first.
    const FORMATS: &[Self::Format];
}

/// What most commands offer.
pub struct TextCsvJson;

impl Offer for TextCsvJson {
    type Format = ResultFormat;
    const FORMATS: &[ResultFormat] = &[ResultFormat::Text, ResultFormat::Csv, ResultFormat::Json];
}

#[derive(clap::Args)]
pub struct FormatArgs<O: Offer = TextCsvJson> {
    /// The output's format [default: by the extension of --output, or else the first of these]
    #[arg(short, long, ignore_case = true, value_parser = choice_among(O::FORMATS))]
    format: Option<O::Format>,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl<O: Offer> FormatArgs<O> {
    /// Ask before any work, since a name that the command can't live up to is a usage error.
    pub fn format(&self) -> Result<O::Format> {
        self.format.map_or_else(|| self.output.format_among(O::FORMATS), Ok)
    }

    pub fn open(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Output> {
        self.format().and_then(|_| self.output.open(inputs))
    }
}

impl OutputArgs {
    /// The format that the file's name asks for. A name that says nothing, such as `out.txt`, gets the first.
    pub fn format_among<F: FileFormat>(&self, offered: &[F]) -> Result<F> {
        let (extension, _) = self.extension();
        if let Some(format) = named(offered, &extension) {
            return Ok(format);
        }
        let is_known = named(Format::VARIANTS, &extension).is_some()
            || named(ResultFormat::VARIANTS, &extension).is_some()
            || UNWRITTEN.contains(&&*extension);
        if !is_known {
            return Ok(offered[0]);
        }
        let mut usual: Vec<_> = offered.iter().map(|format| *format.extensions().first().unwrap_or(&"txt")).collect();
        usual.sort_unstable();
        usual.dedup();
        Err(Error::usage(format!("this command writes no .{extension} file; end the name in .{}", usual.join(", ."))))
    }
}

fn named<F: FileFormat>(formats: &[F], extension: &str) -> Option<F> {
    formats.iter().copied().find(|format| format.extensions().contains(&extension))
}
