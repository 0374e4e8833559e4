//! Floating-point matrices and their product.
//!
//! The product is our own, where a library's would do, for one reason: it adds in the same order on every
//! processor, so the same data and seed give the same grammar anywhere.

use std::ops::Range;

use crate::parsing::network::simd::{self, Line};

/// The columns of one panel. Matrices on the right of a product have a multiple of this many.
const PANEL: usize = simd::BLOCK_OUTPUTS;

/// Numbers in rows.
#[derive(Clone, Default)]
pub(super) struct Matrix {
    pub columns: usize,
    pub values: Vec<f32>,
}

impl Matrix {
    pub(super) fn zeros(rows: usize, columns: usize) -> Self {
        Self { columns, values: vec![0.0; rows * columns] }
    }

    /// No rows yet.
    pub(super) fn with_room(rows: usize, columns: usize) -> Self {
        Self { columns, values: Vec::with_capacity(rows * columns) }
    }

    /// Values drawn evenly from ±`bound`.
    pub(super) fn random(rows: usize, columns: usize, bound: f32, rng: &mut fastrand::Rng) -> Self {
        Self { columns, values: (0..rows * columns).map(|_| (2.0 * rng.f32() - 1.0) * bound).collect() }
    }

    /// Becomes all zeros at a new size, keeping its memory.
    pub(super) fn reset(&mut self, rows: usize, columns: usize) {
        self.columns = columns;
        self.values.clear();
        self.values.resize(rows * columns, 0.0);
    }

    pub(super) fn height(&self) -> usize {
        self.values.len() / self.columns
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[f32] {
        self.rows(row..row + 1)
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [f32] {
        self.rows_mut(row..row + 1)
    }

    #[inline(always)]
    pub(super) fn rows(&self, rows: Range<usize>) -> &[f32] {
        &self.values[rows.start * self.columns..rows.end * self.columns]
    }

    #[inline(always)]
    pub(super) fn rows_mut(&mut self, rows: Range<usize>) -> &mut [f32] {
        &mut self.values[rows.start * self.columns..rows.end * self.columns]
    }

    pub(super) fn each_row(&self) -> Vec<&[f32]> {
        self.values.chunks_exact(self.columns).collect()
    }

    /// Becomes the transpose of some `columns` of some `rows`.
    pub(super) fn set_transposed(&mut self, rows: &[&[f32]], columns: Range<usize>) {
        self.columns = rows.len();
        self.values.resize(rows.len() * columns.len(), 0.0);
        // A band of rows at a time, so that each write fills a cache line.
        for (band, rows) in rows.chunks(PANEL).enumerate() {
            for (column, target) in columns.clone().zip(self.values.chunks_exact_mut(self.columns)) {
                for (value, row) in target[band * PANEL..].iter_mut().zip(rows) {
                    *value = row[column];
                }
            }
        }
    }
}

/// The right-hand side of a product, cut into panels that each fit the first-level cache.
#[derive(Clone, Default)]
pub(super) struct Panels {
    depth: usize,
    lines: Vec<Line>,
}

impl Panels {
    pub(super) fn pack(&mut self, rows: &[&[f32]]) {
        self.depth = rows.len();
        self.lines.resize(rows.len() * rows[0].len() / PANEL, Line([0.0; PANEL]));
        for (k, row) in rows.iter().enumerate() {
            for (panel, line) in row.as_chunks().0.iter().enumerate() {
                self.lines[panel * self.depth + k] = Line(*line);
            }
        }
    }

    /// Adds `left × self` to `sums`.
    pub(super) fn add_product(&self, left: &[f32], sums: &mut [f32]) {
        simd::add_product(left, &self.lines, self.depth, sums);
    }
}

/// `sums += factor × values`.
#[inline(always)]
pub(super) fn add_scaled(sums: &mut [f32], factor: f32, values: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

/// The dot product of two rows whose length is a multiple of sixteen.
#[inline(always)]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; PANEL];
    for (a, b) in a.as_chunks::<PANEL>().0.iter().zip(b.as_chunks::<PANEL>().0) {
        for lane in 0..PANEL {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.iter().sum()
}
