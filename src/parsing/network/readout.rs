//! A map from the top layer's outputs, with its sums put back in the order of the words.

use super::lanes::{Lanes, Placed};
use super::simd::{self, BLOCK_OUTPUTS, LANES, SparseMap, Strip};

/// A row of sums for each row of a batch.
#[derive(Default)]
pub(super) struct Readout {
    sums: Vec<[i16; BLOCK_OUTPUTS]>,
    /// The sums of one step.
    strips: Vec<Strip<i16>>,
    /// For each step and lane, the row that wants its sums.
    targets: Vec<[Option<u32>; LANES]>,
}

impl Readout {
    /// Makes room for `rows`. The spare ones are zero, and stand in when a span holds no word that is read.
    pub(super) fn prepare(&mut self, map: &SparseMap, rows: usize, spare_rows: impl Iterator<Item = usize>) {
        let width = map.output_strips();
        self.strips.resize(width, Strip::default());
        self.sums.resize(self.sums.len().max(rows * width), Default::default());
        spare_rows.for_each(|row| self.sums[row * width..][..width].fill(Default::default()));
    }

    /// Fills the rows of the words that the lanes keep, from the top layer's outputs at each step.
    pub(super) fn read(&mut self, map: &SparseMap, lanes: &Lanes, top: &[Strip<u8>]) {
        self.targets.clear();
        self.targets.resize(lanes.steps(), [None; LANES]);
        for Placed { window, lane, first_step } in &lanes.windows {
            for row in window.kept.clone() {
                self.targets[first_step + row - window.read.start][*lane] = Some(row as u32);
            }
        }
        let width = map.output_strips();
        for ((targets, &busy), inputs) in self.targets.iter().zip(&lanes.busy).zip(top.chunks_exact(map.input_strips()))
        {
            simd::multiply(map, inputs, busy, &mut self.strips);
            for (lane, row) in targets.iter().enumerate().filter_map(|(lane, row)| Some((lane, (*row)? as usize))) {
                self.sums[row * width..].iter_mut().zip(&self.strips).for_each(|(sums, strip)| *sums = strip[lane]);
            }
        }
    }

    pub(super) fn sums(&self) -> &[i16] {
        self.sums.as_flattened()
    }
}
