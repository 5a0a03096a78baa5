//! Any `tokenizer.json`, through the `tokenizers` crate.

use tokenizers::{ModelWrapper, NormalizerWrapper, PreTokenizerWrapper, Tokenizer};

use super::{Frame, Tokens, VocabularyTable, WordPiece};
use crate::Error;

/// The crate reads all that it is given, so long text is cut first, to far more than can be needed.
const BYTES_PER_TOKEN: usize = 64;

pub(crate) struct GeneralTokenizer(Tokenizer);

impl GeneralTokenizer {
    pub(crate) fn parse(json: &[u8]) -> tokenizers::Result<Self> {
        let mut tokenizer = Tokenizer::from_bytes(json)?;
        tokenizer.with_padding(None).with_truncation(None)?;
        // Makes a literal "[SEP]" plain text.
        tokenizer.set_encode_special_tokens(true);
        Ok(Self(tokenizer))
    }

    /// One more than the highest token id.
    pub(crate) fn id_count(&self) -> usize {
        self.0.get_vocab(true).into_values().max().map_or(0, |id| id as usize + 1)
    }

    /// Finds the special tokens by looking at what is put around a sample pair.
    pub(crate) fn frame(&self, token_types: usize) -> tokenizers::Result<Frame> {
        let sample = self.0.encode(("a", "a"), true)?;
        let ids = sample.get_ids();
        let length = self.0.encode("a", false)?.len();
        let mut starts = (0..ids.len())
            .filter(|&at| sample.get_special_tokens_mask()[at] == 0)
            .step_by(length.max(1));
        let (Some(first @ 1..), Some(second)) = (starts.next(), starts.next()) else {
            return Err("it does not put a token such as [CLS] before the text".into());
        };
        Ok(Frame {
            open: ids[..first].to_vec(),
            between: ids[first + length..second].to_vec(),
            close: ids[second + length..].to_vec(),
            second_type: sample.get_type_ids()[second].min(token_types as u32 - 1),
        })
    }

    /// The first `limit` tokens.
    pub(crate) fn tokenize(&self, text: &str, limit: usize) -> Result<Tokens, Error> {
        let text = &text[..text.floor_char_boundary(limit.saturating_mul(BYTES_PER_TOKEN))];
        let encoding = self.0.encode(text, false).map_err(Error::inference)?;
        let mut tokens = Tokens::default();
        for (&id, &(start, end)) in
            encoding.get_ids().iter().zip(encoding.get_offsets()).take(limit)
        {
            // Byte-level tokenizers can cut a character in two.
            tokens.push(id, text.floor_char_boundary(start)..text.ceil_char_boundary(end));
        }
        Ok(tokens)
    }

    /// The same tokenizer in a form that needs no parsing at start, if it is BERT's own.
    pub(crate) fn to_wordpiece(&self) -> Option<(WordPiece, VocabularyTable)> {
        let (
            Some(NormalizerWrapper::BertNormalizer(normalizer)),
            Some(PreTokenizerWrapper::BertPreTokenizer(_)),
            ModelWrapper::WordPiece(model),
        ) = (self.0.get_normalizer(), self.0.get_pre_tokenizer(), self.0.get_model())
        else {
            return None;
        };
        let adds_words = self.0.get_added_tokens_decoder().values().any(|token| !token.special);
        if adds_words || !normalizer.clean_text || model.continuing_subword_prefix != "##" {
            return None;
        }
        let pieces = self.0.get_vocab(false);
        let wordpiece = WordPiece {
            lowercase: normalizer.lowercase,
            strip_accents: normalizer.strip_accents.unwrap_or(normalizer.lowercase),
            split_ideographs: normalizer.handle_chinese_chars,
            longest_word: model.max_input_chars_per_word,
            longest_piece: pieces.keys().map(|piece| piece.chars().count()).max()?,
            unknown: *pieces.get(&model.unk_token)?,
        };
        Some((wordpiece, VocabularyTable::new(pieces)))
    }
}
