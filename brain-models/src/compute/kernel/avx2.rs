//! AVX2 with FMA.
//!
//! `vpmaddubsw` gives 16-bit sums of two byte products. Widening each of those at once would
//! double the multiplications, so this kernel adds up a whole run in 16 bits first. The scales are
//! chosen so that neither the instruction saturates nor a run overflows: see
//! [`full_scale_for_runs`].
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{BLOCK_STEPS, Job, LANES, Lanes, RUN_STEPS, Simd, Step, Sums, Tile, WEIGHT_ZERO};
use crate::compute::quantize::{Block, Offsets, RUN, full_scale_for_runs};

type Pair = [__m256; 2];

#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")).then_some(Self(()))
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,fma")]
        fn enter<J: Job>(simd: Avx2, job: J) -> J::Output {
            job.run(simd)
        }
        // SAFETY: `self` proves the CPU features.
        unsafe { enter(self, job) }
    }
}

impl Simd for Avx2 {
    type Vector = Pair;
    const TILE_ROWS: usize = 6;
    const TILE_PANELS: usize = 1;

    #[inline(always)]
    fn splat(self, value: f32) -> Pair {
        // SAFETY: `self` proves the CPU features.
        unsafe { [_mm256_set1_ps(value); 2] }
    }

    #[inline(always)]
    fn load(self, from: &Lanes) -> Pair {
        // SAFETY: `self` proves the CPU features, and the two halves cover exactly the array.
        unsafe { [_mm256_loadu_ps(from.as_ptr()), _mm256_loadu_ps(from.as_ptr().add(8))] }
    }

    #[inline(always)]
    fn load_integers(self, from: &[i32; LANES]) -> Pair {
        // SAFETY: `self` proves the CPU features, and any bits are valid integers.
        unsafe {
            let [low, high] = std::mem::transmute::<[i32; LANES], [__m256i; 2]>(*from);
            [_mm256_cvtepi32_ps(low), _mm256_cvtepi32_ps(high)]
        }
    }

    #[inline(always)]
    fn store(self, a: Pair, to: &mut Lanes) {
        // SAFETY: `self` proves the CPU features, and the two halves cover exactly the array.
        unsafe {
            _mm256_storeu_ps(to.as_mut_ptr(), a[0]);
            _mm256_storeu_ps(to.as_mut_ptr().add(8), a[1]);
        }
    }

    #[inline(always)]
    fn store_bytes(self, a: Pair, to: &mut [i8; LANES]) {
        // SAFETY: `self` proves the CPU features, and the access is exactly as wide as the array.
        unsafe {
            let words = _mm256_packs_epi32(_mm256_cvtps_epi32(a[0]), _mm256_cvtps_epi32(a[1]));
            let bytes = _mm_packs_epi16(
                _mm256_castsi256_si128(words),
                _mm256_extracti128_si256::<1>(words),
            );
            let ordered = _mm_shuffle_epi32::<0b11_01_10_00>(bytes);
            _mm_storeu_si128(to.as_mut_ptr().cast(), ordered);
        }
    }

    #[inline(always)]
    fn add(self, a: Pair, b: Pair) -> Pair {
        // SAFETY: `self` proves the CPU features.
        unsafe { [_mm256_add_ps(a[0], b[0]), _mm256_add_ps(a[1], b[1])] }
    }

    #[inline(always)]
    fn sub(self, a: Pair, b: Pair) -> Pair {
        // SAFETY: `self` proves the CPU features.
        unsafe { [_mm256_sub_ps(a[0], b[0]), _mm256_sub_ps(a[1], b[1])] }
    }

    #[inline(always)]
    fn mul(self, a: Pair, b: Pair) -> Pair {
        // SAFETY: `self` proves the CPU features.
        unsafe { [_mm256_mul_ps(a[0], b[0]), _mm256_mul_ps(a[1], b[1])] }
    }

    #[inline(always)]
    fn mul_add(self, a: Pair, b: Pair, c: Pair) -> Pair {
        // SAFETY: `self` proves the CPU features.
        unsafe { [_mm256_fmadd_ps(a[0], b[0], c[0]), _mm256_fmadd_ps(a[1], b[1], c[1])] }
    }

    #[inline(always)]
    fn min(self, a: Pair, b: Pair) -> Pair {
        // SAFETY: `self` proves the CPU features.
        unsafe { [_mm256_min_ps(a[0], b[0]), _mm256_min_ps(a[1], b[1])] }
    }

    #[inline(always)]
    fn max(self, a: Pair, b: Pair) -> Pair {
        // SAFETY: `self` proves the CPU features.
        unsafe { [_mm256_max_ps(a[0], b[0]), _mm256_max_ps(a[1], b[1])] }
    }

    #[inline(always)]
    fn abs(self, a: Pair) -> Pair {
        // SAFETY: `self` proves the CPU features.
        unsafe {
            let sign = _mm256_set1_ps(-0.0);
            [_mm256_andnot_ps(sign, a[0]), _mm256_andnot_ps(sign, a[1])]
        }
    }

    #[inline(always)]
    fn sum_lanes(self, a: Pair) -> f32 {
        // SAFETY: `self` proves the CPU features.
        unsafe {
            let a = _mm256_add_ps(a[0], a[1]);
            let a = _mm256_add_ps(a, swap_halves(a));
            let a = _mm256_add_ps(a, swap_pairs(a));
            _mm256_cvtss_f32(_mm256_add_ps(a, swap_neighbours(a)))
        }
    }

    #[inline(always)]
    fn max_lane(self, a: Pair) -> f32 {
        // SAFETY: `self` proves the CPU features.
        unsafe {
            let a = _mm256_max_ps(a[0], a[1]);
            let a = _mm256_max_ps(a, swap_halves(a));
            let a = _mm256_max_ps(a, swap_pairs(a));
            _mm256_cvtss_f32(_mm256_max_ps(a, swap_neighbours(a)))
        }
    }

    #[inline(always)]
    fn low_bits_to_exponent(self, a: Pair) -> Pair {
        // SAFETY: `self` proves the CPU features.
        unsafe {
            [
                _mm256_castsi256_ps(_mm256_slli_epi32::<23>(_mm256_castps_si256(a[0]))),
                _mm256_castsi256_ps(_mm256_slli_epi32::<23>(_mm256_castps_si256(a[1]))),
            ]
        }
    }

    #[inline(always)]
    fn hadamard(self, a: Pair) -> Pair {
        // SAFETY: `self` proves the CPU features.
        unsafe {
            let (low, high) = (hadamard(a[0]), hadamard(a[1]));
            [_mm256_add_ps(low, high), _mm256_sub_ps(low, high)]
        }
    }

    #[inline(always)]
    fn full_scale(self, row: &[Lanes]) -> f32 {
        let mut largest = self.splat(0.0);
        let mut energy = self.splat(0.0);
        for [first, second] in row.as_chunks::<{ RUN / LANES }>().0 {
            let ([a, b], [c, d]) = (self.load(first), self.load(second));
            // SAFETY: `self` proves the CPU features.
            unsafe {
                // The members of each pair, in the same lane of two vectors.
                let even = [_mm256_shuffle_ps::<0x88>(a, b), _mm256_shuffle_ps::<0x88>(c, d)];
                let odd = [_mm256_shuffle_ps::<0xdd>(a, b), _mm256_shuffle_ps::<0xdd>(c, d)];
                let members = self.max(self.abs(even), self.abs(odd));
                largest = self.max(largest, self.max(members, self.abs(self.add(even, odd))));
                let sum = self.mul_add(even, even, self.mul(odd, odd));
                let sum = _mm256_add_ps(sum[0], sum[1]);
                let sum = _mm256_add_ps(sum, swap_halves(sum));
                energy[0] = _mm256_max_ps(energy[0], _mm256_add_ps(sum, swap_pairs(sum)));
            }
        }
        full_scale_for_runs(self.max_lane(largest), self.max_lane(energy))
    }

    #[inline(always)]
    fn offsets(self, block: &Block) -> Offsets {
        // SAFETY: `self` proves the CPU features.
        unsafe { offsets(block) }
    }

    #[inline(always)]
    fn multiply(self, tile: Tile, sums: &mut Sums) {
        // SAFETY: `self` proves the CPU features.
        unsafe {
            match tile.rows {
                1 => multiply::<1>(tile, sums),
                2 => multiply::<2>(tile, sums),
                3 => multiply::<3>(tile, sums),
                4 => multiply::<4>(tile, sums),
                5 => multiply::<5>(tile, sums),
                _ => multiply::<6>(tile, sums),
            }
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn swap_neighbours(a: __m256) -> __m256 {
    _mm256_permute_ps::<0b10_11_00_01>(a)
}

#[inline]
#[target_feature(enable = "avx2")]
fn swap_pairs(a: __m256) -> __m256 {
    _mm256_permute_ps::<0b01_00_11_10>(a)
}

#[inline]
#[target_feature(enable = "avx2")]
fn swap_halves(a: __m256) -> __m256 {
    _mm256_permute2f128_ps::<1>(a, a)
}

#[inline]
#[target_feature(enable = "avx2,fma")]
fn hadamard(a: __m256) -> __m256 {
    let (plus, minus) = (_mm256_set1_ps(1.0), _mm256_set1_ps(-1.0));
    let a = _mm256_fmadd_ps(a, _mm256_blend_ps::<0xaa>(plus, minus), swap_neighbours(a));
    let a = _mm256_fmadd_ps(a, _mm256_blend_ps::<0xcc>(plus, minus), swap_pairs(a));
    _mm256_fmadd_ps(a, _mm256_blend_ps::<0xf0>(plus, minus), swap_halves(a))
}

/// For each run, the two 16-bit values from which its wrapping sums start.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn offsets(block: &Block) -> Offsets {
    let zero = _mm256_set1_epi8(WEIGHT_ZERO as i8);
    let mut runs = [_mm256_setzero_si256(); 4];
    for (products, run) in runs.iter_mut().zip(block.0.as_chunks::<RUN>().0) {
        // SAFETY: the load reads one 32-byte run.
        *products = _mm256_maddubs_epi16(zero, unsafe { _mm256_loadu_si256(run.as_ptr().cast()) });
    }
    // Transposes while adding, which leaves each run's total in one 32-bit lane.
    let [a, b, c, d] = runs;
    let ab = _mm256_add_epi16(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
    let cd = _mm256_add_epi16(_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d));
    let all = _mm256_add_epi16(_mm256_unpacklo_epi64(ab, cd), _mm256_unpackhi_epi64(ab, cd));
    let all = _mm_add_epi16(_mm256_castsi256_si128(all), _mm256_extracti128_si256::<1>(all));
    // SAFETY: any bits are valid integers.
    unsafe { std::mem::transmute::<__m128i, Offsets>(_mm_sub_epi16(_mm_setzero_si128(), all)) }
}

#[inline(never)]
#[target_feature(enable = "avx2")]
fn multiply<const ROWS: usize>(tile: Tile, sums: &mut Sums) {
    // SAFETY: `Sums` is aligned for vectors, the sizes are equal, and any bits are valid for both.
    let totals: &mut [[[Total<__m256i>; 2]; 2]; 12] = unsafe { std::mem::transmute(sums) };
    for [[low, high], _] in &mut totals[..ROWS] {
        low.set(_mm256_setzero_si256());
        high.set(_mm256_setzero_si256());
    }
    let mut upcoming = tile.upcoming;
    for (block, steps) in tile.panels.as_chunks::<BLOCK_STEPS>().0.iter().enumerate() {
        let rows = &tile.blocks[block * tile.stride..][..ROWS];
        let offsets = &tile.offsets[block * tile.stride..][..ROWS];
        for (run, steps) in steps.as_chunks::<RUN_STEPS>().0.iter().enumerate() {
            let mut narrow = [[_mm256_setzero_si256(); 2]; ROWS];
            for row in 0..ROWS {
                narrow[row] = [_mm256_set1_epi32(offsets[row][run]); 2];
            }
            // Written out, because a loop's own instructions leave the multipliers idle.
            macro_rules! add_steps {
                ($($index:literal)*) => {$(
                    upcoming.fetch();
                    add_step(&mut narrow, rows, run * RUN_STEPS + $index, &steps[$index]);
                )*};
            }
            const { assert!(RUN_STEPS == 8) };
            add_steps!(0 1 2 3 4 5 6 7);
            for ([totals, _], narrow) in totals.iter_mut().zip(narrow) {
                for (total, narrow) in totals.iter_mut().zip(narrow) {
                    let wide = _mm256_madd_epi16(narrow, _mm256_set1_epi16(1));
                    total.set(_mm256_add_epi32(total.get(), wide));
                }
            }
        }
    }
}

/// Adds the products of step number `index` of a block to each row's 16-bit sums.
#[inline]
#[target_feature(enable = "avx2")]
fn add_step<const ROWS: usize>(
    narrow: &mut [[__m256i; 2]; ROWS],
    rows: &[Block],
    index: usize,
    step: &Step,
) {
    // SAFETY: the sizes are equal, and any bits are valid integers.
    let weights = unsafe { std::mem::transmute::<Step, [__m256i; 2]>(*step) };
    for (narrow, row) in narrow.iter_mut().zip(rows) {
        let quad = _mm256_set1_epi32(row.quad(index));
        *narrow =
            [accumulate(narrow[0], weights[0], quad), accumulate(narrow[1], weights[1], quad)];
    }
}

/// A 32-bit running total that stays in memory. The 16-bit sums need every register, and the
/// compiler would otherwise copy each total to the stack and back for every run.
#[repr(transparent)]
pub(super) struct Total<T>(T);

impl<T: Copy> Total<T> {
    #[inline(always)]
    pub(super) fn get(&self) -> T {
        // SAFETY: the pointer comes from a reference.
        unsafe { std::ptr::read_volatile(&self.0) }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, value: T) {
        // SAFETY: the pointer comes from a reference.
        unsafe { std::ptr::write_volatile(&mut self.0, value) }
    }
}

/// Assembly, because the compiler would otherwise regroup the additions and run out of registers.
/// It is not marked `pure`, which keeps the instructions in the order written.
#[inline]
#[target_feature(enable = "avx2")]
fn accumulate(mut sum: __m256i, weights: __m256i, quad: __m256i) -> __m256i {
    // SAFETY: both instructions are AVX2, and touch only the registers named.
    unsafe {
        std::arch::asm!(
            "vpmaddubsw {products}, {weights}, {quad}",
            "vpaddw {sum}, {sum}, {products}",
            sum = inout(ymm_reg) sum,
            weights = in(ymm_reg) weights,
            quad = in(ymm_reg) quad,
            products = out(ymm_reg) _,
            options(nomem, nostack, preserves_flags),
        );
    }
    sum
}
