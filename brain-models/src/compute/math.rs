//! GELU, powers of two and layer normalisation, on vectors.

use super::kernel::{LANES, Lanes, Simd};

/// Adding this to a small float leaves the nearest integer in the lowest bits of the sum.
pub(super) const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// `x * P(x * x)` is the normal distribution function less one half, for `x` from -4 to 4.
/// The fit is weighted by GELU's error and is exact at both ends.
const NORMAL: [f32; 8] = [
    -6.538853e-10,
    6.2669876e-8,
    -2.577834e-6,
    6.0331193e-5,
    -8.994221e-4,
    9.085874e-3,
    -6.5116376e-2,
    3.982009e-1,
];
/// Two to the power of `x`, for `x` from -0.5 to 0.5.
const POWER: [f32; 5] = [9.570549e-3, 5.591984e-2, 2.4024744e-1, 6.9312143e-1, 9.999992e-1];

/// Coefficients are listed from the highest power down.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(simd: S, coefficients: [f32; N], x: S::Vector) -> S::Vector {
    let mut value = simd.splat(coefficients[0]);
    for &coefficient in &coefficients[1..] {
        value = simd.mul_add(value, x, simd.splat(coefficient));
    }
    value
}

/// Within 0.0003 of the exact GELU, far below the error of the quantisation that follows it.
#[inline(always)]
pub(super) fn gelu<S: Simd>(simd: S, x: S::Vector) -> S::Vector {
    let bounded = simd.min(simd.max(x, simd.splat(-4.0)), simd.splat(4.0));
    let slope = polynomial(simd, NORMAL, simd.mul(bounded, bounded));
    simd.mul(x, simd.mul_add(bounded, slope, simd.splat(0.5)))
}

/// Two to the power of `x`, for `x` up to zero. It stops short of subnormal numbers, which are slow.
#[inline(always)]
pub(super) fn exp2<S: Simd>(simd: S, x: S::Vector) -> S::Vector {
    const EXPONENT_BIAS: f32 = 127.0;
    let x = simd.max(x, simd.splat(-60.0));
    let rounder = simd.splat(ROUNDER + EXPONENT_BIAS);
    let rounded = simd.add(x, rounder);
    let fraction = simd.sub(x, simd.sub(rounded, rounder));
    simd.mul(polynomial(simd, POWER, fraction), simd.low_bits_to_exponent(rounded))
}

/// Layer normalisation.
#[derive(Clone, Copy)]
pub(crate) struct Norm<'a> {
    pub weight: &'a [Lanes],
    pub bias: &'a [Lanes],
    pub epsilon: f32,
}

impl Norm<'_> {
    /// Normalises `row` in place and writes the same to `copy`.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, row: &mut [Lanes], copy: &mut [Lanes]) {
        let share = 1.0 / (row.len() * LANES) as f32;
        let mut sum = simd.splat(0.0);
        for values in &*row {
            sum = simd.add(sum, simd.load(values));
        }
        let mean = simd.splat(simd.sum_lanes(sum) * share);
        let mut squares = simd.splat(0.0);
        for values in &*row {
            let centred = simd.sub(simd.load(values), mean);
            squares = simd.mul_add(centred, centred, squares);
        }
        let factor = simd.splat(1.0 / (simd.sum_lanes(squares) * share + self.epsilon).sqrt());
        for ((values, copy), (weight, bias)) in
            row.iter_mut().zip(copy).zip(self.weight.iter().zip(self.bias))
        {
            let standard = simd.mul(simd.sub(simd.load(values), mean), factor);
            let value = simd.mul_add(standard, simd.load(weight), simd.load(bias));
            simd.store(value, values);
            simd.store(value, copy);
        }
    }
}
