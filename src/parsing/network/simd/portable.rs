//! The kernel in plain Rust, for any processor.

use super::sparse::{BLOCK_INPUTS, BLOCK_OUTPUTS, Block, Kernel, Quad, Tile, Totals};

pub(super) struct Portable;

impl Kernel for Portable {
    type Sums = [i16; BLOCK_INPUTS * BLOCK_OUTPUTS];

    const MOST_SUMS: usize = 2;

    compiled_for!();

    fn is_available() -> bool {
        true
    }

    #[inline(always)]
    unsafe fn zero() -> Self::Sums {
        [0; _]
    }

    #[inline(always)]
    unsafe fn multiply_add(mut sums: Self::Sums, quad: Quad, block: &Block) -> Self::Sums {
        let repeated = [quad.map(i16::from); BLOCK_OUTPUTS];
        for ((sum, &weight), value) in sums.iter_mut().zip(block.0.as_flattened()).zip(repeated.as_flattened()) {
            *sum = sum.wrapping_add(value.wrapping_mul(weight.into()));
        }
        sums
    }

    #[inline(always)]
    unsafe fn add_to(totals: Totals, sums: Self::Sums) -> Totals {
        let parts = sums.as_chunks::<BLOCK_INPUTS>().0;
        std::array::from_fn(|output| parts[output].into_iter().fold(totals[output], i16::wrapping_add))
    }
}
