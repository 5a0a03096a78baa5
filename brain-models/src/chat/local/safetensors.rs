//! Loading a model in Hugging Face's layout, one tensor at a time.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use candle_core::{DType, Device, Tensor, bail};
use serde::Deserialize;

use super::architecture::{Architecture, check_family};
use super::matrix::Stored;
use super::network::Network;
use super::prompt::{Prompter, read_tokenizer};
use super::source::Published;
use crate::Error;

/// The parts of GGUF's names for tensors, each with Hugging Face's.
pub(super) const NAMES: [(&str, &str); 15] = [
    ("token_embd", "model.embed_tokens"),
    ("output_norm", "model.norm"),
    ("output", "lm_head"),
    ("blk", "model.layers"),
    ("attn_norm", "input_layernorm"),
    ("attn_q", "self_attn.q_proj"),
    ("attn_q_norm", "self_attn.q_norm"),
    ("attn_k", "self_attn.k_proj"),
    ("attn_k_norm", "self_attn.k_norm"),
    ("attn_v", "self_attn.v_proj"),
    ("attn_output", "self_attn.o_proj"),
    ("ffn_norm", "post_attention_layernorm"),
    ("ffn_gate", "mlp.gate_proj"),
    ("ffn_up", "mlp.up_proj"),
    ("ffn_down", "mlp.down_proj"),
];

#[derive(Deserialize)]
struct Config {
    hidden_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    num_key_value_heads: Option<usize>,
    head_dim: Option<usize>,
    max_position_embeddings: usize,
    rms_norm_eps: f32,
    hidden_act: Option<String>,
    rope_theta: Option<f32>,
    rope_scaling: Option<Rope>,
    /// Where newer versions of transformers keep the two above.
    rope_parameters: Option<Rope>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Rope {
    rope_theta: Option<f32>,
    rope_type: Option<String>,
    r#type: Option<String>,
    factor: f32,
    low_freq_factor: f32,
    high_freq_factor: f32,
    original_max_position_embeddings: f32,
}

pub(super) fn load(files: &Published) -> Result<(Network, Prompter), Error> {
    let (architecture, frequencies) = read_config(&files.config)?;
    let prompter = Prompter::new(read_tokenizer(&files.tokenizer)?, files.template.as_deref())?;
    let open = |path| Shard::open(path).map_err(|error| Error::damaged(path, error));
    let shards =
        files.shards.iter().map(|path| open(path.as_path())).collect::<Result<Vec<_>, _>>()?;
    let mut read = |name: &str| {
        let rename =
            |part| NAMES.iter().find(|names| names.0 == part).map_or(part, |names| names.1);
        let name = name.split('.').map(rename).collect::<Vec<_>>().join(".");
        shards.iter().find_map(|shard| shard.read(&name).transpose()).transpose()
    };
    let network = Network::read(architecture, &frequencies, &mut read)
        .map_err(|error| Error::damaged(&files.shards[0], error))?;
    if prompter.id_count() > network.vocabulary() {
        return Err(Error::damaged(&files.tokenizer, "it has more tokens than the model"));
    }
    Ok((network, prompter))
}

fn read_config(path: &Path) -> Result<(Architecture, Vec<f32>), Error> {
    let damaged = |error| Error::damaged(path, error);
    let bytes = fs::read(path).map_err(Error::io(path))?;
    let json: serde_json::Value = serde_json::from_slice(&bytes).map_err(damaged)?;
    check_family(json["model_type"].as_str().unwrap_or_default())?;
    let config = Config::deserialize(json).map_err(damaged)?;
    if let Some(activation) = config.hidden_act.filter(|name| name != "silu") {
        return Err(Error::Unsupported(format!("its activation is {activation:?}, and not silu")));
    }
    let rope = config.rope_parameters.or(config.rope_scaling).unwrap_or_default();
    let heads = config.num_attention_heads;
    let architecture = Architecture {
        layers: config.num_hidden_layers,
        heads,
        key_heads: config.num_key_value_heads.unwrap_or(heads),
        head_size: config.head_dim.unwrap_or(config.hidden_size / heads.max(1)),
        context: config.max_position_embeddings,
        epsilon: config.rms_norm_eps,
        rope_base: rope.rope_theta.or(config.rope_theta).unwrap_or(10_000.0),
        rope_interleaved: false,
    };
    let architecture = architecture.checked().map_err(|reason| Error::damaged(path, reason))?;
    let frequencies = architecture.frequencies().into_iter().map(|frequency| rope.scale(frequency));
    Ok((architecture, frequencies.collect::<Result<_, _>>()?))
}

impl Rope {
    fn scale(&self, frequency: f32) -> Result<f32, Error> {
        match self.rope_type.as_ref().or(self.r#type.as_ref()).map(String::as_str) {
            None | Some("default") => Ok(frequency),
            // Slow rotations are slowed further, fast ones are kept, and those between are blended.
            Some("llama3") => {
                let turns = self.original_max_position_embeddings * frequency / TAU;
                let kept =
                    (turns - self.low_freq_factor) / (self.high_freq_factor - self.low_freq_factor);
                let kept = kept.clamp(0.0, 1.0);
                Ok(frequency * (kept + (1.0 - kept) / self.factor))
            }
            Some(other) => Err(Error::Unsupported(format!("it scales positions by {other:?}"))),
        }
    }
}

/// A safetensors file. It is read and not mapped, since its owner may change it.
struct Shard {
    file: File,
    header: HashMap<String, serde_json::Value>,
    data_start: u64,
}

#[derive(Deserialize)]
struct Entry {
    dtype: String,
    shape: Vec<usize>,
    data_offsets: [u64; 2],
}

impl Shard {
    fn open(path: &Path) -> std::io::Result<Self> {
        let mut file = File::open(path)?;
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length);
        let header = serde_json::from_reader(std::io::BufReader::new((&file).take(length)))?;
        Ok(Self { file, header, data_start: length.saturating_add(8) })
    }

    fn read(&self, name: &str) -> candle_core::Result<Option<Stored>> {
        let Some(entry) = self.header.get(name) else { return Ok(None) };
        let entry = Entry::deserialize(entry).map_err(candle_core::Error::msg)?;
        let dtype = match entry.dtype.as_str() {
            "BF16" => DType::BF16,
            "F16" => DType::F16,
            "F32" => DType::F32,
            other => bail!("{name} holds {other}, and not floats"),
        };
        let [start, end] = entry.data_offsets.map(|at| at.saturating_add(self.data_start));
        let size =
            entry.shape.iter().fold(dtype.size_in_bytes(), |size, n| size.saturating_mul(*n));
        if end > self.file.metadata()?.len() || end.checked_sub(start) != Some(size as u64) {
            bail!("{name} is cut short");
        }
        let mut bytes = vec![0; size];
        (&self.file).seek(SeekFrom::Start(start))?;
        (&self.file).read_exact(&mut bytes)?;
        Ok(Some(Stored::Float(Tensor::from_raw_buffer(&bytes, dtype, &entry.shape, &Device::Cpu)?)))
    }
}
