//! Kernels for WebAssembly. A module can't ask what its engine supports, so the choice is made when compiling.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::sparse::{Block, Kernel, Quad, Tile, Totals};

/// Each output has a lane of 32 bits, of which the low half counts.
pub(super) struct Simd128;

impl Kernel for Simd128 {
    type Sums = [v128; 4];

    // The engine may have only sixteen registers. But plain SIMD must unpack each block, which three sums can share.
    const MOST_SUMS: usize = if cfg!(feature = "relaxed-simd") { 2 } else { 3 };

    #[cfg(feature = "relaxed-simd")]
    compiled_for!("relaxed-simd");
    #[cfg(not(feature = "relaxed-simd"))]
    compiled_for!();

    fn is_available() -> bool {
        true
    }

    #[inline(always)]
    unsafe fn zero() -> Self::Sums {
        [i32x4_splat(0); 4]
    }

    #[inline(always)]
    unsafe fn multiply_add([a, b, c, d]: Self::Sums, quad: Quad, block: &Block) -> Self::Sums {
        let (quad, weights) = (u32x4_splat(cast(quad)), cast::<_, [v128; 4]>(block.0));
        [dot(a, quad, weights[0]), dot(b, quad, weights[1]), dot(c, quad, weights[2]), dot(d, quad, weights[3])]
    }

    #[inline(always)]
    unsafe fn add_to(totals: Totals, [a, b, c, d]: Self::Sums) -> Totals {
        let low_halves = i16x8_shuffle::<0, 2, 4, 6, 8, 10, 12, 14>;
        let totals: [v128; 2] = cast(totals);
        cast([i16x8_add(totals[0], low_halves(a, b)), i16x8_add(totals[1], low_halves(c, d))])
    }
}

/// Adds the products of four bytes to each lane. Engines differ only on inputs past 127, and there are none.
#[cfg(feature = "relaxed-simd")]
#[inline(always)]
fn dot(sums: v128, inputs: v128, weights: v128) -> v128 {
    i32x4_relaxed_dot_i8x16_i7x16_add(weights, inputs, sums)
}

/// Adds the products of four bytes to each lane: the even ones, then the odd ones.
#[cfg(not(feature = "relaxed-simd"))]
#[inline(always)]
fn dot(sums: v128, inputs: v128, weights: v128) -> v128 {
    let even = i32x4_dot_i16x8(i16x8_shr(i16x8_shl(weights, 8), 8), v128_and(inputs, i16x8_splat(0xff)));
    let odd = i32x4_dot_i16x8(i16x8_shr(weights, 8), u16x8_shr(inputs, 8));
    i32x4_add(sums, i32x4_add(even, odd))
}
