//! The network as it is run.

use rustc_hash::FxHashMap;

use super::features::Feature;
use super::layer::compile;
use super::simd::SparseMap;
use super::weights::{Shape, Weights};

/// [`Weights`], arranged for speed. Read-only, so threads share one.
pub(crate) struct Network {
    pub(super) weights: Weights,
    pub(super) rows: FxHashMap<Feature, u32>,
    /// Each layer's forward map, then its backward one.
    pub(super) layers: Vec<SparseMap>,
    pub(super) readout: SparseMap,
    pub(super) arc_readout: Option<SparseMap>,
}

impl Network {
    pub(crate) fn new(weights: Weights) -> Self {
        let recurrent = 2 * weights.shape.depth;
        Self {
            rows: weights.features.iter().copied().zip(0..).collect(),
            layers: weights.maps[..recurrent].iter().map(compile).collect(),
            readout: compile(&weights.maps[recurrent]),
            arc_readout: weights.maps.get(recurrent + 1).map(compile),
            weights,
        }
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.weights.shape
    }

    pub(crate) fn weights(&self) -> &Weights {
        &self.weights
    }
}
