//! Kernels for NEON. Floating point needs none: the portable one compiles to its instructions.

// Each function's one need is the instructions that its caller has checked for.
#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

use bytemuck::cast;

use super::sparse::{Block, Kernel, Quad, Tile, Totals};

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
        let (quad, weights) = (cast(quad), cast::<_, [int8x16_t; 4]>(block.0));
        [dot(a, quad, weights[0]), dot(b, quad, weights[1]), dot(c, quad, weights[2]), dot(d, quad, weights[3])]
    }

    #[inline(always)]
    unsafe fn add_to(totals: Totals, [a, b, c, d]: Self::Sums) -> Totals {
        add(totals, [vmovn_high_s32(vmovn_s32(a), b), vmovn_high_s32(vmovn_s32(c), d)])
    }
}

/// `vdotq_laneq_s32`, which is not in stable Rust.
#[inline]
#[target_feature(enable = "neon,dotprod")]
unsafe fn dot(mut sums: int32x4_t, quad: f32, weights: int8x16_t) -> int32x4_t {
    asm!(
        "sdot {:v}.4s, {:v}.16b, {:v}.4b[0]",
        inout(vreg) sums, in(vreg) weights, in(vreg) quad,
        options(pure, nomem, nostack),
    );
    sums
}

/// 8 multiply-adds in one instruction. Each output is spread over four neighbouring lanes.
pub(super) struct Neon;

impl Kernel for Neon {
    type Sums = [int16x8_t; 8];

    const MOST_SUMS: usize = 2;

    compiled_for!("neon");

    fn is_available() -> bool {
        is_aarch64_feature_detected!("neon")
    }

    #[inline(always)]
    unsafe fn zero() -> Self::Sums {
        [vdupq_n_s16(0); 8]
    }

    #[inline(always)]
    unsafe fn multiply_add(mut sums: Self::Sums, quad: Quad, block: &Block) -> Self::Sums {
        let quad = vreinterpret_s8_s32(vdup_n_s32(cast(quad)));
        for (sums, weights) in sums.iter_mut().zip(cast::<_, [int8x8_t; 8]>(block.0)) {
            *sums = vmlal_s8(*sums, quad, weights);
        }
        sums
    }

    #[inline(always)]
    unsafe fn add_to(totals: Totals, [a, b, c, d, e, f, g, h]: Self::Sums) -> Totals {
        add(totals, [vpaddq_s16(vpaddq_s16(a, b), vpaddq_s16(c, d)), vpaddq_s16(vpaddq_s16(e, f), vpaddq_s16(g, h))])
    }
}

#[inline(always)]
unsafe fn add(totals: Totals, sums: [int16x8_t; 2]) -> Totals {
    let totals: [int16x8_t; 2] = cast(totals);
    cast([vaddq_s16(totals[0], sums[0]), vaddq_s16(totals[1], sums[1])])
}
