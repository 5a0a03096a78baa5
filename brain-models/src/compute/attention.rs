//! Self-attention over one text, in floats.

use std::f32::consts::LOG2_E;

use super::kernel::{LANES, Lanes, Simd};
use super::math::exp2;

/// Most queries scored together.
const GROUP: usize = 8;

/// Working space for one head at a time.
pub(super) struct Attention<'a> {
    tokens: usize,
    head_size: usize,
    /// For each [`LANES`] tokens, one vector per channel of the head. Spare lanes stay zero.
    keys: &'a mut [Lanes],
    /// For each [`LANES`] channels of the head, one vector per token.
    values: &'a mut [Lanes],
    /// For each query of a group, a score for every token.
    scores: &'a mut [Lanes],
}

impl<'a> Attention<'a> {
    /// Vectors of zeroed space that [`Attention::new`] needs.
    pub(super) fn space(tokens: usize, head_size: usize) -> usize {
        tokens.div_ceil(LANES) * (2 * head_size + GROUP)
    }

    pub(super) fn new(tokens: usize, head_size: usize, space: &'a mut [Lanes]) -> Self {
        let head = tokens.div_ceil(LANES) * head_size;
        let (keys, space) = space.split_at_mut(head);
        let (values, scores) = space.split_at_mut(head);
        Self { tokens, head_size, keys, values, scores }
    }

    /// `qkv` has a row of queries, keys and values for each token. `context` may have fewer rows.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&mut self, simd: S, qkv: &[Lanes], context: &mut [Lanes]) {
        let width = qkv.len() / self.tokens / 3;
        let queries = context.len() / width;
        for head in (0..width).step_by(self.head_size / LANES) {
            self.gather(qkv, width, head);
            let mut first = 0;
            while first < queries {
                let qkv = &qkv[first * 3 * width + head..];
                let context = &mut context[first * width + head..];
                let left = queries - first;
                first += if S::ROOMY && left > GROUP / 2 {
                    self.attend::<S, GROUP>(simd, qkv, width, left, context)
                } else {
                    self.attend::<S, { GROUP / 2 }>(simd, qkv, width, left, context)
                };
            }
        }
    }

    /// Copies one head's keys and values into the order in which they are read.
    #[inline(always)]
    fn gather(&mut self, qkv: &[Lanes], width: usize, head: usize) {
        for (token, row) in qkv.chunks_exact(3 * width).enumerate() {
            let keys = &mut self.keys[token / LANES * self.head_size..][..self.head_size];
            for (part, keys) in keys.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                for (keys, &key) in keys.iter_mut().zip(&row[width + head + part]) {
                    keys[token % LANES] = key;
                }
                self.values[part * self.tokens + token] = row[2 * width + head + part];
            }
        }
    }

    /// Attends for up to `ROWS` of the `left` queries, and returns how many that was.
    #[inline(always)]
    fn attend<S: Simd, const ROWS: usize>(
        &mut self,
        simd: S,
        qkv: &[Lanes],
        width: usize,
        left: usize,
        context: &mut [Lanes],
    ) -> usize {
        let count = left.min(ROWS);
        let chunks = self.tokens.div_ceil(LANES);

        // A short group repeats its last query, and the spare results are dropped.
        let mut queries: [&[f32]; ROWS] = [&[]; ROWS];
        for (row, query) in queries.iter_mut().enumerate() {
            *query = qkv[row.min(count - 1) * 3 * width..].as_flattened();
        }
        let mut chunk = 0;
        while chunk < chunks {
            chunk += if S::ROOMY && chunks - chunk >= 2 {
                self.score::<S, ROWS, 2>(simd, queries, chunk)
            } else {
                self.score::<S, ROWS, 1>(simd, queries, chunk)
            };
        }

        let sharpness = LOG2_E / (self.head_size as f32).sqrt();
        let mut shares = [0.0; ROWS];
        for (share, scores) in shares[..count].iter_mut().zip(self.scores.chunks_exact_mut(chunks))
        {
            *share = 1.0 / exponentiate(simd, scores, sharpness);
        }

        let mut weights: [&[f32]; ROWS] = [&[]; ROWS];
        for (row, weights) in weights.iter_mut().enumerate() {
            *weights = self.scores[row.min(count - 1) * chunks..].as_flattened();
        }
        let (shares, parts) = (&shares[..count], self.head_size / LANES);
        let mut part = 0;
        while part < parts {
            part += if S::ROOMY && parts - part >= 2 {
                self.mix::<S, ROWS, 2>(simd, weights, shares, part, context, width)
            } else {
                self.mix::<S, ROWS, 1>(simd, weights, shares, part, context, width)
            };
        }
        count
    }

    /// Scores the queries against `WIDE` chunks of keys from `first` on, and returns `WIDE`.
    #[inline(always)]
    fn score<S: Simd, const ROWS: usize, const WIDE: usize>(
        &mut self,
        simd: S,
        queries: [&[f32]; ROWS],
        first: usize,
    ) -> usize {
        let mut masks = [simd.splat(0.0); WIDE];
        for (chunk, mask) in (first..).zip(&mut masks) {
            *mask = simd.load(&MASKS[(self.tokens - chunk * LANES).min(LANES)]);
        }
        let keys = &self.keys[first * self.head_size..];
        let scores = combine(simd, queries, keys, self.head_size, masks);
        let chunks = self.tokens.div_ceil(LANES);
        for (row, scores) in scores.iter().enumerate() {
            let slots = &mut self.scores[row * chunks + first..][..WIDE];
            for (scores, slot) in scores.iter().zip(slots) {
                simd.store(*scores, slot);
            }
        }
        WIDE
    }

    /// Writes `WIDE` vectors of each weighted mean from part `first` on, and returns `WIDE`.
    #[inline(always)]
    fn mix<S: Simd, const ROWS: usize, const WIDE: usize>(
        &self,
        simd: S,
        weights: [&[f32]; ROWS],
        shares: &[f32],
        first: usize,
        context: &mut [Lanes],
        width: usize,
    ) -> usize {
        let values = &self.values[first * self.tokens..];
        let mixed = combine(simd, weights, values, self.tokens, [simd.splat(0.0); WIDE]);
        for (row, mixed) in mixed.iter().enumerate() {
            if let Some(&share) = shares.get(row) {
                let slots = &mut context[row * width + first..][..WIDE];
                for (mixed, slot) in mixed.iter().zip(slots) {
                    simd.store(simd.mul(*mixed, simd.splat(share)), slot);
                }
            }
        }
        WIDE
    }
}

/// Starting scores for each number of live lanes, which give the spare lanes no weight.
static MASKS: [Lanes; LANES + 1] = {
    let mut masks = [[-1e30; LANES]; LANES + 1];
    let mut live = 1;
    while live <= LANES {
        masks[live] = masks[live - 1];
        masks[live][live - 1] = 0.0;
        live += 1;
    }
    masks
};

/// For each row of factors and each of the first `WIDE` lists of `length` vectors, that list's
/// `start` plus the sum of its vectors weighted by those factors.
#[inline(always)]
fn combine<S: Simd, const ROWS: usize, const WIDE: usize>(
    simd: S,
    mut factors: [&[f32]; ROWS],
    vectors: &[Lanes],
    length: usize,
    start: [S::Vector; WIDE],
) -> [[S::Vector; WIDE]; ROWS] {
    // Slices of one known length need no bounds checks in the loop.
    for factors in &mut factors {
        *factors = &factors[..length];
    }
    let mut lists: [&[Lanes]; WIDE] = [&[]; WIDE];
    for (index, list) in lists.iter_mut().enumerate() {
        *list = &vectors[index * length..][..length];
    }
    let mut sums = [start; ROWS];
    for index in 0..length {
        let mut vectors = start;
        for list in 0..WIDE {
            vectors[list] = simd.load(&lists[list][index]);
        }
        for row in 0..ROWS {
            let factor = simd.splat(factors[row][index]);
            for list in 0..WIDE {
                sums[row][list] = simd.mul_add(factor, vectors[list], sums[row][list]);
            }
        }
    }
    sums
}

/// Turns scores into the numerators of a softmax, and returns the denominator.
#[inline(always)]
fn exponentiate<S: Simd>(simd: S, scores: &mut [Lanes], sharpness: f32) -> f32 {
    let mut highest = simd.splat(f32::MIN);
    for scores in &*scores {
        highest = simd.max(highest, simd.load(scores));
    }
    let shift = simd.splat(-simd.max_lane(highest) * sharpness);
    let mut sum = simd.splat(0.0);
    for scores in scores {
        let power = exp2(simd, simd.mul_add(simd.load(scores), simd.splat(sharpness), shift));
        simd.store(power, scores);
        sum = simd.add(sum, power);
    }
    simd.sum_lanes(sum)
}
