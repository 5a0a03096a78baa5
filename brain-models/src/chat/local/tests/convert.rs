//! Writes a GGUF file with the names, keys and order of rows that llama.cpp's converter gives.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;

use candle_core::quantized::gguf_file::{self, Value};
use candle_core::quantized::{GgmlDType, QTensor};
use candle_core::{Device, Tensor};
use serde_json::Value as Json;

use super::super::safetensors::NAMES;
use super::super::source::Published;

pub(super) fn write_gguf(files: &Published, splitter: &str, path: &Path) {
    let read = |path| serde_json::from_slice::<Json>(&fs::read(path).unwrap()).unwrap();
    let (config, tokenizer) = (read(&files.config), read(&files.tokenizer));
    let mut metadata = model_metadata(&config);
    metadata.extend(tokenizer_metadata(&tokenizer, splitter));
    let tensors = tensors(&config, &files.shards[0]);

    let metadata: Vec<_> = metadata.iter().map(|(key, value)| (key.as_str(), value)).collect();
    let tensors: Vec<_> = tensors.iter().map(|(name, tensor)| (name.as_str(), tensor)).collect();
    gguf_file::write(&mut BufWriter::new(File::create(path).unwrap()), &metadata, &tensors)
        .unwrap();
}

fn model_metadata(config: &Json) -> Vec<(String, Value)> {
    let family = config["model_type"].as_str().unwrap();
    let count = |key| config[key].as_u64().map(|count| Value::U32(count as u32));
    let float = |key| config[key].as_f64().map(|float| Value::F32(float as f32));
    let sizes = [
        ("block_count", count("num_hidden_layers")),
        ("context_length", count("max_position_embeddings")),
        ("embedding_length", count("hidden_size")),
        ("feed_forward_length", count("intermediate_size")),
        ("attention.head_count", count("num_attention_heads")),
        ("attention.head_count_kv", count("num_key_value_heads")),
        ("attention.key_length", count("head_dim")),
        ("attention.value_length", count("head_dim")),
        ("attention.layer_norm_rms_epsilon", float("rms_norm_eps")),
        ("rope.freq_base", float("rope_theta")),
    ];
    let sizes =
        sizes.into_iter().filter_map(|(key, value)| Some((format!("{family}.{key}"), value?)));
    sizes.chain([("general.architecture".into(), Value::String(family.into()))]).collect()
}

fn tokenizer_metadata(tokenizer: &Json, splitter: &str) -> Vec<(String, Value)> {
    const NORMAL: i32 = 1;
    const CONTROL: i32 = 3;
    const USER_DEFINED: i32 = 4;
    let text = |json: &Json| Value::String(json.as_str().unwrap().into());
    let mut tokens = BTreeMap::new();
    for (token, id) in tokenizer["model"]["vocab"].as_object().unwrap() {
        tokens.insert(id.as_u64(), (Value::String(token.clone()), Value::I32(NORMAL)));
    }
    for token in tokenizer["added_tokens"].as_array().unwrap() {
        let kind = if token["special"] == true { CONTROL } else { USER_DEFINED };
        tokens.insert(token["id"].as_u64(), (text(&token["content"]), Value::I32(kind)));
    }
    let (tokens, kinds) = tokens.into_values().unzip();
    let merges = tokenizer["model"]["merges"].as_array().unwrap().iter().map(text).collect();
    let entries = [
        ("model", Value::String("gpt2".into())),
        ("pre", Value::String(splitter.into())),
        ("tokens", Value::Array(tokens)),
        ("token_type", Value::Array(kinds)),
        ("merges", Value::Array(merges)),
    ];
    entries.map(|(key, value)| (format!("tokenizer.ggml.{key}"), value)).into()
}

fn tensors(config: &Json, weights: &Path) -> Vec<(String, QTensor)> {
    let mut tensors = Vec::new();
    for (name, mut tensor) in candle_core::safetensors::load(weights, &Device::Cpu).unwrap() {
        let name = NAMES.iter().fold(name, |name, (gguf, published)| name.replace(published, gguf));
        let heads = match name.split('.').nth(2) {
            Some("attn_q") => config["num_attention_heads"].as_u64(),
            Some("attn_k") => config["num_key_value_heads"].as_u64(),
            _ => None,
        };
        if let Some(heads) = heads.filter(|_| config["model_type"] == "llama") {
            let (rows, columns) = tensor.dims2().unwrap();
            let halves = tensor.reshape((heads as usize, 2, (), columns)).unwrap();
            tensor = halves.transpose(1, 2).unwrap().reshape((rows, columns)).unwrap();
        }
        let kind = if tensor.rank() == 1 { GgmlDType::F32 } else { GgmlDType::Q8_0 };
        tensors.push((name, QTensor::quantize(&tensor, kind).unwrap()));
    }
    if config["rope_scaling"].is_object() {
        let divisors = Tensor::new(frequency_divisors(config), &Device::Cpu).unwrap();
        tensors.push((
            "rope_freqs.weight".into(),
            QTensor::quantize(&divisors, GgmlDType::F32).unwrap(),
        ));
    }
    tensors
}

/// Llama 3's scaling of positions, which a GGUF file holds as a tensor.
fn frequency_divisors(config: &Json) -> Vec<f32> {
    let [factor, low, high, original] =
        ["factor", "low_freq_factor", "high_freq_factor", "original_max_position_embeddings"]
            .map(|key| config["rope_scaling"][key].as_f64().unwrap());
    let pairs = config["head_dim"].as_u64().unwrap() / 2;
    let divisor = |pair| {
        let wavelength =
            TAU * config["rope_theta"].as_f64().unwrap().powf(pair as f64 / pairs as f64);
        let blend = ((original / wavelength - low) / (high - low)).clamp(0.0, 1.0);
        (1.0 / ((1.0 - blend) / factor + blend)) as f32
    };
    (0..pairs).map(divisor).collect()
}
