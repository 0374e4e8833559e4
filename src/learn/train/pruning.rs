//! Gradual pruning: whole blocks of weights become zero, a few at a time, and the rest learn to do without them.
//!
//! The parser skips blocks of zeros, so a pruned network runs as fast as a much narrower one, and is more accurate.

use std::ops::Range;

use super::affine::Affine;
use crate::parsing::network::simd::{BLOCK_INPUTS, BLOCK_OUTPUTS};

/// The part of training in which blocks are pruned.
const PRUNING: Range<f32> = 0.02..0.6;
/// Ranking the blocks takes as long as an update of the weights, so this many are pruned at once.
const FEWEST_AT_ONCE: usize = 16;

/// The weights from [`BLOCK_INPUTS`] inputs to [`BLOCK_OUTPUTS`] outputs, by the first of each.
#[derive(Clone, Copy)]
struct Block {
    map: usize,
    input: usize,
    output: usize,
}

impl Block {
    fn weights(self, maps: &[Affine]) -> impl Iterator<Item = f32> {
        let rows = (self.input..self.input + BLOCK_INPUTS).map(move |input| maps[self.map].weights.row(input));
        rows.flat_map(move |row| &row[self.output..][..BLOCK_OUTPUTS]).copied()
    }

    fn clear(self, maps: &mut [Affine]) {
        for input in self.input..self.input + BLOCK_INPUTS {
            maps[self.map].weights.row_mut(input)[self.output..][..BLOCK_OUTPUTS].fill(0.0);
        }
    }
}

/// Knows which blocks are pruned, and keeps them so.
pub(super) struct Pruner {
    /// Those that are pruned come first.
    blocks: Vec<Block>,
    pruned: usize,
    share: f32,
}

impl Pruner {
    /// It will prune until this `share` of the blocks is zero. Those that are zero already stay so.
    pub(super) fn new(maps: &[Affine], share: f32) -> Self {
        let mut blocks = Vec::new();
        for (map, Affine { weights, .. }) in maps.iter().enumerate() {
            for input in (0..weights.height()).step_by(BLOCK_INPUTS) {
                blocks.extend((0..weights.columns).step_by(BLOCK_OUTPUTS).map(|output| Block { map, input, output }));
            }
        }
        let is_live = |block: &Block| block.weights(maps).any(|weight| weight != 0.0);
        blocks.sort_by_cached_key(is_live);
        Self { pruned: blocks.partition_point(|block| !is_live(block)), blocks, share }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.pruned >= (self.share * self.blocks.len() as f32) as usize
    }

    /// Prunes what is due when `done` of training is behind. `power` has the mean square of each weight's gradient.
    pub(super) fn prune(&mut self, maps: &mut [Affine], power: &[Affine], done: f32) {
        // Most go early, while there are plenty to spare.
        let left = ((PRUNING.end - done) / (PRUNING.end - PRUNING.start)).clamp(0.0, 1.0);
        let due = (self.share * (1.0 - left * left * left) * self.blocks.len() as f32) as usize;
        if due >= self.pruned + if left > 0.0 { FEWEST_AT_ONCE } else { 1 } {
            // About what the loss would grow by without the block. The bits of a positive number sort as it does.
            let saliency = |block: &Block| -> f32 {
                block.weights(maps).zip(block.weights(power)).map(|(weight, power)| weight * weight * power).sum()
            };
            self.blocks[self.pruned..].sort_by_cached_key(|block| saliency(block).to_bits());
            self.pruned = due;
        }
        self.blocks[..self.pruned].iter().for_each(|block| block.clear(maps));
    }
}
