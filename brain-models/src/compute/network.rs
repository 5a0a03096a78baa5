//! The transformer layers, from summed embeddings to the last hidden state.

use super::attention::Attention;
use super::kernel::{Job, Kernel, LANES, Lanes, Simd};
use super::linear::{Finish, Linear};
use super::math::Norm;
use super::quantize::Quantized;

/// Rows that pass through the linear layers together: few enough to stay in the second-level cache.
const BAND: usize = 72;

/// One transformer layer. Each norm comes before the products that read its result.
pub(crate) struct Layer<'a> {
    pub input_norm: Norm<'a>,
    /// Queries, keys and values, as one product.
    pub qkv: Linear<'a>,
    pub attention_output: Linear<'a>,
    pub attention_norm: Norm<'a>,
    pub expand: Linear<'a>,
    pub contract: Linear<'a>,
}

/// A BERT encoder without its embedding tables.
pub(crate) struct Network<'a> {
    pub hidden: usize,
    pub intermediate: usize,
    pub heads: usize,
    pub layers: Vec<Layer<'a>>,
    pub output_norm: Norm<'a>,
}

impl Network<'_> {
    /// Turns one row of embeddings per token into the last hidden state of the first `wanted`.
    pub(crate) fn forward(&self, kernel: Kernel, embeddings: &[f32], wanted: usize) -> Vec<f32> {
        kernel.run(Forward { network: self, embeddings, wanted })
    }
}

struct Forward<'a> {
    network: &'a Network<'a>,
    embeddings: &'a [f32],
    wanted: usize,
}

impl Job for Forward<'_> {
    type Output = Vec<f32>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Vec<f32> {
        let network = self.network;
        let tokens = self.embeddings.len() / network.hidden;
        let head_size = network.hidden / network.heads;
        let width = network.hidden / LANES;
        let band = tokens.div_ceil(tokens.div_ceil(BAND));

        let mut memory = Vec::new();
        let [state, qkv, context, expanded, spare_row, attention] = carve(
            &mut memory,
            [
                tokens * width,
                tokens * width * 3,
                tokens * width,
                band * network.intermediate / LANES,
                width,
                Attention::space(tokens, head_size),
            ],
        );
        let mut attention = Attention::new(tokens, head_size, attention);
        let mut input = Quantized::new(band, network.hidden.max(network.intermediate));
        state.as_flattened_mut().copy_from_slice(self.embeddings);

        for (index, layer) in network.layers.iter().enumerate() {
            for (state, qkv) in state.chunks_mut(band * width).zip(qkv.chunks_mut(band * width * 3))
            {
                normalize_rows(simd, &layer.input_norm, state, spare_row, &mut input);
                layer.qkv.apply(simd, &input, Finish::Store, qkv);
            }

            // After the last keys and values, no row affects another.
            let rows = if index + 1 == network.layers.len() { self.wanted } else { tokens };
            let (state, context) = (&mut state[..rows * width], &mut context[..rows * width]);
            attention.apply(simd, qkv, context);

            for (state, context) in
                state.chunks_mut(band * width).zip(context.chunks_mut(band * width))
            {
                quantize_rows(simd, context, width, &mut input);
                layer.attention_output.apply(simd, &input, Finish::Add, state);
                normalize_rows(simd, &layer.attention_norm, state, spare_row, &mut input);

                let expanded_width = layer.expand.outputs() / LANES;
                let expanded = &mut expanded[..state.len() / width * expanded_width];
                layer.expand.apply(simd, &input, Finish::Gelu, expanded);
                quantize_rows(simd, expanded, expanded_width, &mut input);
                layer.contract.apply(simd, &input, Finish::Add, state);
            }
        }

        let mut output = vec![[0.0; LANES]; self.wanted * width];
        for (row, output) in state.chunks_exact_mut(width).zip(output.chunks_exact_mut(width)) {
            network.output_norm.apply(simd, row, output);
        }
        output.into_flattened()
    }
}

/// Normalises each row in place, and quantises it for the next product.
#[inline(always)]
fn normalize_rows<S: Simd>(
    simd: S,
    norm: &Norm,
    rows: &mut [Lanes],
    spare_row: &mut [Lanes],
    quantized: &mut Quantized,
) {
    for (index, row) in rows.chunks_exact_mut(spare_row.len()).enumerate() {
        norm.apply(simd, row, spare_row);
        quantized.set_row(simd, index, spare_row);
    }
}

#[inline(always)]
fn quantize_rows<S: Simd>(simd: S, rows: &mut [Lanes], width: usize, quantized: &mut Quantized) {
    for (index, row) in rows.chunks_exact_mut(width).enumerate() {
        quantized.set_row(simd, index, row);
    }
}

/// Makes zeroed buffers of the given lengths from one allocation, each vector on one cache line.
fn carve<const N: usize>(memory: &mut Vec<f32>, lengths: [usize; N]) -> [&mut [Lanes]; N] {
    *memory = vec![0.0; (lengths.iter().sum::<usize>() + 1) * LANES];
    let skip = memory.as_ptr().align_offset(size_of::<Lanes>()).min(LANES);
    let mut rest = memory[skip..].as_chunks_mut().0;
    lengths.map(|length| {
        let (buffer, after) = std::mem::take(&mut rest).split_at_mut(length);
        rest = after;
        buffer
    })
}
