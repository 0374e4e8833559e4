//! Kernels for AVX2 and AVX-512.

// Each function's one need is the instructions that its caller has checked for.
#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::x86_64::*;
use std::sync::LazyLock;

use bytemuck::cast;

use super::sparse::{Block, Kernel, Quad, Tile, Totals};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") && is_x86_feature_detected!("popcnt")
}

/// The first processors with AVX-512 slow down when they use it, and lack VNNI.
#[inline]
pub(super) fn has_avx512() -> bool {
    static HAS: LazyLock<bool> = LazyLock::new(|| {
        has_avx2()
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
    });
    *HAS
}

#[target_feature(enable = "avx2,fma,popcnt")]
pub(super) fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,popcnt")]
pub(super) fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// 32 multiply-adds in two instructions. Each output is spread over two neighbouring lanes.
pub(super) struct Avx2;

impl Kernel for Avx2 {
    type Sums = [__m256i; 2];

    const MOST_SUMS: usize = 6;

    compiled_for!("avx2");

    fn is_available() -> bool {
        has_avx2()
    }

    #[inline(always)]
    unsafe fn zero() -> Self::Sums {
        [_mm256_setzero_si256(); 2]
    }

    #[inline(always)]
    unsafe fn multiply_add(sums: Self::Sums, quad: Quad, block: &Block) -> Self::Sums {
        let (quad, [low, high]) = (_mm256_set1_epi32(cast(quad)), cast::<_, [__m256i; 2]>(block.0));
        [
            _mm256_add_epi16(sums[0], _mm256_maddubs_epi16(quad, low)),
            _mm256_add_epi16(sums[1], _mm256_maddubs_epi16(quad, high)),
        ]
    }

    #[inline(always)]
    unsafe fn add_to(totals: Totals, sums: Self::Sums) -> Totals {
        // Adding the neighbours interleaves the halves.
        let sums = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_hadd_epi16(sums[0], sums[1]));
        cast(_mm256_add_epi16(cast(totals), sums))
    }
}

/// 64 multiply-adds in one instruction.
pub(super) struct Avx512;

impl Kernel for Avx512 {
    type Sums = __m512i;

    const MOST_SUMS: usize = 12;

    compiled_for!("avx512bw,avx512vl,avx512vnni");

    fn is_available() -> bool {
        has_avx512()
    }

    #[inline(always)]
    unsafe fn zero() -> Self::Sums {
        _mm512_setzero_si512()
    }

    #[inline(always)]
    unsafe fn multiply_add(sums: Self::Sums, quad: Quad, block: &Block) -> Self::Sums {
        _mm512_dpbusd_epi32(sums, _mm512_set1_epi32(cast(quad)), cast(block.0))
    }

    #[inline(always)]
    unsafe fn add_to(totals: Totals, sums: Self::Sums) -> Totals {
        cast(_mm256_add_epi16(cast(totals), _mm512_cvtepi32_epi16(sums)))
    }
}
