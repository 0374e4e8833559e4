//! A parser with its workers, which keep their scratch space from one call to the next.

use std::num::NonZero;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use parirala::stream::{self, Batch};
use parirala::{Parser, Result, Sentence, Worker};

/// Asking the system takes longer than parsing a short text.
pub static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));

pub struct Pool {
    pub parser: Parser,
    pub heads: bool,
    pub lemmas: bool,
    idle: Mutex<Vec<Worker>>,
}

impl Pool {
    pub fn new(parser: Parser, heads: bool, lemmas: bool) -> Self {
        Self { parser, heads, lemmas, idle: Mutex::default() }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn parse(&self, batch: Batch) -> Vec<Result<Sentence>> {
        let new = || self.parser.worker().always_normalising(true).with_heads(self.heads).with_lemmas(self.lemmas);
        let idle = self.idle().pop();
        let mut worker = idle.unwrap_or_else(new);
        let sentences = worker.complete(batch, self.parser.usual_need());
        self.idle().push(worker);
        sentences
    }

    /// Starts no more threads than there are batches, and so none for one.
    pub fn parse_all(&self, batches: Vec<Batch>, threads: usize) -> Result<Vec<Result<Sentence>>> {
        let (threads, mut all) = (threads.min(batches.len()), Vec::new());
        let keep = |sentences| {
            all.extend(sentences);
            Ok(())
        };
        stream::map_batches(batches.into_iter(), threads, || (), |(), batch| self.parse(batch), keep)?;
        Ok(all)
    }
}
