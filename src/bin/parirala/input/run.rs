//! A run over the input, in batches on many threads.

use std::io::Cursor;
use std::path::PathBuf;
use std::process::ExitCode;

use parirala::read::{self, Reader};
use parirala::stream::{self, Batch, Give};
use parirala::{Error, Item, Result, Sentence};

use super::tally::RunLog;

/// What to read, and how.
pub struct Input {
    pub paths: Vec<PathBuf>,
    /// Read in place of the paths.
    pub text: Option<String>,
    pub options: read::Options,
    pub threads: usize,
}

impl Input {
    /// Runs `complete` on each batch and `work` on each part that it gives, on a worker thread, and `sink` on the results in order.
    ///
    /// Bad records are reported and left out, and make the exit status 1. `work` and `sink` can add to them.
    pub fn run<S, T: Send>(
        &self,
        new_state: impl Fn() -> S + Sync,
        complete: impl Fn(&mut S, Batch, Give<Vec<Result<Sentence>>>) -> Result<()> + Sync,
        work: impl Fn(&mut Vec<Sentence>, &mut Vec<Error>) -> T + Sync,
        mut sink: impl FnMut(T, &mut Vec<Error>) -> Result<()>,
    ) -> Result<ExitCode> {
        let reader = self.open()?;
        let mut tally = RunLog::new(self.text.is_none().then(|| reader.progress()));
        let (batches, mut stop): (Box<dyn Iterator<Item = Batch> + Send>, _) = match reader.progress().bytes() {
            (_, Some(_)) => (Box::new(stream::batches(reader)), None),
            (_, None) => stream::live_batches(reader).map(|(batches, stop)| (Box::new(batches) as _, Some(stop)))?,
        };
        let work = |part| {
            let (mut sentences, mut errors) = sort_out(part);
            let read = sentences.iter().filter(|sentence| !sentence.words.is_empty()).count() + errors.len();
            (work(&mut sentences, &mut errors), read, errors)
        };
        let work = |state: &mut S, batch, give: Give<_>| complete(state, batch, &mut |part| give(work(part)));
        stream::map_in_parts(batches, self.threads, new_state, work, |(result, read, mut errors)| {
            let outcome = tally.without_bar(|| sink(result, &mut errors)).and_then(|()| tally.add(read, errors));
            // Otherwise a worker would go on waiting at a pipe whose writer is waiting for us.
            outcome.inspect_err(|_| stop = None)
        })?;
        tally.finish()
    }

    /// The same as [`Input::run`], for jobs that take annotation as it is.
    pub fn run_annotated<T: Send>(
        &self,
        work: impl Fn(&mut Vec<Sentence>, &mut Vec<Error>) -> T + Sync,
        sink: impl FnMut(T, &mut Vec<Error>) -> Result<()>,
    ) -> Result<ExitCode> {
        let sentences = |batch: Batch| batch.into_iter().map(|item| item.and_then(Item::into_sentence)).collect();
        self.run(|| (), |(), batch, give| give(sentences(batch)), work, sink)
    }

    fn open(&self) -> Result<Reader> {
        let Some(text) = &self.text else { return Reader::open_all(&self.paths, &self.options) };
        let options = read::Options { encoding: None, ..self.options.clone() };
        Reader::new(Cursor::new(format!("{}\n", text.trim_end_matches('\n'))), "--text", &options)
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
        if errors.last().is_some_and(Error::ends_the_run) {
            break;
        }
    }
    (sentences, errors)
}
