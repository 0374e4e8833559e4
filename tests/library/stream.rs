//! Work on many threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use parirala::stream::{Give, batches, even_batches, map_batches, map_in_parts};
use parirala::{Error, Item, Need, Parser, Record, Worker};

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

#[test]
fn parts_come_in_order_and_an_endless_result_can_be_stopped() {
    for threads in [1, 3] {
        let mut parts = Vec::new();
        let work = |(): &mut (), batch: u64, give: Give<_>| {
            (0..if batch < 3 { batch } else { u64::MAX }).try_for_each(|part| give((batch, part)))
        };
        let sink = |part| {
            parts.push(part);
            if parts.len() < 5 { Ok(()) } else { Err(Error::malformed("full")) }
        };
        assert_eq!(map_in_parts(0.., threads, || (), work, sink).unwrap_err().to_string(), "full");
        assert_eq!(parts, [(1, 0), (2, 0), (2, 1), (3, 0), (3, 1)]);
    }
}

#[test]
fn a_batch_of_posts_is_parsed_whole_without_waiting_for_its_turn() {
    let post = || Ok(Item::Text(Record { text: "Ok na po. Ang ganda, sobra! Salamat.".into(), ..Record::default() }));
    let (parser, (done, wait)) = (Parser::builtin().unwrap(), mpsc::channel());
    let wait = Mutex::new(wait);
    let work = |worker: &mut Worker, (index, batch), give: Give<_>| match index {
        0 => wait.lock().unwrap().recv_timeout(Duration::from_secs(60)).map_err(|_| Error::malformed("deadlock")),
        _ => worker.complete_in_parts(batch, Need::Tree, give).map(|()| done.send(()).unwrap()),
    };
    let mut sentences = 0;
    let sink = |part: Vec<_>| {
        sentences += part.len();
        Ok(())
    };
    map_in_parts(batches(std::iter::repeat_with(post)).take(2).enumerate(), 2, || parser.worker(), work, sink).unwrap();
    assert!(sentences > 500);
}

#[test]
fn few_texts_are_one_batch_and_more_are_shared_evenly() {
    let sizes = |texts| {
        let text = || Ok(Item::Text(Record { text: "salamat ".repeat(7), ..Record::default() }));
        even_batches(std::iter::repeat_with(text).take(texts).collect(), 4).iter().map(Vec::len).collect::<Vec<_>>()
    };
    assert_eq!([0, 2, 100, 400, 2000].map(sizes), [&[][..], &[2], &[50; 2], &[100; 4], &[250; 8]]);
}
