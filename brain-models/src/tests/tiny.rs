//! A small BERT with random weights, for tests that damage or vary a model's files.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use candle_core::{Device, Tensor};
use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::checkpoint::{POSITION_TABLE, TYPE_TABLE, WORD_TABLE};
use crate::source::{CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE};

const POSITIONS: usize = 64;

/// The three files, open to changes before they are written.
pub(crate) struct Tiny {
    pub config: Value,
    pub tokenizer: Value,
    pub tensors: HashMap<String, Tensor>,
}

impl Tiny {
    pub(crate) fn new(hidden: usize, seed: u64) -> Self {
        let special = ["[UNK]", "[CLS]", "[SEP]"].map(String::from);
        let letters = ('a'..='z').flat_map(|letter| [format!("{letter}"), format!("##{letter}")]);
        let pieces: Map<_, _> =
            special.into_iter().chain(letters).zip((0..).map(Value::from)).collect();
        Self {
            config: json!({
                "model_type": "bert", "vocab_size": pieces.len(), "hidden_size": hidden,
                "intermediate_size": 2 * hidden, "num_attention_heads": 2, "num_hidden_layers": 1,
                "max_position_embeddings": POSITIONS,
            }),
            tensors: tensors(pieces.len(), hidden, seed),
            tokenizer: json!({
                "version": "1.0", "added_tokens": [],
                "normalizer": {
                    "type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
                    "strip_accents": null, "lowercase": true,
                },
                "pre_tokenizer": { "type": "BertPreTokenizer" },
                "post_processor": { "type": "BertProcessing", "sep": ["[SEP]", 2], "cls": ["[CLS]", 1] },
                "model": {
                    "type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
                    "max_input_chars_per_word": 100, "vocab": pieces,
                },
            }),
        }
    }

    pub(crate) fn write(&self, folder: &Path) {
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join(CONFIG_FILE), self.config.to_string()).unwrap();
        fs::write(folder.join(TOKENIZER_FILE), self.tokenizer.to_string()).unwrap();
        candle_core::safetensors::save(&self.tensors, folder.join(WEIGHTS_FILE)).unwrap();
    }
}

fn tensors(vocabulary: usize, hidden: usize, seed: u64) -> HashMap<String, Tensor> {
    let mut rng = Rng::with_seed(seed);
    let mut tensors = HashMap::new();
    let mut add = |name: &str, shape: &[usize], mean: f32| {
        let count = shape.iter().product();
        let values = (0..count).map(|_| mean + (rng.f32() - 0.5) * 0.3).collect();
        tensors.insert(name.to_owned(), Tensor::from_vec(values, shape, &Device::Cpu).unwrap());
    };
    add(WORD_TABLE, &[vocabulary, hidden], 0.0);
    add(POSITION_TABLE, &[POSITIONS, hidden], 0.0);
    add(TYPE_TABLE, &[2, hidden], 0.0);
    for (name, outputs, inputs) in [
        ("attention.self.query", hidden, hidden),
        ("attention.self.key", hidden, hidden),
        ("attention.self.value", hidden, hidden),
        ("attention.output.dense", hidden, hidden),
        ("intermediate.dense", 2 * hidden, hidden),
        ("output.dense", hidden, 2 * hidden),
    ] {
        add(&format!("encoder.layer.0.{name}.weight"), &[outputs, inputs], 0.0);
        add(&format!("encoder.layer.0.{name}.bias"), &[outputs], 0.0);
    }
    for owner in ["embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"] {
        add(&format!("{owner}.LayerNorm.weight"), &[hidden], 1.0);
        add(&format!("{owner}.LayerNorm.bias"), &[hidden], 0.0);
    }
    tensors
}
