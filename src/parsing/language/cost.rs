//! Probabilities as small whole numbers that add, so that results are the same on every processor.

/// A negative log probability, in eighths of a nat. One is stored in a byte.
pub(crate) type Cost = u32;

/// The cost of a factor of e.
pub(crate) const NAT: Cost = 8;
/// The highest cost that can be stored: as good as never.
pub(crate) const NEVER: u8 = u8::MAX;
/// A cost that loses to any other, and can still be added to.
pub(crate) const RULED_OUT: Cost = 1 << 20;

/// The stored cost of a probability.
pub(crate) fn of(probability: f64) -> u8 {
    // The cast saturates, so a probability of 0 costs `NEVER`.
    (-libm::log(probability) * f64::from(NAT)).round() as u8
}

/// The probability that a stored cost stands for.
pub(crate) fn probability(cost: u8) -> f64 {
    if cost == NEVER { 0.0 } else { libm::exp(-f64::from(cost) / f64::from(NAT)) }
}

/// The cost of a word where it is borrowed into another language's sentence, given its cost in its own.
///
/// Speakers borrow content words, and seldom the commonest ones. So `at` and `may` are poor English loans in a Tagalog
/// clause, and poor Tagalog loans in an English one.
pub(crate) fn as_loan(cost: Cost) -> Cost {
    /// About 3 in 10,000: the rate of the commonest content words.
    const COMMONEST_LOAN: Cost = 8 * NAT;
    /// Content words are about half of all words, and have the loans to themselves.
    const CONTENT_WORD_GAIN: Cost = 5;
    cost.max(COMMONEST_LOAN) + COMMONEST_LOAN.saturating_sub(cost) / 2 - CONTENT_WORD_GAIN
}
