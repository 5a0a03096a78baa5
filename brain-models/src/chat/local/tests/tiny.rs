//! A two-layer chat model with random weights, in Hugging Face's layout.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::{llama, qwen2, qwen3};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokenizers::pre_tokenizers::byte_level::ByteLevel;

use super::{ChatSource, Files, LoadOptions, convert};

pub(super) const CHAT_ML: [&str; 4] = ["<|im_start|>", "<|im_end|>", "<think>", "</think>"];
pub(super) const LLAMA3: [&str; 4] =
    ["<|begin_of_text|>", "<|start_header_id|>", "<|end_header_id|>", "<|eot_id|>"];

const HIDDEN: usize = 64;
/// Wide enough to be padded.
const INTERMEDIATE: usize = 224;
const VOCABULARY: usize = 272;

pub(super) struct Tiny {
    folder: TempDir,
    config: Value,
    tensors: HashMap<String, Tensor>,
}

impl Tiny {
    pub(super) fn new(family: &str, specials: [&str; 4]) -> Self {
        let head = if family == "qwen3" { 32 } else { 16 };
        let scaling = json!({
            "rope_type": "llama3", "factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0,
            "original_max_position_embeddings": 32,
        });
        let config = json!({
            "model_type": family, "vocab_size": VOCABULARY, "hidden_size": HIDDEN,
            "intermediate_size": INTERMEDIATE, "num_hidden_layers": 2, "num_attention_heads": 4,
            "num_key_value_heads": 2, "head_dim": head, "max_position_embeddings": 512,
            "rope_theta": 500.0, "rope_scaling": (family == "llama").then_some(scaling),
            "rms_norm_eps": 1e-5, "hidden_act": "silu", "tie_word_embeddings": false,
            "attention_bias": false, "sliding_window": 512, "max_window_layers": 2,
            "use_sliding_window": false,
        });
        let tiny =
            Self { folder: tempfile::tempdir().unwrap(), config, tensors: weights(family, head) };
        fs::write(tiny.folder().join("config.json"), tiny.config.to_string()).unwrap();
        fs::write(tiny.folder().join("tokenizer.json"), tokenizer(specials).to_string()).unwrap();
        candle_core::safetensors::save(&tiny.tensors, tiny.folder().join("model.safetensors"))
            .unwrap();
        tiny
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The same model as a GGUF file in its folder, which names its tokenizer `splitter`.
    pub(super) fn gguf(&self, splitter: &str) -> PathBuf {
        let files = ChatSource::path(self.folder()).files(&LoadOptions::default());
        let Ok(Files::Safetensors(files)) = files else { panic!("the folder has safetensors") };
        let path = self.folder().join(format!("{splitter}.gguf"));
        convert::write_gguf(&files, splitter, &path);
        path
    }

    /// What candle-transformers computes after `tokens`, in f32.
    pub(super) fn reference_logits(&self, tokens: &[u32]) -> Vec<f32> {
        let run = || {
            let weights = VarBuilder::from_tensors(self.tensors.clone(), DType::F32, &Device::Cpu);
            let input = Tensor::new(tokens, &Device::Cpu)?.unsqueeze(0)?;
            let logits = match self.config["model_type"].as_str() {
                Some("qwen2") => {
                    qwen2::ModelForCausalLM::new(&self.config(), weights)?.forward(&input, 0)?
                }
                Some("qwen3") => {
                    qwen3::ModelForCausalLM::new(&self.config(), weights)?.forward(&input, 0)?
                }
                _ => {
                    let config = self.config::<llama::LlamaConfig>().into_config(false);
                    let mut cache = llama::Cache::new(false, DType::F32, &config, &Device::Cpu)?;
                    llama::Llama::load(weights, &config)?.forward(&input, 0, &mut cache)?
                }
            };
            logits.flatten_all()?.to_vec1()
        };
        run().unwrap()
    }

    fn config<T: DeserializeOwned>(&self) -> T {
        serde_json::from_value(self.config.clone()).unwrap()
    }
}

fn weights(family: &str, head: usize) -> HashMap<String, Tensor> {
    let mut shapes = vec![
        ("model.embed_tokens.weight".to_owned(), vec![VOCABULARY, HIDDEN]),
        ("model.norm.weight".to_owned(), vec![HIDDEN]),
        ("lm_head.weight".to_owned(), vec![VOCABULARY, HIDDEN]),
    ];
    for layer in 0..2 {
        let mut add = |name: &str, shape: &[usize]| {
            shapes.push((format!("model.layers.{layer}.{name}"), shape.to_vec()));
        };
        add("input_layernorm.weight", &[HIDDEN]);
        add("post_attention_layernorm.weight", &[HIDDEN]);
        add("self_attn.o_proj.weight", &[HIDDEN, 4 * head]);
        add("mlp.gate_proj.weight", &[INTERMEDIATE, HIDDEN]);
        add("mlp.up_proj.weight", &[INTERMEDIATE, HIDDEN]);
        add("mlp.down_proj.weight", &[HIDDEN, INTERMEDIATE]);
        for (part, heads) in [("q", 4), ("k", 2), ("v", 2)] {
            add(&format!("self_attn.{part}_proj.weight"), &[heads * head, HIDDEN]);
            match family {
                "qwen2" => add(&format!("self_attn.{part}_proj.bias"), &[heads * head]),
                "qwen3" if part != "v" => add(&format!("self_attn.{part}_norm.weight"), &[head]),
                _ => {}
            }
        }
    }
    let mut random = fastrand::Rng::with_seed(3);
    let fill = |(name, shape): (String, Vec<usize>)| {
        let (centre, spread) = if name.contains("norm") { (1.0, 1.0) } else { (0.0, 0.5) };
        let values =
            (0..shape.iter().product()).map(|_: usize| centre + (random.f32() - 0.5) * spread);
        (name, Tensor::from_vec(values.collect(), shape, &Device::Cpu).unwrap())
    };
    shapes.into_iter().map(fill).collect()
}

/// One token for each byte, then the added ones. As in Qwen's, `<think>` is not marked special.
fn tokenizer(specials: [&str; 4]) -> Value {
    let mut alphabet: Vec<char> = ByteLevel::alphabet().into_iter().collect();
    alphabet.sort_unstable();
    let vocabulary: HashMap<String, u32> = alphabet.iter().map(char::to_string).zip(0..).collect();
    let added = specials.iter().zip(256..).map(|(content, id)| {
        json!({
            "id": id, "content": content, "special": content.contains('|'), "single_word": false,
            "lstrip": false, "rstrip": false, "normalized": false,
        })
    });
    let bytes = json!({"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": false});
    json!({
        "added_tokens": added.collect::<Vec<_>>(), "pre_tokenizer": bytes, "decoder": bytes,
        "model": {"type": "BPE", "vocab": vocabulary, "merges": []},
    })
}
