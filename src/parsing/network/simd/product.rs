//! A matrix product, a tile at a time, so that each tile's sums stay in registers.

/// The outputs that one [`Block`] feeds. The weights from all inputs to these are a panel.
pub(crate) const BLOCK_OUTPUTS: usize = 16;
/// The inputs that one [`Block`] reads.
pub(crate) const BLOCK_INPUTS: usize = 4;
/// Six rows of two sums, two weights and two temporaries fill AVX2's sixteen registers.
const MOST_ROWS: usize = 6;

/// The weights from four inputs to sixteen outputs: one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Block(pub [[i8; BLOCK_INPUTS]; BLOCK_OUTPUTS]);

/// The floating-point weights from one input to sixteen outputs: one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Line(pub [f32; BLOCK_OUTPUTS]);

/// One instruction set's way to multiply one kind of number. The unsafe functions need [`Self::is_available`].
pub(super) trait Kernel: Sized {
    type Input: Copy;
    type Weights;
    type Output;
    /// Sixteen running sums, in registers.
    type Sums: Copy;

    /// The panels in a tile, for which there are registers: 1 or 4.
    const PANELS: usize;

    fn is_available() -> bool;
    unsafe fn load(outputs: &Self::Output) -> Self::Sums;
    unsafe fn multiply_add(sums: Self::Sums, input: Self::Input, weights: &Self::Weights) -> Self::Sums;
    unsafe fn store(sums: Self::Sums, outputs: &mut Self::Output);
    /// [`Tile::add`], compiled for these instructions. See [`compiled_for`].
    unsafe fn add_tile<const ROWS: usize, const PANELS: usize>(tile: Tile<Self>);
}

/// Defines [`Kernel::add_tile`]. It must not be inlined: in one body with the other sizes, its sums spill.
macro_rules! compiled_for {
    ($($features:literal)?) => {
        #[inline(never)]
        $(#[target_feature(enable = $features)])?
        unsafe fn add_tile<const ROWS: usize, const PANELS: usize>(tile: Tile<Self>) {
            // SAFETY: the caller has checked for the instructions.
            unsafe { tile.add::<ROWS, PANELS>() }
        }
    };
}
pub(super) use compiled_for;

/// Some rows of inputs, some panels of weights, and the outputs from where the two meet.
pub(super) struct Tile<'a, K: Kernel> {
    inputs: &'a [K::Input],
    weights: &'a [K::Weights],
    outputs: &'a mut [K::Output],
    /// The distance between rows of `outputs`.
    stride: usize,
}

impl<K: Kernel> Tile<'_, K> {
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "counted loops are unrolled into registers")]
    pub(super) unsafe fn add<const ROWS: usize, const PANELS: usize>(self) {
        let depth = self.inputs.len() / ROWS;
        let (mut rows, mut panels) = ([self.inputs; ROWS], [self.weights; PANELS]);
        for panel in 0..PANELS {
            panels[panel] = &self.weights[panel * depth..][..depth];
        }
        // SAFETY: the caller has checked for the instructions.
        unsafe {
            let mut sums = [[K::load(&self.outputs[0]); PANELS]; ROWS];
            for row in 0..ROWS {
                rows[row] = &self.inputs[row * depth..][..depth];
                for panel in 0..PANELS {
                    sums[row][panel] = K::load(&self.outputs[row * self.stride + panel]);
                }
            }
            for k in 0..depth {
                for row in 0..ROWS {
                    for panel in 0..PANELS {
                        sums[row][panel] = K::multiply_add(sums[row][panel], rows[row][k], &panels[panel][k]);
                    }
                }
            }
            for row in 0..ROWS {
                for panel in 0..PANELS {
                    K::store(sums[row][panel], &mut self.outputs[row * self.stride + panel]);
                }
            }
        }
    }

    unsafe fn add_rows<const PANELS: usize>(self, rows: usize) {
        // SAFETY: the caller has checked for the instructions.
        unsafe {
            match rows {
                1 => K::add_tile::<1, PANELS>(self),
                2 => K::add_tile::<2, PANELS>(self),
                3 => K::add_tile::<3, PANELS>(self),
                4 => K::add_tile::<4, PANELS>(self),
                5 => K::add_tile::<5, PANELS>(self),
                _ => K::add_tile::<MOST_ROWS, PANELS>(self),
            }
        }
    }
}

/// Adds `inputs × weights` to `outputs`, and says so, unless the processor lacks the kernel's instructions.
pub(super) fn add<K: Kernel>(
    inputs: &[K::Input],
    weights: &[K::Weights],
    depth: usize,
    outputs: &mut [K::Output],
) -> bool {
    if !K::is_available() {
        return false;
    }
    let (stride, mut column) = (weights.len() / depth, 0);
    while column < stride {
        let panels = 1 << (stride - column).min(K::PANELS).ilog2();
        for (inputs, outputs) in inputs.chunks(MOST_ROWS * depth).zip(outputs.chunks_mut(MOST_ROWS * stride)) {
            let tile =
                Tile::<K> { inputs, weights: &weights[column * depth..], outputs: &mut outputs[column..], stride };
            // SAFETY: the instructions were checked for above.
            unsafe {
                match panels {
                    4 if const { K::PANELS > 1 } => tile.add_rows::<4>(inputs.len() / depth),
                    2 if const { K::PANELS > 1 } => tile.add_rows::<2>(inputs.len() / depth),
                    _ => tile.add_rows::<1>(inputs.len() / depth),
                }
            }
        }
        column += panels;
    }
    true
}
