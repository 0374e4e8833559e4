//! Vector instructions, chosen at run time. This module holds the crate's only `unsafe`.
//!
//! Loops are written once in plain Rust and compiled twice by [`vectorised`]. The two matrix products share one
//! tiled loop, to which each instruction set adds only its multiply-add. Every path gives the same bits.

#![allow(unsafe_code)]

mod portable;
mod product;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use product::{BLOCK_INPUTS, BLOCK_OUTPUTS, Block, Line};

/// Runs `work` with the processor's vector instructions.
/// The closure and what it calls must be `#[inline(always)]`, or they stay portable.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if x86::has_avx2() {
        // SAFETY: the processor has the features that the function is compiled for.
        return unsafe { x86::with_avx2(work) };
    }
    work()
}

/// For each row of `inputs`, writes `bias + row × weights` to a row of `outputs`, modulo 2^16.
///
/// `blocks` holds all the inputs' blocks for the first sixteen outputs, then for the next. No input may pass 128.
pub(crate) fn multiply(inputs: &[u8], blocks: &[Block], bias: &[i16], outputs: &mut [i16]) {
    let (inputs, depth) = (inputs.as_chunks().0, blocks.len() / (bias.len() / BLOCK_OUTPUTS));
    outputs.chunks_exact_mut(bias.len()).take(inputs.len() / depth).for_each(|row| row.copy_from_slice(bias));
    let outputs = outputs.as_chunks_mut().0;
    #[cfg(target_arch = "x86_64")]
    if product::add::<x86::Avx512Bytes>(inputs, blocks, depth, outputs)
        || product::add::<x86::Avx2Bytes>(inputs, blocks, depth, outputs)
    {
        return;
    }
    product::add::<portable::Bytes>(inputs, blocks, depth, outputs);
}

/// Adds `left × lines` to `sums`. `lines` holds the `depth` lines of the first sixteen outputs, then of the next.
pub(crate) fn add_product(left: &[f32], lines: &[Line], depth: usize, sums: &mut [f32]) {
    let sums = sums.as_chunks_mut().0;
    #[cfg(target_arch = "x86_64")]
    if product::add::<x86::Avx512Floats>(left, lines, depth, sums)
        || product::add::<x86::Avx2Floats>(left, lines, depth, sums)
    {
        return;
    }
    product::add::<portable::Floats>(left, lines, depth, sums);
}

#[cfg(test)]
mod tests {
    use super::product::add;
    use super::*;

    #[test]
    fn every_path_gives_the_exact_product_modulo_two_to_the_sixteenth() {
        let mut rng = fastrand::Rng::with_seed(1);
        for rows in 1..=13 {
            let (depth, panels) = (rng.usize(1..40), rows % 8 + 1);
            let (width, height) = (depth * BLOCK_INPUTS, panels * BLOCK_OUTPUTS);
            let inputs: Vec<u8> = (0..rows * width).map(|_| if rng.bool() { 128 } else { rng.u8(..=128) }).collect();
            let blocks: Vec<Block> =
                (0..depth * panels).map(|_| Block([[0; 4]; 16].map(|quad| quad.map(|_| rng.i8(..))))).collect();
            let bias: Vec<i16> = (0..height).map(|_| rng.i16(..)).collect();
            let exact = |row: usize, output: usize| {
                let weight = |input: usize| blocks[output / 16 * depth + input / 4].0[output % 16][input % 4];
                let terms = (0..width).map(|input| i32::from(inputs[row * width + input]) * i32::from(weight(input)));
                (terms.sum::<i32>() + i32::from(bias[output])) as i16
            };
            let expected: Vec<i16> = (0..rows * height).map(|i| exact(i / height, i % height)).collect();
            let mut outputs = vec![0; rows * height];
            multiply(&inputs, &blocks, &bias, &mut outputs);
            assert_eq!(outputs, expected);
            for path in [
                add::<portable::Bytes>,
                #[cfg(target_arch = "x86_64")]
                add::<x86::Avx2Bytes>,
            ] {
                let mut outputs = bias.repeat(rows);
                if path(inputs.as_chunks().0, &blocks, depth, outputs.as_chunks_mut().0) {
                    assert_eq!(outputs, expected);
                }
            }
        }
    }

    #[test]
    fn every_path_gives_the_same_floating_point_bits() {
        let mut rng = fastrand::Rng::with_seed(2);
        for rows in 1..=13 {
            let (depth, panels) = (rng.usize(1..40), rows % 8 + 1);
            let left: Vec<f32> = (0..rows * depth).map(|_| rng.f32() - 0.5).collect();
            let lines: Vec<Line> = (0..depth * panels).map(|_| Line([(); 16].map(|()| rng.f32()))).collect();
            let mut chosen = vec![1.0; rows * panels * BLOCK_OUTPUTS];
            add_product(&left, &lines, depth, &mut chosen);
            let first: f32 = left.iter().zip(&lines[..depth]).map(|(value, line)| value * line.0[0]).sum();
            assert!((chosen[0] - 1.0 - first).abs() < 1e-4);
            for path in [
                add::<portable::Floats>,
                #[cfg(target_arch = "x86_64")]
                add::<x86::Avx2Floats>,
            ] {
                let mut sums = vec![1.0; chosen.len()];
                if path(&left, &lines, depth, sums.as_chunks_mut().0) {
                    assert_eq!(sums, chosen);
                }
            }
        }
    }
}
