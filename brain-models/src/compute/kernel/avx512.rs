//! AVX-512. With `VNNI`, `vpdpbusd` adds up 64 byte products in one instruction. Without it, runs
//! are added up in 16 bits as in [`super::avx2`].
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::{self, Total};
use super::{BLOCK_STEPS, Job, LANES, Lanes, RUN_STEPS, Simd, Sums, Tile, WEIGHT_ZERO};
use crate::compute::quantize::{Block, Offsets, RUN, full_scale_for_runs};

#[derive(Clone, Copy)]
pub(super) struct Avx512<const VNNI: bool>(());

impl<const VNNI: bool> Avx512<VNNI> {
    pub(super) fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && (!VNNI || is_x86_feature_detected!("avx512vnni"));
        found.then_some(Self(()))
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx512f,avx512bw")]
        fn enter<const VNNI: bool, J: Job>(simd: Avx512<VNNI>, job: J) -> J::Output {
            job.run(simd)
        }
        // SAFETY: `self` proves the CPU features.
        unsafe { enter(self, job) }
    }

    #[inline(always)]
    fn multiply_rows<const ROWS: usize>(self, tile: Tile, sums: &mut Sums) {
        // SAFETY: `self` proves the CPU features, and with `VNNI` set that includes `vpdpbusd`.
        unsafe {
            if VNNI {
                multiply_with_vnni::<ROWS>(tile, sums);
            } else {
                multiply_in_runs::<ROWS>(tile, sums);
            }
        }
    }
}

impl<const VNNI: bool> Simd for Avx512<VNNI> {
    type Vector = __m512;
    const TILE_ROWS: usize = 12;
    const TILE_PANELS: usize = 2;
    const ROOMY: bool = true;

    #[inline(always)]
    fn splat(self, value: f32) -> __m512 {
        // SAFETY: `self` proves the CPU features.
        unsafe { _mm512_set1_ps(value) }
    }

    #[inline(always)]
    fn load(self, from: &Lanes) -> __m512 {
        // SAFETY: `self` proves the CPU features, and the access is exactly as wide as the array.
        unsafe { _mm512_loadu_ps(from.as_ptr()) }
    }

    #[inline(always)]
    fn load_integers(self, from: &[i32; LANES]) -> __m512 {
        // SAFETY: `self` proves the CPU features, and the access is exactly as wide as the array.
        unsafe { _mm512_cvtepi32_ps(_mm512_loadu_epi32(from.as_ptr())) }
    }

    #[inline(always)]
    fn store(self, a: __m512, to: &mut Lanes) {
        // SAFETY: `self` proves the CPU features, and the access is exactly as wide as the array.
        unsafe { _mm512_storeu_ps(to.as_mut_ptr(), a) }
    }

    #[inline(always)]
    fn store_bytes(self, a: __m512, to: &mut [i8; LANES]) {
        // SAFETY: `self` proves the CPU features, and the access is exactly as wide as the array.
        unsafe {
            let bytes = _mm512_cvtsepi32_epi8(_mm512_cvtps_epi32(a));
            _mm_storeu_si128(to.as_mut_ptr().cast(), bytes);
        }
    }

    #[inline(always)]
    fn add(self, a: __m512, b: __m512) -> __m512 {
        // SAFETY: `self` proves the CPU features.
        unsafe { _mm512_add_ps(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m512, b: __m512) -> __m512 {
        // SAFETY: `self` proves the CPU features.
        unsafe { _mm512_sub_ps(a, b) }
    }

    #[inline(always)]
    fn mul(self, a: __m512, b: __m512) -> __m512 {
        // SAFETY: `self` proves the CPU features.
        unsafe { _mm512_mul_ps(a, b) }
    }

    #[inline(always)]
    fn mul_add(self, a: __m512, b: __m512, c: __m512) -> __m512 {
        // SAFETY: `self` proves the CPU features.
        unsafe { _mm512_fmadd_ps(a, b, c) }
    }

    #[inline(always)]
    fn min(self, a: __m512, b: __m512) -> __m512 {
        // SAFETY: `self` proves the CPU features.
        unsafe { _mm512_min_ps(a, b) }
    }

    #[inline(always)]
    fn max(self, a: __m512, b: __m512) -> __m512 {
        // SAFETY: `self` proves the CPU features.
        unsafe { _mm512_max_ps(a, b) }
    }

    #[inline(always)]
    fn abs(self, a: __m512) -> __m512 {
        // SAFETY: `self` proves the CPU features.
        unsafe { _mm512_abs_ps(a) }
    }

    #[inline(always)]
    fn sum_lanes(self, a: __m512) -> f32 {
        // SAFETY: `self` proves the CPU features.
        unsafe { _mm512_reduce_add_ps(a) }
    }

    #[inline(always)]
    fn max_lane(self, a: __m512) -> f32 {
        // SAFETY: `self` proves the CPU features.
        unsafe { _mm512_reduce_max_ps(a) }
    }

    #[inline(always)]
    fn low_bits_to_exponent(self, a: __m512) -> __m512 {
        // SAFETY: `self` proves the CPU features.
        unsafe { _mm512_castsi512_ps(_mm512_slli_epi32::<23>(_mm512_castps_si512(a))) }
    }

    #[inline(always)]
    fn hadamard(self, a: __m512) -> __m512 {
        // SAFETY: `self` proves the CPU features.
        unsafe {
            let a = butterfly(a, _mm512_permute_ps::<0b10_11_00_01>(a), 0xaaaa);
            let a = butterfly(a, _mm512_permute_ps::<0b01_00_11_10>(a), 0xcccc);
            let a = butterfly(a, _mm512_shuffle_f32x4::<0b10_11_00_01>(a, a), 0xf0f0);
            butterfly(a, _mm512_shuffle_f32x4::<0b01_00_11_10>(a, a), 0xff00)
        }
    }

    #[inline(always)]
    fn full_scale(self, row: &[Lanes]) -> f32 {
        if VNNI {
            return self.largest_magnitude(row);
        }
        let mut largest = [self.splat(0.0); 2];
        let mut energy = self.splat(0.0);
        for [first, second] in row.as_chunks::<{ RUN / LANES }>().0 {
            let (first, second) = (self.load(first), self.load(second));
            // SAFETY: `self` proves the CPU features.
            unsafe {
                // The members of each pair, in the same lane of two vectors.
                let even = _mm512_shuffle_ps::<0b10_00_10_00>(first, second);
                let odd = _mm512_shuffle_ps::<0b11_01_11_01>(first, second);
                largest[0] = self.max(largest[0], self.max(self.abs(even), self.abs(odd)));
                largest[1] = self.max(largest[1], self.abs(self.add(even, odd)));
                let sum = self.mul_add(even, even, self.mul(odd, odd));
                let sum = self.add(sum, _mm512_permute_ps::<0b01_00_11_10>(sum));
                let sum = self.add(sum, _mm512_shuffle_f32x4::<0b10_11_00_01>(sum, sum));
                let sum = self.add(sum, _mm512_shuffle_f32x4::<0b01_00_11_10>(sum, sum));
                energy = self.max(energy, sum);
            }
        }
        full_scale_for_runs(self.max_lane(self.max(largest[0], largest[1])), self.max_lane(energy))
    }

    #[inline(always)]
    fn offsets(self, block: &Block) -> Offsets {
        // SAFETY: `self` proves the CPU features, and each load reads one 64-byte array.
        unsafe {
            if !VNNI {
                return avx2::offsets(block);
            }
            let mut pairs = _mm512_setzero_si512();
            for half in block.0.as_chunks::<64>().0 {
                let half = _mm512_loadu_epi8(half.as_ptr());
                pairs = _mm512_add_epi16(pairs, _mm512_maddubs_epi16(_mm512_set1_epi8(1), half));
            }
            let sum = _mm512_reduce_add_epi32(_mm512_madd_epi16(pairs, _mm512_set1_epi16(1)));
            [-sum * i32::from(WEIGHT_ZERO), 0, 0, 0]
        }
    }

    #[inline(always)]
    fn multiply(self, tile: Tile, sums: &mut Sums) {
        match tile.rows {
            1 => self.multiply_rows::<1>(tile, sums),
            2 => self.multiply_rows::<2>(tile, sums),
            3 => self.multiply_rows::<3>(tile, sums),
            4 => self.multiply_rows::<4>(tile, sums),
            5 => self.multiply_rows::<5>(tile, sums),
            6 => self.multiply_rows::<6>(tile, sums),
            7 => self.multiply_rows::<7>(tile, sums),
            8 => self.multiply_rows::<8>(tile, sums),
            9 => self.multiply_rows::<9>(tile, sums),
            10 => self.multiply_rows::<10>(tile, sums),
            11 => self.multiply_rows::<11>(tile, sums),
            _ => self.multiply_rows::<12>(tile, sums),
        }
    }
}

/// Adds each lane to its partner, or subtracts it in the lanes marked `upper`.
#[inline]
#[target_feature(enable = "avx512f")]
fn butterfly(a: __m512, partners: __m512, upper: __mmask16) -> __m512 {
    let signs = _mm512_mask_blend_ps(upper, _mm512_set1_ps(1.0), _mm512_set1_ps(-1.0));
    _mm512_fmadd_ps(a, signs, partners)
}

#[inline(never)]
#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
fn multiply_with_vnni<const ROWS: usize>(tile: Tile, sums: &mut Sums) {
    let (left, right) = tile.panels.split_at(tile.panels.len() / 2);
    let left = left.as_chunks::<BLOCK_STEPS>().0;
    let right = right.as_chunks::<BLOCK_STEPS>().0;

    let mut offsets = [0; ROWS];
    for block in 0..left.len() {
        let rows = &tile.offsets[block * tile.stride..][..ROWS];
        for row in 0..ROWS {
            offsets[row] += rows[row][0];
        }
    }
    let mut totals = [[_mm512_setzero_si512(); 2]; ROWS];
    for row in 0..ROWS {
        totals[row] = [_mm512_set1_epi32(offsets[row]); 2];
    }

    let mut upcoming = tile.upcoming;
    for (block, (left, right)) in left.iter().zip(right).enumerate() {
        let rows = &tile.blocks[block * tile.stride..][..ROWS];
        for step in 0..BLOCK_STEPS {
            // SAFETY: each load reads one 64-byte step.
            let weights = unsafe {
                [
                    _mm512_loadu_si512(left[step].as_ptr().cast()),
                    _mm512_loadu_si512(right[step].as_ptr().cast()),
                ]
            };
            upcoming.fetch();
            upcoming.fetch();
            for row in 0..ROWS {
                let quad = _mm512_set1_epi32(rows[row].quad(step));
                totals[row][0] = _mm512_dpbusd_epi32(totals[row][0], weights[0], quad);
                totals[row][1] = _mm512_dpbusd_epi32(totals[row][1], weights[1], quad);
            }
        }
    }

    for (sums, totals) in sums.0.iter_mut().zip(totals) {
        for (sums, total) in sums.iter_mut().zip(totals) {
            // SAFETY: the store is exactly as wide as the array.
            unsafe { _mm512_storeu_epi32(sums.as_mut_ptr(), total) };
        }
    }
}

#[inline(never)]
#[target_feature(enable = "avx512f,avx512bw")]
fn multiply_in_runs<const ROWS: usize>(tile: Tile, sums: &mut Sums) {
    let (left, right) = tile.panels.split_at(tile.panels.len() / 2);
    let left = left.as_chunks::<BLOCK_STEPS>().0;
    let right = right.as_chunks::<BLOCK_STEPS>().0;
    // SAFETY: `Sums` is aligned for vectors, the sizes are equal, and any bits are valid for both.
    let totals: &mut [[Total<__m512i>; 2]; 12] = unsafe { std::mem::transmute(sums) };
    for total in totals[..ROWS].as_flattened_mut() {
        total.set(_mm512_setzero_si512());
    }

    let mut upcoming = tile.upcoming;
    for (block, (left, right)) in left.iter().zip(right).enumerate() {
        let rows = &tile.blocks[block * tile.stride..][..ROWS];
        let offsets = &tile.offsets[block * tile.stride..][..ROWS];
        for run in 0..BLOCK_STEPS / RUN_STEPS {
            let mut narrow = [[_mm512_setzero_si512(); 2]; ROWS];
            for (narrow, offsets) in narrow.iter_mut().zip(offsets) {
                *narrow = [_mm512_set1_epi32(offsets[run]); 2];
            }
            for step in run * RUN_STEPS..(run + 1) * RUN_STEPS {
                // SAFETY: each load reads one 64-byte step.
                let weights = unsafe {
                    [
                        _mm512_loadu_si512(left[step].as_ptr().cast()),
                        _mm512_loadu_si512(right[step].as_ptr().cast()),
                    ]
                };
                upcoming.fetch();
                upcoming.fetch();
                for row in 0..ROWS {
                    let quad = _mm512_set1_epi32(rows[row].quad(step));
                    for panel in 0..2 {
                        narrow[row][panel] = accumulate(narrow[row][panel], weights[panel], quad);
                    }
                }
            }
            for (totals, narrow) in totals.iter_mut().zip(narrow) {
                for (total, narrow) in totals.iter_mut().zip(narrow) {
                    let wide = _mm512_madd_epi16(narrow, _mm512_set1_epi16(1));
                    total.set(_mm512_add_epi32(total.get(), wide));
                }
            }
        }
    }
}

/// Assembly, because the compiler would otherwise regroup the additions and run out of registers.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn accumulate(mut sum: __m512i, weights: __m512i, quad: __m512i) -> __m512i {
    // SAFETY: both instructions are AVX-512BW, and touch only the registers named.
    unsafe {
        std::arch::asm!(
            "vpmaddubsw {products}, {weights}, {quad}",
            "vpaddw {sum}, {sum}, {products}",
            sum = inout(zmm_reg) sum,
            weights = in(zmm_reg) weights,
            quad = in(zmm_reg) quad,
            products = out(zmm_reg) _,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sum
}
