//! Kernels for NEON. Floating point needs none: the portable one compiles to its instructions.

// Each function's one need is the instructions that its caller has checked for.
#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

use bytemuck::cast;

use super::sparse::{BLOCK_OUTPUTS, Block, Kernel, Quad, Tile};

/// 16 multiply-adds in one instruction, on Apple's processors and on most others since 2018.
pub(super) struct DotProduct;

impl Kernel for DotProduct {
    type Sums = [int32x4_t; 4];

    const MOST_SUMS: usize = 6;

    compiled_for!("neon,dotprod");

    fn is_available() -> bool {
        is_aarch64_feature_detected!("dotprod")
    }

    #[inline(always)]
    unsafe fn zero() -> Self::Sums {
        [vdupq_n_s32(0); 4]
    }

    #[inline(always)]
    unsafe fn multiply_add([a, b, c, d]: Self::Sums, quad: Quad, block: &Block) -> Self::Sums {
        let (quad, weights) = (repeated(quad), cast::<_, [int8x16_t; 4]>(block.0));
        [dot(a, quad, weights[0]), dot(b, quad, weights[1]), dot(c, quad, weights[2]), dot(d, quad, weights[3])]
    }

    #[inline(always)]
    unsafe fn totals([a, b, c, d]: Self::Sums) -> [i16; BLOCK_OUTPUTS] {
        cast([vmovn_high_s32(vmovn_s32(a), b), vmovn_high_s32(vmovn_s32(c), d)])
    }
}

/// `vdotq_s32`, which is not in stable Rust.
#[inline]
#[target_feature(enable = "neon,dotprod")]
unsafe fn dot(mut sums: int32x4_t, a: int8x16_t, b: int8x16_t) -> int32x4_t {
    asm!("sdot {:v}.4s, {:v}.16b, {:v}.16b", inout(vreg) sums, in(vreg) a, in(vreg) b, options(pure, nomem, nostack));
    sums
}

/// 8 multiply-adds in one instruction. Each output is spread over four neighbouring lanes.
pub(super) struct Neon;

impl Kernel for Neon {
    type Sums = [[int16x8_t; 2]; 4];

    const MOST_SUMS: usize = 3;

    compiled_for!("neon");

    fn is_available() -> bool {
        is_aarch64_feature_detected!("neon")
    }

    #[inline(always)]
    unsafe fn zero() -> Self::Sums {
        [[vdupq_n_s16(0); 2]; 4]
    }

    #[inline(always)]
    unsafe fn multiply_add(mut sums: Self::Sums, quad: Quad, block: &Block) -> Self::Sums {
        let quad = repeated(quad);
        for ([low, high], weights) in sums.iter_mut().zip(cast::<_, [int8x16_t; 4]>(block.0)) {
            *low = vmlal_s8(*low, vget_low_s8(quad), vget_low_s8(weights));
            *high = vmlal_high_s8(*high, quad, weights);
        }
        sums
    }

    #[inline(always)]
    unsafe fn totals(sums: Self::Sums) -> [i16; BLOCK_OUTPUTS] {
        let [a, b, c, d] = sums.map(|[low, high]| vpaddq_s16(low, high));
        cast([vpaddq_s16(a, b), vpaddq_s16(c, d)])
    }
}

#[inline(always)]
unsafe fn repeated(quad: Quad) -> int8x16_t {
    vreinterpretq_s8_s32(vdupq_n_s32(cast(quad)))
}
