//! Compares a brain's index with its records.

use std::collections::BTreeMap;

use super::builder::Builder;
use super::describe::describe;
use super::segment::Segment;
use super::vector::Vector;
use crate::record::{Address, Body, Head, Partition, SegmentInfo};
use crate::storage::{Part, Snapshot};
use crate::{ErrorKind, Result};

/// Whether each of a memory's passages has a vector that can be read.
pub(crate) fn has_vectors(
    snapshot: &Snapshot,
    head: &Head,
    address: Address,
    body: &Body,
) -> Result<bool> {
    for passage in 0..body.passages.len() {
        let bytes = snapshot.vector(address, passage)?;
        if bytes.is_none_or(|bytes| Vector::parse(&bytes, head.dimensions as usize).is_err()) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// `searchable` gives the number of passages of each row that has any.
pub(crate) fn matches_records(
    snapshot: &Snapshot,
    head: &Head,
    mut searchable: BTreeMap<u32, usize>,
) -> Result<bool> {
    for tail in &head.tails {
        let passages: Option<usize> = tail.rows.iter().map(|row| searchable.remove(row)).sum();
        if passages != Some(tail.passages as usize) {
            return Ok(false);
        }
    }
    for info in &head.segments {
        match is_as_built(snapshot, head, info, &mut searchable) {
            Ok(true) => {}
            Err(error) if error.kind() != ErrorKind::Corrupt => return Err(error),
            _ => return Ok(false),
        }
    }
    Ok(searchable.is_empty())
}

/// Builds the segment again from its memories. The sums of vectors are left out, since they depend
/// on the order of adding.
fn is_as_built(
    snapshot: &Snapshot,
    head: &Head,
    info: &SegmentInfo,
    searchable: &mut BTreeMap<u32, usize>,
) -> Result<bool> {
    let (segment, mut builder) = (Segment::load(snapshot, head, info)?, Builder::default());
    for row in (0..segment.len()).map(|position| segment.row(position)) {
        if row.passage == 0 {
            let address = head.address(row.memory);
            let body = snapshot.body(address)?;
            if searchable.remove(&row.memory).is_none() || Partition::of(&body) != info.partition {
                return Ok(false);
            }
            builder.add_memory(&describe(address, &body));
        }
    }
    let built = builder.finish(snapshot, head, info.partition.clone())?;
    let terms = (0..).zip(&built.buckets).map(|(bucket, bytes)| (Part::Terms { bucket }, bytes));
    for (part, bytes) in terms.chain([(Part::Rows, &built.rows)]) {
        if snapshot.part(head.number, info.number, part)?.as_deref() != Some(bytes) {
            return Ok(false);
        }
    }
    let signs = segment.read_signs(snapshot)?;
    Ok(built.info.term_buckets == info.term_buckets
        && signs.as_ref().map(|it| it.all_bits()) == built.signs.as_ref().map(|it| it.all_bits()))
}
