//! Work on a stream of any length, on many threads, with the results in order and memory bounded.

mod batches;

use std::sync::Mutex;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded};

pub use self::batches::{Batch, Stop, batches, live_batches};
use crate::{Item, Result};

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
    mut batches: impl Iterator<Item = B> + Send,
    threads: usize,
    new_state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, B) -> T + Sync,
    mut sink: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    if threads <= 1 {
        let mut state = new_state();
        return batches.try_for_each(|batch| sink(work(&mut state, batch)));
    }

    // A worker reads its own batch, so the words are made and freed on one core. While it holds the input it
    // joins the queue, which keeps the order and, by its length, stops workers from running far ahead.
    let (join_queue, queue) = bounded::<Receiver<T>>(2 * threads);
    let input = Mutex::new(batches.fuse());
    let take_turn = |join_queue: &Sender<Receiver<T>>| {
        let mut input = input.lock().ok()?;
        let (result, place) = bounded(1);
        join_queue.send(place).ok()?;
        Some((input.next()?, result))
    };
    thread::scope(|scope| {
        for _ in 0..threads {
            let (join_queue, take_turn, new_state, work) = (join_queue.clone(), &take_turn, &new_state, &work);
            thread::Builder::new().spawn_scoped(scope, move || {
                let mut state = None;
                while let Some((batch, result)) = take_turn(&join_queue) {
                    if result.send(work(state.get_or_insert_with(new_state), batch)).is_err() {
                        break;
                    }
                }
            })?;
        }
        drop(join_queue);
        // A place in the queue that gets no result marks the end of the input.
        queue.into_iter().map_while(|place| place.recv().ok()).try_for_each(&mut sink)
    })
}
