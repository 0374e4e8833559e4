//! The trainer's matrix product, in floating point, a tile at a time, so that each tile's sums stay in registers.

use super::sparse::BLOCK_OUTPUTS;

/// Six rows of two sums, two weights and two temporaries fill AVX2's sixteen registers.
const MOST_ROWS: usize = 6;

type Values = [f32; BLOCK_OUTPUTS];

/// The weights from one input to sixteen outputs: one cache line. Those from all the inputs are a panel.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Line(pub Values);

type Product = fn(&[f32], &[Line], usize, &mut [Values]) -> bool;

/// The fastest is first.
pub(super) const PRODUCTS: &[Product] = &[
    #[cfg(target_arch = "x86_64")]
    add::<x86::Avx512>,
    #[cfg(target_arch = "x86_64")]
    add::<x86::Avx2>,
    add::<Portable>,
];

/// Adds `left × lines` to `sums`. `lines` holds the `depth` lines of the first panel, then of the next.
pub(crate) fn add_product(left: &[f32], lines: &[Line], depth: usize, sums: &mut [f32]) {
    PRODUCTS.iter().any(|product| product(left, lines, depth, sums.as_chunks_mut().0));
}

/// One instruction set's way to multiply. The unsafe functions need [`Self::is_available`].
trait Kernel: Sized {
    /// Sixteen values, in registers.
    type Vector: bytemuck::Pod;

    /// The panels in a tile, for which there are registers: 1 or 4.
    const PANELS: usize;

    fn is_available() -> bool;
    unsafe fn multiply_add(sums: Self::Vector, input: f32, weights: Self::Vector) -> Self::Vector;
    /// [`Tile::run`], compiled for these instructions.
    unsafe fn run<const ROWS: usize, const PANELS: usize>(tile: Tile<Self>);
}

/// Some rows of inputs, some panels of weights, and the outputs from where the two meet.
struct Tile<'a, K> {
    inputs: &'a [f32],
    weights: &'a [Line],
    outputs: &'a mut [Values],
    /// The distance between rows of `outputs`.
    stride: usize,
    kernel: std::marker::PhantomData<K>,
}

impl<K: Kernel> Tile<'_, K> {
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "counted loops are unrolled into registers")]
    unsafe fn run<const ROWS: usize, const PANELS: usize>(self) {
        let depth = self.inputs.len() / ROWS;
        let (mut rows, mut panels) = ([self.inputs; ROWS], [self.weights; PANELS]);
        for panel in 0..PANELS {
            panels[panel] = &self.weights[panel * depth..][..depth];
        }
        let mut sums = [[bytemuck::Zeroable::zeroed(); PANELS]; ROWS];
        for row in 0..ROWS {
            rows[row] = &self.inputs[row * depth..][..depth];
            for panel in 0..PANELS {
                sums[row][panel] = bytemuck::cast(self.outputs[row * self.stride + panel]);
            }
        }
        for k in 0..depth {
            for row in 0..ROWS {
                for panel in 0..PANELS {
                    let weights = bytemuck::cast(panels[panel][k].0);
                    // SAFETY: the caller has checked for the instructions.
                    sums[row][panel] = unsafe { K::multiply_add(sums[row][panel], rows[row][k], weights) };
                }
            }
        }
        for row in 0..ROWS {
            for panel in 0..PANELS {
                self.outputs[row * self.stride + panel] = bytemuck::cast(sums[row][panel]);
            }
        }
    }

    unsafe fn run_rows<const PANELS: usize>(self, rows: usize) {
        // SAFETY: the caller has checked for the instructions.
        unsafe {
            match rows {
                1 => K::run::<1, PANELS>(self),
                2 => K::run::<2, PANELS>(self),
                3 => K::run::<3, PANELS>(self),
                4 => K::run::<4, PANELS>(self),
                5 => K::run::<5, PANELS>(self),
                _ => K::run::<MOST_ROWS, PANELS>(self),
            }
        }
    }
}

/// Adds `inputs × weights` to `outputs`, and says so, unless the processor lacks the kernel's instructions.
fn add<K: Kernel>(inputs: &[f32], weights: &[Line], depth: usize, outputs: &mut [Values]) -> bool {
    if !K::is_available() {
        return false;
    }
    let (stride, mut column) = (weights.len() / depth, 0);
    while column < stride {
        let panels = 1 << (stride - column).min(K::PANELS).ilog2();
        for (inputs, outputs) in inputs.chunks(MOST_ROWS * depth).zip(outputs.chunks_mut(MOST_ROWS * stride)) {
            let (weights, outputs) = (&weights[column * depth..], &mut outputs[column..]);
            let tile = Tile::<K> { inputs, weights, outputs, stride, kernel: Default::default() };
            // SAFETY: the instructions were checked for above.
            unsafe {
                match panels {
                    4 if const { K::PANELS > 1 } => tile.run_rows::<4>(inputs.len() / depth),
                    2 if const { K::PANELS > 1 } => tile.run_rows::<2>(inputs.len() / depth),
                    _ => tile.run_rows::<1>(inputs.len() / depth),
                }
            }
        }
        column += panels;
    }
    true
}

/// On ARM, this compiles to NEON.
struct Portable;

impl Kernel for Portable {
    type Vector = Values;

    const PANELS: usize = 1;

    compiled_for!();

    fn is_available() -> bool {
        true
    }

    #[inline(always)]
    unsafe fn multiply_add(sums: Values, input: f32, weights: Values) -> Values {
        std::array::from_fn(|lane| input.mul_add(weights[lane], sums[lane]))
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_op_in_unsafe_fn, reason = "each function's one need is the instructions that its caller checked for")]
mod x86 {
    use std::arch::x86_64::*;

    pub(super) use super::super::x86::{Avx2, Avx512};
    use super::{Kernel, Tile};

    impl Kernel for Avx2 {
        type Vector = [__m256; 2];

        const PANELS: usize = 1;

        compiled_for!("avx2,fma");

        fn is_available() -> bool {
            super::super::x86::has_avx2()
        }

        #[inline(always)]
        unsafe fn multiply_add(sums: Self::Vector, input: f32, [low, high]: Self::Vector) -> Self::Vector {
            let input = _mm256_set1_ps(input);
            [_mm256_fmadd_ps(input, low, sums[0]), _mm256_fmadd_ps(input, high, sums[1])]
        }
    }

    impl Kernel for Avx512 {
        type Vector = __m512;

        const PANELS: usize = 4;

        compiled_for!("avx512f");

        fn is_available() -> bool {
            is_x86_feature_detected!("avx512f")
        }

        #[inline(always)]
        unsafe fn multiply_add(sums: __m512, input: f32, weights: __m512) -> __m512 {
            _mm512_fmadd_ps(_mm512_set1_ps(input), weights, sums)
        }
    }
}
