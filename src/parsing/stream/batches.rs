//! Items gathered into batches of about equal work.

use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use crate::{Item, Result};

/// Items that go through the stages together.
pub type Batch = Vec<Result<Item>>;

/// Enough words to spread a batch's fixed costs, and few enough to stay in cache.
const BATCH_WORDS: usize = 4000;
/// Fewer are not worth starting a thread for.
const FEWEST_SHARED_WORDS: usize = 500;
/// How long a batch that is not full waits for more from a pipe.
const PATIENCE: Duration = Duration::from_millis(2);

#[derive(Default)]
struct Filling {
    items: Batch,
    words: usize,
}

impl Filling {
    fn push(&mut self, item: Result<Item>) {
        self.words += weight(&item);
        self.items.push(item);
    }

    fn is_full(&self) -> bool {
        self.words >= BATCH_WORDS
    }

    fn take(&mut self) -> Option<Batch> {
        Some(std::mem::take(self).items).filter(|items| !items.is_empty())
    }
}

/// An item's size in words. What it only carries along counts a little, so that a batch's memory is bounded too.
fn weight(item: &Result<Item>) -> usize {
    const TEXT_BYTES_PER_WORD: usize = 6;
    const CARRIED_BYTES_PER_WORD: usize = 500;
    let (words, carried_bytes) = match item {
        Err(_) => (0, 0),
        Ok(Item::Text(record)) => (record.text.len() / TEXT_BYTES_PER_WORD, record.origin.carried_bytes()),
        Ok(Item::Sentence(sentence)) => {
            let phrases = sentence.tree.as_ref().map_or(0, |tree| tree.phrases().len());
            let lines = sentence.treebank_lines.as_ref().unwrap_or(&sentence.text);
            (sentence.words.len().max(phrases), sentence.origin.carried_bytes() + lines.len())
        }
    };
    1 + words + carried_bytes / CARRIED_BYTES_PER_WORD
}

/// Full batches, for input that is all there already.
pub fn batches(items: impl Iterator<Item = Result<Item>>) -> impl Iterator<Item = Batch> {
    batches_of(items, BATCH_WORDS)
}

/// Batches that keep `threads` equally busy even if `items` are few, or one batch if they are too few to share.
pub fn even_batches(items: Vec<Result<Item>>, threads: usize) -> Vec<Batch> {
    let words: usize = items.iter().map(weight).sum();
    let count = words.div_ceil(BATCH_WORDS).next_multiple_of(threads.max(1)).min(words / FEWEST_SHARED_WORDS);
    batches_of(items.into_iter(), words.div_ceil(count.max(1))).collect()
}

fn batches_of(items: impl Iterator<Item = Result<Item>>, words: usize) -> impl Iterator<Item = Batch> {
    let mut items = items.fuse();
    std::iter::from_fn(move || {
        let mut batch = Filling::default();
        while batch.words < words
            && let Some(item) = items.next()
        {
            batch.push(item);
        }
        batch.take()
    })
}

/// Batches that go out early when the input pauses, so that a program on a pipe gets an answer to each line.
///
/// A thread reads ahead by one batch. Dropping the [`Stop`] ends the batches even while they wait for input.
pub fn live_batches<I>(items: I) -> Result<(impl Iterator<Item = Batch> + Send + use<I>, Stop)>
where
    I: Iterator<Item = Result<Item>> + Send + 'static,
{
    let handover = Arc::new(Handover::default());
    let [feeder, taker, stop] = [(); 3].map(|()| Side(handover.clone()));
    std::thread::Builder::new().spawn(move || items.map_while(|item| feeder.give(item)).count())?;
    Ok((std::iter::from_fn(move || taker.take()), Stop { _side: stop }))
}

/// Ends [`live_batches`] when it is dropped.
pub struct Stop {
    _side: Side,
}

#[derive(Default)]
struct Handover {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    batch: Filling,
    /// Whether any side has gone.
    is_closed: bool,
}

/// A party to a handover. Dropping it tells the others.
struct Side(Arc<Handover>);

impl Side {
    fn give(&self, item: Result<Item>) -> Option<()> {
        let handover = &self.0;
        let must_wait = |state: &mut State| state.batch.is_full() && !state.is_closed;
        let mut state = handover.changed.wait_while(handover.state.lock().ok()?, must_wait).ok()?;
        state.batch.push(item);
        // Waking the other side for every item would cost more than reading it.
        if state.batch.items.len() == 1 || state.batch.is_full() {
            handover.changed.notify_all();
        }
        (!state.is_closed).then_some(())
    }

    fn take(&self) -> Option<Batch> {
        let Handover { state, changed } = &*self.0;
        let state = changed.wait_while(state.lock().ok()?, |state| state.batch.items.is_empty() && !state.is_closed);
        let may_grow = |state: &mut State| !state.batch.is_full() && !state.is_closed;
        let (mut state, _) = changed.wait_timeout_while(state.ok()?, PATIENCE, may_grow).ok()?;
        changed.notify_all();
        state.batch.take()
    }
}

impl Drop for Side {
    fn drop(&mut self) {
        if let Ok(mut state) = self.0.state.lock() {
            state.is_closed = true;
        }
        self.0.changed.notify_all();
    }
}
