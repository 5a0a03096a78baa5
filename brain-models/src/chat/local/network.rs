//! The transformer. candle's own Llama cannot rewind its cache, which reusing a prompt needs.

use candle_core::{DType, Device, Result, Tensor, bail};
use candle_nn::ops::{rms_norm, softmax_last_dim};
use candle_nn::rotary_emb::{rope, rope_i};

use super::architecture::Architecture;
use super::matrix::{Matrix, Stored};

/// A cache grows by this many positions at a time.
const GROWTH: usize = 256;

/// Reads a tensor by its GGUF name, if the file has it.
pub(super) type Read<'a> = &'a mut dyn FnMut(&str) -> Result<Option<Stored>>;

pub(super) struct Network {
    architecture: Architecture,
    embeddings: Matrix,
    layers: Vec<Layer>,
    norm: Tensor,
    /// Absent if it is the same as the embeddings.
    output: Option<Matrix>,
    cos: Tensor,
    sin: Tensor,
}

struct Layer {
    attention_norm: Tensor,
    query: Linear,
    query_norm: Option<Tensor>,
    key: Linear,
    key_norm: Option<Tensor>,
    value: Linear,
    mix: Linear,
    feed_norm: Tensor,
    gate: Linear,
    up: Linear,
    down: Linear,
}

struct Linear {
    matrix: Matrix,
    bias: Option<Tensor>,
}

/// Each layer's keys and values, as key heads by positions by head size.
#[derive(Default)]
pub(super) struct Cache(Vec<[Tensor; 2]>);

fn required(read: Read, name: &str) -> Result<Stored> {
    let Some(tensor) = read(name)? else { bail!("it has no tensor for {name}") };
    Ok(tensor)
}

fn optional(read: Read, name: &str) -> Result<Option<Tensor>> {
    read(name)?.map(Stored::floats).transpose()
}

impl Linear {
    fn read(read: Read, name: &str) -> Result<Self> {
        let matrix = Matrix::new(required(read, &format!("{name}.weight"))?)?;
        Ok(Self { matrix, bias: optional(read, &format!("{name}.bias"))? })
    }

    fn apply(&self, input: &Tensor) -> Result<Tensor> {
        let product = self.matrix.apply(input)?;
        self.bias.as_ref().map_or(Ok(product.clone()), |bias| product.broadcast_add(bias))
    }
}

impl Layer {
    fn read(read: Read, index: usize) -> Result<Self> {
        let name = |part| format!("blk.{index}.{part}");
        Ok(Self {
            attention_norm: required(read, &name("attn_norm.weight"))?.floats()?,
            query: Linear::read(read, &name("attn_q"))?,
            query_norm: optional(read, &name("attn_q_norm.weight"))?,
            key: Linear::read(read, &name("attn_k"))?,
            key_norm: optional(read, &name("attn_k_norm.weight"))?,
            value: Linear::read(read, &name("attn_v"))?,
            mix: Linear::read(read, &name("attn_output"))?,
            feed_norm: required(read, &name("ffn_norm.weight"))?.floats()?,
            gate: Linear::read(read, &name("ffn_gate"))?,
            up: Linear::read(read, &name("ffn_up"))?,
            down: Linear::read(read, &name("ffn_down"))?,
        })
    }
}

impl Network {
    pub(super) fn read(
        architecture: Architecture,
        frequencies: &[f32],
        read: Read,
    ) -> Result<Self> {
        let positions = Tensor::arange(0.0, architecture.context as f32, &Device::Cpu)?;
        let frequencies = Tensor::new(frequencies, &Device::Cpu)?;
        let angles = positions.unsqueeze(1)?.broadcast_mul(&frequencies.unsqueeze(0)?)?;
        let network = Self {
            embeddings: Matrix::new(required(read, "token_embd.weight")?)?,
            layers: (0..architecture.layers)
                .map(|i| Layer::read(read, i))
                .collect::<Result<_>>()?,
            norm: required(read, "output_norm.weight")?.floats()?,
            output: read("output.weight")?.map(Matrix::new).transpose()?,
            cos: angles.cos()?,
            sin: angles.sin()?,
            architecture,
        };
        if network.layers[0].key.matrix.rows / network.architecture.head_size
            != network.architecture.key_heads
        {
            bail!("its weights do not have the stated number of heads");
        }
        // Shows now whether the other shapes fit together.
        network.forward(&mut Cache::default(), 0, &[0], 1)?;
        Ok(network)
    }

    /// The most tokens in a prompt and its answer together.
    pub(super) fn context(&self) -> usize {
        self.architecture.context
    }

    pub(super) fn vocabulary(&self) -> usize {
        self.embeddings.rows
    }

    /// Puts `tokens` at position `start`, in place of whatever `cache` holds from there on. Returns
    /// the logits that follow each of the last `wanted`.
    pub(super) fn forward(
        &self,
        cache: &mut Cache,
        start: usize,
        tokens: &[u32],
        wanted: usize,
    ) -> Result<Vec<Vec<f32>>> {
        let (count, epsilon) = (tokens.len(), self.architecture.epsilon);
        self.reserve(cache, start + count)?;
        let mask =
            |row| (0..start + count).map(move |at| if at > start + row { f32::MIN } else { 0.0 });
        let mask = Tensor::from_iter((0..count).flat_map(mask), &Device::Cpu)?;

        let mut state = self.embeddings.select_rows(tokens)?;
        for (layer, cached) in self.layers.iter().zip(&cache.0) {
            let input = rms_norm(&state, &layer.attention_norm, epsilon)?;
            state = (state + self.attend(layer, cached, start, &input, &mask)?)?;
            let input = rms_norm(&state, &layer.feed_norm, epsilon)?;
            let hidden = (layer.gate.apply(&input)?.silu()? * layer.up.apply(&input)?)?;
            state = (state + layer.down.apply(&hidden)?)?;
        }
        if wanted == 0 {
            return Ok(Vec::new());
        }
        let state = rms_norm(&state.narrow(0, count - wanted, wanted)?, &self.norm, epsilon)?;
        self.output.as_ref().unwrap_or(&self.embeddings).apply(&state)?.to_vec2()
    }

    fn attend(
        &self,
        layer: &Layer,
        [keys, values]: &[Tensor; 2],
        start: usize,
        input: &Tensor,
        mask: &Tensor,
    ) -> Result<Tensor> {
        let Architecture { heads, key_heads, head_size, epsilon, .. } = self.architecture;
        let count = input.dim(0)?;
        let by_head = |linear: &Linear, norm: Option<&Tensor>, heads: usize| {
            let split = linear.apply(input)?.reshape((count, heads, head_size))?;
            let split = norm.map_or(Ok(split.clone()), |norm| rms_norm(&split, norm, epsilon))?;
            split.transpose(0, 1)?.contiguous()
        };
        let rotate = |tensor: Tensor| {
            let rotate = if self.architecture.rope_interleaved { rope_i } else { rope };
            let (cos, sin) = (self.cos.narrow(0, start, count)?, self.sin.narrow(0, start, count)?);
            rotate(&tensor.unsqueeze(0)?, &cos, &sin)?.squeeze(0)
        };
        let query = rotate(by_head(&layer.query, layer.query_norm.as_ref(), heads)?)?;
        keys.slice_set(
            &rotate(by_head(&layer.key, layer.key_norm.as_ref(), key_heads)?)?,
            1,
            start,
        )?;
        values.slice_set(&by_head(&layer.value, None, key_heads)?, 1, start)?;

        // The heads that share a key head become extra rows, so that its cache is not copied.
        let query = (query.reshape((key_heads, (), head_size))? / (head_size as f64).sqrt())?;
        let scores = query.matmul(&keys.narrow(1, 0, start + count)?.t()?)?;
        let masked = scores.reshape((heads, ()))?.broadcast_add(mask)?.reshape(scores.shape())?;
        let mixed = softmax_last_dim(&masked)?.matmul(&values.narrow(1, 0, start + count)?)?;
        let mixed = mixed.reshape((heads, count, head_size))?.transpose(0, 1)?;
        layer.mix.apply(&mixed.reshape((count, heads * head_size))?)
    }

    fn reserve(&self, cache: &mut Cache, positions: usize) -> Result<()> {
        let Architecture { key_heads, head_size, .. } = self.architecture;
        let shape = (key_heads, positions.next_multiple_of(GROWTH), head_size);
        let blank = || Tensor::zeros(shape, DType::F32, &Device::Cpu);
        while cache.0.len() < self.layers.len() {
            cache.0.push([blank()?, blank()?]);
        }
        for tensor in cache.0.iter_mut().flatten().filter(|tensor| tensor.dims()[1] < positions) {
            let larger = blank()?;
            larger.slice_set(tensor, 1, 0)?;
            *tensor = larger;
        }
        Ok(())
    }
}
