//! The flags that say what to read, and the run over what they name.

mod run;
mod tally;

use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use encoding_rs::Encoding;
use parirala::read::{self, InputFormat};
use parirala::{Error, Name, Need, Parser, Result, Sentence};

pub use self::run::Input;
use crate::choice::choice;

const HEADING: &str = "Input";
const MAX_THREADS: i64 = 1024;

// How to read a file. (A doc comment on a flattened group would replace its command's summary.)
#[derive(clap::Args, Clone, Default)]
pub struct ReadArgs {
    /// The input's format [default: by its extension and its first lines]
    #[arg(long, value_name = "FORMAT", value_parser = choice::<InputFormat>(), ignore_case = true, help_heading = HEADING)]
    pub input_format: Option<InputFormat>,
    /// The column that holds the text, in a CSV, TSV, xlsx or JSON Lines table
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    pub column: Option<String>,
    /// Take a table's first row as a record; --column is then a number
    #[arg(long, help_heading = HEADING)]
    pub no_header: bool,
    /// The tiers of an ELAN or Praat file that are speech [default: those that plainly are]
    #[arg(long, value_name = "NAME", value_delimiter = ',', help_heading = HEADING)]
    pub tier: Vec<String>,
    /// Keep the words that a speaker in CHAT repeats or takes back
    #[arg(long, alias = "keep-retracings", help_heading = HEADING)]
    pub retracings: bool,
    /// The sheet to read, in a workbook that has several
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    pub sheet: Option<String>,
    /// The input's encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a byte order mark]
    #[arg(long, value_name = "NAME", value_parser = read::encoding_named, help_heading = HEADING)]
    pub encoding: Option<&'static Encoding>,
    /// Rename the input's language codes, as in lang1=en,lang2=es; `_` stands for words with none
    #[arg(long, value_name = "OLD=NEW", value_delimiter = ',', value_parser = old_and_new, help_heading = HEADING)]
    pub rename: Vec<(Name, Name)>,
    /// Take each file as one running text, so that a switch can lie between two lines, rows or documents
    #[arg(long, help_heading = HEADING)]
    pub running_text: bool,
}

fn old_and_new(text: &str) -> Result<(Name, Name), &'static str> {
    let codes = text.split_once('=').map(|(old, new)| (Name::from(old.trim()), Name::from(new.trim())));
    let is_code = |code: &str| !code.is_empty() && !code.contains(|c: char| c.is_whitespace() || c == '=');
    codes.filter(|(old, new)| is_code(old) && is_code(new)).ok_or("give the old code and the new, as in lang1=en")
}

impl ReadArgs {
    pub fn options(&self) -> read::Options {
        read::Options {
            format: self.input_format,
            column: self.column.clone(),
            sheet: self.sheet.clone(),
            encoding: self.encoding,
            renames: self.rename.clone(),
            no_header: self.no_header,
            tiers: self.tier.clone(),
            retracings: self.retracings,
            running_text: self.running_text,
            ..read::Options::default()
        }
    }
}

// The input flags without the files, for commands that name their files in another way.
#[derive(clap::Args, Clone, Default)]
pub struct InputFlags {
    #[command(flatten)]
    pub read: ReadArgs,
    /// Take each line or row as one sentence, without looking for sentence ends
    #[arg(long, help_heading = HEADING)]
    pub one_per_line: bool,
    /// How many threads to use; the output is the same [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
}

impl InputFlags {
    pub fn options(&self) -> read::Options {
        read::Options { one_per_line: self.one_per_line, ..self.read.options() }
    }

    pub fn threads(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }
}

#[derive(clap::Args, Clone, Default)]
pub struct InputArgs {
    /// Files to read, gzipped or not; `-` or none is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Read this text in place of files
    #[arg(long, conflicts_with = "files", allow_hyphen_values = true, help_heading = HEADING)]
    pub text: Option<String>,
    #[command(flatten)]
    pub flags: InputFlags,
}

impl InputArgs {
    /// The paths that will be read, with `-` for standard input.
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() && self.text.is_none() { vec![read::STDIN.into()] } else { self.files.clone() }
    }

    /// The input, not yet read. Its options can still be changed.
    pub fn input(&self) -> Input {
        let (paths, text) = (self.paths(), self.text.clone());
        Input { paths, text, options: self.flags.options(), threads: self.flags.threads() }
    }

    /// The same, for a parser to fill in.
    pub fn input_for(&self, parser: &Parser) -> Input {
        let mut input = self.input();
        input.options.grammar_languages = parser.grammar().languages().into();
        input
    }

    /// Gives each sentence to `sink`, in order.
    pub fn for_each(
        &self,
        parser: &Parser,
        need: Need,
        mut sink: impl FnMut(Sentence) -> Result<()>,
    ) -> Result<ExitCode> {
        let take = |sentences: &mut Vec<Sentence>, _: &mut _| std::mem::take(sentences);
        self.try_batches(parser, need, take, |sentences, _| sentences.into_iter().try_for_each(&mut sink))
    }

    /// Runs `work` on each batch on a worker thread, and `sink` on the results in order. Both can report bad sentences.
    pub fn try_batches<T: Send>(
        &self,
        parser: &Parser,
        need: Need,
        work: impl Fn(&mut Vec<Sentence>, &mut Vec<Error>) -> T + Sync,
        sink: impl FnMut(T, &mut Vec<Error>) -> Result<()>,
    ) -> Result<ExitCode> {
        let parser = parser.clone().one_per_line(self.flags.one_per_line || parser.options().one_per_line);
        let mut input = self.input_for(&parser);
        input.options.skip_trees = matches!(need, Need::Names | Need::NewTree);
        input.run(|| parser.worker(), |worker, batch, give| worker.complete_in_parts(batch, need, give), work, sink)
    }
}
