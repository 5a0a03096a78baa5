//! Calls back into Swift: the host's embedder, chat model and progress handler.

use std::sync::Arc;

use brain_core::{ChatError, ChatModel, ChatRequest, Embedder, EmbedderError};

use crate::error::NativeError;

#[uniffi::export(foreign)]
pub trait NativeEmbedder: Send + Sync {
    fn identity(&self) -> String;
    fn embed(&self, texts: Vec<String>) -> Result<Vec<Vec<f32>>, NativeError>;
    fn embed_query(&self, query: String) -> Result<Vec<f32>, NativeError>;
}

#[derive(uniffi::Record)]
pub struct NativeMessage {
    pub role: String,
    pub content: String,
}

#[uniffi::export(foreign)]
pub trait NativeChatModel: Send + Sync {
    fn name(&self) -> String;
    fn complete(
        &self,
        messages: Vec<NativeMessage>,
        max_tokens: u32,
    ) -> Result<String, NativeError>;
}

#[uniffi::export(foreign)]
pub trait NativeProgressHandler: Send + Sync {
    fn report(&self, task: String, done: i64, total: i64);
}

pub(crate) struct SwiftEmbedder(pub(crate) Arc<dyn NativeEmbedder>);

impl Embedder for SwiftEmbedder {
    fn identity(&self) -> String {
        self.0.identity()
    }

    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, EmbedderError> {
        Ok(self.0.embed(texts.iter().map(|&text| text.to_owned()).collect())?)
    }

    fn embed_query(&self, query: &str) -> Result<Vec<f32>, EmbedderError> {
        Ok(self.0.embed_query(query.to_owned())?)
    }
}

pub(crate) struct SwiftChatModel(pub(crate) Arc<dyn NativeChatModel>);

impl ChatModel for SwiftChatModel {
    fn name(&self) -> String {
        self.0.name()
    }

    fn complete(&self, request: &ChatRequest) -> Result<String, ChatError> {
        let messages = request.messages.iter().map(|message| NativeMessage {
            role: message.role.as_str().to_owned(),
            content: message.content.clone(),
        });
        Ok(self.0.complete(messages.collect(), request.max_tokens)?)
    }
}
