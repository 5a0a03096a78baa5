//! The loops that a search spends its time in.
//!
//! Each is plain Rust. On x86-64 it is compiled a second time with AVX2 and a bit-count instruction,
//! which the baseline lacks. On Arm the baseline has what it needs.
#![allow(unsafe_code)]

macro_rules! accelerated {
    ($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) $(-> $output:ty)? $body:block) => {
        $(#[$doc])*
        pub(crate) fn $name($($argument: $type),*) $(-> $output)? {
            #[cfg(target_arch = "x86_64")]
            {
                #[target_feature(enable = "avx2,popcnt")]
                fn wide($($argument: $type),*) $(-> $output)? $body

                if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
                    // SAFETY: the processor was just found to have both features.
                    return unsafe { wide($($argument),*) };
                }
            }
            $body
        }
    };
}

/// The sign bits of 384 numbers, the default model's size. A fixed width lets the loops unroll.
const USUAL_WIDTH: usize = 48;

/// x86 prefetchers stop at every page boundary, which halves the speed of a long scan.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn prefetch_after(bytes: &[u8]) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        // SAFETY: every x86-64 CPU has SSE, and a prefetch of any address is harmless.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(bytes.as_ptr().wrapping_add(4096).cast()) };
    }
}

#[inline(always)]
fn words(bits: &[u8]) -> impl Iterator<Item = u64> {
    bits.as_chunks().0.iter().copied().map(u64::from_le_bytes)
}

#[inline(always)]
fn differing(a: &[u8], b: &[u8]) -> u32 {
    words(a).zip(words(b)).map(|(a, b)| (a ^ b).count_ones()).sum()
}

#[inline(always)]
fn agreeing(bits: &[u8], query: &[u8], mask: &[u8]) -> u32 {
    let triples = words(bits).zip(words(query)).zip(words(mask));
    triples.map(|((bits, query), mask)| (!(bits ^ query) & mask).count_ones()).sum()
}

accelerated! {
    /// For each row of `all_bits`, how many of the bits in `mask` agree with `query`.
    fn count_agreement(all_bits: &[u8], query: &[u8], mask: &[u8], counts: &mut [u16]) {
        if let (Ok(query), Ok(mask)) = (<[u8; USUAL_WIDTH]>::try_from(query), <[u8; USUAL_WIDTH]>::try_from(mask)) {
            for (bits, count) in all_bits.as_chunks::<USUAL_WIDTH>().0.iter().zip(counts) {
                prefetch_after(bits);
                *count = agreeing(bits, &query, &mask) as u16;
            }
        } else {
            for (bits, count) in all_bits.chunks_exact(query.len()).zip(counts) {
                prefetch_after(bits);
                *count = agreeing(bits, query, mask) as u16;
            }
        }
    }
}

accelerated! {
    /// The fewest bits in which `query` differs from any row of `all_bits`.
    fn least_difference(all_bits: &[u8], query: &[u8]) -> u32 {
        let mut least = u32::MAX;
        if let Ok(query) = <[u8; USUAL_WIDTH]>::try_from(query) {
            for bits in all_bits.as_chunks::<USUAL_WIDTH>().0 {
                least = least.min(differing(bits, &query));
            }
        } else {
            for bits in all_bits.chunks_exact(query.len()) {
                least = least.min(differing(bits, query));
            }
        }
        least
    }
}

accelerated! {
    /// The dot product of signed bytes and floats. The order of additions is the same everywhere.
    fn dot(bytes: &[u8], floats: &[f32]) -> f32 {
        const LANES: usize = 32;
        let ((bytes, last_bytes), (floats, last_floats)) = (bytes.as_chunks::<LANES>(), floats.as_chunks::<LANES>());
        let mut sums = [0.0_f32; LANES];
        for (bytes, floats) in bytes.iter().zip(floats) {
            for lane in 0..LANES {
                sums[lane] += f32::from(bytes[lane] as i8) * floats[lane];
            }
        }
        let rest = last_bytes.iter().zip(last_floats).map(|(byte, float)| f32::from(*byte as i8) * float);
        let mut width = LANES;
        while width > 1 {
            width /= 2;
            for lane in 0..width {
                sums[lane] += sums[lane + width];
            }
        }
        sums[0] + rest.sum::<f32>()
    }
}
