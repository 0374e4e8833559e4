//! One direction of a recurrent layer, forwards and back. `network::layer` has the same cell in whole numbers.

use super::affine::{Packed, range_penalty};
use super::matrix::{Matrix, add_scaled};
use super::steps::Steps;
use crate::parsing::network::simd;
use crate::parsing::network::weights::GATES;

/// What the forward pass leaves for the backward one.
#[derive(Default)]
pub(super) struct Tape {
    backwards: bool,
    /// For each word: its vector from the layer below, then the layer's previous output.
    pub inputs: Matrix,
    /// For each word: the gates' sums, which the backward pass replaces with their gradients.
    pub sums: Matrix,
    /// For each word: the cell that it met.
    cell_before: Matrix,
    /// For each sentence: the running cell, or its gradient.
    cell: Matrix,
    /// For each sentence: the running output, or its gradient.
    output: Matrix,
    input_gradients: Matrix,
}

impl Tape {
    /// With room for so many `rows` of a map's `inputs` and `outputs`.
    pub(super) fn new(rows: usize, inputs: usize, outputs: usize) -> Self {
        let [inputs, sums, cell_before] =
            [inputs, outputs, outputs / GATES].map(|columns| Matrix::with_room(rows, columns));
        Self { inputs, sums, cell_before, ..Self::default() }
    }

    /// Fills this direction's half of each row of `above`.
    pub(super) fn forward(&mut self, map: &Packed, steps: &Steps, backwards: bool, below: &Matrix, above: &mut Matrix) {
        let width = map.outputs() / GATES;
        let sentences = steps.each(false).next().map_or(0, |rows| rows.len());
        let half = if backwards { width } else { 0 };
        self.backwards = backwards;
        self.inputs.reset(steps.rows(), below.columns + width);
        self.sums.reset(steps.rows(), GATES * width);
        self.cell_before.reset(steps.rows(), width);
        self.cell.reset(sentences, width);
        self.output.reset(sentences, width);
        for rows in steps.each(backwards) {
            for (sentence, row) in rows.clone().enumerate() {
                let (word, previous) = self.inputs.row_mut(row).split_at_mut(below.columns);
                word.copy_from_slice(below.row(row));
                previous.copy_from_slice(self.output.row(sentence));
                self.cell_before.row_mut(row).copy_from_slice(self.cell.row(sentence));
            }
            map.apply(self.inputs.rows(rows.clone()), self.sums.rows_mut(rows.clone()));
            for (sentence, row) in rows.enumerate() {
                step(self.sums.row(row), self.cell.row_mut(sentence), self.output.row_mut(sentence));
                above.row_mut(row)[half..][..width].copy_from_slice(self.output.row(sentence));
            }
        }
    }

    /// Turns the gradients at this direction's outputs into gradients of the layer below, which it adds to.
    pub(super) fn backward(
        &mut self,
        map: &Packed,
        steps: &Steps,
        above_gradients: &Matrix,
        below_gradients: &mut Matrix,
    ) {
        let width = self.cell.columns;
        let half = if self.backwards { width } else { 0 };
        self.cell.values.fill(0.0);
        self.output.values.fill(0.0);
        for rows in steps.each(!self.backwards) {
            for (sentence, row) in rows.clone().enumerate() {
                let output_gradients = self.output.row_mut(sentence);
                add_scaled(output_gradients, 1.0, &above_gradients.row(row)[half..]);
                step_back(
                    self.sums.row_mut(row),
                    self.cell_before.row(row),
                    self.cell.row_mut(sentence),
                    output_gradients,
                );
            }
            self.input_gradients.reset(rows.len(), self.inputs.columns);
            map.pass_back(self.sums.rows(rows.clone()), &mut self.input_gradients.values);
            for (sentence, row) in rows.enumerate() {
                let (word, previous) = self.input_gradients.row(sentence).split_at(below_gradients.columns);
                add_scaled(below_gradients.row_mut(row), 1.0, word);
                self.output.row_mut(sentence).copy_from_slice(previous);
            }
        }
    }
}

fn step(sums: &[f32], cell: &mut [f32], output: &mut [f32]) {
    simd::vectorised(
        #[inline(always)]
        || {
            let width = cell.len();
            let (update, candidate, output_gate) =
                (&sums[..width], &sums[width..][..width], &sums[2 * width..][..width]);
            for (i, (cell, output)) in cell.iter_mut().zip(&mut output[..width]).enumerate() {
                *cell += gate(update[i]).0 * (squash(candidate[i]).0 - *cell);
                *output = gate(output_gate[i]).0 * *cell;
            }
        },
    );
}

/// Replaces `sums` with their gradients, and the cell's gradients with those of the cell before.
fn step_back(sums: &mut [f32], before: &[f32], cell_gradients: &mut [f32], output_gradients: &[f32]) {
    simd::vectorised(
        #[inline(always)]
        || {
            let width = before.len();
            let (update_sums, rest) = sums.split_at_mut(width);
            let (candidate_sums, gate_sums) = rest.split_at_mut(width);
            let (gate_sums, cell_gradients, output_gradients) =
                (&mut gate_sums[..width], &mut cell_gradients[..width], &output_gradients[..width]);
            for i in 0..width {
                let ((update, update_slope), (output_gate, gate_slope)) = (gate(update_sums[i]), gate(gate_sums[i]));
                let (candidate, candidate_slope) = squash(candidate_sums[i]);
                let cell = before[i] + update * (candidate - before[i]);
                let gradient = cell_gradients[i] + output_gradients[i] * output_gate;
                update_sums[i] = gradient * (candidate - before[i]) * update_slope + range_penalty(update_sums[i]);
                candidate_sums[i] = gradient * update * candidate_slope + range_penalty(candidate_sums[i]);
                gate_sums[i] = output_gradients[i] * cell * gate_slope + range_penalty(gate_sums[i]);
                cell_gradients[i] = gradient * (1.0 - update);
            }
        },
    );
}

/// The value and slope of `x − x|x|/4`, which is ±1 past ±2.
#[inline(always)]
fn squash(sum: f32) -> (f32, f32) {
    let x = sum.clamp(-2.0, 2.0);
    (x - 0.25 * x * x.abs(), 1.0 - 0.5 * x.abs())
}

#[inline(always)]
fn gate(sum: f32) -> (f32, f32) {
    let (value, slope) = squash(0.5 * sum);
    (0.5 + 0.5 * value, 0.25 * slope)
}
