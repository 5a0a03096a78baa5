//! Asking for the next weights while the present ones are multiplied.
//!
//! A short text reads each weight once, so it waits on memory unless the two overlap. x86 prefetchers
//! stop at every page boundary and need the help.
#![cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]

use super::Step;

/// One tile's share of the panels that come next.
#[derive(Clone, Copy)]
pub(in crate::compute) struct Upcoming {
    next: *const u8,
    stride: usize,
}

impl Upcoming {
    /// All the `tiles` that read `panels` share the work, which keeps the traffic even.
    #[inline(always)]
    pub(in crate::compute) fn after(panels: &[Step], tile: usize, tiles: usize) -> Self {
        let stride = size_of::<Step>().div_ceil(tiles);
        let start = panels.as_ptr_range().end.cast::<u8>();
        Self { next: start.wrapping_add(tile * stride * panels.len()), stride }
    }

    /// Call this once for each step read.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn fetch(&mut self) {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        // SAFETY: every x86-64 CPU has SSE, and a prefetch of any address is harmless.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(self.next.cast()) };
        self.next = self.next.wrapping_add(self.stride);
    }
}
