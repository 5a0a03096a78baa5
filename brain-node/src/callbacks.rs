//! Calls back into JavaScript: the host's embedder, chat model and progress handler.

use std::sync::mpsc;

use brain_core::{ChatError, ChatModel, ChatRequest, Embedder, EmbedderError, Progress};
use napi::Status;
use napi::bindgen_prelude::{Float32Array, FnArgs, Unknown};
use napi::threadsafe_function::{ThreadsafeFunction, ThreadsafeFunctionCallMode};
use napi_derive::napi;

/// A function that any thread may call. It is weak, so an open store does not keep Node running.
type Callback<A> = ThreadsafeFunction<FnArgs<A>, Unknown<'static>, FnArgs<A>, Status, false, true>;

/// Takes an answer, or the message of a failure.
type Sender<T> = mpsc::Sender<Result<T, String>>;

pub(crate) type ProgressHandler = Callback<(String, i64, i64)>;

pub(crate) fn report(handler: &ProgressHandler, progress: &Progress) {
    let arguments = (progress.task.clone(), progress.done, progress.total);
    handler.call(arguments.into(), ThreadsafeFunctionCallMode::NonBlocking);
}

/// Carries an embedder's answer to the thread that waits for it.
#[napi]
pub struct Reply {
    sender: Sender<Vec<Vec<f32>>>,
}

// A send fails only when nothing waits any more.
#[napi]
impl Reply {
    #[napi(catch_unwind)]
    pub fn resolve(&self, vectors: Vec<Float32Array>) {
        let _ = self.sender.send(Ok(vectors.iter().map(|vector| vector.to_vec()).collect()));
    }

    #[napi(catch_unwind)]
    pub fn reject(&self, message: String) {
        let _ = self.sender.send(Err(message));
    }
}

/// `NativeEmbedder` in `ts/native.ts`.
#[napi(object, object_to_js = false)]
pub struct JsEmbedder {
    pub identity: String,
    pub embed: Callback<(Vec<String>, Reply)>,
    pub embed_query: Callback<(String, Reply)>,
}

impl Embedder for JsEmbedder {
    fn identity(&self) -> String {
        self.identity.clone()
    }

    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, EmbedderError> {
        let texts = texts.iter().map(|&text| text.to_owned()).collect();
        ask(|sender| {
            self.embed
                .call((texts, Reply { sender }).into(), ThreadsafeFunctionCallMode::NonBlocking)
        })
    }

    fn embed_query(&self, query: &str) -> Result<Vec<f32>, EmbedderError> {
        let mut vectors = ask(|sender| {
            let arguments = (query.to_owned(), Reply { sender });
            self.embed_query.call(arguments.into(), ThreadsafeFunctionCallMode::NonBlocking)
        })?;
        vectors.pop().ok_or_else(|| "it returned no vector".into())
    }
}

/// Carries a chat model's answer to the thread that waits for it.
#[napi]
pub struct TextReply {
    sender: Sender<String>,
}

#[napi]
impl TextReply {
    #[napi(catch_unwind)]
    pub fn resolve(&self, text: String) {
        let _ = self.sender.send(Ok(text));
    }

    #[napi(catch_unwind)]
    pub fn reject(&self, message: String) {
        let _ = self.sender.send(Err(message));
    }
}

#[napi(object)]
pub struct Message {
    pub role: String,
    pub content: String,
}

/// `NativeChatModel` in `ts/native.ts`.
#[napi(object, object_to_js = false)]
pub struct JsChatModel {
    pub name: String,
    pub complete: Callback<(Vec<Message>, u32, TextReply)>,
}

impl ChatModel for JsChatModel {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn complete(&self, request: &ChatRequest) -> Result<String, ChatError> {
        let messages = request.messages.iter().map(|message| Message {
            role: message.role.as_str().to_owned(),
            content: message.content.clone(),
        });
        ask(|sender| {
            let arguments = (messages.collect(), request.max_tokens, TextReply { sender });
            self.complete.call(arguments.into(), ThreadsafeFunctionCallMode::NonBlocking)
        })
    }
}

/// Blocks until JavaScript answers, so it must not run on the event loop's thread.
fn ask<T>(send: impl FnOnce(Sender<T>) -> Status) -> Result<T, EmbedderError> {
    let (sender, receiver) = mpsc::channel();
    if send(sender) != Status::Ok {
        return Err("Node is shutting down".into());
    }
    Ok(receiver.recv().map_err(|_| "its promise can never settle")??)
}
