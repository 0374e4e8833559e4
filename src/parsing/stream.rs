//! Work on a stream of any length, on many threads, with the results in order and memory bounded.

mod batches;

use std::io::{self, ErrorKind::BrokenPipe};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

pub use self::batches::{Batch, Stop, batches, even_batches, live_batches};
use crate::{Error, Item, Result};

/// The parts of one batch that may wait for their turn: all of an ordinary batch's, or its worker would stand idle.
const PARTS_AHEAD: usize = 32;

/// Cuts `items` into batches, runs `work` on each, and gives the results to `sink` in order.
///
/// Each thread has a state of its own from `new_state`. An error from `sink` ends the run.
pub fn map_ordered<S, T: Send>(
    items: impl Iterator<Item = Result<Item>> + Send,
    threads: usize,
    new_state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, Batch) -> T + Sync,
    sink: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    map_batches(batches(items), threads, new_state, work, sink)
}

/// The same as [`map_ordered`], for work that is already in batches. With one thread, it starts none.
pub fn map_batches<B, S, T: Send>(
    batches: impl Iterator<Item = B> + Send,
    threads: usize,
    new_state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, B) -> T + Sync,
    sink: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    map_in_parts(batches, threads, new_state, |state, batch, give| give(work(state, batch)), sink)
}

/// What takes one part of a batch's result. It waits while earlier parts are unused, and fails once the run has ended.
pub type Give<'g, T> = &'g mut dyn FnMut(T) -> Result<()>;

/// The same as [`map_batches`], for results that may be too large to hold: `work` gives each in one or more parts,
/// and returns the error if one is not taken.
pub fn map_in_parts<B, S, T: Send>(
    mut batches: impl Iterator<Item = B> + Send,
    threads: usize,
    new_state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, B, Give<T>) -> Result<()> + Sync,
    mut sink: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    if threads <= 1 {
        let mut state = new_state();
        return batches.try_for_each(|batch| work(&mut state, batch, &mut sink));
    }

    // A worker reads its own batch, so the words are made and freed on one core. While it holds the input it
    // joins the queue, which keeps the order and, by its length, stops workers from running far ahead.
    // Dropping the queue drops the places in it, which frees a worker that waits to give a part.
    let (join_queue, queue) = sync_channel::<Receiver<Option<T>>>(2 * threads);
    let input = Mutex::new(batches.fuse());
    let take_turn = |join_queue: &SyncSender<Receiver<Option<T>>>| {
        let mut input = input.lock().ok()?;
        let (result, place) = sync_channel(PARTS_AHEAD + 1);
        join_queue.send(place).ok()?;
        Some((input.next()?, result))
    };
    thread::scope(|scope| {
        for _ in 0..threads {
            let (join_queue, take_turn, new_state, work) = (join_queue.clone(), &take_turn, &new_state, &work);
            thread::Builder::new().spawn_scoped(scope, move || {
                let mut state = None;
                while let Some((batch, result)) = take_turn(&join_queue) {
                    let give = |part| result.send(part).map_err(|_| Error::from(io::Error::from(BrokenPipe)));
                    let state = state.get_or_insert_with(new_state);
                    if work(state, batch, &mut |part| give(Some(part))).and_then(|()| give(None)).is_err() {
                        break;
                    }
                }
            })?;
        }
        drop(join_queue);
        // `None` ends a batch's parts. A place in the queue that is left without it marks the end of the input.
        for place in queue {
            loop {
                match place.recv() {
                    Ok(Some(part)) => sink(part)?,
                    Ok(None) => break,
                    Err(_) => return Ok(()),
                }
            }
        }
        Ok(())
    })
}
