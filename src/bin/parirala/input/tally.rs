//! What the user sees of a run on standard error: progress, bad records and a summary.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parirala::read::Progress;
use parirala::{Cause, Error, Result};

/// Work that is over sooner gets no bar.
const BAR_DELAY: Duration = Duration::from_millis(500);

/// Counts what was read, and reports what was bad.
pub struct RunLog {
    good: usize,
    bad: usize,
    started: Instant,
    /// Only where there is a terminal to draw on.
    progress: Option<Progress>,
    bar: Option<ProgressBar>,
}

impl RunLog {
    pub fn new(progress: Option<Progress>) -> Self {
        // A bar would get in the way of someone who types the input.
        let is_typed = |progress: &Progress| progress.bytes().1.is_none() && io::stdin().is_terminal();
        let progress = progress.filter(|progress| io::stderr().is_terminal() && !is_typed(progress));
        Self { good: 0, bad: 0, started: Instant::now(), progress, bar: None }
    }

    /// Counts `read` sentences and records, of which `errors` were bad. An error that ends the run is returned.
    pub fn add(&mut self, read: usize, errors: Vec<Error>) -> Result<()> {
        self.good += read.saturating_sub(errors.len());
        for error in errors {
            // If nothing so far suits the job, the rest won't, and one message says it.
            if error.ends_the_run() || (self.good == 0 && matches!(error.cause, Cause::Unsuitable(_))) {
                return Err(error);
            }
            self.bad += 1;
            self.without_bar(|| say(&crate::message::explained(&error)));
        }
        self.show_progress();
        Ok(())
    }

    /// Runs something that may print.
    pub fn without_bar<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// A run in which every record was bad is an error, so that its empty output replaces no file.
    pub fn finish(mut self) -> Result<ExitCode> {
        self.bar = None;
        let summary = format!("{} left out; {} done", counted(self.bad, "bad record"), counted(self.good, "sentence"));
        match (self.bad, self.good) {
            (0, _) => return Ok(ExitCode::SUCCESS),
            (_, 0) => return Err(Error::malformed(summary)),
            _ => say(&summary),
        }
        Ok(ExitCode::FAILURE)
    }

    fn show_progress(&mut self) {
        let Some(progress) = self.progress.as_ref().filter(|_| self.started.elapsed() > BAR_DELAY) else { return };
        let bar = self.bar.get_or_insert_with(|| {
            let (bar, template) = match progress.bytes().1 {
                Some(total) => (ProgressBar::new(total), "{wide_bar} {percent}%  {msg}  {eta} left"),
                None => (ProgressBar::no_length(), "{spinner} {msg}"),
            };
            let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
            bar.with_style(style).with_position(progress.bytes().0).with_finish(ProgressFinish::AndClear)
        });
        bar.set_position(progress.bytes().0);
        bar.set_message(counted(self.good, "sentence"));
    }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn say(message: &str) {
    // With standard error closed, the exit status still tells.
    let _ = io::stderr().write_all(format!("parirala: {message}\n").as_bytes());
}
