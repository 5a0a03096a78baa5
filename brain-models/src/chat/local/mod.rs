//! Greedy generation with a Llama or Qwen model, on candle.

mod architecture;
mod decode;
mod gguf;
mod matrix;
mod network;
mod prompt;
mod safetensors;
mod source;
#[cfg(test)]
mod tests;

pub use source::ChatSource;

use std::sync::{Mutex, OnceLock, PoisonError};

use decode::Session;
use network::Network;
use prompt::Prompter;
use source::Files;

use super::Message;
use crate::LoadOptions;
use crate::error::{Error, contain_panic};

/// How many different openings of a conversation keep their state between calls.
const MOST_SESSIONS: usize = 3;

/// A chat model that runs in this process.
///
/// ```no_run
/// use brain_models::{ChatSource, Generator, LoadOptions, Message, Role};
///
/// let source = ChatSource::hub("HuggingFaceTB/SmolLM2-360M-Instruct");
/// let model = Generator::load(&source, &LoadOptions::default())?;
/// let answer = model.complete(&[Message { role: Role::User, content: "Name a fruit." }], 16)?;
/// # Ok::<(), brain_models::Error>(())
/// ```
pub struct Generator {
    name: String,
    network: Network,
    prompter: Prompter,
    /// Each with the first message that it was used for. The last is the most recent.
    sessions: Mutex<Vec<(String, Session)>>,
}

impl Generator {
    /// Loads a model, downloading it first if need be. Float weights are converted to 8 bits.
    pub fn load(source: &ChatSource, options: &LoadOptions) -> Result<Self, Error> {
        check_process()?;
        let files = source.files(options)?;
        let (network, prompter) = contain_panic(|| match &files {
            Files::Gguf(path) => gguf::load(path),
            Files::Safetensors(files) => safetensors::load(files),
        })?;
        Ok(Self { name: source.name(), network, prompter, sessions: Mutex::default() })
    }

    /// The name of the model's repository, folder or file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The assistant's next message. Calls take turns, and the tokens that a conversation shares
    /// with the last one that began alike are not computed again.
    pub fn complete(&self, messages: &[Message], max_tokens: usize) -> Result<String, Error> {
        check_process()?;
        contain_panic(|| {
            let context = self.network.context();
            let prompt = self.prompter.encode(messages, context)?;
            let max_tokens = max_tokens.min(context - prompt.len());

            let mut sessions = self.sessions.lock().unwrap_or_else(PoisonError::into_inner);
            let opening = messages.first().map_or("", |message| message.content);
            // It is put back only after success, since a failure leaves it half updated.
            let mut session = match sessions.iter().position(|(known, _)| known == opening) {
                Some(index) => sessions.remove(index).1,
                None if sessions.len() == MOST_SESSIONS => sessions.remove(0).1,
                None => Session::default(),
            };
            let is_end = |token| self.prompter.is_end(token);
            let answer = session.generate(&self.network, &prompt, max_tokens, is_end);
            let answer = answer.map_err(Error::inference)?;
            sessions.push((opening.to_owned(), session));
            self.prompter.decode(&answer)
        })
    }
}

/// A forked child would wait for ever on candle's pool of threads, which only its parent has.
fn check_process() -> Result<(), Error> {
    static FIRST_USER: OnceLock<u32> = OnceLock::new();
    if *FIRST_USER.get_or_init(std::process::id) == std::process::id() {
        return Ok(());
    }
    Err(Error::inference("a chat model cannot be used after fork; start a new process instead"))
}
