//! Loading a GGUF file, as llama.cpp writes them.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use candle_core::quantized::gguf_file::{Content, Value};
use candle_core::quantized::tokenizer::TokenizerFromGguf;
use candle_core::{Context, Device};
use tokenizers::Tokenizer;
use tokenizers::pre_tokenizers::byte_level::ByteLevel;
use tokenizers::pre_tokenizers::digits::Digits;
use tokenizers::pre_tokenizers::sequence::Sequence;

use super::architecture::{Architecture, check_family};
use super::matrix::Stored;
use super::network::Network;
use super::prompt::{Prompter, read_tokenizer};
use crate::Error;
use crate::source::TOKENIZER_FILE;

const SPLITTER: &str = "tokenizer.ggml.pre";

pub(super) fn load(path: &Path) -> Result<(Network, Prompter), Error> {
    let damaged = |error| Error::damaged(path, error);
    let mut file = BufReader::new(File::open(path).map_err(Error::io(path))?);
    let mut content = Content::read(&mut file).map_err(damaged)?;
    let family = text(&content, "general.architecture").unwrap_or_default().to_owned();
    check_family(&family)?;
    if let Some(kind) =
        text(&content, &format!("{family}.rope.scaling.type")).filter(|kind| *kind != "none")
    {
        return Err(Error::Unsupported(format!("it scales positions by {kind:?}")));
    }
    let architecture = architecture(&content, &family).map_err(damaged)?;
    let architecture = architecture.checked().map_err(|reason| Error::damaged(path, reason))?;
    let tokenizer = tokenizer(&mut content, path)?;
    let prompter = Prompter::new(tokenizer, text(&content, "tokenizer.chat_template"))?;

    let mut read = |name: &str| {
        let info = content.tensor_infos.get(name);
        let tensor =
            info.map(|info| info.read(&mut file, content.tensor_data_offset, &Device::Cpu));
        Ok(tensor.transpose()?.map(Stored::Quantised))
    };
    let mut frequencies = architecture.frequencies();
    if let Some(divisors) = read("rope_freqs.weight").map_err(damaged)? {
        let divisors: Vec<f32> = divisors.floats().and_then(|t| t.to_vec1()).map_err(damaged)?;
        frequencies.iter_mut().zip(divisors).for_each(|(frequency, by)| *frequency /= by);
    }
    let network = Network::read(architecture, &frequencies, &mut read).map_err(damaged)?;
    if prompter.id_count() > network.vocabulary() {
        return Err(Error::damaged(path, "its tokenizer has more tokens than the model"));
    }
    Ok((network, prompter))
}

fn text<'a>(content: &'a Content, key: &str) -> Option<&'a str> {
    Some(content.metadata.get(key)?.to_string().ok()?)
}

fn architecture(content: &Content, family: &str) -> candle_core::Result<Architecture> {
    let value = |key: &str| {
        content
            .metadata
            .get(&format!("{family}.{key}"))
            .with_context(|| format!("it has no {family}.{key}"))
    };
    let count = |key| value(key)?.to_u64().map(|count| count as usize);
    let heads = count("attention.head_count")?;
    Ok(Architecture {
        layers: count("block_count")?,
        heads,
        key_heads: count("attention.head_count_kv").unwrap_or(heads),
        head_size: count("attention.key_length")
            .unwrap_or(count("embedding_length")? / heads.max(1)),
        context: count("context_length")?,
        epsilon: value("attention.layer_norm_rms_epsilon")?.to_f32()?,
        rope_base: value("rope.freq_base").and_then(Value::to_f32).unwrap_or(10_000.0),
        // llama.cpp reorders the rows of a Llama's query and key weights for this, but not Qwen's.
        rope_interleaved: family == "llama",
    })
}

/// The file's own tokenizer if it is of a known kind, since one beside it may be another model's.
fn tokenizer(content: &mut Content, path: &Path) -> Result<Tokenizer, Error> {
    let is_byte_level = text(content, "tokenizer.ggml.model") == Some("gpt2");
    let splitter = text(content, SPLITTER).filter(|_| is_byte_level).unwrap_or_default().to_owned();
    let beside = path.with_file_name(TOKENIZER_FILE);
    match splitter.as_str() {
        "qwen2" | "smollm" => {}
        // candle knows this one by another name.
        "llama-bpe" | "llama3" => content.metadata.extend([
            (SPLITTER.to_owned(), Value::String("llama3".to_owned())),
            ("tokenizer.ggml.ignore_merges".to_owned(), Value::Bool(true)),
        ]),
        _ if beside.is_file() => return read_tokenizer(&beside),
        _ => {
            let reason = "its tokenizer is of an unknown kind; put its tokenizer.json beside it";
            return Err(Error::Unsupported(reason.into()));
        }
    }
    let damaged = |error: String| Error::damaged(path, error);
    let mut tokenizer =
        Tokenizer::from_gguf(content).map_err(|error| damaged(error.to_string()))?;
    if splitter == "smollm" {
        let steps = vec![Digits::new(true).into(), ByteLevel::new(false, true, true).into()];
        tokenizer.with_pre_tokenizer(Some(Sequence::new(steps)));
    }
    Ok(tokenizer)
}
