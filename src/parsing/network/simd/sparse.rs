//! The parser's matrix product: bytes by bytes, skipping the blocks of weights that are all zero.

use std::ops::{Deref, DerefMut, Range};

/// The outputs that one [`Block`] feeds. The blocks from all inputs to these are a panel.
pub(crate) const BLOCK_OUTPUTS: usize = 16;
/// The inputs that one [`Block`] reads.
pub(crate) const BLOCK_INPUTS: usize = 4;
/// The words that are multiplied together, so that each weight is read once for all.
pub(crate) const LANES: usize = 12;

/// Sixteen values for each lane. A wider vector is several strips, so the distance between lanes is a constant.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(crate) struct Strip<T>(pub [[T; BLOCK_OUTPUTS]; LANES]);

impl<T> Deref for Strip<T> {
    type Target = [[T; BLOCK_OUTPUTS]; LANES];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Strip<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

pub(super) type Totals = [i16; BLOCK_OUTPUTS];
/// The inputs to one block. None is more than 127.
pub(super) type Quad = [u8; BLOCK_INPUTS];

/// The weights from four inputs to sixteen outputs: one cache line.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C, align(64))]
pub(super) struct Block(pub [[i8; BLOCK_INPUTS]; BLOCK_OUTPUTS]);

struct Panel {
    blocks: Range<usize>,
    bias: Totals,
}

/// An affine map with its blocks of zeros left out.
pub(crate) struct SparseMap {
    input_strips: usize,
    panels: Vec<Panel>,
    blocks: Vec<Block>,
    /// For each block, the index of the first lane's quad among those of all the input strips.
    places: Vec<u32>,
}

const STRIP_QUADS: usize = BLOCK_OUTPUTS / BLOCK_INPUTS;

impl SparseMap {
    /// `weights` has a row for each input. The inputs and the outputs are multiples of sixteen.
    pub(crate) fn new(weights: &[i8], bias: &[i16]) -> Self {
        let (outputs, input_strips) = (bias.len(), weights.len() / bias.len() / BLOCK_OUTPUTS);
        let mut map = Self { input_strips, panels: Vec::new(), blocks: Vec::new(), places: Vec::new() };
        for (panel, &bias) in bias.as_chunks().0.iter().enumerate() {
            let first = map.blocks.len();
            for quad in 0..input_strips * STRIP_QUADS {
                let row = |input| &weights[(quad * BLOCK_INPUTS + input) * outputs + panel * BLOCK_OUTPUTS..];
                let rows: [&[i8]; BLOCK_INPUTS] = std::array::from_fn(|input| &row(input)[..BLOCK_OUTPUTS]);
                let block = Block(std::array::from_fn(|output| rows.map(|row| row[output])));
                if block != Block::default() {
                    map.blocks.push(block);
                    map.places.push((quad / STRIP_QUADS * STRIP_QUADS * LANES + quad % STRIP_QUADS) as u32);
                }
            }
            map.panels.push(Panel { blocks: first..map.blocks.len(), bias });
        }
        map
    }

    pub(crate) fn input_strips(&self) -> usize {
        self.input_strips
    }

    pub(crate) fn output_strips(&self) -> usize {
        self.panels.len()
    }
}

/// One instruction set's way to multiply bytes. The unsafe functions need [`Self::is_available`].
pub(super) trait Kernel: Sized {
    /// Sixteen running sums, in registers.
    type Sums: Copy;

    /// How many [`Self::Sums`] there are registers for. It divides [`LANES`].
    const MOST_SUMS: usize;

    fn is_available() -> bool;
    unsafe fn zero() -> Self::Sums;
    unsafe fn multiply_add(sums: Self::Sums, quad: Quad, block: &Block) -> Self::Sums;
    /// Adds the sums to `totals`, modulo 2^16.
    unsafe fn add_to(totals: Totals, sums: Self::Sums) -> Totals;
    /// [`Tile::run`], compiled for these instructions.
    unsafe fn run<const ROWS: usize, const CHAINS: usize>(tile: Tile<Self>);
}

/// The product for some lanes, whose sums stay in registers.
pub(super) struct Tile<'a, K> {
    map: &'a SparseMap,
    inputs: &'a [Strip<u8>],
    outputs: &'a mut [Strip<i16>],
    first_lane: usize,
    kernel: std::marker::PhantomData<K>,
}

impl<K: Kernel> Tile<'_, K> {
    /// Each of `ROWS` lanes has its sum in `CHAINS` parts. With few lanes, one chain would wait for its own last step.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "counted loops are unrolled into registers")]
    pub(super) unsafe fn run<const ROWS: usize, const CHAINS: usize>(self) {
        let Self { map, inputs, outputs, first_lane, .. } = self;
        assert!(inputs.len() == map.input_strips && outputs.len() == map.panels.len() && first_lane + ROWS <= LANES);
        const { assert!(size_of::<Strip<u8>>() == LANES * STRIP_QUADS * size_of::<Quad>()) };
        let quads = inputs.as_ptr().cast::<Quad>().wrapping_add(first_lane * STRIP_QUADS);
        for (panel, outputs) in map.panels.iter().zip(outputs) {
            let (blocks, last_blocks) = map.blocks[panel.blocks.clone()].as_chunks::<CHAINS>();
            let (places, last_places) = map.places[panel.blocks.clone()].as_chunks::<CHAINS>();
            // SAFETY: the caller has checked for the instructions. `SparseMap::new` gives only places in the first
            // lane of its input strips, and the strips and the lanes were counted above.
            unsafe {
                let quad = |place: u32, row: usize| quads.add(place as usize + row * STRIP_QUADS).read();
                let mut sums = [[K::zero(); CHAINS]; ROWS];
                for (blocks, places) in blocks.iter().zip(places) {
                    for chain in 0..CHAINS {
                        for row in 0..ROWS {
                            sums[row][chain] =
                                K::multiply_add(sums[row][chain], quad(places[chain], row), &blocks[chain]);
                        }
                    }
                }
                for (block, &place) in last_blocks.iter().zip(last_places) {
                    for row in 0..ROWS {
                        sums[row][0] = K::multiply_add(sums[row][0], quad(place, row), block);
                    }
                }
                for row in 0..ROWS {
                    let mut totals = panel.bias;
                    for chain in 0..CHAINS {
                        totals = K::add_to(totals, sums[row][chain]);
                    }
                    outputs[first_lane + row] = totals;
                }
            }
        }
    }
}

/// Maps at least the first `lanes` of `inputs`, and says so, unless the processor lacks the kernel's instructions.
pub(super) fn multiply<K: Kernel>(
    map: &SparseMap,
    inputs: &[Strip<u8>],
    lanes: usize,
    outputs: &mut [Strip<i16>],
) -> bool {
    const { assert!(matches!(K::MOST_SUMS, 2 | 3 | 6 | 12), "there are tiles for no other number of sums") };
    if !K::is_available() {
        return false;
    }
    for first_lane in (0..lanes).step_by(K::MOST_SUMS) {
        let tile = Tile::<K> { map, inputs, outputs, first_lane, kernel: Default::default() };
        // SAFETY: the instructions were checked for above.
        unsafe {
            match (lanes - first_lane).min(K::MOST_SUMS) {
                1 if const { K::MOST_SUMS >= 6 } => K::run::<1, 4>(tile),
                1 => K::run::<1, 1>(tile),
                2 if const { K::MOST_SUMS >= 12 } => K::run::<2, 4>(tile),
                2 => K::run::<2, 1>(tile),
                3 | 4 if const { K::MOST_SUMS >= 12 } => K::run::<4, 2>(tile),
                3 if const { K::MOST_SUMS >= 3 } => K::run::<3, 1>(tile),
                4 if const { K::MOST_SUMS >= 6 } => K::run::<4, 1>(tile),
                5 | 6 if const { K::MOST_SUMS >= 6 } => K::run::<6, 1>(tile),
                7..=9 if const { K::MOST_SUMS >= 12 } => K::run::<9, 1>(tile),
                _ if const { K::MOST_SUMS >= 12 } => K::run::<12, 1>(tile),
                _ => unreachable!("every number of lanes has a tile"),
            }
        }
    }
    true
}
