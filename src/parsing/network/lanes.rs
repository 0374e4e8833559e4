//! Sentences laid end to end in a few lanes, which step through the network together.

use std::ops::Range;

use super::simd::LANES;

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
    /// The lanes in use.
    pub count: usize,
    /// For each step, and for the end, a bit for each lane in which a window starts there or has just ended.
    pub edges: Vec<u16>,
}

impl Lanes {
    /// Takes windows from `waiting`, which has the shortest first. The longest sets the number of steps, and each
    /// lane gets the longest that still fit, so that little of it is idle.
    pub(super) fn fill(&mut self, waiting: &mut Vec<Window>) {
        let steps = waiting.last().map_or(0, |window| window.read.len());
        self.windows.clear();
        self.edges.clear();
        self.edges.resize(steps + 1, 0);
        self.count = 0;
        while self.count < LANES && !waiting.is_empty() {
            let (lane, mut step) = (self.count, 0);
            self.edges[0] |= 1 << lane;
            while let Some(longest) = waiting.partition_point(|window| window.read.len() <= steps - step).checked_sub(1)
            {
                let window = waiting.remove(longest);
                let first_step = step;
                step += window.read.len();
                self.edges[step] |= 1 << lane;
                self.windows.push(Placed { window, lane, first_step });
            }
            self.count += 1;
        }
    }

    pub(super) fn steps(&self) -> usize {
        self.edges.len() - 1
    }
}
