//! Vectors for generated lines, without running the model a million times.
//!
//! The real model encodes each clause once. A line gets the mean of its clauses' vectors, and the
//! token vectors of all of them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use brain_core::tuning::{Encoder, Encoding};
use brain_core::{Error, ErrorKind, Options};
use brain_models::{LoadOptions, ModelSource};

use super::generate::JOINT;

struct ByClause {
    model: brain_models::Encoder,
    threads: usize,
    known: Mutex<HashMap<String, brain_models::Encoding>>,
}

/// For filling a store, which can then be opened with the default model.
pub fn options() -> crate::Result<Options> {
    let model =
        brain_models::Encoder::load(&ModelSource::default_encoder(), &LoadOptions::default())?;
    let threads = std::thread::available_parallelism()?.get();
    Ok(Options::new().unchecked_encoder(Arc::new(ByClause {
        model,
        threads,
        known: Mutex::default(),
    })))
}

impl Encoder for ByClause {
    fn identity(&self) -> &str {
        self.model.identity()
    }

    fn encode(&self, texts: &[&str]) -> brain_core::Result<Vec<Encoding>> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let clauses = texts.iter().flat_map(|text| text.split(JOINT));
        let new: Vec<_> = clauses.filter(|clause| !known.contains_key(*clause)).collect();
        let encodings = (self.model.encode(&new, self.threads))
            .map_err(|cause| Error::new(ErrorKind::Model, cause.to_string()))?;
        known.extend(new.into_iter().map(str::to_owned).zip(encodings));
        Ok(texts.iter().map(|text| join(text, &known)).collect())
    }

    fn encode_query(&self, query: &str) -> brain_core::Result<Encoding> {
        Ok(self.encode(&[query])?.remove(0))
    }
}

fn join(text: &str, known: &HashMap<String, brain_models::Encoding>) -> Encoding {
    let mut line =
        Encoding { vector: Vec::new(), token_vectors: Vec::new(), token_spans: Vec::new() };
    let mut start = 0;
    for clause in text.split(JOINT) {
        let part = &known[clause];
        line.vector.resize(part.vector.len(), 0.0);
        line.vector.iter_mut().zip(&part.vector).for_each(|(sum, x)| *sum += x);
        line.token_vectors.extend(&part.token_vectors);
        line.token_spans
            .extend(part.token_spans.iter().map(|span| start + span.start..start + span.end));
        start += clause.len() + JOINT.len();
    }
    let length = line.vector.iter().map(|x| x * x).sum::<f32>().sqrt();
    line.vector.iter_mut().for_each(|x| *x /= length);
    line
}
