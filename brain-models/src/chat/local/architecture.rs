//! The sizes and variations of a decoder, whatever file they were read from.

use crate::Error;

/// Qwen2 is Llama with biases, and Qwen3 is Llama with normalised queries and keys.
const FAMILIES: [&str; 3] = ["llama", "qwen2", "qwen3"];
/// More than Brain ever asks for, and it bounds the memory that a session takes.
const LONGEST_CONTEXT: usize = 4096;
const LARGEST_HEAD: usize = 1024;

pub(super) struct Architecture {
    pub layers: usize,
    pub heads: usize,
    pub key_heads: usize,
    pub head_size: usize,
    pub context: usize,
    pub epsilon: f32,
    pub rope_base: f32,
    /// Whether positions rotate neighbouring values, and not the two halves of a head.
    pub rope_interleaved: bool,
}

pub(super) fn check_family(family: &str) -> Result<(), Error> {
    if FAMILIES.contains(&family) {
        return Ok(());
    }
    let known = FAMILIES.join(", ");
    Err(Error::Unsupported(format!("its architecture is {family:?}, and not one of {known}")))
}

impl Architecture {
    pub(super) fn checked(mut self) -> Result<Self, &'static str> {
        self.context = self.context.min(LONGEST_CONTEXT);
        let is_sound = self.layers > 0
            && self.heads > 0
            && self.heads.is_multiple_of(self.key_heads)
            && (2..=LARGEST_HEAD).contains(&self.head_size)
            && self.head_size.is_multiple_of(2);
        is_sound.then_some(self).ok_or("its numbers of layers and heads make no sense")
    }

    /// How fast each pair of a head's values turns with position, before any scaling.
    pub(super) fn frequencies(&self) -> Vec<f32> {
        let pairs = self.head_size / 2;
        (0..pairs).map(|pair| self.rope_base.powf(-(pair as f32) / pairs as f32)).collect()
    }
}
