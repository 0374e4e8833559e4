//! Kernels for AVX2 and AVX-512.

// Each function's one need is the instructions that its caller has checked for.
#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::product::{BLOCK_INPUTS, BLOCK_OUTPUTS, Block, Kernel, Line, Tile, compiled_for};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")
}

#[target_feature(enable = "avx2,fma")]
pub(super) fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// 32 multiply-adds in two instructions. Each output is spread over two neighbouring lanes.
pub(super) struct Avx2Bytes;

impl Kernel for Avx2Bytes {
    type Input = [u8; BLOCK_INPUTS];
    type Weights = Block;
    type Output = [i16; BLOCK_OUTPUTS];
    type Sums = [__m256i; 2];

    const PANELS: usize = 1;

    compiled_for!("avx2,fma");

    fn is_available() -> bool {
        has_avx2()
    }

    #[inline(always)]
    unsafe fn load(_: &Self::Output) -> Self::Sums {
        [_mm256_setzero_si256(); 2]
    }

    #[inline(always)]
    unsafe fn multiply_add(sums: Self::Sums, input: Self::Input, weights: &Block) -> Self::Sums {
        let (quad, [low, high]) = (_mm256_set1_epi32(cast(input)), cast::<_, [__m256i; 2]>(weights.0));
        [
            _mm256_add_epi16(sums[0], _mm256_maddubs_epi16(quad, low)),
            _mm256_add_epi16(sums[1], _mm256_maddubs_epi16(quad, high)),
        ]
    }

    #[inline(always)]
    unsafe fn store(sums: Self::Sums, outputs: &mut Self::Output) {
        // Adding the neighbours interleaves the halves.
        let totals = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_hadd_epi16(sums[0], sums[1]));
        *outputs = cast(_mm256_add_epi16(totals, cast(*outputs)));
    }
}

pub(super) struct Avx2Floats;

impl Kernel for Avx2Floats {
    type Input = f32;
    type Weights = Line;
    type Output = [f32; BLOCK_OUTPUTS];
    type Sums = [__m256; 2];

    const PANELS: usize = 1;

    compiled_for!("avx2,fma");

    fn is_available() -> bool {
        has_avx2()
    }

    #[inline(always)]
    unsafe fn load(outputs: &Self::Output) -> Self::Sums {
        cast(*outputs)
    }

    #[inline(always)]
    unsafe fn multiply_add(sums: Self::Sums, input: Self::Input, weights: &Line) -> Self::Sums {
        let (value, [low, high]) = (_mm256_set1_ps(input), cast::<_, [__m256; 2]>(weights.0));
        [_mm256_fmadd_ps(value, low, sums[0]), _mm256_fmadd_ps(value, high, sums[1])]
    }

    #[inline(always)]
    unsafe fn store(sums: Self::Sums, outputs: &mut Self::Output) {
        *outputs = cast(sums);
    }
}

/// 64 multiply-adds in one instruction.
pub(super) struct Avx512Bytes;

impl Kernel for Avx512Bytes {
    type Input = [u8; BLOCK_INPUTS];
    type Weights = Block;
    type Output = [i16; BLOCK_OUTPUTS];
    type Sums = __m512i;

    const PANELS: usize = 4;

    compiled_for!("avx512f,avx512vnni");

    fn is_available() -> bool {
        is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vnni")
    }

    #[inline(always)]
    unsafe fn load(outputs: &Self::Output) -> Self::Sums {
        _mm512_cvtepi16_epi32(cast(*outputs))
    }

    #[inline(always)]
    unsafe fn multiply_add(sums: Self::Sums, input: Self::Input, weights: &Block) -> Self::Sums {
        _mm512_dpbusd_epi32(sums, _mm512_set1_epi32(cast(input)), cast(weights.0))
    }

    #[inline(always)]
    unsafe fn store(sums: Self::Sums, outputs: &mut Self::Output) {
        *outputs = cast(_mm512_cvtepi32_epi16(sums));
    }
}

pub(super) struct Avx512Floats;

impl Kernel for Avx512Floats {
    type Input = f32;
    type Weights = Line;
    type Output = [f32; BLOCK_OUTPUTS];
    type Sums = __m512;

    const PANELS: usize = 4;

    compiled_for!("avx512f");

    fn is_available() -> bool {
        is_x86_feature_detected!("avx512f")
    }

    #[inline(always)]
    unsafe fn load(outputs: &Self::Output) -> Self::Sums {
        cast(*outputs)
    }

    #[inline(always)]
    unsafe fn multiply_add(sums: Self::Sums, input: Self::Input, weights: &Line) -> Self::Sums {
        _mm512_fmadd_ps(_mm512_set1_ps(input), cast(weights.0), sums)
    }

    #[inline(always)]
    unsafe fn store(sums: Self::Sums, outputs: &mut Self::Output) {
        *outputs = cast(sums);
    }
}
