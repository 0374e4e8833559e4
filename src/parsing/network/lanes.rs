//! Sentences laid end to end in a few lanes, which step through the network together.

use std::ops::Range;

use super::simd::LANES;

/// Enough to fill every lane with the longest windows, and few enough to stay in cache.
const MOST_WORDS: usize = 2_200;

/// A stretch of a batch's words that the layers read as if it were a sentence.
pub(super) struct Window {
    pub read: Range<usize>,
    /// The words whose results are wanted. The rest are only context.
    pub kept: Range<usize>,
}

/// A window, with its place.
pub(super) struct Placed {
    pub window: Window,
    pub lane: usize,
    pub first_step: usize,
}

/// Windows that go through the network together.
#[derive(Default)]
pub(super) struct Lanes {
    pub windows: Vec<Placed>,
    /// For each step, how many lanes have a word. They are the first so many, since the longest lanes come first.
    pub busy: Vec<usize>,
    /// For each step, and for the end, a bit for each lane in which a window starts there or has just ended.
    pub edges: Vec<u16>,
}

impl Lanes {
    /// Takes windows from `waiting`, which has the shortest first. Each goes to the lane that is least full, the longest
    /// first, so that the lanes end together.
    pub(super) fn fill(&mut self, waiting: &mut Vec<Window>) {
        let longest = waiting.last().map_or(1, |window| window.read.len());
        let (mut words, mut taken) = (0, 0);
        while taken < waiting.len() && words < MOST_WORDS {
            taken += 1;
            words += waiting[waiting.len() - taken].read.len();
        }
        // More lanes than this would all wait for the longest window.
        let count = words.div_ceil(longest).min(LANES);
        let mut ends = [0; LANES];
        self.windows.clear();
        for window in waiting.drain(waiting.len() - taken..).rev() {
            let lane = (0..count).min_by_key(|&lane| ends[lane]).unwrap_or(0);
            let first_step = ends[lane];
            ends[lane] += window.read.len();
            self.windows.push(Placed { window, lane, first_step });
        }
        self.put_longest_first(ends);
    }

    /// Renumbers the lanes, whose lengths are `ends`, and marks what happens at each step.
    fn put_longest_first(&mut self, ends: [usize; LANES]) {
        let ranks: [usize; LANES] =
            std::array::from_fn(|lane| (0..LANES).filter(|&other| (ends[other], lane) > (ends[lane], other)).count());
        let steps = ends.into_iter().max().unwrap_or(0);
        self.busy.clear();
        self.busy.extend((0..steps).map(|step| ends.iter().filter(|&&end| end > step).count()));
        self.edges.clear();
        self.edges.resize(steps + 1, 0);
        for Placed { window, lane, first_step } in &mut self.windows {
            *lane = ranks[*lane];
            self.edges[*first_step] |= 1 << *lane;
            self.edges[*first_step + window.read.len()] |= 1 << *lane;
        }
    }

    pub(super) fn steps(&self) -> usize {
        self.busy.len()
    }
}
