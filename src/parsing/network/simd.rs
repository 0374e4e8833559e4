//! Vector instructions, chosen at run time. This is the crate's only `unsafe`.
//!
//! Loops are written once in plain Rust and compiled twice by [`vectorised`]. Only the two matrix products
//! have hand-written twins, because the compiler doesn't keep their sums in registers. Every path gives the same bits.

#![allow(unsafe_code)]

/// The outputs that one [`Block`] feeds.
pub const BLOCK_OUTPUTS: usize = 16;
/// The inputs that one [`Block`] reads.
pub const BLOCK_INPUTS: usize = 4;

/// The weights from four inputs to sixteen outputs: one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Block(pub [[i8; BLOCK_INPUTS]; BLOCK_OUTPUTS]);

/// The floating-point weights from one input to sixteen outputs: one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Line(pub [f32; BLOCK_OUTPUTS]);

/// Runs `work` with the widest instructions that this processor has.
/// The closure and what it calls must be `#[inline(always)]`, or they stay portable.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the processor has the features that the function is compiled for.
        return unsafe { avx2::run(work) };
    }
    work()
}

/// For each row of `inputs`, writes `bias + row × weights` to a row of `outputs`, modulo 2^16.
///
/// `blocks` holds all the inputs' blocks for the first sixteen outputs, then for the next. No input may pass 128.
pub fn multiply(inputs: &[u8], blocks: &[Block], bias: &[i16], outputs: &mut [i16]) {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the processor has the features that the function is compiled for.
        return unsafe { avx2::multiply(inputs, blocks, bias, outputs) };
    }
    multiply_portably(inputs, blocks, bias, outputs);
}

fn multiply_portably(inputs: &[u8], blocks: &[Block], bias: &[i16], outputs: &mut [i16]) {
    let depth = blocks.len() / (bias.len() / BLOCK_OUTPUTS);
    for (input, output) in inputs.as_chunks::<BLOCK_INPUTS>().0.chunks_exact(depth).zip(outputs.chunks_mut(bias.len()))
    {
        output.copy_from_slice(bias);
        for (panel, output) in blocks.chunks_exact(depth).zip(output.chunks_exact_mut(BLOCK_OUTPUTS)) {
            let mut sums = [0i16; BLOCK_INPUTS * BLOCK_OUTPUTS];
            for (block, quad) in panel.iter().zip(input) {
                let repeated = [quad.map(i16::from); BLOCK_OUTPUTS];
                for ((sum, &weight), value) in sums.iter_mut().zip(block.0.as_flattened()).zip(repeated.as_flattened())
                {
                    *sum = sum.wrapping_add(value.wrapping_mul(weight.into()));
                }
            }
            for (output, parts) in output.iter_mut().zip(sums.chunks_exact(BLOCK_INPUTS)) {
                *output = parts.iter().fold(*output, |total, &part| total.wrapping_add(part));
            }
        }
    }
}

/// Adds `left × lines` to `sums`. `lines` holds the `depth` lines of the first sixteen outputs, then of the next.
pub fn add_product(left: &[f32], lines: &[Line], depth: usize, sums: &mut [f32]) {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the processor has the features that the function is compiled for.
        return unsafe { avx2::add_product(left, lines, depth, sums) };
    }
    add_product_portably(left, lines, depth, sums);
}

fn add_product_portably(left: &[f32], lines: &[Line], depth: usize, sums: &mut [f32]) {
    let sums = sums.as_chunks_mut::<BLOCK_OUTPUTS>().0;
    for (row, sums) in left.chunks_exact(depth).zip(sums.chunks_mut(lines.len() / depth)) {
        for (panel, sums) in lines.chunks_exact(depth).zip(sums) {
            for (value, line) in row.iter().zip(panel) {
                *sums = std::array::from_fn(|lane| value.mul_add(line.0[lane], sums[lane]));
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{BLOCK_INPUTS, BLOCK_OUTPUTS, Block, Line};

    /// Six rows of two sums, two weights and two temporaries fill the sixteen registers.
    const MOST_ROWS: usize = 6;

    /// Calls the version of a function that is compiled for this many rows. The versions must not be inlined:
    /// in one body with the others, their sums spill from the registers.
    macro_rules! for_rows {
        ($rows:expr, $function:ident $arguments:tt) => {
            match $rows {
                1 => $function::<1> $arguments,
                2 => $function::<2> $arguments,
                3 => $function::<3> $arguments,
                4 => $function::<4> $arguments,
                5 => $function::<5> $arguments,
                _ => $function::<MOST_ROWS> $arguments,
            }
        };
    }

    pub fn is_available() -> bool {
        is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")
    }

    #[target_feature(enable = "avx2,fma")]
    pub fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "avx2,fma")]
    pub fn multiply(inputs: &[u8], blocks: &[Block], bias: &[i16], outputs: &mut [i16]) {
        let depth = blocks.len() / (bias.len() / BLOCK_OUTPUTS);
        let inputs = inputs.as_chunks::<BLOCK_INPUTS>().0;
        for (inputs, outputs) in inputs.chunks(MOST_ROWS * depth).zip(outputs.chunks_mut(MOST_ROWS * bias.len())) {
            for_rows!(inputs.len() / depth, multiply_rows(inputs, blocks, bias, outputs));
        }
    }

    #[target_feature(enable = "avx2,fma")]
    pub fn add_product(left: &[f32], lines: &[Line], depth: usize, sums: &mut [f32]) {
        let panels = lines.len() / depth;
        let sums = sums.as_chunks_mut::<BLOCK_OUTPUTS>().0;
        for (column, panel) in lines.chunks_exact(depth).enumerate() {
            for (left, sums) in left.chunks(MOST_ROWS * depth).zip(sums.chunks_mut(MOST_ROWS * panels)) {
                for_rows!(left.len() / depth, add_rows(left, panel, &mut sums[column..], panels));
            }
        }
    }

    #[inline(never)]
    #[target_feature(enable = "avx2,fma")]
    fn add_rows<const ROWS: usize>(left: &[f32], panel: &[Line], sums: &mut [[f32; BLOCK_OUTPUTS]], stride: usize) {
        let mut rows = [left; ROWS];
        let mut tile = [[_mm256_setzero_ps(); 2]; ROWS];
        for row in 0..ROWS {
            rows[row] = &left[row * panel.len()..][..panel.len()];
            tile[row] = cast(sums[row * stride]);
        }
        for k in 0..panel.len() {
            let weights: [__m256; 2] = cast(panel[k].0);
            for row in 0..ROWS {
                let value = _mm256_set1_ps(rows[row][k]);
                tile[row][0] = _mm256_fmadd_ps(value, weights[0], tile[row][0]);
                tile[row][1] = _mm256_fmadd_ps(value, weights[1], tile[row][1]);
            }
        }
        for row in 0..ROWS {
            sums[row * stride] = cast(tile[row]);
        }
    }

    #[inline(never)]
    #[target_feature(enable = "avx2,fma")]
    fn multiply_rows<const ROWS: usize>(inputs: &[[u8; 4]], blocks: &[Block], bias: &[i16], outputs: &mut [i16]) {
        let depth = inputs.len() / ROWS;
        let mut rows = [inputs; ROWS];
        for row in 0..ROWS {
            rows[row] = &inputs[row * depth..][..depth];
        }
        let bias = bias.as_chunks::<BLOCK_OUTPUTS>().0;
        let outputs = outputs.as_chunks_mut::<BLOCK_OUTPUTS>().0;
        for column in 0..bias.len() {
            let panel = &blocks[column * depth..][..depth];
            let mut sums = [[_mm256_setzero_si256(); 2]; ROWS];
            for k in 0..depth {
                let weights: [__m256i; 2] = cast(panel[k].0);
                for row in 0..ROWS {
                    let quad = _mm256_set1_epi32(i32::from_le_bytes(rows[row][k]));
                    sums[row][0] = _mm256_add_epi16(sums[row][0], _mm256_maddubs_epi16(quad, weights[0]));
                    sums[row][1] = _mm256_add_epi16(sums[row][1], _mm256_maddubs_epi16(quad, weights[1]));
                }
            }
            for row in 0..ROWS {
                let [low, high] = sums[row];
                // Each output is spread over two neighbouring lanes; adding them interleaves the halves.
                let totals = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_hadd_epi16(low, high));
                outputs[row * bias.len() + column] = cast(_mm256_add_epi16(totals, cast(bias[column])));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_gives_the_exact_product_modulo_two_to_the_sixteenth() {
        let mut rng = fastrand::Rng::with_seed(1);
        for rows in 1..=13 {
            let (depth, panels) = (rng.usize(1..40), rng.usize(1..4));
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
            for path in [multiply, multiply_portably] {
                let mut outputs = vec![0; rows * height];
                path(&inputs, &blocks, &bias, &mut outputs);
                assert_eq!(outputs, expected);
            }
        }
    }

    #[test]
    fn every_path_gives_the_same_floating_point_bits() {
        let mut rng = fastrand::Rng::with_seed(2);
        for rows in 1..=13 {
            let (depth, panels) = (rng.usize(1..40), rng.usize(1..4));
            let left: Vec<f32> = (0..rows * depth).map(|_| rng.f32() - 0.5).collect();
            let lines: Vec<Line> = (0..depth * panels).map(|_| Line([(); 16].map(|()| rng.f32()))).collect();
            let [chosen, portable] = [add_product, add_product_portably].map(|path| {
                let mut sums = vec![1.0; rows * panels * BLOCK_OUTPUTS];
                path(&left, &lines, depth, &mut sums);
                sums
            });
            assert_eq!(chosen, portable);
            let first: f32 = left.iter().zip(&lines[..depth]).map(|(value, line)| value * line.0[0]).sum();
            assert!((chosen[0] - 1.0 - first).abs() < 1e-4);
        }
    }
}
