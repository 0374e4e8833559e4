//! Kernels in plain Rust, for any processor.

use super::product::{BLOCK_INPUTS, BLOCK_OUTPUTS, Block, Kernel, Line, Tile, compiled_for};

pub(super) struct Bytes;

impl Kernel for Bytes {
    type Input = [u8; BLOCK_INPUTS];
    type Weights = Block;
    type Output = [i16; BLOCK_OUTPUTS];
    type Sums = [i16; BLOCK_INPUTS * BLOCK_OUTPUTS];

    const PANELS: usize = 1;

    compiled_for!();

    fn is_available() -> bool {
        true
    }

    #[inline(always)]
    unsafe fn load(_: &Self::Output) -> Self::Sums {
        [0; _]
    }

    #[inline(always)]
    unsafe fn multiply_add(mut sums: Self::Sums, input: Self::Input, weights: &Block) -> Self::Sums {
        let repeated = [input.map(i16::from); BLOCK_OUTPUTS];
        for ((sum, &weight), value) in sums.iter_mut().zip(weights.0.as_flattened()).zip(repeated.as_flattened()) {
            *sum = sum.wrapping_add(value.wrapping_mul(weight.into()));
        }
        sums
    }

    #[inline(always)]
    unsafe fn store(sums: Self::Sums, outputs: &mut Self::Output) {
        for (output, parts) in outputs.iter_mut().zip(sums.chunks_exact(BLOCK_INPUTS)) {
            *output = parts.iter().fold(*output, |total, &part| total.wrapping_add(part));
        }
    }
}

pub(super) struct Floats;

impl Kernel for Floats {
    type Input = f32;
    type Weights = Line;
    type Output = [f32; BLOCK_OUTPUTS];
    type Sums = [f32; BLOCK_OUTPUTS];

    const PANELS: usize = 1;

    compiled_for!();

    fn is_available() -> bool {
        true
    }

    #[inline(always)]
    unsafe fn load(outputs: &Self::Output) -> Self::Sums {
        *outputs
    }

    #[inline(always)]
    unsafe fn multiply_add(sums: Self::Sums, input: Self::Input, weights: &Line) -> Self::Sums {
        std::array::from_fn(|lane| input.mul_add(weights.0[lane], sums[lane]))
    }

    #[inline(always)]
    unsafe fn store(sums: Self::Sums, outputs: &mut Self::Output) {
        *outputs = sums;
    }
}
