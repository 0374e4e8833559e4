//! The Muon optimiser (Jordan et al. 2024), whose steps are as long in rare directions as in common ones.

use super::matrix::{Matrix, Panels, add_scaled, dot};

/// The root mean square of a step, which is about that of Adam's.
const STEP_SIZE: f32 = 0.2;

/// The step for a direction, each `width` columns of which are taken as a matrix of their own.
pub(super) fn turn_into_step(direction: &mut Matrix, width: usize) {
    let size = STEP_SIZE * (direction.height().max(width) as f32).sqrt();
    let (mut transposed, mut part) = (Matrix::default(), Matrix::default());
    for first in (0..direction.columns).step_by(width) {
        transposed.set_transposed(&direction.each_row(), first..first + width);
        orthogonalise(&mut transposed);
        part.set_transposed(&transposed.each_row(), 0..transposed.columns);
        for row in 0..part.height() {
            direction.row_mut(row)[first..]
                .iter_mut()
                .zip(part.row(row))
                .for_each(|(step, value)| *step = size * value);
        }
    }
}

/// Keeps a matrix's singular vectors, and brings its singular values near 1. It is quickest with few rows.
fn orthogonalise(matrix: &mut Matrix) {
    const ROUNDS: usize = 5;
    // A Newton-Schulz round takes each singular value `s` to `a s + b s³ + c s⁵`.
    let (a, b, c) = (3.4445, -4.7750, 2.0315);
    // No singular value may start above 1.
    let size = dot(&matrix.values, &matrix.values).sqrt() * 1.02 + 1e-7;
    matrix.values.iter_mut().for_each(|value| *value /= size);
    let (mut transposed, mut panels) = (Matrix::default(), Panels::default());
    let mut product = |left: &Matrix, right: &Matrix| {
        let mut product = Matrix::zeros(left.height(), right.columns);
        panels.pack(&right.each_row());
        panels.add_product(&left.values, &mut product.values);
        product
    };
    for _ in 0..ROUNDS {
        transposed.set_transposed(&matrix.each_row(), 0..matrix.columns);
        let gram = product(matrix, &transposed);
        let mut factor = product(&gram, &gram);
        factor.values.iter_mut().for_each(|value| *value *= c);
        add_scaled(&mut factor.values, b, &gram.values);
        factor.values.iter_mut().step_by(gram.columns + 1).for_each(|diagonal| *diagonal += a);
        *matrix = product(&factor, matrix);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weak_and_strong_directions_get_steps_of_about_one_size() {
        let mut direction = Matrix::zeros(32, 32);
        (0..32).for_each(|at| direction.row_mut(at)[at] = if at % 2 == 0 { 30.0 } else { -1.0 });
        let signs: Vec<f32> = direction.values.iter().map(|value| value.clamp(-1.0, 1.0)).collect();
        turn_into_step(&mut direction, 16);
        let size = STEP_SIZE * 32_f32.sqrt();
        assert!(direction.values.iter().zip(signs).all(|(step, sign)| (step / size - sign).abs() < 0.35));
    }
}
