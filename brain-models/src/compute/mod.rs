//! The int8 forward pass, over borrowed weights. It does no I/O and uses only `std`.
//!
//! The arithmetic is written once against [`kernel::Simd`] and compiled once per kernel. It is
//! `#[inline(always)]` and free of closures throughout, because code gets a kernel's CPU features
//! only by being inlined into that kernel's entry point.

mod attention;
mod kernel;
mod linear;
mod math;
mod network;
mod quantize;
#[cfg(test)]
mod tests;

pub(crate) use kernel::{Kernel, LANES, Lanes};
pub(crate) use linear::Linear;
pub(crate) use math::Norm;
pub(crate) use network::{Layer, Network};
pub(crate) use quantize::{BLOCK, PackedWeights};
