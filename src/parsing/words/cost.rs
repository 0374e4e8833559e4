//! Probabilities as whole numbers that add.

/// Minus the natural logarithm of a probability, in eighths. Costs add where probabilities multiply.
pub(super) type Cost = i32;

/// The cost of a probability.
pub(super) fn cost(probability: f64) -> Cost {
    (-8.0 * libm::log(probability)).round() as Cost
}
