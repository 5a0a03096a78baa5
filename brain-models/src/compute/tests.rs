//! Every kernel that this CPU has, against the portable one and against plain arithmetic.

use fastrand::Rng;

use super::attention::Attention;
use super::kernel::{Job, QUAD, Simd, Step, Sums, Upcoming, WEIGHT_ZERO};
use super::linear::Finish;
use super::math::{exp2, gelu};
use super::quantize::{Quantized, RUN};
use super::{BLOCK, Kernel, LANES, Lanes, Layer, Linear, Network, Norm, PackedWeights};

fn noise(rng: &mut Rng, count: usize, size: f32) -> Vec<f32> {
    (0..count).map(|_| (rng.f32() + rng.f32() + rng.f32() - 1.5) * 2.0 * size).collect()
}

fn lanes(values: &[f32]) -> Vec<Lanes> {
    values.as_chunks().0.to_vec()
}

/// The length of the difference, as a share of the length of `expected`.
fn relative_error(actual: &[f32], expected: &[f32]) -> f32 {
    assert_eq!(actual.len(), expected.len());
    let error: f32 = actual.iter().zip(expected).map(|(a, b)| (a - b).powi(2)).sum();
    (error / expected.iter().map(|b| b * b).sum::<f32>()).sqrt()
}

/// A row that the quantiser's rotation turns into a pattern chosen to overflow narrow sums.
fn hostile_row(rng: &mut Rng, channels: usize) -> Vec<f32> {
    let (pattern, sign) = (rng.u8(..6), if rng.bool() { 1.0 } else { -1.0 });
    let rotated: Vec<f32> = (0..channels)
        .map(|at| match pattern {
            0 => sign,
            1 => sign * f32::from(at % QUAD < 2),
            2 => sign * f32::from(at % RUN < 2),
            3 => sign * f32::from(at % RUN == 0) - sign * f32::from(at % RUN == 1),
            4 => 0.0,
            _ => rng.f32() - 0.5,
        })
        .collect();
    let entry =
        |a: usize, b: usize| if (a & b).count_ones().is_multiple_of(2) { 1.0 } else { -1.0 };
    let mut row = Vec::new();
    for block in rotated.chunks(BLOCK) {
        row.extend((0..BLOCK).map(|a| (0..BLOCK).map(|b| entry(a, b) * block[b]).sum::<f32>()));
    }
    row
}

#[inline(always)]
fn quantized<S: Simd>(simd: S, rows: &[f32], channels: usize) -> Quantized {
    let mut input = Quantized::new(rows.len() / channels, channels);
    for (index, row) in rows.chunks(channels).enumerate() {
        input.set_row(simd, index, &mut lanes(row));
    }
    input
}

struct ExactProducts(u64);

impl Job for ExactProducts {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let mut rng = Rng::with_seed(self.0);
        let (rows, channels) = (1 + self.0 as usize % S::TILE_ROWS, BLOCK * rng.usize(1..=3));
        let outputs = S::TILE_PANELS * LANES;
        let mut hostile = |count| -> Vec<f32> {
            (0..count).flat_map(|_| hostile_row(&mut rng, channels)).collect()
        };
        let weights = PackedWeights::new(&hostile(outputs), channels);
        let input = quantized(simd, &hostile(rows), channels);
        let panels: &[Step] = weights.bytes.as_chunks().0;
        let tile = input.tile(0..rows, panels, Upcoming::after(panels, 0, 1));
        let mut sums = Sums([[[i32::MIN; LANES]; 2]; 12]);
        simd.multiply(tile, &mut sums);

        for (row, output) in (0..rows).flat_map(|row| (0..outputs).map(move |o| (row, o))) {
            let product = |at: usize| {
                let step = &panels[(output / LANES * channels + at) / QUAD];
                let weight = i32::from(step[output % LANES * QUAD + at % QUAD]);
                let value = tile.blocks[at / BLOCK * tile.stride + row].0[at % BLOCK];
                (weight - i32::from(WEIGHT_ZERO)) * i32::from(value)
            };
            let expected: i32 = (0..channels).map(product).sum();
            assert_eq!(sums.0[row][output / LANES][output % LANES], expected, "seed {}", self.0);
        }
    }
}

#[test]
fn integer_products_are_exact_even_for_rows_made_to_overflow() {
    for kernel in Kernel::available() {
        println!("{}", kernel.name());
        (0..48).for_each(|seed| kernel.run(ExactProducts(seed)));
    }
}

struct OwnedLinear {
    matrix: Vec<f32>,
    packed: PackedWeights,
    bias: Vec<f32>,
}

impl OwnedLinear {
    fn random(rng: &mut Rng, outputs: usize, inputs: usize) -> Self {
        let matrix = noise(rng, outputs * inputs, 1.0 / (inputs as f32).sqrt());
        Self { packed: PackedWeights::new(&matrix, inputs), matrix, bias: noise(rng, outputs, 0.2) }
    }

    fn view(&self) -> Linear<'_> {
        Linear {
            weights: self.packed.bytes.as_chunks().0,
            scales: self.packed.scales.as_chunks().0,
            bias: self.bias.as_chunks().0,
        }
    }
}

struct Apply<'a>(&'a OwnedLinear, &'a [f32]);

impl Job for Apply<'_> {
    type Output = Vec<f32>;

    fn run<S: Simd>(self, simd: S) -> Vec<f32> {
        let Self(layer, rows) = self;
        let inputs = layer.matrix.len() / layer.bias.len();
        let mut output = vec![[0.0; LANES]; rows.len() / inputs * layer.bias.len() / LANES];
        layer.view().apply(simd, &quantized(simd, rows, inputs), Finish::Store, &mut output);
        output.into_flattened()
    }
}

#[test]
fn a_linear_layer_is_close_to_the_float_product_despite_an_outlier_channel() {
    let mut rng = Rng::with_seed(1);
    for rows in [1, 5, 13, 25, 72] {
        let inputs = BLOCK * rng.usize(1..=4);
        let layer = OwnedLinear::random(&mut rng, BLOCK, inputs);
        let mut input = noise(&mut rng, rows * inputs, 1.0);
        input.iter_mut().step_by(inputs).for_each(|value| *value = 40.0);
        let mut expected = Vec::new();
        for row in input.chunks(inputs) {
            for (weights, bias) in layer.matrix.chunks(inputs).zip(&layer.bias) {
                expected.push(bias + row.iter().zip(weights).map(|(a, b)| a * b).sum::<f32>());
            }
        }
        for kernel in Kernel::available() {
            let error = relative_error(&kernel.run(Apply(&layer, &input)), &expected);
            assert!(error < 0.025, "{}, {rows} rows: {error}", kernel.name());
        }
    }
}

struct Attend<'a> {
    qkv: &'a [f32],
    tokens: usize,
    head_size: usize,
}

impl Attend<'_> {
    fn plainly(&self) -> Vec<f32> {
        let rows: Vec<_> = self.qkv.chunks(self.qkv.len() / self.tokens).collect();
        let hidden = rows[0].len() / 3;
        let mut context = Vec::new();
        for query in &rows {
            for head in (0..hidden).step_by(self.head_size) {
                let channels = head..head + self.head_size;
                let weight = |row: &&[f32]| {
                    let score: f32 = channels.clone().map(|c| query[c] * row[hidden + c]).sum();
                    (score / (self.head_size as f32).sqrt()).exp()
                };
                let weights: Vec<_> = rows.iter().map(weight).collect();
                let total: f32 = weights.iter().sum();
                context.extend(channels.map(|c| {
                    let terms = rows.iter().zip(&weights).map(|(row, w)| row[2 * hidden + c] * w);
                    terms.sum::<f32>() / total
                }));
            }
        }
        context
    }
}

impl Job for &Attend<'_> {
    type Output = Vec<f32>;

    fn run<S: Simd>(self, simd: S) -> Vec<f32> {
        let mut space = vec![[0.0; LANES]; Attention::space(self.tokens, self.head_size)];
        let mut context = vec![[0.0; LANES]; self.qkv.len() / 3 / LANES];
        let mut attention = Attention::new(self.tokens, self.head_size, &mut space);
        attention.apply(simd, self.qkv.as_chunks().0, &mut context);
        context.into_flattened()
    }
}

#[test]
fn attention_matches_a_plain_softmax_at_every_length_and_head_size() {
    let mut rng = Rng::with_seed(2);
    for tokens in (1..=34).chain([47, 48, 49, 100]) {
        let head_size = LANES * rng.usize(1..=4);
        let qkv = noise(&mut rng, tokens * 3 * 2 * head_size, 2.0);
        let job = Attend { qkv: &qkv, tokens, head_size };
        let expected = job.plainly();
        for kernel in Kernel::available() {
            let error = relative_error(&kernel.run(&job), &expected);
            assert!(error < 1e-4, "{}, {tokens} tokens: {error}", kernel.name());
        }
    }
}

struct Curves(Lanes);

impl Job for Curves {
    type Output = [Lanes; 2];

    fn run<S: Simd>(self, simd: S) -> [Lanes; 2] {
        let [mut gelus, mut powers] = [[0.0; LANES]; 2];
        simd.store(gelu(simd, simd.load(&self.0)), &mut gelus);
        simd.store(exp2(simd, simd.load(&self.0.map(|x| -x.abs()))), &mut powers);
        [gelus, powers]
    }
}

/// `x` times the normal distribution function, integrated by the midpoint rule.
fn exact_gelu(x: f64) -> f64 {
    let density = |t: f64| (-t * t / 2.0).exp() / std::f64::consts::TAU.sqrt();
    let area: f64 = (0..500).map(|step| density(x * (f64::from(step) + 0.5) / 500.0)).sum();
    x * (0.5 + area * x / 500.0)
}

#[test]
fn gelu_and_powers_of_two_are_accurate() {
    let points: Vec<_> = (-320..320).map(|step| step as f32 / 16.0).collect();
    for points in lanes(&points) {
        for kernel in Kernel::available() {
            let [gelus, powers] = kernel.run(Curves(points));
            for ((x, gelu), power) in points.into_iter().zip(gelus).zip(powers) {
                let name = kernel.name();
                assert!((f64::from(gelu) - exact_gelu(x.into())).abs() < 3e-4, "{name} at {x}");
                assert!((power / (-x.abs()).exp2() - 1.0).abs() < 1e-5, "{name} at {x}");
            }
        }
    }
}

#[test]
fn every_kernel_gives_the_hidden_state_that_the_portable_one_does() {
    let mut rng = Rng::with_seed(3);
    let (hidden, intermediate) = (BLOCK, 2 * BLOCK);
    let weight: Vec<_> = noise(&mut rng, hidden, 0.2).iter().map(|value| 1.0 + value).collect();
    let (weight, bias) = (lanes(&weight), lanes(&noise(&mut rng, hidden, 0.2)));
    let norm = Norm { weight: &weight, bias: &bias, epsilon: 1e-12 };
    let [qkv, output, expand, contract] =
        [(3 * hidden, hidden), (hidden, hidden), (intermediate, hidden), (hidden, intermediate)]
            .map(|(outputs, inputs)| OwnedLinear::random(&mut rng, outputs, inputs));
    let layer = || Layer {
        input_norm: norm,
        qkv: qkv.view(),
        attention_output: output.view(),
        attention_norm: norm,
        expand: expand.view(),
        contract: contract.view(),
    };
    let layers = vec![layer(), layer()];
    let network = Network { hidden, intermediate, heads: 4, layers, output_norm: norm };
    let portable = Kernel::available().find(|kernel| kernel.name() == "portable").unwrap();

    for tokens in [1, 2, 7, 12, 13, 33, 72, 73, 145, 256] {
        let embeddings = noise(&mut rng, tokens * hidden, 1.0);
        let expected = network.forward(portable, &embeddings, tokens);
        for kernel in Kernel::available() {
            let state = network.forward(kernel, &embeddings, tokens);
            let error = relative_error(&state, &expected);
            assert!(error < 0.03, "{}, {tokens} tokens: {error}", kernel.name());
            assert_eq!(network.forward(kernel, &embeddings, 1), state[..hidden]);
        }
    }
}
