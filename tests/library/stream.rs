//! Work on many threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use parirala::Error;
use parirala::stream::map_batches;

#[test]
fn results_come_in_order() {
    for threads in [1, 2, 7] {
        let mut results = Vec::new();
        let work = |(): &mut (), number: u64| {
            (0..number % 3).for_each(|_| thread::yield_now());
            number * 2
        };
        let sink = |result| {
            results.push(result);
            Ok(())
        };
        map_batches(0..200, threads, || (), work, sink).unwrap();
        assert_eq!(results, (0..200).map(|number| number * 2).collect::<Vec<_>>());
    }
}

#[test]
fn an_error_in_the_sink_stops_an_endless_input_soon() {
    let taken = AtomicUsize::new(0);
    let endless = std::iter::repeat_with(|| taken.fetch_add(1, Ordering::Relaxed));
    let sink = |number| if number < 10 { Ok(()) } else { Err(Error::malformed("full")) };
    assert_eq!(map_batches(endless, 3, || (), |(), number| number, sink).unwrap_err().to_string(), "full");
    assert!(taken.into_inner() <= 11 + 2 * 3);
}
