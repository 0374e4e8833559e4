//! A batch's gradient, worked out on many threads, with the same bits on any number of them.

use rayon::prelude::*;

use super::affine::Packed;
use super::batch::{Batch, FeatureRows, Shown};
use super::matrix::{Panels, add_scaled};
use super::model::{Dense, Model};
use super::pass::Pass;

/// The gradient of the last batch, and the space to work it out in.
pub(super) struct Gradient {
    pub dense: Dense,
    maps: Vec<Packed>,
    /// The network to learn from in place of the trees, with its maps packed.
    teacher: Option<(Vec<Packed>, Model)>,
    /// One for each part of the batch, and one for the teacher.
    passes: Vec<[Pass; 2]>,
    /// For each part: its [`Batch::features`].
    features: Vec<Vec<(u32, u32)>>,
    /// For each map: the gradients at its outputs.
    panels: Vec<Vec<Panels>>,
}

impl Gradient {
    /// Makes room for batches of about so many `words`, in at most so many `parts`. On the caller's thread, that reuses
    /// the memory that the corpus had, which an allocator may keep from other threads.
    pub(super) fn new(model: &Model, teacher: Option<Model>, parts: usize, words: usize) -> Self {
        let packed = |model: &Model| model.dense.maps.iter().map(Packed::of).collect::<Vec<_>>();
        let rows = [words / parts, if teacher.is_some() { words / parts } else { 0 }];
        Self {
            dense: model.dense.clone(),
            maps: packed(model),
            teacher: teacher.map(|teacher| (packed(&teacher), teacher)),
            passes: (0..parts).map(|_| rows.map(|rows| Pass::new(model, rows))).collect(),
            features: Vec::new(),
            panels: vec![Vec::new(); model.dense.maps.len()],
        }
    }

    /// Becomes the gradient of these parts of a batch, and returns their loss.
    pub(super) fn set(&mut self, model: &Model, parts: Vec<Vec<Shown>>, rows: &FeatureRows, dropout: f32) -> f32 {
        self.maps.par_iter_mut().zip(&model.dense.maps).for_each(|(packed, map)| packed.pack(map));
        let batches: Vec<Batch> = parts.into_par_iter().map(|part| Batch::new(part, rows)).collect();
        let run = |([pass, teachers_pass], batch): (&mut [Pass; 2], &Batch)| {
            let teacher = self.teacher.as_ref().map(|(maps, teacher)| {
                teachers_pass.forward(teacher, maps, batch, 0.0);
                (teacher, &*teachers_pass)
            });
            pass.run(model, &self.maps, batch, dropout, teacher)
        };
        let loss = self.passes.par_iter_mut().zip(&batches).map(run).sum();

        self.dense.maps.par_iter_mut().zip(&mut self.panels).enumerate().for_each(|(map, (gradient, panels))| {
            let parts = self.passes.iter().zip(&batches);
            let (inputs, gradients): (Vec<_>, Vec<_>) =
                parts.flat_map(|([pass, _], batch)| batch.rows().map(move |row| pass.ends_of(map, row))).unzip();
            gradient.set_gradient(&inputs, &gradients, panels);
        });
        for (scorer, totals) in [&mut self.dense.spans, &mut self.dense.arcs].into_iter().enumerate() {
            totals.matrices().into_iter().for_each(|total| total.values.fill(0.0));
            for of_sentence in self.passes[..batches.len()].iter_mut().flat_map(|[pass, _]| &mut pass.scorer_gradients)
            {
                for (total, part) in totals.matrices().into_iter().zip(of_sentence[scorer].matrices()) {
                    add_scaled(&mut total.values, 1.0, &part.values);
                }
            }
        }
        self.features = batches.into_iter().map(|batch| batch.features).collect();
        loss
    }

    /// For each feature that was shown: its row, and the gradients at its word.
    pub(super) fn of_features(&self) -> Vec<(u32, &[f32])> {
        let shown = self.passes.iter().zip(&self.features).flat_map(|([pass, _], features)| {
            features.iter().map(|&(row, feature)| (feature, pass.word_gradients.row(row as usize)))
        });
        shown.collect()
    }
}
