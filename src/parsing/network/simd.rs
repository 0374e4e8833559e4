//! Vector instructions, chosen at run time. This module holds the crate's only `unsafe`.
//!
//! Loops are written once in plain Rust, and [`vectorised`] compiles them for each instruction set. So are the two
//! matrix products, to which each instruction set adds only its multiply-add. Every path gives the same bits.

#![allow(unsafe_code)]

/// Defines a kernel's `run`. It must not be inlined: in one body with the other sizes, its sums spill.
macro_rules! compiled_for {
    ($($features:literal)?) => {
        #[inline(never)]
        $(#[target_feature(enable = $features)])?
        unsafe fn run<const A: usize, const B: usize>(tile: Tile<Self>) {
            // SAFETY: the caller has checked for the instructions.
            unsafe { tile.run::<A, B>() }
        }
    };
}

#[cfg(target_arch = "aarch64")]
mod arm;
mod dense;
mod portable;
mod sparse;
#[cfg(test)]
mod tests;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use dense::{Line, add_product};
pub(crate) use sparse::{BLOCK_INPUTS, BLOCK_OUTPUTS, LANES, SparseMap, Strip};

type SparseProduct = fn(&SparseMap, &[Strip<u8>], usize, &mut [Strip<i16>]) -> bool;

/// The fastest is first.
const SPARSE_PRODUCTS: &[SparseProduct] = &[
    #[cfg(target_arch = "x86_64")]
    sparse::multiply::<x86::Avx512>,
    #[cfg(target_arch = "x86_64")]
    sparse::multiply::<x86::Avx2>,
    #[cfg(target_arch = "aarch64")]
    sparse::multiply::<arm::DotProduct>,
    #[cfg(target_arch = "aarch64")]
    sparse::multiply::<arm::Neon>,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    sparse::multiply::<wasm::Simd128>,
    sparse::multiply::<portable::Portable>,
];

/// Maps the first `lanes` of `inputs` to those of `outputs`, modulo 2^16. The other lanes of `outputs` may change too.
pub(crate) fn multiply(map: &SparseMap, inputs: &[Strip<u8>], lanes: usize, outputs: &mut [Strip<i16>]) {
    SPARSE_PRODUCTS.iter().any(|product| product(map, inputs, lanes, outputs));
}

/// Runs `work` with the processor's vector instructions.
/// The closure and what it calls must be `#[inline(always)]`, or they stay portable.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if x86::has_avx512() {
        // SAFETY: the processor has the features that the function is compiled for.
        return unsafe { x86::with_avx512(work) };
    } else if x86::has_avx2() {
        // SAFETY: as above.
        return unsafe { x86::with_avx2(work) };
    }
    work()
}

/// Starts to bring a byte into the cache. A look-up waits for memory, but a run of these wait together.
#[inline(always)]
pub(crate) fn prefetch(byte: &u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(byte).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(*byte);
}
