//! The learned part of a grammar: a small two-way LSTM in whole numbers, which tags words and scores spans.
//!
//! ```text
//! word ─▶ features ─▶ sum of their vectors ─▶ recurrent layers ─▶ readout ─▶ tag
//!                                                                    └─▶ start and end vectors ─▶ span scores
//! ```

mod encoder;
pub mod features;
mod layer;
mod reading;
pub mod simd;
pub mod steps;
pub mod weights;

pub use encoder::Encoder;
use features::Feature;
use layer::Affine;
pub use reading::{Readout, calibrated, logistic};
use rustc_hash::FxHashMap;
use weights::Weights;

/// [`Weights`], arranged for speed. Read-only, so threads share one.
pub struct Network {
    weights: Weights,
    rows: FxHashMap<Feature, u32>,
    /// Each layer's forward map, then its backward one.
    layers: Vec<Affine>,
    readout: Affine,
}

impl Network {
    pub fn new(weights: Weights) -> Self {
        let recurrent = 2 * weights.shape.depth;
        Self {
            rows: weights.features.iter().copied().zip(0..).collect(),
            layers: weights.maps[..recurrent].iter().map(Affine::new).collect(),
            readout: Affine::new(&weights.maps[recurrent]),
            weights,
        }
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }
}
