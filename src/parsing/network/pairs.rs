//! Running a [`PairScorer`]. Callers wrap these in `simd::vectorised`.

use super::weights::{PairScorer, SPAN_WEIGHT_ONE, SPAN_WIDTH, SUM_ONE};

pub(super) type Hidden = [i16; SPAN_WIDTH];

impl PairScorer {
    /// The first vector of one word's row, plus the second of another's, plus the class's; no less than 0.
    #[inline(always)]
    pub(super) fn hidden(&self, first: &[i16], second: &[i16], class: usize) -> Hidden {
        let (first, second) = (&first[..SPAN_WIDTH], &second[SPAN_WIDTH..2 * SPAN_WIDTH]);
        let class = &self.classes[class * SPAN_WIDTH..][..SPAN_WIDTH];
        let mut hidden = [0; SPAN_WIDTH];
        for i in 0..SPAN_WIDTH {
            hidden[i] = first[i].saturating_add(second[i]).saturating_add(class[i]).max(0);
        }
        hidden
    }

    #[inline(always)]
    pub(super) fn score(&self, hidden: &Hidden, output: usize) -> f32 {
        let row = &self.weights.as_chunks::<SPAN_WIDTH>().0[output];
        let mut sum = i32::from(self.bias[output]) * i32::from(SPAN_WEIGHT_ONE);
        for i in 0..SPAN_WIDTH {
            sum = sum.wrapping_add(i32::from(hidden[i]) * i32::from(row[i]));
        }
        sum as f32 / (f32::from(SUM_ONE) * f32::from(SPAN_WEIGHT_ONE))
    }

    /// Which of the outputs from `first` on scores highest, counted from there.
    #[inline(always)]
    pub(super) fn best(&self, hidden: &Hidden, first: usize) -> usize {
        let mut best = (0, f32::MIN);
        for output in first..self.bias.len() {
            let score = self.score(hidden, output);
            if score > best.1 {
                best = (output - first, score);
            }
        }
        best.0
    }
}
