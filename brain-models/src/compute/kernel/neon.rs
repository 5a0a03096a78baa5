//! NEON, with the `sdot` instruction when `DOT` is set.
//!
//! NEON is part of the aarch64 baseline, so closures inline here without losing CPU features.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};
use std::array::from_fn;

use super::{BLOCK_STEPS, LANES, Lanes, Simd, Step, Sums, Tile, WEIGHT_ZERO};

type Vector = [float32x4_t; 4];

#[derive(Clone, Copy)]
pub(super) struct Neon<const DOT: bool>(());

impl<const DOT: bool> Neon<DOT> {
    pub(super) fn detect() -> Option<Self> {
        let found = is_aarch64_feature_detected!("neon")
            && (!DOT || is_aarch64_feature_detected!("dotprod"));
        found.then_some(Self(()))
    }

    /// Adds step number `LANE` of four to every row's totals. `rows` holds the quads of all four.
    #[inline(always)]
    fn add_step<const ROWS: usize, const LANE: i32>(
        self,
        totals: &mut [[int32x4_t; 4]; ROWS],
        rows: &[int8x16_t; ROWS],
        step: &Step,
    ) {
        for (part, weights) in step.as_chunks::<16>().0.iter().enumerate() {
            // SAFETY: `self` proves the CPU features, and the load reads one 16-byte array.
            unsafe {
                let weights = vreinterpretq_s8_u8(veorq_u8(
                    vld1q_u8(weights.as_ptr()),
                    vdupq_n_u8(WEIGHT_ZERO),
                ));
                for (totals, &quads) in totals.iter_mut().zip(rows) {
                    totals[part] = if DOT {
                        dot::<LANE>(totals[part], weights, quads)
                    } else {
                        widening_dot::<LANE>(totals[part], weights, quads)
                    };
                }
            }
        }
    }

    #[inline(always)]
    fn multiply_rows<const ROWS: usize>(self, tile: Tile, sums: &mut Sums) {
        // SAFETY: `self` proves the CPU features.
        let mut totals = [[unsafe { vdupq_n_s32(0) }; 4]; ROWS];
        for (block, steps) in tile.panels.as_chunks::<BLOCK_STEPS>().0.iter().enumerate() {
            let rows = &tile.blocks[block * tile.stride..][..ROWS];
            for (index, steps) in steps.as_chunks::<4>().0.iter().enumerate() {
                // SAFETY: `self` proves the CPU features, and each load reads one 16-byte array.
                let quads = from_fn(|row| unsafe {
                    vld1q_s8(rows[row].0.as_chunks::<16>().0[index].as_ptr())
                });
                self.add_step::<ROWS, 0>(&mut totals, &quads, &steps[0]);
                self.add_step::<ROWS, 1>(&mut totals, &quads, &steps[1]);
                self.add_step::<ROWS, 2>(&mut totals, &quads, &steps[2]);
                self.add_step::<ROWS, 3>(&mut totals, &quads, &steps[3]);
            }
        }
        for ([sums, _], totals) in sums.0.iter_mut().zip(totals) {
            // SAFETY: any bits are valid integers.
            *sums = unsafe { std::mem::transmute::<[int32x4_t; 4], [i32; LANES]>(totals) };
        }
    }

    #[inline(always)]
    fn multiply_tile(self, tile: Tile, sums: &mut Sums) {
        match tile.rows {
            1 => self.multiply_rows::<1>(tile, sums),
            2 => self.multiply_rows::<2>(tile, sums),
            3 => self.multiply_rows::<3>(tile, sums),
            _ => self.multiply_rows::<4>(tile, sums),
        }
    }

    #[target_feature(enable = "dotprod")]
    fn multiply_tile_with_dot(self, tile: Tile, sums: &mut Sums) {
        self.multiply_tile(tile, sums);
    }
}

impl<const DOT: bool> Simd for Neon<DOT> {
    type Vector = Vector;
    const TILE_ROWS: usize = 4;
    const TILE_PANELS: usize = 1;

    #[inline(always)]
    fn splat(self, value: f32) -> Vector {
        // SAFETY: `self` proves the CPU features.
        unsafe { [vdupq_n_f32(value); 4] }
    }

    #[inline(always)]
    fn load(self, from: &Lanes) -> Vector {
        // SAFETY: any bits are valid floats.
        unsafe { std::mem::transmute::<Lanes, Vector>(*from) }
    }

    #[inline(always)]
    fn load_integers(self, from: &[i32; LANES]) -> Vector {
        // SAFETY: `self` proves the CPU features, and each load reads one array of four.
        unsafe { from_fn(|i| vcvtq_f32_s32(vld1q_s32(from.as_chunks::<4>().0[i].as_ptr()))) }
    }

    #[inline(always)]
    fn store(self, a: Vector, to: &mut Lanes) {
        // SAFETY: any bits are valid floats.
        unsafe { *to = std::mem::transmute::<Vector, Lanes>(a) }
    }

    #[inline(always)]
    fn store_bytes(self, a: Vector, to: &mut [i8; LANES]) {
        // SAFETY: `self` proves the CPU features, and the access is exactly as wide as the array.
        unsafe {
            let low = vqmovn_high_s32(vqmovn_s32(vcvtnq_s32_f32(a[0])), vcvtnq_s32_f32(a[1]));
            let high = vqmovn_high_s32(vqmovn_s32(vcvtnq_s32_f32(a[2])), vcvtnq_s32_f32(a[3]));
            vst1q_s8(to.as_mut_ptr(), vqmovn_high_s16(vqmovn_s16(low), high));
        }
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves the CPU features.
        unsafe { from_fn(|i| vaddq_f32(a[i], b[i])) }
    }

    #[inline(always)]
    fn sub(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves the CPU features.
        unsafe { from_fn(|i| vsubq_f32(a[i], b[i])) }
    }

    #[inline(always)]
    fn mul(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves the CPU features.
        unsafe { from_fn(|i| vmulq_f32(a[i], b[i])) }
    }

    #[inline(always)]
    fn mul_add(self, a: Vector, b: Vector, c: Vector) -> Vector {
        // SAFETY: `self` proves the CPU features.
        unsafe { from_fn(|i| vfmaq_f32(c[i], a[i], b[i])) }
    }

    #[inline(always)]
    fn min(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves the CPU features.
        unsafe { from_fn(|i| vminq_f32(a[i], b[i])) }
    }

    #[inline(always)]
    fn max(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves the CPU features.
        unsafe { from_fn(|i| vmaxq_f32(a[i], b[i])) }
    }

    #[inline(always)]
    fn abs(self, a: Vector) -> Vector {
        // SAFETY: `self` proves the CPU features.
        unsafe { from_fn(|i| vabsq_f32(a[i])) }
    }

    #[inline(always)]
    fn sum_lanes(self, a: Vector) -> f32 {
        // SAFETY: `self` proves the CPU features.
        unsafe { vaddvq_f32(vaddq_f32(vaddq_f32(a[0], a[1]), vaddq_f32(a[2], a[3]))) }
    }

    #[inline(always)]
    fn max_lane(self, a: Vector) -> f32 {
        // SAFETY: `self` proves the CPU features.
        unsafe { vmaxvq_f32(vmaxq_f32(vmaxq_f32(a[0], a[1]), vmaxq_f32(a[2], a[3]))) }
    }

    #[inline(always)]
    fn low_bits_to_exponent(self, a: Vector) -> Vector {
        // SAFETY: `self` proves the CPU features.
        unsafe {
            from_fn(|i| vreinterpretq_f32_u32(vshlq_n_u32::<23>(vreinterpretq_u32_f32(a[i]))))
        }
    }

    #[inline(always)]
    fn hadamard(self, a: Vector) -> Vector {
        // SAFETY: `self` proves the CPU features, and each load reads one array of four.
        unsafe {
            let odd = vld1q_f32([1.0, -1.0, 1.0, -1.0].as_ptr());
            let upper = vld1q_f32([1.0, 1.0, -1.0, -1.0].as_ptr());
            let a: Vector = from_fn(|i| vfmaq_f32(vrev64q_f32(a[i]), a[i], odd));
            let a: Vector = from_fn(|i| vfmaq_f32(vextq_f32::<2>(a[i], a[i]), a[i], upper));
            let a = [
                vaddq_f32(a[0], a[1]),
                vsubq_f32(a[0], a[1]),
                vaddq_f32(a[2], a[3]),
                vsubq_f32(a[2], a[3]),
            ];
            [
                vaddq_f32(a[0], a[2]),
                vaddq_f32(a[1], a[3]),
                vsubq_f32(a[0], a[2]),
                vsubq_f32(a[1], a[3]),
            ]
        }
    }

    #[inline(never)]
    fn multiply(self, tile: Tile, sums: &mut Sums) {
        if DOT {
            // SAFETY: with `DOT` set, `self` proves that the CPU has `sdot`.
            unsafe { self.multiply_tile_with_dot(tile, sums) }
        } else {
            self.multiply_tile(tile, sums);
        }
    }
}

/// Assembly, because the intrinsic for `sdot` is not stable.
#[inline]
#[target_feature(enable = "dotprod")]
fn dot<const LANE: i32>(mut total: int32x4_t, weights: int8x16_t, quads: int8x16_t) -> int32x4_t {
    // SAFETY: the instruction is part of `dotprod`, and touches only the registers named.
    unsafe {
        asm!(
            "sdot {total:v}.4s, {weights:v}.16b, {quads:v}.4b[{lane}]",
            total = inout(vreg) total,
            weights = in(vreg) weights,
            quads = in(vreg) quads,
            lane = const LANE,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    total
}

/// The same sum without `sdot`. No byte is -128, so two products fit 16 bits.
#[inline]
#[target_feature(enable = "neon")]
fn widening_dot<const LANE: i32>(
    total: int32x4_t,
    weights: int8x16_t,
    quads: int8x16_t,
) -> int32x4_t {
    let quad = vreinterpretq_s8_s32(vdupq_laneq_s32::<LANE>(vreinterpretq_s32_s8(quads)));
    let low = vmull_s8(vget_low_s8(weights), vget_low_s8(quad));
    vpadalq_s16(total, vpaddq_s16(low, vmull_high_s8(weights, quad)))
}
