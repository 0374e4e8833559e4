//! One direction of a recurrent layer, forwards and back. `network::layer` has the same cell in whole numbers.

use super::affine::{Affine, Packed, Scratch, range_penalty};
use super::matrix::{Matrix, add_scaled};
use crate::parsing::network::simd;
use crate::parsing::network::steps::Steps;
use crate::parsing::network::weights::GATES;

/// What the forward pass leaves for the backward one.
#[derive(Default)]
pub struct Tape {
    backwards: bool,
    /// For each word: its vector from the layer below, then the layer's previous output.
    inputs: Matrix,
    /// For each word: the gates' sums, which the backward pass replaces with their errors.
    sums: Matrix,
    /// For each word: the memory that it met.
    memory_before: Matrix,
    /// For each sentence: the running memory, or its error.
    memory: Matrix,
    /// For each sentence: the running output, or its error.
    output: Matrix,
    input_errors: Matrix,
}

impl Tape {
    /// Fills this direction's half of each row of `above`.
    pub fn forward(&mut self, map: &Packed, steps: &Steps, backwards: bool, below: &Matrix, above: &mut Matrix) {
        let width = map.outputs() / GATES;
        let sentences = steps.each(false).next().map_or(0, |rows| rows.len());
        let half = if backwards { width } else { 0 };
        self.backwards = backwards;
        self.inputs.reset(steps.rows(), below.columns + width);
        self.sums.reset(steps.rows(), GATES * width);
        self.memory_before.reset(steps.rows(), width);
        self.memory.reset(sentences, width);
        self.output.reset(sentences, width);
        for rows in steps.each(backwards) {
            for (sentence, row) in rows.clone().enumerate() {
                let (word, previous) = self.inputs.row_mut(row).split_at_mut(below.columns);
                word.copy_from_slice(below.row(row));
                previous.copy_from_slice(self.output.row(sentence));
                self.memory_before.row_mut(row).copy_from_slice(self.memory.row(sentence));
            }
            map.apply(self.inputs.rows(rows.clone()), self.sums.rows_mut(rows.clone()));
            for (sentence, row) in rows.enumerate() {
                step(self.sums.row(row), self.memory.row_mut(sentence), self.output.row_mut(sentence));
                above.row_mut(row)[half..][..width].copy_from_slice(self.output.row(sentence));
            }
        }
    }

    /// Turns the errors at this direction's outputs into errors of the layer below, which it adds to.
    pub fn backward(&mut self, map: &Packed, steps: &Steps, above_errors: &Matrix, below_errors: &mut Matrix) {
        let width = self.memory.columns;
        let half = if self.backwards { width } else { 0 };
        self.memory.values.fill(0.0);
        self.output.values.fill(0.0);
        for rows in steps.each(!self.backwards) {
            for (sentence, row) in rows.clone().enumerate() {
                let output_errors = self.output.row_mut(sentence);
                add_scaled(output_errors, 1.0, &above_errors.row(row)[half..]);
                step_back(
                    self.sums.row_mut(row),
                    self.memory_before.row(row),
                    self.memory.row_mut(sentence),
                    output_errors,
                );
            }
            self.input_errors.reset(rows.len(), self.inputs.columns);
            map.pass_back(self.sums.rows(rows.clone()), &mut self.input_errors.values);
            for (sentence, row) in rows.enumerate() {
                let (word, previous) = self.input_errors.row(sentence).split_at(below_errors.columns);
                add_scaled(below_errors.row_mut(row), 1.0, word);
                self.output.row_mut(sentence).copy_from_slice(previous);
            }
        }
    }

    /// Adds the map's gradient, after [`Self::backward`].
    pub fn add_gradient(&self, gradient: &mut Affine, scratch: &mut Scratch) {
        gradient.add_gradient(&self.inputs, &self.sums, scratch);
    }
}

fn step(sums: &[f32], memory: &mut [f32], output: &mut [f32]) {
    simd::vectorised(
        #[inline(always)]
        || {
            let width = memory.len();
            let (take, news, show) = (&sums[..width], &sums[width..][..width], &sums[2 * width..][..width]);
            for (i, (memory, output)) in memory.iter_mut().zip(&mut output[..width]).enumerate() {
                *memory += gate(take[i]).0 * (squash(news[i]).0 - *memory);
                *output = gate(show[i]).0 * *memory;
            }
        },
    );
}

/// Replaces `sums` with their errors, and the memory's errors with those of the memory before.
fn step_back(sums: &mut [f32], before: &[f32], memory_errors: &mut [f32], output_errors: &[f32]) {
    simd::vectorised(
        #[inline(always)]
        || {
            let width = before.len();
            let (take_sums, rest) = sums.split_at_mut(width);
            let (news_sums, show_sums) = rest.split_at_mut(width);
            let (show_sums, memory_errors, output_errors) =
                (&mut show_sums[..width], &mut memory_errors[..width], &output_errors[..width]);
            for i in 0..width {
                let ((take, take_slope), (show, show_slope)) = (gate(take_sums[i]), gate(show_sums[i]));
                let (news, news_slope) = squash(news_sums[i]);
                let memory = before[i] + take * (news - before[i]);
                let error = memory_errors[i] + output_errors[i] * show;
                take_sums[i] = error * (news - before[i]) * take_slope + range_penalty(take_sums[i]);
                news_sums[i] = error * take * news_slope + range_penalty(news_sums[i]);
                show_sums[i] = output_errors[i] * memory * show_slope + range_penalty(show_sums[i]);
                memory_errors[i] = error * (1.0 - take);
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
