//! Quantising a checkpoint into the sections that [`super::layout`] reads.

use super::container::Writer;
use super::layout::Header;
use crate::Error;
use crate::checkpoint::{Checkpoint, POSITION_TABLE, TYPE_TABLE, WORD_TABLE};
use crate::compute::PackedWeights;
use crate::config::Shape;
use crate::head::Head;

/// The bytes of a packed file. The model's shape must fit the int8 path.
pub(crate) fn pack(checkpoint: &Checkpoint) -> Result<Vec<u8>, Error> {
    let head = Head::read(checkpoint)?;
    let (wordpiece, slots, text) = match checkpoint.tokenizer.to_wordpiece() {
        Some((wordpiece, table)) => (Some(wordpiece), table.slots, table.text),
        None => (None, Vec::new(), checkpoint.tokenizer_json.clone()),
    };
    let header = Header {
        description: checkpoint.description.clone(),
        wordpiece,
        vocabulary_slots: slots.len(),
        tokenizer_bytes: text.len(),
        has_head: head.is_some(),
    };
    let mut writer = Writer::new(&serde_json::to_vec(&header).map_err(Error::inference)?);
    writer.section(&slots);
    writer.section(&text);
    let mut packer = Packer { checkpoint, shape: &header.description.shape, writer: &mut writer };
    packer.embeddings()?;
    packer.network()?;
    if let Some(head) = head {
        writer.section(&head.0);
    }
    Ok(writer.finish())
}

struct Packer<'a> {
    checkpoint: &'a Checkpoint,
    shape: &'a Shape,
    writer: &'a mut Writer,
}

impl Packer<'_> {
    fn embeddings(&mut self) -> Result<(), Error> {
        let Shape { vocabulary, hidden, max_tokens, token_types, .. } = *self.shape;
        let table = self.checkpoint.values(WORD_TABLE, &[vocabulary, hidden])?;
        let mut words = Vec::with_capacity(table.len());
        let mut scales = Vec::with_capacity(vocabulary);
        for row in table.chunks_exact(hidden) {
            let scale = row.iter().fold(1e-20, |largest, value| value.abs().max(largest)) / 127.0;
            words.extend(row.iter().map(|value| (value / scale).round() as i8));
            scales.push(scale);
        }
        self.writer.section(&words);
        self.writer.section(&scales);
        self.floats(POSITION_TABLE, &[max_tokens, hidden])?;
        self.floats(TYPE_TABLE, &[token_types, hidden])
    }

    fn network(&mut self) -> Result<(), Error> {
        let Shape { hidden, intermediate, .. } = *self.shape;
        self.norm("embeddings")?;
        for index in 0..self.shape.layers {
            let name = |part: &str| format!("encoder.layer.{index}.{part}");
            let qkv = ["query", "key", "value"].map(|part| name(&format!("attention.self.{part}")));
            self.linear(&qkv, hidden, hidden)?;
            self.linear(&[name("attention.output.dense")], hidden, hidden)?;
            self.norm(&name("attention.output"))?;
            self.linear(&[name("intermediate.dense")], intermediate, hidden)?;
            self.linear(&[name("output.dense")], hidden, intermediate)?;
            self.norm(&name("output"))?;
        }
        Ok(())
    }

    /// Writes layers that read the same input as one.
    fn linear(&mut self, names: &[String], outputs: usize, inputs: usize) -> Result<(), Error> {
        let (mut matrix, mut biases) = (Vec::new(), Vec::new());
        for name in names {
            let (weights, bias) = self.checkpoint.linear(name, outputs, inputs)?;
            matrix.extend(weights);
            biases.extend(bias);
        }
        let packed = PackedWeights::new(&matrix, inputs);
        self.writer.section(&packed.scales);
        self.writer.section(&biases);
        self.writer.section(&packed.bytes);
        Ok(())
    }

    fn norm(&mut self, owner: &str) -> Result<(), Error> {
        self.floats(&format!("{owner}.LayerNorm.weight"), &[self.shape.hidden])?;
        self.floats(&format!("{owner}.LayerNorm.bias"), &[self.shape.hidden])
    }

    fn floats(&mut self, name: &str, shape: &[usize]) -> Result<(), Error> {
        self.writer.section(&self.checkpoint.values(name, shape)?);
        Ok(())
    }
}
