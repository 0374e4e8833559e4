//! The arithmetic of the measures. `None` stands for a value that is undefined for the data.

use std::collections::BTreeMap;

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

/// Where the number of switches lies between the fewest and the most that these gaps and word counts allow.
pub(super) fn normalised_i_index(switches: u64, gaps: u64, counts: &[u64]) -> Option<f64> {
    let words: u64 = counts.iter().sum();
    let most = (2 * (words - counts.iter().max()?)).min(gaps);
    let fewest = (counts.len() as u64).saturating_sub(words - gaps);
    ratio(switches.saturating_sub(fewest) as f64, most.saturating_sub(fewest)).map(|index| index.min(1.0))
}

/// Shannon entropy in bits, over the shares of the counts.
pub(super) fn entropy(counts: impl Iterator<Item = u64> + Clone) -> Option<f64> {
    let total: u64 = counts.clone().sum();
    let bits = counts.map(|count| count as f64 * libm::log2(total as f64 / count as f64));
    ratio(bits.sum(), total)
}

/// For values with how often each occurs: their number, their sum, and their population sd times their number.
fn moments(values: impl Iterator<Item = (u64, u64)> + Clone) -> (i128, i128, f64) {
    let sum = |power| values.clone().map(|(value, times)| i128::from(value).pow(power) * i128::from(times)).sum();
    let [count, sum, squares]: [i128; 3] = [0, 1, 2].map(sum);
    (count, sum, ((count * squares - sum * sum) as f64).sqrt())
}

/// Goh and Barabási's (sd − mean) / (sd + mean), from how often each length occurs.
pub(super) fn burstiness(lengths: &BTreeMap<u64, u64>) -> Option<f64> {
    let (count, sum, spread) = moments(lengths.iter().map(|(&length, &times)| (length, times)));
    (count > 0).then(|| (spread - sum as f64) / (spread + sum as f64))
}

/// Pearson's correlation, from how often each pair occurs.
pub(super) fn correlation(pairs: &[([u64; 2], u64)]) -> Option<f64> {
    let side = |side: usize| moments(pairs.iter().map(move |&(pair, times)| (pair[side], times)));
    let ((count, left_sum, left_spread), (_, right_sum, right_spread)) = (side(0), side(1));
    let products: i128 = pairs.iter().map(|&([left, right], times)| i128::from(left * times) * i128::from(right)).sum();
    let spread = left_spread * right_spread;
    (spread > 0.0).then(|| ((count * products - left_sum * right_sum) as f64 / spread).clamp(-1.0, 1.0))
}

/// The harmonic mean of precision and recall.
pub(super) fn f1(found: f64, predicted: f64, actual: f64) -> Option<f64> {
    (predicted + actual > 0.0).then(|| 2.0 * found / (predicted + actual))
}
