//! `stats`: counts of what a file holds.

use std::collections::HashMap;

use super::scope::Scope;
use super::view::{Brains, View, brain_names};
use crate::storage::FORMAT_VERSION;
use crate::store::Call;
use crate::{BrainStats, Result, Stats, StoreStats};

pub(crate) fn stats(call: &Call, request: Stats) -> Result<StoreStats> {
    let named = request.brain.map(|brain| brain_names(Some(brain), None)).transpose()?;
    let brains = named.as_deref().map_or(Brains::All, Brains::Named);
    View::with(call, brains, &Scope::new(call, None), |view| {
        let mut counts: [HashMap<&str, u32>; 3] = Default::default();
        for head in &view.heads {
            for entry in view.entries(head, head.next_row)? {
                let entry = entry?;
                let status = view.scope.status(&entry);
                let words = [entry.body.kind.as_str(), entry.layer.as_str(), status.as_str()];
                for (counts, word) in counts.iter_mut().zip(words) {
                    *counts.entry(word).or_default() += 1;
                }
            }
        }
        let [kinds, layers, statuses] =
            counts.map(|counts| counts.into_iter().map(|(word, n)| (word.to_owned(), n)).collect());
        let brains: Vec<_> = (view.heads.iter())
            .map(|head| BrainStats {
                name: head.name.clone(),
                memories: head.next_row,
                pending_vectors: head.pending_vectors,
                embedder: head.embedder.clone(),
            })
            .collect();
        Ok(StoreStats {
            memories: brains.iter().map(|brain| brain.memories).sum(),
            pending_vectors: brains.iter().map(|brain| brain.pending_vectors).sum(),
            kinds,
            layers,
            statuses,
            brains,
            format_version: FORMAT_VERSION,
            file_bytes: call.file.size()?,
        })
    })
}
