//! Plain Rust for any CPU, and the standard that the other kernels are tested against.

use std::array::from_fn;

use super::{BLOCK_STEPS, LANES, Lanes, QUAD, Simd, Sums, Tile, WEIGHT_ZERO};
use crate::compute::math::ROUNDER;
use crate::compute::quantize::BLOCK;

#[derive(Clone, Copy)]
pub(in crate::compute) struct Portable;

impl Simd for Portable {
    type Vector = Lanes;
    const TILE_ROWS: usize = 12;
    const TILE_PANELS: usize = 1;

    #[inline(always)]
    fn splat(self, value: f32) -> Lanes {
        [value; LANES]
    }

    #[inline(always)]
    fn load(self, from: &Lanes) -> Lanes {
        *from
    }

    #[inline(always)]
    fn load_integers(self, from: &[i32; LANES]) -> Lanes {
        from_fn(|i| from[i] as f32)
    }

    #[inline(always)]
    fn store(self, a: Lanes, to: &mut Lanes) {
        *to = a;
    }

    #[inline(always)]
    fn store_bytes(self, a: Lanes, to: &mut [i8; LANES]) {
        *to = from_fn(|i| (a[i] + ROUNDER).to_bits() as i8);
    }

    #[inline(always)]
    fn add(self, a: Lanes, b: Lanes) -> Lanes {
        from_fn(|i| a[i] + b[i])
    }

    #[inline(always)]
    fn sub(self, a: Lanes, b: Lanes) -> Lanes {
        from_fn(|i| a[i] - b[i])
    }

    #[inline(always)]
    fn mul(self, a: Lanes, b: Lanes) -> Lanes {
        from_fn(|i| a[i] * b[i])
    }

    #[inline(always)]
    fn mul_add(self, a: Lanes, b: Lanes, c: Lanes) -> Lanes {
        from_fn(|i| a[i] * b[i] + c[i])
    }

    #[inline(always)]
    fn min(self, a: Lanes, b: Lanes) -> Lanes {
        from_fn(|i| if a[i] < b[i] { a[i] } else { b[i] })
    }

    #[inline(always)]
    fn max(self, a: Lanes, b: Lanes) -> Lanes {
        from_fn(|i| if a[i] > b[i] { a[i] } else { b[i] })
    }

    #[inline(always)]
    fn abs(self, a: Lanes) -> Lanes {
        from_fn(|i| a[i].abs())
    }

    #[inline(always)]
    fn sum_lanes(self, a: Lanes) -> f32 {
        a.iter().sum()
    }

    #[inline(always)]
    fn max_lane(self, a: Lanes) -> f32 {
        a.into_iter().fold(f32::MIN, f32::max)
    }

    #[inline(always)]
    fn low_bits_to_exponent(self, a: Lanes) -> Lanes {
        from_fn(|i| f32::from_bits(a[i].to_bits() << 23))
    }

    #[inline(always)]
    fn hadamard(self, a: Lanes) -> Lanes {
        butterfly::<8>(butterfly::<4>(butterfly::<2>(butterfly::<1>(a))))
    }

    fn multiply(self, tile: Tile, sums: &mut Sums) {
        *sums = Sums::default();
        for (block, steps) in tile.panels.chunks_exact(BLOCK_STEPS).enumerate() {
            // Compilers vectorise a dot product of contiguous 16-bit numbers on most CPUs.
            let mut outputs = [[0i16; BLOCK]; LANES];
            for (index, step) in steps.iter().enumerate() {
                for (output, quad) in outputs.iter_mut().zip(step.as_chunks::<QUAD>().0) {
                    output.as_chunks_mut().0[index] =
                        quad.map(|weight| i16::from(weight) - i16::from(WEIGHT_ZERO));
                }
            }
            let rows = &tile.blocks[block * tile.stride..][..tile.rows];
            for (row, [sums, _]) in rows.iter().zip(&mut sums.0) {
                let row = row.0.map(i16::from);
                for (sum, output) in sums.iter_mut().zip(&outputs) {
                    *sum += dot(&row, output);
                }
            }
        }
    }
}

#[inline(always)]
fn butterfly<const DISTANCE: usize>(a: Lanes) -> Lanes {
    from_fn(|i| a[i ^ DISTANCE] + if i & DISTANCE == 0 { a[i] } else { -a[i] })
}

#[inline(never)]
fn dot(a: &[i16; BLOCK], b: &[i16; BLOCK]) -> i32 {
    let products = a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b));
    products.fold(0, i32::wrapping_add)
}
