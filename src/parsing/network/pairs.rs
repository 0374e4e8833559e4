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
        self.sum(hidden, output) as f32 / (f32::from(SUM_ONE) * f32::from(SPAN_WEIGHT_ONE))
    }

    /// Which of the outputs from `first` on scores highest, counted from there. The earliest wins a tie.
    #[inline(always)]
    pub(super) fn best(&self, hidden: &Hidden, first: usize) -> usize {
        // With the index below the sum in one number, there is no branch to guess wrong.
        let mut best = i64::MIN;
        for output in first..self.bias.len() {
            best = best.max(i64::from(self.sum(hidden, output)) << 32 | i64::from(!((output - first) as u32)));
        }
        !(best as u32) as usize
    }

    #[inline(always)]
    fn sum(&self, hidden: &Hidden, output: usize) -> i32 {
        let row = &self.weights.as_chunks::<SPAN_WIDTH>().0[output];
        let mut sum = 0_i32;
        for i in 0..SPAN_WIDTH {
            sum = sum.wrapping_add(i32::from(hidden[i]) * i32::from(row[i]));
        }
        sum.wrapping_add(i32::from(self.bias[output]) * i32::from(SPAN_WEIGHT_ONE))
    }
}
