//! The flags that say what to read, and the run over what they name.

mod parsed;
mod tally;

use std::io::Cursor;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use parirala::read::{self, Encoding, Files, InputFormat, Reader};
use parirala::stream::{self, Batch};
use parirala::{Error, Item, Result, Sentence};

pub use self::tally::Tally;
use crate::choice::choice;

const HEADING: &str = "Input";
const MAX_THREADS: i64 = 1024;

// How to read a file. (A doc comment on a flattened group would replace its command's summary.)
#[derive(clap::Args, Clone, Default)]
pub struct ReadArgs {
    /// The input's format [default: by its extension, or text]
    #[arg(long, value_name = "FORMAT", value_parser = choice::<InputFormat>(), ignore_case = true, help_heading = HEADING)]
    pub input_format: Option<InputFormat>,
    /// The column that holds the text, in a CSV, TSV, xlsx or JSON Lines table
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    pub column: Option<String>,
    /// The sheet to read, in a workbook that has several
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    pub sheet: Option<String>,
    /// The input's encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a byte order mark]
    #[arg(long, value_name = "NAME", value_parser = read::encoding_named, help_heading = HEADING)]
    pub encoding: Option<&'static Encoding>,
}

impl ReadArgs {
    pub fn options(&self) -> read::Options {
        let Self { input_format: format, column, sheet, encoding } = self.clone();
        read::Options { format, column, sheet, encoding, ..read::Options::default() }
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
        self.read.options()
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
}

/// What to read, and how.
pub struct Input {
    pub paths: Vec<PathBuf>,
    /// Read in place of the paths.
    pub text: Option<String>,
    pub options: read::Options,
    pub threads: usize,
}

struct Opened {
    batches: Box<dyn Iterator<Item = Batch> + Send>,
    progress: Option<read::Progress>,
    stop: Option<stream::Stop>,
}

impl Input {
    /// Runs `complete` and then `work` on each batch on a worker thread, and `sink` on the results in order.
    ///
    /// Bad records are reported and left out, and make the exit status 1. `work` and `sink` can add to them.
    pub fn run<S, T: Send>(
        &self,
        new_state: impl Fn() -> S + Sync,
        complete: impl Fn(&mut S, Batch) -> Vec<Result<Sentence>> + Sync,
        work: impl Fn(&mut Vec<Sentence>, &mut Vec<Error>) -> T + Sync,
        mut sink: impl FnMut(T, &mut Vec<Error>) -> Result<()>,
    ) -> Result<ExitCode> {
        let Opened { batches, progress, mut stop } = self.open()?;
        let mut tally = Tally::new(progress);
        let work = |state: &mut S, batch: Batch| {
            let (mut sentences, mut errors) = sort_out(complete(state, batch));
            let read = sentences.len() + errors.len();
            (work(&mut sentences, &mut errors), read, errors)
        };
        stream::map_batches(batches, self.threads, new_state, work, |(result, read, mut errors)| {
            let outcome = tally.without_bar(|| sink(result, &mut errors)).and_then(|()| tally.add(read, errors));
            // Otherwise a worker would go on waiting at a pipe whose writer is waiting for us.
            outcome.inspect_err(|_| stop = None)
        })?;
        Ok(tally.finish())
    }

    /// The same as [`Input::run`], for jobs that take annotation as it is.
    pub fn run_annotated<T: Send>(
        &self,
        work: impl Fn(&mut Vec<Sentence>, &mut Vec<Error>) -> T + Sync,
        sink: impl FnMut(T, &mut Vec<Error>) -> Result<()>,
    ) -> Result<ExitCode> {
        let complete =
            |(): &mut (), batch: Batch| batch.into_iter().map(|item| item.and_then(Item::into_sentence)).collect();
        self.run(|| (), complete, work, sink)
    }

    fn open(&self) -> Result<Opened> {
        if let Some(text) = &self.text {
            let options = read::Options { encoding: None, ..self.options.clone() };
            let reader = Reader::new(Cursor::new(format!("{}\n", text.trim_end_matches('\n'))), "--text", &options)?;
            return Ok(Opened { batches: Box::new(stream::batches(reader)), progress: None, stop: None });
        }
        let files = Files::new(&self.paths, &self.options)?;
        let progress = files.progress();
        if progress.total_bytes().is_some() {
            return Ok(Opened { batches: Box::new(stream::batches(files)), progress: Some(progress), stop: None });
        }
        let (batches, stop) = stream::live_batches(files)?;
        Ok(Opened { batches: Box::new(batches), progress: Some(progress), stop: Some(stop) })
    }
}

/// Parts the sentences from the errors, up to an error that ends the run.
fn sort_out(results: Vec<Result<Sentence>>) -> (Vec<Sentence>, Vec<Error>) {
    let (mut sentences, mut errors) = (Vec::with_capacity(results.len()), Vec::new());
    for result in results {
        match result {
            Ok(sentence) => sentences.push(sentence),
            Err(error) => errors.push(error),
        }
        if errors.last().is_some_and(tally::ends_the_run) {
            break;
        }
    }
    (sentences, errors)
}
