//! One thread's part of a batch through the network and back, which gives the gradients at each of its words.

use super::affine::{Packed, range_penalty};
use super::batch::Batch;
use super::distillation::{self, Teacher};
use super::losses::{self, Outputs};
use super::matrix::{Matrix, add_scaled};
use super::model::Model;
use super::pairs::{PairScorer, Scoring};
use super::recurrent::Tape;
use super::{arc_loss, span_loss};
use crate::parsing::network::simd;
use crate::parsing::network::weights::WORD_WIDTH;

/// A thread's space for working out gradients.
pub(super) struct Pass {
    /// The gradients of the span scorer and of the arc scorer. Each sentence has its own, to be added in their order.
    pub scorer_gradients: Vec<[PairScorer; 2]>,
    /// The gradients at each row's word vector, which are the gradient of each of its features.
    pub word_gradients: Matrix,
    /// The word vectors, then each layer's output.
    levels: Vec<Level>,
    tapes: Vec<Tape>,
    readout: Outputs,
    arc_readout: Outputs,
    spare_gradients: Matrix,
}

struct Level {
    values: Matrix,
    /// What dropout multiplied each value by.
    mask: Vec<f32>,
}

impl Level {
    fn drop_out(&mut self, rate: f32, batch: &Batch, level: usize) {
        let cut = (rate * 256.0) as u8;
        let boost = 256.0 / (256.0 - f32::from(cut));
        let mut draws = vec![0; self.values.values.len()];
        for member in &batch.members {
            let mut rng = fastrand::Rng::with_seed(member.seed ^ level as u64).fork();
            for &(row, _) in &member.tokens {
                rng.fill(&mut draws[row * self.values.columns..][..self.values.columns]);
            }
        }
        self.mask.clear();
        self.mask.extend(draws.iter().map(|&draw| if draw < cut { 0.0 } else { boost }));
        multiply(&mut self.values, &self.mask);
    }
}

fn multiply(matrix: &mut Matrix, factors: &[f32]) {
    matrix.values.iter_mut().zip(factors).for_each(|(value, factor)| *value *= factor);
}

impl Pass {
    /// It has room for about so many `rows`, and grows if need be.
    pub(super) fn new(model: &Model, rows: usize) -> Self {
        let (rows, shape) = (rows + rows / 8, &model.shape);
        let states = || Matrix::with_room(rows, 2 * shape.width);
        let mut maps = shape.maps();
        let tapes =
            maps.by_ref().take(2 * shape.depth).map(|(inputs, outputs)| Tape::new(rows, inputs, outputs)).collect();
        let mut outputs = || {
            let columns = maps.next().map_or(0, |(_, outputs)| outputs);
            Outputs { sums: Matrix::with_room(rows, columns), gradients: Matrix::with_room(rows, columns) }
        };
        Self {
            scorer_gradients: Vec::new(),
            word_gradients: states(),
            levels: (0..=shape.depth).map(|_| Level { values: states(), mask: states().values }).collect(),
            tapes,
            readout: outputs(),
            arc_readout: outputs(),
            spare_gradients: states(),
        }
    }

    /// Works out the gradients, and returns the loss against the trees. `maps` are the model's, packed.
    /// With a `teacher` that has gone forward through the same batch, it learns from that and not from the trees.
    pub(super) fn run(
        &mut self,
        model: &Model,
        maps: &[Packed],
        batch: &Batch,
        dropout: f32,
        teacher: Option<(&Model, &Self)>,
    ) -> f32 {
        self.forward(model, maps, batch, dropout);
        let loss = self.add_losses(model, batch, teacher);
        self.backward(maps, batch);
        loss
    }

    /// What went into a map at one row, and the gradients at what came out.
    pub(super) fn ends_of(&self, map: usize, row: usize) -> (&[f32], &[f32]) {
        match self.tapes.get(map) {
            Some(tape) => (tape.inputs.row(row), tape.sums.row(row)),
            None => {
                let outputs = [&self.readout, &self.arc_readout][map - self.tapes.len()];
                (self.levels[self.levels.len() - 1].values.row(row), outputs.gradients.row(row))
            }
        }
    }

    pub(super) fn forward(&mut self, model: &Model, maps: &[Packed], batch: &Batch, dropout: f32) {
        let rows = batch.steps.rows();
        let words = &mut self.levels[0];
        words.values.reset(rows, WORD_WIDTH);
        simd::vectorised(
            #[inline(always)]
            || {
                for &(row, feature) in &batch.features {
                    add_scaled(words.values.row_mut(row as usize), 1.0, model.vectors.row(feature as usize));
                }
            },
        );
        let is_inside: Vec<bool> = words.values.values.iter().map(|sum| sum.abs() < 1.0).collect();
        words.values.values.iter_mut().for_each(|sum| *sum = sum.clamp(-1.0, 1.0));
        words.drop_out(dropout, batch, 0);
        // A sum that was held at ±1 passes no gradient back.
        words.mask.iter_mut().zip(is_inside).for_each(|(factor, is_inside)| *factor *= f32::from(is_inside));

        for layer in 0..model.shape.depth {
            let [below, above] = &mut self.levels[layer..layer + 2] else { unreachable!("the range holds two") };
            above.values.reset(rows, 2 * model.shape.width);
            for map in [2 * layer, 2 * layer + 1] {
                self.tapes[map].forward(&maps[map], &batch.steps, map % 2 == 1, &below.values, &mut above.values);
            }
            above.drop_out(dropout, batch, layer + 1);
        }
        for (map, outputs) in maps[self.tapes.len()..].iter().zip([&mut self.readout, &mut self.arc_readout]) {
            outputs.sums.reset(rows, map.outputs());
            outputs.gradients.reset(rows, map.outputs());
            map.apply(&self.levels[model.shape.depth].values.values, &mut outputs.sums.values);
        }
    }

    fn add_losses(&mut self, model: &Model, batch: &Batch, teacher: Option<(&Model, &Self)>) -> f32 {
        let (Model { shape, dense, .. }, Self { readout, arc_readout, scorer_gradients, .. }) = (model, self);
        let mut loss = 0.0;
        scorer_gradients.resize_with(batch.members.len(), || [dense.spans.clone(), dense.arcs.clone()]);
        for (member, [of_spans, of_arcs]) in batch.members.iter().zip(scorer_gradients) {
            of_spans.matrices().into_iter().chain(of_arcs.matrices()).for_each(|matrix| matrix.values.fill(0.0));
            if let Some((_, pass)) = teacher {
                distillation::tokens(member, shape, &pass.readout, readout);
            } else {
                loss += losses::each_token(member, |answer| answer.tag, readout, shape.tag_columns());
                loss += losses::each_token(member, |answer| answer.language, readout, shape.language_columns());
                if member.example.analyses[0].spans.is_empty() {
                    continue;
                }
                loss += shape.start_column().map_or(0.0, |column| losses::sentence_starts(member, column, readout));
            }
            let spans = Scoring { scorer: &dense.spans, gradient: of_spans, vectors: readout };
            let arcs = Scoring { scorer: &dense.arcs, gradient: of_arcs, vectors: arc_readout };
            let arcs = (!shape.relations.is_empty()).then_some(arcs);
            if let Some((Model { dense: taught, .. }, pass)) = teacher {
                distillation::spans(member, Teacher { scorer: &taught.spans, vectors: &pass.readout }, spans);
                if let Some(arcs) = arcs {
                    distillation::arcs(member, Teacher { scorer: &taught.arcs, vectors: &pass.arc_readout }, arcs);
                }
            } else {
                loss += span_loss::spans(member, spans) + arcs.map_or(0.0, |arcs| arc_loss::arcs(member, arcs));
            }
        }
        for Outputs { sums, gradients } in [readout, arc_readout] {
            gradients.values.iter_mut().zip(&sums.values).for_each(|(gradient, &sum)| *gradient += range_penalty(sum));
        }
        loss
    }

    fn backward(&mut self, maps: &[Packed], batch: &Batch) {
        let (gradients, below_gradients) = (&mut self.word_gradients, &mut self.spare_gradients);
        let top = &self.levels[self.levels.len() - 1].values;
        gradients.reset(top.height(), top.columns);
        for (map, outputs) in (self.tapes.len()..maps.len()).zip([&self.readout, &self.arc_readout]) {
            maps[map].pass_back(&outputs.gradients.values, &mut gradients.values);
        }
        for layer in (0..self.levels.len() - 1).rev() {
            multiply(gradients, &self.levels[layer + 1].mask);
            below_gradients.reset(top.height(), self.levels[layer].values.columns);
            for map in [2 * layer, 2 * layer + 1] {
                self.tapes[map].backward(&maps[map], &batch.steps, gradients, below_gradients);
            }
            std::mem::swap(gradients, below_gradients);
        }
        multiply(gradients, &self.levels[0].mask);
    }
}
