//! Affine maps and recurrent layers in whole numbers. `learn::train` has the same sums in floating point.

use super::simd::{self, BLOCK_INPUTS, BLOCK_OUTPUTS, Block};
use super::steps::Steps;
use super::weights::{ACTIVATION_ONE, GATES, Map, SUM_ONE, WEIGHT_ONE};

/// An activation of 0. The multiply instruction wants unsigned bytes, so activations are stored shifted by this.
pub(super) const ZERO: u8 = ACTIVATION_ONE as u8;

/// A [`Map`] arranged for [`simd::multiply`].
pub(super) struct Affine {
    blocks: Vec<Block>,
    bias: Vec<i16>,
}

impl Affine {
    pub(super) fn new(map: &Map) -> Self {
        let outputs = map.bias.len();
        let depth = map.weights.len() / outputs / BLOCK_INPUTS;
        let mut blocks = vec![Block(Default::default()); depth * outputs / BLOCK_OUTPUTS];
        let mut bias = map.bias.clone();
        for (input, row) in bytemuck::cast_slice::<u8, i8>(&map.weights).chunks(outputs).enumerate() {
            for (panel, weights) in row.chunks(BLOCK_OUTPUTS).enumerate() {
                for (quad, &weight) in blocks[panel * depth + input / BLOCK_INPUTS].0.iter_mut().zip(weights) {
                    quad[input % BLOCK_INPUTS] = weight;
                }
            }
            // The bias takes back what the shift by `ZERO` adds.
            for (bias, &weight) in bias.iter_mut().zip(row) {
                *bias = bias.wrapping_sub(i16::from(ZERO) * i16::from(weight));
            }
        }
        Self { blocks, bias }
    }

    pub(super) fn inputs(&self) -> usize {
        self.blocks.len() * BLOCK_INPUTS * BLOCK_OUTPUTS / self.outputs()
    }

    pub(super) fn outputs(&self) -> usize {
        self.bias.len()
    }

    /// Maps each row of `inputs` to a row of `outputs`.
    pub(super) fn apply(&self, inputs: &[u8], outputs: &mut [i16]) {
        simd::multiply(inputs, &self.blocks, &self.bias, outputs);
    }
}

/// The state of the sentences that are being stepped through, a row for each.
#[derive(Default)]
pub(super) struct Lstm {
    /// The word's vector from the layer below, then this layer's last output.
    inputs: Vec<u8>,
    sums: Vec<i16>,
    cell: Vec<i16>,
}

impl Lstm {
    /// Runs one direction of a layer over the rows of `below`, and fills that direction's half of each row of `above`.
    pub(super) fn run(&mut self, map: &Affine, steps: &Steps, backwards: bool, below: &[u8], above: &mut [u8]) {
        let width = map.outputs() / GATES;
        let (input_width, below_width) = (map.inputs(), map.inputs() - width);
        let half = if backwards { width } else { 0 };
        let sentences = steps.each(false).next().map_or(0, |rows| rows.len());
        refill(&mut self.inputs, sentences * input_width, ZERO);
        refill(&mut self.cell, sentences * width, 0);
        self.sums.resize(sentences * GATES * width, 0);
        simd::vectorised(
            #[inline(always)]
            || {
                for rows in steps.each(backwards) {
                    let inputs = &mut self.inputs[..rows.len() * input_width];
                    for (input, row) in inputs.chunks_exact_mut(input_width).zip(rows.clone()) {
                        input[..below_width].copy_from_slice(&below[row * below_width..][..below_width]);
                    }
                    map.apply(inputs, &mut self.sums);
                    for (sentence, row) in rows.enumerate() {
                        let output = &mut inputs[sentence * input_width + below_width..][..width];
                        let sums = &self.sums[sentence * GATES * width..][..GATES * width];
                        step(sums, &mut self.cell[sentence * width..][..width], output);
                        above[row * 2 * width + half..][..width].copy_from_slice(output);
                    }
                }
            },
        );
    }
}

fn refill<T: Copy>(buffer: &mut Vec<T>, length: usize, value: T) {
    buffer.clear();
    buffer.resize(length, value);
}

/// One step of an LSTM whose input and forget gates are tied: `cell += update × (candidate − cell)`,
/// and the output is `output_gate × cell`. The cell and candidate have 13 bits after the point, and gates 14.
#[inline(always)]
fn step(sums: &[i16], cell: &mut [i16], output: &mut [u8]) {
    const LANES: usize = BLOCK_OUTPUTS;
    let (cell, output) = (cell.as_chunks_mut::<LANES>().0, output.as_chunks_mut::<LANES>().0);
    let sums = sums.as_chunks::<LANES>().0;
    let count = cell.len();
    for (i, (cell, output)) in cell.iter_mut().zip(output).enumerate() {
        let (update, candidate, output_gate) = (sums[i], sums[count + i], sums[2 * count + i]);
        let (mut kept, mut hidden) = (*cell, [0; LANES]);
        for lane in 0..LANES {
            let change = high_half(gate(update[lane]), squash(candidate[lane]).wrapping_sub(kept[lane]));
            kept[lane] = kept[lane].wrapping_add(twice(twice(change)));
            // The product is a sum's size; shift it by `ZERO`, and round it to an activation's.
            let level = high_half(gate(output_gate[lane]), kept[lane]).saturating_add(SUM_ONE + WEIGHT_ONE / 2);
            hidden[lane] = (level >> WEIGHT_ONE.ilog2()) as u8;
        }
        (*cell, *output) = (kept, hidden);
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
