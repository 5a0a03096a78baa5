//! `rebuild`: every index anew from the records, in one transaction.

use std::collections::HashSet;

use crate::claims::Attributes;
use crate::record::{Entry, Head};
use crate::storage::Edit;
use crate::store::{Call, Rules};
use crate::write::settle::listing;
use crate::{Rebuild, Rebuilt, Result, index};

pub(crate) fn rebuild(call: &Call, _: Rebuild) -> Result<Rebuilt> {
    call.write(|edit| {
        let (rules, heads) = (Rules::read(edit)?, edit.heads()?);
        let mut rows = HashSet::new();
        for head in &heads {
            for address in edit.addresses(head.number, 0..head.next_row)? {
                rows.insert(address?);
            }
        }
        edit.clear_indexes(|address| rows.contains(&address))?;
        let mut pending_vectors = 0;
        for mut head in heads {
            rebuild_brain(edit, &mut head, &rules.attributes, call.now)?;
            pending_vectors += head.pending_vectors;
        }
        Ok(Rebuilt { memories: rows.len() as u32, pending_vectors })
    })
}

fn rebuild_brain(
    edit: &mut Edit,
    head: &mut Head,
    attributes: &Attributes,
    now: i64,
) -> Result<()> {
    (head.tails, head.segments, head.searchable) = Default::default();
    (head.first_unembedded, head.pending_vectors) = (head.next_row, 0);
    head.vector_revision += 1;
    let addresses: Vec<_> =
        edit.addresses(head.number, 0..head.next_row)?.collect::<Result<_>>()?;
    for address in addresses {
        let entry = edit.entry(address)?;
        edit.register_id(&entry.body.id, &head.name, address.row)?;
        enlist(edit, &entry, attributes, now)?;
        let has_vectors = index::has_vectors(edit, head, address, &entry.body)?;
        if !has_vectors {
            edit.delete_vectors_of(address)?;
        }
        head.add_searchable(address.row, &entry.body, has_vectors);
    }
    index::fold_if_due(edit, head)?;
    edit.save_head(head)
}

/// Puts a memory with a past on every list that it belongs on.
pub(crate) fn enlist(
    edit: &mut Edit,
    entry: &Entry,
    attributes: &Attributes,
    now: i64,
) -> Result<()> {
    let all = listing::required(entry, now)
        .into_iter()
        .chain(listing::by_claims(&entry.body, attributes));
    all.into_iter()
        .try_for_each(|(lookup, rank)| edit.set_listed(lookup, rank, entry.address, true))
}
