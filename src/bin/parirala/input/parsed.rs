//! The input after the parser has filled in what it lacked.

use std::process::ExitCode;

use parirala::{Error, Need, Parser, Result, Sentence};

use super::InputArgs;

impl InputArgs {
    /// Runs `work` on each batch of sentences on a worker thread, and `sink` on the results in order.
    pub fn map_batches<T: Send>(
        &self,
        parser: &Parser,
        need: Need,
        work: impl Fn(&mut Vec<Sentence>) -> T + Sync,
        mut sink: impl FnMut(T) -> Result<()>,
    ) -> Result<ExitCode> {
        self.try_batches(parser, need, |sentences, _| work(sentences), |result, _| sink(result))
    }

    /// Gives each sentence to `sink`, in order.
    pub fn for_each(
        &self,
        parser: &Parser,
        need: Need,
        mut sink: impl FnMut(Sentence) -> Result<()>,
    ) -> Result<ExitCode> {
        self.map_batches(parser, need, std::mem::take, |sentences| sentences.into_iter().try_for_each(&mut sink))
    }

    /// The same as [`InputArgs::map_batches`], where `work` and `sink` can report sentences as bad.
    pub fn try_batches<T: Send>(
        &self,
        parser: &Parser,
        need: Need,
        work: impl Fn(&mut Vec<Sentence>, &mut Vec<Error>) -> T + Sync,
        sink: impl FnMut(T, &mut Vec<Error>) -> Result<()>,
    ) -> Result<ExitCode> {
        let parser = parser.clone().one_per_line(self.flags.one_per_line || parser.options().one_per_line);
        let mut input = self.input();
        input.options.skip_trees = matches!(need, Need::Names | Need::NewTree);
        input.run(|| parser.worker(), |worker, batch| worker.complete(batch, need), work, sink)
    }
}
