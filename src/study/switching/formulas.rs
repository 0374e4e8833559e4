//! The arithmetic of the measures. `None` stands for a value that is undefined for the data.

/// `part / whole`, unless the whole is nothing.
pub(crate) fn ratio(part: f64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part / whole as f64)
}

/// Barnett et al.'s multilingual index from each language's count: 0 for one language, 1 for equal shares.
pub(crate) fn m_index(counts: impl IntoIterator<Item = u64>) -> Option<f64> {
    let counts: Vec<f64> = counts.into_iter().filter(|&count| count > 0).map(|count| count as f64).collect();
    match counts.len() {
        0 => None,
        1 => Some(0.0),
        languages => {
            let total: f64 = counts.iter().sum();
            let squares: f64 = counts.iter().map(|count| count * count).sum();
            Some((total * total - squares) / ((languages - 1) as f64 * squares))
        }
    }
}

/// Guzmán et al.'s integration index: the share of the gaps between `items` that are switches.
pub(super) fn i_index(switches: u64, items: u64) -> Option<f64> {
    ratio(switches as f64, items.saturating_sub(1))
}

/// The fewest and the most switches that a text with these word counts can have.
pub(super) fn switch_range(counts: impl Iterator<Item = u64> + Clone) -> [u64; 2] {
    let (words, commonest) = (counts.clone().sum::<u64>(), counts.clone().max().unwrap_or(0));
    [(counts.count() as u64).saturating_sub(1), (2 * (words - commonest)).min(words.saturating_sub(1))]
}

/// Shannon entropy in bits, over the shares of the counts.
pub(super) fn entropy(counts: impl Iterator<Item = u64> + Clone) -> Option<f64> {
    let total: u64 = counts.clone().sum();
    let bits = counts.map(|count| count as f64 * libm::log2(total as f64 / count as f64));
    ratio(bits.sum(), total)
}

/// Exact running sums of whole numbers, from which their mean and spread follow.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Moments {
    count: u128,
    sum: u128,
    squares: u128,
}

impl Moments {
    pub fn add(&mut self, value: u64) {
        self.count += 1;
        self.sum += u128::from(value);
        self.squares += u128::from(value).pow(2);
    }

    /// The population standard deviation, times the count.
    fn spread(&self) -> f64 {
        ((self.count * self.squares - self.sum * self.sum) as f64).sqrt()
    }

    /// Goh and Barabási's (sd − mean) / (sd + mean).
    pub fn burstiness(&self) -> Option<f64> {
        (self.count > 0).then(|| (self.spread() - self.sum as f64) / (self.spread() + self.sum as f64))
    }
}

/// Running sums for Pearson's correlation.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Correlation {
    left: Moments,
    right: Moments,
    products: u128,
}

impl Correlation {
    pub fn add(&mut self, left: u64, right: u64) {
        self.left.add(left);
        self.right.add(right);
        self.products += u128::from(left) * u128::from(right);
    }

    pub fn value(&self) -> Option<f64> {
        let covariance = (self.left.count * self.products) as i128 - (self.left.sum * self.right.sum) as i128;
        let spread = self.left.spread() * self.right.spread();
        (spread > 0.0).then(|| (covariance as f64 / spread).clamp(-1.0, 1.0))
    }
}

/// The harmonic mean of precision and recall.
pub(super) fn f1(found: f64, predicted: f64, actual: f64) -> Option<f64> {
    (predicted + actual > 0.0).then(|| 2.0 * found / (predicted + actual))
}
