//! A whole int8 model in one file that is used where it is mapped. Caches and bundles both hold it.

mod container;
mod layout;
mod pack;

pub(crate) use container::VERSION;
pub(crate) use pack::pack;

use std::path::Path;

use memmap2::Mmap;

use crate::Error;
use crate::compute::Kernel;
use crate::config::Description;
use crate::head::Head;
use crate::text::{GeneralTokenizer, Input, Tokens, WordPiece};
use layout::{Contents, Header};

pub(crate) struct PackedModel {
    map: Mmap,
    header: Header,
    tokenizer: Tokenizer,
    pub kernel: Kernel,
}

enum Tokenizer {
    WordPiece(WordPiece),
    General(Box<GeneralTokenizer>),
}

impl PackedModel {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        Self::new(container::map_file(path)?, path)
    }

    /// `origin` is the file to name in errors.
    pub(crate) fn from_bytes(bytes: &[u8], origin: &Path) -> Result<Self, Error> {
        Self::new(container::map_copy(bytes).map_err(Error::io(origin))?, origin)
    }

    fn new(map: Mmap, path: &Path) -> Result<Self, Error> {
        let header = container::verify(&map).map_err(|reason| Error::damaged(path, reason))?;
        let header: Header =
            serde_json::from_slice(header).map_err(|error| Error::damaged(path, error))?;
        let contents = Contents::read(&header, &map)
            .ok_or_else(|| Error::damaged(path, "its contents do not match its header"))?;
        let tokenizer = match header.wordpiece {
            Some(wordpiece) => Tokenizer::WordPiece(wordpiece),
            None => Tokenizer::General(
                GeneralTokenizer::parse(contents.tokenizer_text)
                    .map_err(|error| Error::damaged(path, error))?
                    .into(),
            ),
        };
        Ok(Self { map, header, tokenizer, kernel: Kernel::select() })
    }

    /// Slicing the map again for each call takes a microsecond, and avoids a self-referential struct.
    fn contents(&self) -> Result<Contents<'_>, Error> {
        Contents::read(&self.header, &self.map)
            .ok_or_else(|| Error::inference("its file changed while it was in use"))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.map
    }

    pub(crate) fn description(&self) -> &Description {
        &self.header.description
    }

    pub(crate) fn head(&self) -> Option<Head> {
        Some(Head(self.contents().ok()?.head?.to_vec()))
    }

    pub(crate) fn tokenize(&self, text: &str, limit: usize) -> Result<Tokens, Error> {
        match &self.tokenizer {
            Tokenizer::WordPiece(wordpiece) => {
                Ok(wordpiece.tokenize(self.contents()?.vocabulary(), text, limit))
            }
            Tokenizer::General(tokenizer) => tokenizer.tokenize(text, limit),
        }
    }

    /// The last hidden state of the first `wanted` tokens.
    pub(crate) fn forward(&self, input: &Input, wanted: usize) -> Result<Vec<f32>, Error> {
        let contents = self.contents()?;
        let embeddings = contents
            .embed(input)
            .ok_or_else(|| Error::inference("its tokenizer gave a token that it lacks"))?;
        Ok(contents.network.forward(self.kernel, &embeddings, wanted))
    }
}
