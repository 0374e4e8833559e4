//! How much a figure owes to the choice of sentences, texts or speakers.

/// Takes a figure of many sets, each drawn from the real one's parts with replacement.
#[derive(Debug, Clone, Copy)]
pub struct Bootstrap {
    /// How many sets to draw.
    pub samples: usize,
    /// The same seed draws the same sets.
    pub seed: u64,
}

/// The middle 95% of a figure's values over the drawn sets.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Interval {
    /// The 2.5th percentile.
    pub low: f64,
    /// The 97.5th percentile.
    pub high: f64,
}

impl Default for Bootstrap {
    fn default() -> Self {
        Self { samples: 1000, seed: 1 }
    }
}

impl Bootstrap {
    /// Gives `measure` how often each of the parts is in each set. Counting first lets it read the parts in order,
    /// which is much faster once they outgrow the cache.
    pub(super) fn resample<T>(self, parts: usize, mut measure: impl FnMut(&[u32]) -> T) -> impl Iterator<Item = T> {
        let mut random = fastrand::Rng::with_seed(self.seed);
        (0..self.samples).map(move |_| {
            let mut times_drawn = vec![0; parts];
            (0..parts).for_each(|_| times_drawn[random.u64(..parts as u64) as usize] += 1);
            measure(&times_drawn)
        })
    }
}

impl Interval {
    pub(super) fn middle(mut values: Vec<f64>) -> Option<Self> {
        values.sort_unstable_by(f64::total_cmp);
        let tail = values.len() / 40;
        Some(Self { low: *values.get(tail)?, high: values[values.len() - 1 - tail] })
    }
}
