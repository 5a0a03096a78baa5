//! From messages to tokens and back. Control tokens are put in by id, so no text can become one.

use std::fs;
use std::path::Path;

use tokenizers::Tokenizer;

use crate::{Error, Message, Role};

/// No token is longer, so more text than this for each cannot fit.
const BYTES_PER_TOKEN: usize = 64;
/// A model that forgets to end its turn ends its text.
const ENDS_OF_TEXT: [&str; 2] = ["<|endoftext|>", "<|end_of_text|>"];

enum Format {
    /// SmolLM and Qwen. `thought` is the pair of tags of a model that reasons before it answers.
    ChatMl {
        start: u32,
        end: u32,
        thought: Option<[u32; 2]>,
    },
    Llama3 {
        begin: u32,
        header: [u32; 2],
        end: u32,
    },
}

pub(super) struct Prompter {
    tokenizer: Tokenizer,
    format: Format,
    ends: Vec<u32>,
}

/// Reads a `tokenizer.json`, and marks every added token as a control token, which `<think>` is not.
pub(super) fn read_tokenizer(path: &Path) -> Result<Tokenizer, Error> {
    let bytes = fs::read(path).map_err(Error::io(path))?;
    let parse = || -> tokenizers::Result<Tokenizer> {
        let mut json: serde_json::Value = serde_json::from_slice(&bytes)?;
        let added = json.get_mut("added_tokens").and_then(|added| added.as_array_mut());
        for token in added.into_iter().flatten().filter_map(|token| token.as_object_mut()) {
            token.insert("special".to_owned(), true.into());
        }
        let mut tokenizer: Tokenizer = json.to_string().parse()?;
        tokenizer.with_padding(None).with_truncation(None)?;
        Ok(tokenizer)
    };
    parse().map_err(|error| Error::damaged(path, error))
}

impl Prompter {
    /// Recognises the format by the tokens that `template` uses, or else by those that exist.
    pub(super) fn new(mut tokenizer: Tokenizer, template: Option<&str>) -> Result<Self, Error> {
        tokenizer.set_encode_special_tokens(true);
        let id = |token: &str| tokenizer.token_to_id(token);
        let used = |token: &str| id(token).filter(|_| template.is_none_or(|t| t.contains(token)));
        let chat_ml = || {
            let thought = used("<think>").zip(used("</think>")).map(Into::into);
            Some(Format::ChatMl { start: used("<|im_start|>")?, end: used("<|im_end|>")?, thought })
        };
        let llama3 = || {
            let header = [used("<|start_header_id|>")?, used("<|end_header_id|>")?];
            Some(Format::Llama3 {
                begin: id("<|begin_of_text|>")?,
                header,
                end: used("<|eot_id|>")?,
            })
        };
        let format = chat_ml().or_else(llama3).ok_or_else(|| {
            let reason = "its chat format is neither ChatML nor Llama 3's; serve it with llama.cpp \
                or Ollama, and use that as an endpoint";
            Error::Unsupported(reason.into())
        })?;
        let (Format::ChatMl { end, .. } | Format::Llama3 { end, .. }) = format;
        let ends = ENDS_OF_TEXT.into_iter().filter_map(id).chain([end]).collect();
        Ok(Self { tokenizer, format, ends })
    }

    /// One more than the highest token id.
    pub(super) fn id_count(&self) -> usize {
        self.tokenizer.get_vocab(true).into_values().max().map_or(0, |id| id as usize + 1)
    }

    /// The conversation and the start of the assistant's turn, in fewer than `context` tokens.
    pub(super) fn encode(&self, messages: &[Message], context: usize) -> Result<Vec<u32>, Error> {
        let too_long = || Error::inference(format!("the prompt has {context} tokens or more"));
        let bytes: usize = messages.iter().map(|message| message.content.len() + 1).sum();
        if bytes > context * BYTES_PER_TOKEN {
            return Err(too_long());
        }
        let mut ids = Vec::new();
        if let Format::Llama3 { begin, .. } = self.format {
            ids.push(begin);
        }
        for message in messages {
            ids.extend(self.open_turn(message.role, message.content)?);
            match self.format {
                Format::ChatMl { end, .. } => ids.extend([vec![end], self.text("\n")?].concat()),
                Format::Llama3 { end, .. } => ids.push(end),
            }
        }
        ids.extend(self.open_turn(Role::Assistant, "")?);
        // An empty thought makes the model answer at once.
        if let Format::ChatMl { thought: Some(tags), .. } = self.format {
            for tag in tags {
                ids.extend([vec![tag], self.text("\n\n")?].concat());
            }
        }
        if ids.len() < context { Ok(ids) } else { Err(too_long()) }
    }

    fn open_turn(&self, role: Role, content: &str) -> Result<Vec<u32>, Error> {
        let role = role.name();
        Ok(match self.format {
            Format::ChatMl { start, .. } => {
                [vec![start], self.text(&format!("{role}\n{content}"))?].concat()
            }
            Format::Llama3 { header: [open, close], .. } => {
                [vec![open], self.text(role)?, vec![close], self.text(&format!("\n\n{content}"))?]
                    .concat()
            }
        })
    }

    fn text(&self, text: &str) -> Result<Vec<u32>, Error> {
        Ok(self.tokenizer.encode_fast(text, false).map_err(Error::inference)?.get_ids().to_vec())
    }

    pub(super) fn is_end(&self, token: u32) -> bool {
        self.ends.contains(&token)
    }

    pub(super) fn decode(&self, ids: &[u32]) -> Result<String, Error> {
        self.tokenizer.decode(ids, false).map_err(Error::inference)
    }
}
