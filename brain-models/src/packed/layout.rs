//! The sections of a packed file, read in the order in which [`super::pack`] writes them.

use serde::{Deserialize, Serialize};

use super::container::Reader;
use crate::compute::{LANES, Lanes, Layer, Linear, Network, Norm};
use crate::config::{Description, Shape};
use crate::head::Head;
use crate::text::{Input, Vocabulary, WordPiece};

#[derive(Deserialize, Serialize)]
pub(super) struct Header {
    pub description: Description,
    pub wordpiece: Option<WordPiece>,
    pub vocabulary_slots: usize,
    pub tokenizer_bytes: usize,
    pub has_head: bool,
}

pub(super) struct Contents<'a> {
    vocabulary_slots: &'a [[u32; 3]],
    /// The pieces that the slots point to, or else the whole of `tokenizer.json`.
    pub tokenizer_text: &'a [u8],
    words: &'a [i8],
    word_scales: &'a [f32],
    positions: &'a [f32],
    token_types: &'a [f32],
    pub network: Network<'a>,
    pub head: Option<&'a [f32]>,
}

impl<'a> Contents<'a> {
    pub(super) fn read(header: &Header, file: &'a [u8]) -> Option<Self> {
        let shape = Some(&header.description.shape).filter(|shape| shape.fits_int8())?;
        let mut reader = Reader::new(file)?;
        Some(Self {
            vocabulary_slots: reader.section(header.vocabulary_slots, 1)?,
            tokenizer_text: reader.section(header.tokenizer_bytes, 1)?,
            words: reader.section(shape.vocabulary, shape.hidden)?,
            word_scales: reader.section(shape.vocabulary, 1)?,
            positions: reader.section(shape.max_tokens, shape.hidden)?,
            token_types: reader.section(shape.token_types, shape.hidden)?,
            network: network(&mut reader, shape)?,
            head: match header.has_head {
                true => Some(reader.section(Head::len(shape.hidden), 1)?),
                false => None,
            },
        })
    }

    pub(super) fn vocabulary(&self) -> Vocabulary<'a> {
        Vocabulary { slots: self.vocabulary_slots, text: self.tokenizer_text }
    }

    /// For each token, the sum of its word, position and type embeddings.
    pub(super) fn embed(&self, input: &Input) -> Option<Vec<f32>> {
        let hidden = self.network.hidden;
        let mut sums = self.positions.get(..input.ids.len() * hidden)?.to_vec();
        for (sums, (&id, &kind)) in
            sums.chunks_exact_mut(hidden).zip(input.ids.iter().zip(&input.types))
        {
            let scale = self.word_scales.get(id as usize)?;
            let word = self.words.chunks_exact(hidden).nth(id as usize)?;
            let kind = self.token_types.chunks_exact(hidden).nth(kind as usize)?;
            for (sum, (&word, kind)) in sums.iter_mut().zip(word.iter().zip(kind)) {
                *sum += f32::from(word) * scale + kind;
            }
        }
        Some(sums)
    }
}

fn network<'a>(reader: &mut Reader<'a>, shape: &Shape) -> Option<Network<'a>> {
    let Shape { hidden, intermediate, heads, .. } = *shape;
    let layers = (0..shape.layers).map(|_| {
        Some(Layer {
            input_norm: norm(reader, shape)?,
            qkv: linear(reader, 3 * hidden, hidden)?,
            attention_output: linear(reader, hidden, hidden)?,
            attention_norm: norm(reader, shape)?,
            expand: linear(reader, intermediate, hidden)?,
            contract: linear(reader, hidden, intermediate)?,
        })
    });
    Some(Network {
        hidden,
        intermediate,
        heads,
        layers: layers.collect::<Option<_>>()?,
        output_norm: norm(reader, shape)?,
    })
}

fn linear<'a>(reader: &mut Reader<'a>, outputs: usize, inputs: usize) -> Option<Linear<'a>> {
    Some(Linear {
        scales: vectors(reader, outputs)?,
        bias: vectors(reader, outputs)?,
        weights: reader.section::<u8>(outputs, inputs)?.as_chunks().0,
    })
}

fn norm<'a>(reader: &mut Reader<'a>, shape: &Shape) -> Option<Norm<'a>> {
    Some(Norm {
        weight: vectors(reader, shape.hidden)?,
        bias: vectors(reader, shape.hidden)?,
        epsilon: shape.epsilon as f32,
    })
}

fn vectors<'a>(reader: &mut Reader<'a>, floats: usize) -> Option<&'a [Lanes]> {
    reader.section(floats / LANES, 1)
}
