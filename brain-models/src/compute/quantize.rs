//! Floats to bytes, for activations at run time and for weights once.
//!
//! A few channels of a transformer are many times larger than the rest, and would use up the whole
//! range of a byte. So both sides of each product are first rotated by the same Hadamard matrix,
//! which spreads an outlier over its block and leaves the product unchanged.

use std::ops::Range;

use super::kernel::{LANES, Lanes, Portable, QUAD, Simd, Step, Tile, Upcoming, WEIGHT_ZERO};

/// Channels rotated together. The inputs of a linear layer must be a multiple of this.
pub(crate) const BLOCK: usize = 128;
const BLOCK_VECTORS: usize = BLOCK / LANES;

/// Inputs that x86 kernels without VNNI add up in 16 bits: the first two of each quad go to one
/// sum, and the last two to another.
pub(super) const RUN: usize = 32;
/// Largest Euclidean norm of the 16 numbers on either side of such a sum. Rounding adds at most 2,
/// and by Cauchy-Schwarz the sum is then at most 181 * 181, which fits.
const RUN_NORM: f32 = 179.0;

/// The [`Simd::full_scale`] at which no run can overflow and `vpmaddubsw` cannot saturate.
///
/// That instruction adds the products of two neighbours, so `largest` is taken over the sum of each
/// pair as well as its members. `energy` is the largest squared norm of either side of a run.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn full_scale_for_runs(largest: f32, energy: f32) -> f32 {
    // The margin keeps a pair from rounding up to 129.
    (largest * 1.001).max(energy.sqrt() * (127.0 / RUN_NORM))
}

/// Keeps the scale of an all-zero row finite.
const SMALLEST_SCALE: f32 = 1e-20;

/// One block of one row of activations.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block(pub [i8; BLOCK]);

impl Block {
    /// The inputs of one step, ready to broadcast.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn quad(&self, step: usize) -> i32 {
        let [a, b, c, d] = self.0.as_chunks().0[step];
        i32::from_ne_bytes([a as u8, b as u8, c as u8, d as u8])
    }
}

/// A kernel's own notes on a [`Block`]: see [`Simd::offsets`].
pub(super) type Offsets = [i32; BLOCK / RUN];

/// Rows of activations as bytes, each row with its own scale.
pub(super) struct Quantized {
    blocks: Vec<Block>,
    offsets: Vec<Offsets>,
    pub scales: Vec<f32>,
}

impl Quantized {
    /// Room for `rows` rows of up to `channels` channels.
    pub(super) fn new(rows: usize, channels: usize) -> Self {
        let count = rows * channels / BLOCK;
        Self {
            blocks: vec![Block([0; BLOCK]); count],
            offsets: vec![Offsets::default(); count],
            scales: vec![0.0; rows],
        }
    }

    /// Quantises `values` as row number `row`, and leaves them rotated.
    #[inline(always)]
    pub(super) fn set_row<S: Simd>(&mut self, simd: S, row: usize, values: &mut [Lanes]) {
        rotate(simd, values);
        let scale = (simd.full_scale(values) / 127.0).max(SMALLEST_SCALE);
        self.scales[row] = scale;
        let factor = simd.splat(1.0 / scale);
        for (index, values) in values.as_chunks::<BLOCK_VECTORS>().0.iter().enumerate() {
            let at = index * self.scales.len() + row;
            for (bytes, values) in self.blocks[at].0.as_chunks_mut().0.iter_mut().zip(values) {
                simd.store_bytes(simd.mul(simd.load(values), factor), bytes);
            }
        }
        // A separate pass, because a wide load stalls behind the narrow stores that it covers.
        for index in 0..values.len() / BLOCK_VECTORS {
            let at = index * self.scales.len() + row;
            self.offsets[at] = simd.offsets(&self.blocks[at]);
        }
    }

    #[inline(always)]
    pub(super) fn tile<'a>(
        &'a self,
        rows: Range<usize>,
        panels: &'a [Step],
        upcoming: Upcoming,
    ) -> Tile<'a> {
        Tile {
            blocks: &self.blocks[rows.start..],
            offsets: &self.offsets[rows.start..],
            stride: self.scales.len(),
            rows: rows.len(),
            panels,
            upcoming,
        }
    }
}

/// The unscaled Hadamard transform of each block. Doing it twice multiplies by [`BLOCK`].
#[inline(always)]
fn rotate<S: Simd>(simd: S, values: &mut [Lanes]) {
    for block in values.as_chunks_mut::<BLOCK_VECTORS>().0 {
        let mut vectors = [simd.splat(0.0); BLOCK_VECTORS];
        for (vector, values) in vectors.iter_mut().zip(&*block) {
            *vector = simd.hadamard(simd.load(values));
        }
        butterflies::<S, 1>(simd, &mut vectors);
        butterflies::<S, 2>(simd, &mut vectors);
        butterflies::<S, 4>(simd, &mut vectors);
        for (vector, values) in vectors.iter().zip(block) {
            simd.store(*vector, values);
        }
    }
}

#[inline(always)]
fn butterflies<S: Simd, const DISTANCE: usize>(simd: S, vectors: &mut [S::Vector; BLOCK_VECTORS]) {
    for pair in 0..BLOCK_VECTORS / 2 {
        let low = pair / DISTANCE * 2 * DISTANCE + pair % DISTANCE;
        let (a, b) = (vectors[low], vectors[low + DISTANCE]);
        vectors[low] = simd.add(a, b);
        vectors[low + DISTANCE] = simd.sub(a, b);
    }
}

/// A weight matrix in the one layout that every kernel reads, with a scale for each output.
pub(crate) struct PackedWeights {
    pub bytes: Vec<u8>,
    pub scales: Vec<f32>,
}

impl PackedWeights {
    /// Packs a matrix that has one row of `inputs` weights for each output.
    pub(crate) fn new(matrix: &[f32], inputs: usize) -> Self {
        let mut bytes = vec![0; matrix.len()];
        let mut scales = Vec::new();
        let mut row = vec![[0.0; LANES]; inputs / LANES];
        for (output, weights) in matrix.chunks_exact(inputs).enumerate() {
            row.as_flattened_mut().copy_from_slice(weights);
            rotate(Portable, &mut row);
            let scale = (Portable.largest_magnitude(&row) / 127.0)
                .max(largest_run_norm(row.as_flattened()) / RUN_NORM)
                .max(SMALLEST_SCALE);
            scales.push(scale / BLOCK as f32);

            let panel = &mut bytes[output / LANES * LANES * inputs..];
            let quads = row.as_flattened().as_chunks::<QUAD>().0;
            for (step, quad) in panel.chunks_exact_mut(size_of::<Step>()).zip(quads) {
                step.as_chunks_mut().0[output % LANES] = quad
                    .map(|weight| WEIGHT_ZERO.wrapping_add_signed((weight / scale).round() as i8));
            }
        }
        Self { bytes, scales }
    }
}

fn largest_run_norm(row: &[f32]) -> f32 {
    let mut largest = 0.0f32;
    for run in row.chunks_exact(RUN) {
        let mut energy = [0.0; 2];
        for [a, b, c, d] in run.as_chunks::<QUAD>().0 {
            energy[0] += a * a + b * b;
            energy[1] += c * c + d * d;
        }
        largest = largest.max(energy[0]).max(energy[1]);
    }
    largest.sqrt()
}
