//! Affine maps and recurrent layers in whole numbers. `learn::train` has the same sums in floating point.

use super::lanes::Lanes;
use super::simd::{self, BLOCK_OUTPUTS, SparseMap, Strip};
use super::weights::{ACTIVATION_ONE, GATES, Map, SUM_ONE, WEIGHT_ONE};

/// An activation of 0. The multiply instruction wants unsigned bytes, so activations are stored shifted by this.
const ZERO: u8 = ACTIVATION_ONE as u8;

/// Arranges a map for activations that are shifted by [`ZERO`].
pub(super) fn compile(map: &Map) -> SparseMap {
    let (weights, mut bias): (&[i8], _) = (bytemuck::cast_slice(&map.weights), map.bias.clone());
    for row in weights.chunks(bias.len()) {
        // The bias takes back what the shift adds.
        for (bias, &weight) in bias.iter_mut().zip(row) {
            *bias = bias.wrapping_sub(i16::from(ZERO) * i16::from(weight));
        }
    }
    SparseMap::new(weights, &bias)
}

/// The state of the sentences that are being stepped through.
#[derive(Default)]
pub(super) struct Lstm {
    /// The word's vector from the layer below, then this layer's last output.
    inputs: Vec<Strip<u8>>,
    sums: Vec<Strip<i16>>,
    cell: Vec<Strip<i16>>,
}

impl Lstm {
    /// Runs one direction of a layer over the steps of `below`, and fills that direction's half of each of `above`.
    pub(super) fn run(
        &mut self,
        map: &SparseMap,
        lanes: &Lanes,
        backwards: bool,
        below: &[Strip<u8>],
        above: &mut [Strip<u8>],
    ) {
        let width = map.output_strips() / GATES;
        let below_width = map.input_strips() - width;
        let half = if backwards { width } else { 0 };
        let Self { inputs, sums, cell } = self;
        inputs.resize(map.input_strips(), Strip::default());
        sums.resize(map.output_strips(), Strip::default());
        cell.resize(width, Strip::default());
        simd::vectorised(
            #[inline(always)]
            || {
                for count in 0..lanes.steps() {
                    let at = if backwards { lanes.steps() - 1 - count } else { count };
                    let (word, output) = inputs.split_at_mut(below_width);
                    word.copy_from_slice(&below[at * below_width..][..below_width]);
                    forget(lanes.edges[at + usize::from(backwards)], cell, output);
                    simd::multiply(map, inputs, lanes.busy[at], sums);
                    step(lanes.busy[at], sums, cell, &mut inputs[below_width..]);
                    above[at * 2 * width + half..][..width].copy_from_slice(&inputs[below_width..]);
                }
            },
        );
    }
}

/// Starts afresh in each lane that has a bit in `lanes`.
#[inline(always)]
fn forget(mut lanes: u16, cell: &mut [Strip<i16>], output: &mut [Strip<u8>]) {
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize;
        for (cell, output) in cell.iter_mut().zip(&mut *output) {
            (cell[lane], output[lane]) = ([0; _], [ZERO; _]);
        }
        lanes &= lanes - 1;
    }
}

/// One step of an LSTM whose input and forget gates are tied: `cell += update × (candidate − cell)`,
/// and the output is `output_gate × cell`. The cell and candidate have 13 bits after the point, and gates 14.
#[inline(always)]
fn step(lanes: usize, sums: &[Strip<i16>], cell: &mut [Strip<i16>], output: &mut [Strip<u8>]) {
    /// Two lanes fill the widest register.
    const UNITS: usize = 2 * BLOCK_OUTPUTS;
    let width = cell.len();
    for (strip, (cell, output)) in cell.iter_mut().zip(output).enumerate() {
        let sums_of = |gate: usize| sums[gate * width + strip].as_flattened().as_chunks::<UNITS>().0;
        let (update, candidate, output_gate) = (sums_of(0), sums_of(1), sums_of(2));
        let cell = cell.as_flattened_mut().as_chunks_mut::<UNITS>().0;
        let output = output.as_flattened_mut().as_chunks_mut::<UNITS>().0;
        for pair in 0..lanes.div_ceil(2) {
            let (update, candidate, output_gate) = (update[pair], candidate[pair], output_gate[pair]);
            let (mut kept, mut hidden) = (cell[pair], [0; UNITS]);
            for unit in 0..UNITS {
                let change = high_half(gate(update[unit]), squash(candidate[unit]).wrapping_sub(kept[unit]));
                kept[unit] = kept[unit].wrapping_add(twice(twice(change)));
                // The product is a sum's size; shift it by `ZERO`, and round it to an activation's.
                let level = high_half(gate(output_gate[unit]), kept[unit]).saturating_add(SUM_ONE + WEIGHT_ONE / 2);
                hidden[unit] = (level >> WEIGHT_ONE.ilog2()) as u8;
            }
            (cell[pair], output[pair]) = (kept, hidden);
        }
    }
}

/// `x − x|x|/4` within ±2, and ±1 beyond: the shape of tanh, in a few vector instructions.
#[inline(always)]
fn squash(sum: i16) -> i16 {
    let x = sum.clamp(-2 * SUM_ONE, 2 * SUM_ONE) << 2;
    x.wrapping_sub(twice(high_half(x, x.wrapping_abs())))
}

/// `(1 + squash(x/2)) / 2`: the shape of the logistic function.
#[inline(always)]
fn gate(sum: i16) -> i16 {
    squash(sum >> 1).wrapping_add(1 << 13)
}

#[inline(always)]
fn high_half(a: i16, b: i16) -> i16 {
    (i32::from(a).wrapping_mul(b.into()) >> 16) as i16
}

/// Nothing here is large enough to saturate. But the compiler would fold a plain shift into [`high_half`], and then
/// multiply in 32 bits, which takes four times as long.
#[inline(always)]
fn twice(value: i16) -> i16 {
    value.saturating_add(value)
}
