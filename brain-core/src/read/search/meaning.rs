//! Matching by meaning: the query's vector against passages', and its tokens against theirs.
//!
//! A search narrows in three steps. It counts agreeing sign bits over everything, weighs the
//! survivors' bits by the query's own numbers, and reads whole vectors only for the last few.

use super::best::Best;
use super::corpus::{Corpus, Spot};
use super::mask::Mask;
use super::words::Words;
use crate::Result;
use crate::index::{Maker, Signs, Vector, sign_bits, sign_bytes, simd};
use crate::models::Encoding;
use crate::read::query::Query;

/// The mean counts as if there were this many more vectors of zeros, so that in a small store it
/// does not cancel the very memories it is made of.
const MEAN_PRIOR: f32 = 20.0;
/// The share of the query's numbers, the largest, whose signs the first step compares.
const DECISIVE_SHARE: f32 = 0.6;
/// The first step keeps this many times what the second does.
const FIRST_STEP_SURPLUS: usize = 6;

/// How one passage compares with the query.
pub(super) struct Likeness {
    pub(super) cosine: f32,
    /// The cosine once the store's mean vector is taken from both.
    pub(super) centred: f32,
    /// For each of the query's tokens, its best match among the passage's, from 0 to 1.
    pub(super) tokens: Vec<f32>,
}

pub(super) struct Meaning<'c> {
    /// For each part, if its vectors are from the query's model.
    signs: Vec<Option<&'c Signs>>,
    mean: Vec<f32>,
    mean_square: f32,
    /// The query less the mean.
    query: Vec<f32>,
    query_length: f32,
    query_dot_mean: f32,
    /// Each content token's share of the query, and its sign bits.
    pub(super) tokens: Vec<(f32, Vec<u8>)>,
}

impl<'c> Meaning<'c> {
    pub(super) fn new(
        corpus: &'c Corpus,
        query: &Query,
        words: &Words,
        (maker, encoding): &(Maker, Encoding),
    ) -> Result<Self> {
        let mut signs = Vec::with_capacity(corpus.parts.len());
        for part in &corpus.parts {
            signs.push(if part.head.embedder.as_ref() == Some(&maker.identity) {
                maker.check_size(part.head.dimensions as usize)?;
                part.segment.signs(corpus.view.snapshot)?
            } else {
                None
            });
        }
        let count = signs.iter().flatten().map(|signs| signs.embedded() as f32).sum::<f32>();
        let mut mean = vec![0.0; maker.dimensions];
        for signs in signs.iter().flatten() {
            mean.iter_mut()
                .zip(signs.sum())
                .for_each(|(mean, sum)| *mean += sum / (count + MEAN_PRIOR));
        }
        let centred: Vec<_> = encoding.vector.iter().zip(&mean).map(|(x, mean)| x - mean).collect();
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        Ok(Self {
            signs,
            mean_square: dot(&mean, &mean),
            query_length: dot(&centred, &centred).sqrt().max(1e-6),
            query_dot_mean: dot(&centred, &mean),
            tokens: weighted_tokens(query, words, encoding),
            query: centred,
            mean,
        })
    }

    /// `None` if the passage has no vector from this model.
    fn with_vector<T>(
        &self,
        corpus: &Corpus,
        spot: Spot,
        work: impl FnOnce(Vector) -> T,
    ) -> Result<Option<T>> {
        if self.signs[spot.part].is_none() {
            return Ok(None);
        }
        let bytes =
            corpus.view.snapshot.vector(corpus.address(spot), corpus.row(spot).passage.into())?;
        bytes.map(|bytes| Ok(work(Vector::parse(&bytes, self.query.len())?))).transpose()
    }

    /// The plain cosine and the centred one.
    fn cosines(&self, vector: Vector) -> (f32, f32) {
        let [with_query, with_mean] =
            [&self.query, &self.mean].map(|other| vector.scale * simd::dot(vector.pooled, other));
        let length = (1.0 - 2.0 * with_mean + self.mean_square).max(1e-3).sqrt();
        (with_query + with_mean, (with_query - self.query_dot_mean) / (self.query_length * length))
    }

    pub(super) fn likeness(&self, corpus: &Corpus, spot: Spot) -> Result<Option<Likeness>> {
        self.with_vector(corpus, spot, |vector| {
            let (cosine, centred) = self.cosines(vector);
            let best_match = |(_, bits): &(f32, Vec<u8>)| {
                let differing = simd::least_difference(vector.token_signs, bits) as f32;
                (1.0 - 2.0 * differing / self.query.len() as f32).max(0.0)
            };
            Likeness { cosine, centred, tokens: self.tokens.iter().map(best_match).collect() }
        })
    }

    /// The mean of some passages' centred vectors.
    pub(super) fn theme(&self, corpus: &Corpus, spots: &[Spot]) -> Result<Vec<f32>> {
        let mut theme = vec![0.0; self.mean.len()];
        for &spot in spots {
            self.with_vector(corpus, spot, |vector| {
                for ((sum, byte), mean) in theme.iter_mut().zip(vector.pooled).zip(&self.mean) {
                    *sum += (f32::from(*byte as i8) * vector.scale - mean) / spots.len() as f32;
                }
            })?;
        }
        Ok(theme)
    }

    /// How far a passage's vector points along `direction`.
    pub(super) fn along(&self, corpus: &Corpus, spot: Spot, direction: &[f32]) -> Result<f32> {
        let along = |vector: Vector| vector.scale * simd::dot(vector.pooled, direction);
        Ok(self.with_vector(corpus, spot, along)?.unwrap_or(0.0))
    }

    /// About the passages with the highest centred cosine.
    pub(super) fn best(
        &self,
        corpus: &Corpus,
        mask: &Mask,
        wanted: usize,
    ) -> Result<Vec<(f32, Spot)>> {
        // Sign bits confuse more passages the more there are.
        let growth = (corpus.passages() as f32 / 10_000.0).max(1.0).powf(0.35);
        let read = (wanted as f32 * growth) as usize;
        let weights = ByteWeights::new(&self.query);
        let mut weighed = Best::new(read);
        for (_, spot) in self.most_agreeing(mask, read.saturating_mul(FIRST_STEP_SURPLUS)) {
            if let Some(bits) = self.signs[spot.part].and_then(|signs| signs.bits(spot.position)) {
                weighed.offer(weights.of(bits), spot);
            }
        }
        let mut best = Best::new(wanted);
        for (_, spot) in weighed.sorted() {
            if let Some((_, centred)) =
                self.with_vector(corpus, spot, |vector| self.cosines(vector))?
            {
                best.offer(centred, spot);
            }
        }
        Ok(best.sorted())
    }

    fn most_agreeing(&self, mask: &Mask, wanted: usize) -> Vec<(f32, Spot)> {
        const BLOCK: usize = 512;
        let mut sizes: Vec<_> = self.query.iter().map(|x| x.abs()).collect();
        let ignored = (sizes.len() as f32 * (1.0 - DECISIVE_SHARE)) as usize;
        let least = *sizes.select_nth_unstable_by(ignored, f32::total_cmp).1;
        let (mut query, mut decisive) = (Vec::new(), Vec::new());
        sign_bits(&self.query, |x| x > 0.0, &mut query);
        sign_bits(&self.query, |x| x.abs() >= least, &mut decisive);

        let (mut best, mut counts) = (Best::new(wanted), [0; BLOCK]);
        for (part, signs) in self.signs.iter().enumerate() {
            let Some(signs) = signs else { continue };
            let left = mask.of_part(part);
            for (block, bits) in signs.all_bits().chunks(BLOCK * query.len()).enumerate() {
                let (first, counts) = (block * BLOCK, &mut counts[..bits.len() / query.len()]);
                if left.is_some_and(|left| !left[first..][..counts.len()].contains(&true)) {
                    continue;
                }
                simd::count_agreement(bits, &query, &decisive, counts);
                let floor = best.floor() as u16;
                for (position, count) in (first..).zip(counts).filter(|(_, count)| **count >= floor)
                {
                    if left.is_none_or(|left| left[position]) && signs.bits(position).is_some() {
                        best.offer(f32::from(*count), Spot { part, position });
                    }
                }
            }
        }
        best.unsorted()
    }
}

/// Each piece of a word weighs what the word does in BM25, so a rare word counts the more.
fn weighted_tokens(query: &Query, words: &Words, encoding: &Encoding) -> Vec<(f32, Vec<u8>)> {
    let vectors = encoding.token_vectors.chunks_exact(encoding.vector.len());
    let mut tokens = Vec::new();
    for (span, vector) in encoding.token_spans.iter().zip(vectors) {
        let holds = |place: &std::ops::Range<usize>| place.contains(&span.start);
        if let Some(term) = query.terms.iter().position(|term| term.places.iter().any(holds)) {
            let mut bits = Vec::with_capacity(sign_bytes(vector.len()));
            sign_bits(vector, |x| x > 0.0, &mut bits);
            tokens.push((words.terms[term].weight, bits));
        }
    }
    let total = tokens.iter().map(|(weight, _)| weight).sum::<f32>().max(1e-6);
    tokens.iter_mut().for_each(|(weight, _)| *weight /= total);
    tokens
}

/// For each byte of sign bits and each value it can take, the sum of the numbers whose bit is set.
struct ByteWeights(Vec<[f32; 256]>);

impl ByteWeights {
    fn new(numbers: &[f32]) -> Self {
        let table = |eight: &[f32]| {
            let mut sums = [0.0; 256];
            for (bit, number) in eight.iter().enumerate() {
                let (without, with) = sums.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + number);
            }
            sums
        };
        Self(numbers.chunks(8).map(table).collect())
    }

    fn of(&self, bits: &[u8]) -> f32 {
        // Four sums, so that each addition does not wait for the one before.
        let mut sums = [0.0; 4];
        for (tables, bytes) in self.0.chunks(4).zip(bits.chunks(4)) {
            for ((sum, table), byte) in sums.iter_mut().zip(tables).zip(bytes) {
                *sum += table[usize::from(*byte)];
            }
        }
        sums.iter().sum()
    }
}
