//! How far refining may move each weight. A few corrections go into the vectors of their own words, where they disturb
//! nothing else. It takes many to move the weights that all words share.

use super::batch::FeatureRows;
use crate::learn::examples::Examples;

/// From so many words on, the shared weights learn at the most that refining allows.
const MANY_WORDS: f32 = 4_000.0;
/// Up to so many words, each word's own vector learns at the most that refining allows.
const FEW_WORDS: f32 = 50.0;
/// A feature of a lower rank than this is so common that it learns more slowly, in proportion.
const COMMON_RANK: f32 = 3_000.0;
/// The scale for a prefix or a suffix, which other words have too.
const PIECE_SCALE: f32 = 0.3;

fn words(examples: &Examples) -> f32 {
    examples.taught().map(|example| example.tokens.len()).sum::<usize>() as f32
}

/// The scale of the dense weights' learning rate.
pub(super) fn dense_scale(examples: &Examples) -> f32 {
    0.05 * (words(examples) / MANY_WORDS).clamp(0.04, 1.0)
}

/// The scale of the learning rate of each of `count` features, which are in order, commonest first.
pub(super) fn feature_scales(examples: &Examples, rows: &FeatureRows, count: usize) -> Vec<f32> {
    let word_scale = 1.5 * (FEW_WORDS / words(examples)).sqrt().clamp(0.2, 1.0);
    // Rehearsal alone has nothing to teach a feature, and would only wear it down.
    let mut scales = vec![0.0_f32; count];
    for token in examples.taught().flat_map(|example| &example.tokens) {
        for (place, &rank) in rows.pieces(token).iter().enumerate() {
            let scale = if place == 0 { word_scale } else { PIECE_SCALE } * (rank as f32 / COMMON_RANK).min(1.0);
            scales[rank as usize] = scales[rank as usize].max(scale);
        }
    }
    scales
}
