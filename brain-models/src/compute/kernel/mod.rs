//! What differs between CPUs, and the choice among them at run time.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod prefetch;

pub(super) use portable::Portable;
pub(super) use prefetch::Upcoming;

use super::quantize::{BLOCK, Block, Offsets};

/// Floats in one vector. A kernel with narrower registers uses several for each vector.
pub(crate) const LANES: usize = 16;
/// One vector, in memory.
pub(crate) type Lanes = [f32; LANES];

/// Consecutive inputs of one output that lie side by side in the packed weights.
pub(super) const QUAD: usize = 4;
/// One quad of weights for each of [`LANES`] outputs, stored with [`WEIGHT_ZERO`] added.
pub(super) type Step = [u8; LANES * QUAD];
/// x86 multiplies unsigned bytes by signed ones, so the weights are made unsigned.
pub(super) const WEIGHT_ZERO: u8 = 128;
/// Steps that one block of inputs takes.
pub(super) const BLOCK_STEPS: usize = BLOCK / QUAD;
#[cfg(target_arch = "x86_64")]
const RUN_STEPS: usize = super::quantize::RUN / QUAD;

/// Integer results of the largest tile, by row and then by panel.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Sums(pub [[[i32; LANES]; 2]; 12]);

/// A few rows of activations, to be multiplied by a few panels of weights.
///
/// A panel is all the steps of [`LANES`] outputs.
#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    /// Row `r` of block `b` is at `b * stride + r`.
    pub blocks: &'a [Block],
    /// Arranged like `blocks`. Only kernels that multiply unsigned weights read them.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub offsets: &'a [Offsets],
    pub stride: usize,
    pub rows: usize,
    /// [`Simd::TILE_PANELS`] panels, one after the other.
    pub panels: &'a [Step],
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub upcoming: Upcoming,
}

/// The operations of one instruction set. Holding a value proves that the CPU has it.
pub(super) trait Simd: Copy {
    type Vector: Copy;
    /// Most rows in a tile.
    const TILE_ROWS: usize;
    /// Panels in a tile.
    const TILE_PANELS: usize;
    /// Whether sixteen vectors of running sums leave registers to spare.
    const ROOMY: bool = false;

    fn splat(self, value: f32) -> Self::Vector;
    fn load(self, from: &Lanes) -> Self::Vector;
    fn load_integers(self, from: &[i32; LANES]) -> Self::Vector;
    fn store(self, a: Self::Vector, to: &mut Lanes);
    /// Rounds to the nearest integer, which must fit a byte.
    fn store_bytes(self, a: Self::Vector, to: &mut [i8; LANES]);
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a * b + c`.
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn abs(self, a: Self::Vector) -> Self::Vector;
    fn sum_lanes(self, a: Self::Vector) -> f32;
    fn max_lane(self, a: Self::Vector) -> f32;
    /// Shifts the lowest bits of each float into its exponent field.
    fn low_bits_to_exponent(self, a: Self::Vector) -> Self::Vector;
    /// The unscaled Hadamard transform across the lanes.
    fn hadamard(self, a: Self::Vector) -> Self::Vector;

    /// The magnitude that becomes 127 when `row` is quantised.
    #[inline(always)]
    fn full_scale(self, row: &[Lanes]) -> f32 {
        self.largest_magnitude(row)
    }

    #[inline(always)]
    fn largest_magnitude(self, row: &[Lanes]) -> f32 {
        let mut largest = [self.splat(0.0); 2];
        for [a, b] in row.as_chunks().0 {
            largest[0] = self.max(largest[0], self.abs(self.load(a)));
            largest[1] = self.max(largest[1], self.abs(self.load(b)));
        }
        self.max_lane(self.max(largest[0], largest[1]))
    }

    /// What [`Simd::multiply`] needs to cancel [`WEIGHT_ZERO`] against this block.
    #[inline(always)]
    fn offsets(self, _block: &Block) -> Offsets {
        Offsets::default()
    }

    /// Writes the exact dot product of each row with each output's signed weights.
    fn multiply(self, tile: Tile, sums: &mut Sums);
}

/// Work that can be compiled for every kernel. `run` must be `#[inline(always)]`.
pub(super) trait Job {
    type Output;
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy)]
pub(crate) struct Kernel(Choice);

#[derive(Clone, Copy)]
enum Choice {
    #[cfg(target_arch = "x86_64")]
    Avx512Vnni(avx512::Avx512<true>),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    NeonDot(neon::Neon<true>),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon<false>),
    Portable,
}

impl Kernel {
    /// The kernels that can run here, fastest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Choice::Avx512Vnni),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Choice::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Choice::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Choice::NeonDot),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Choice::Neon),
            Some(Choice::Portable),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    /// The kernel named by `BRAIN_KERNEL` if it can run here, otherwise the fastest.
    pub(crate) fn select() -> Self {
        let wanted = std::env::var("BRAIN_KERNEL").unwrap_or_default();
        Self::available()
            .find(|kernel| kernel.name().eq_ignore_ascii_case(&wanted))
            .or_else(|| Self::available().next())
            .unwrap_or(Self(Choice::Portable))
    }

    pub(crate) fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512Vnni(_) => "avx512-vnni",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Choice::NeonDot(_) => "neon-dotprod",
            #[cfg(target_arch = "aarch64")]
            Choice::Neon(_) => "neon",
            Choice::Portable => "portable",
        }
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512Vnni(simd) => simd.run(job),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(simd) => simd.run(job),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(simd) => simd.run(job),
            #[cfg(target_arch = "aarch64")]
            Choice::NeonDot(simd) => job.run(simd),
            #[cfg(target_arch = "aarch64")]
            Choice::Neon(simd) => job.run(simd),
            Choice::Portable => job.run(Portable),
        }
    }
}
