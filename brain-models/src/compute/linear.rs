//! A linear layer: the integer product, and what is done to each tile while it is still in cache.

use super::kernel::{LANES, Lanes, Simd, Step, Sums, Upcoming};
use super::math::gelu;
use super::quantize::Quantized;

/// A view of [`super::PackedWeights`] and their bias.
#[derive(Clone, Copy)]
pub(crate) struct Linear<'a> {
    pub weights: &'a [Step],
    pub scales: &'a [Lanes],
    pub bias: &'a [Lanes],
}

/// What becomes of a layer's result.
#[derive(Clone, Copy)]
pub(super) enum Finish {
    Store,
    Gelu,
    /// Added to what the output holds, which makes a residual connection.
    Add,
}

impl Linear<'_> {
    pub(super) fn outputs(&self) -> usize {
        self.bias.len() * LANES
    }

    /// Fills the rows of `output` from as many rows of `input`.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(
        &self,
        simd: S,
        input: &Quantized,
        finish: Finish,
        output: &mut [Lanes],
    ) {
        let width = self.bias.len();
        let rows = output.len() / width;
        // Even tiles, since a tile of one or two rows cannot keep the multipliers busy.
        let tiles = rows.div_ceil(S::TILE_ROWS);
        let (tile_rows, taller_tiles) = (rows / tiles, rows % tiles);
        let tile_steps = self.weights.len() / width * S::TILE_PANELS;
        let mut sums = Sums::default();

        for (group, panels) in self.weights.chunks_exact(tile_steps).enumerate() {
            let mut first = 0;
            for tile in 0..tiles {
                let end = first + tile_rows + usize::from(tile < taller_tiles);
                let upcoming = Upcoming::after(panels, tile, tiles);
                simd.multiply(input.tile(first..end, panels, upcoming), &mut sums);
                for panel in 0..S::TILE_PANELS {
                    let column = group * S::TILE_PANELS + panel;
                    let scales = simd.load(&self.scales[column]);
                    let bias = simd.load(&self.bias[column]);
                    for (row, sums) in (first..end).zip(&sums.0) {
                        let scales = simd.mul(scales, simd.splat(input.scales[row]));
                        let value = simd.mul_add(simd.load_integers(&sums[panel]), scales, bias);
                        let slot = &mut output[row * width + column];
                        let value = match finish {
                            Finish::Store => value,
                            Finish::Gelu => gelu(simd, value),
                            Finish::Add => simd.add(value, simd.load(slot)),
                        };
                        simd.store(value, slot);
                    }
                }
                first = end;
            }
        }
    }
}
