//! Folds a long tail into segments, and merges small segments into larger ones.

use std::collections::BTreeMap;

use super::builder::{Builder, Built, MOST_PASSAGES};
use super::describe::describe;
use super::segment::Segment;
use crate::Result;
use crate::record::{Head, Partition, SegmentInfo, Tail};
use crate::storage::{Edit, Part};

/// A new process indexes up to this many passages of each partition before its first search.
const LONGEST_TAIL: u32 = 64;
/// How many segments of like size make a merge. Each passage is rewritten about once per factor.
const MERGE_FACTOR: u32 = 4;

pub(crate) fn fold_if_due(edit: &mut Edit, head: &mut Head) -> Result<()> {
    let due: Vec<_> = head.tails.extract_if(.., |tail| tail.passages >= LONGEST_TAIL).collect();
    for Tail { partition, rows, .. } in due {
        let mut builder = Builder::default();
        for row in rows {
            let address = head.address(row);
            let memory = describe(address, &edit.body(address)?);
            if builder.passages() + memory.passages.len() > MOST_PASSAGES {
                let full = std::mem::take(&mut builder).finish(edit, head, partition.clone())?;
                store(edit, head, full)?;
            }
            builder.add_memory(&memory);
        }
        let built = builder.finish(edit, head, partition.clone())?;
        store(edit, head, built)?;
        while let Some(group) = due_for_merge(&head.segments, &partition) {
            merge(edit, head, &group, &partition)?;
        }
    }
    Ok(())
}

/// Writes the segments that hold any of these rows again without them. The rows are in order.
pub(crate) fn remove(edit: &mut Edit, head: &mut Head, rows: &[u32]) -> Result<()> {
    let is_gone = |row| rows.binary_search(&row).is_ok();
    for info in head.segments.clone() {
        let first_within = rows.get(rows.partition_point(|row| *row < info.first_row));
        if first_within.is_none_or(|row| *row > info.last_row) {
            continue;
        }
        let segment = Segment::load(edit, head, &info)?;
        if !(0..segment.len()).any(|position| is_gone(segment.row(position).memory)) {
            continue;
        }
        let mut builder = Builder::default();
        builder.add_segment_without(&segment, is_gone);
        let built = builder.finish(edit, head, info.partition.clone())?;
        edit.delete_segment(head.number, info.number)?;
        let at = head.segments.iter().position(|other| *other == info).unwrap_or_default();
        head.segments.remove(at);
        if built.info.passages > 0 {
            store(edit, head, built)?;
            head.segments[at..].rotate_right(1);
        }
    }
    Ok(())
}

fn store(edit: &mut Edit, head: &mut Head, built: Built) -> Result<()> {
    let mut put = |part, bytes: &[u8]| edit.put_part(head.number, built.info.number, part, bytes);
    put(Part::Rows, &built.rows)?;
    if let Some(signs) = &built.signs {
        put(Part::Signs, signs.bytes())?;
    }
    for (bucket, bytes) in (0..).zip(&built.buckets) {
        put(Part::Terms { bucket }, bytes)?;
    }
    head.next_segment += 1;
    head.segments.push(built.info);
    Ok(())
}

/// Segments of one partition and one order of size, once there are enough, and as many as fit.
fn due_for_merge(segments: &[SegmentInfo], partition: &Partition) -> Option<Vec<SegmentInfo>> {
    let mut tiers = BTreeMap::<u32, Vec<&SegmentInfo>>::new();
    let can_grow = |info: &&SegmentInfo| {
        info.partition == *partition && info.passages as usize <= MOST_PASSAGES / 2
    };
    for info in segments.iter().filter(can_grow) {
        tiers
            .entry((info.passages / LONGEST_TAIL).max(1).ilog(MERGE_FACTOR))
            .or_default()
            .push(info);
    }
    let tier = tiers.into_values().find(|tier| tier.len() >= MERGE_FACTOR as usize)?;
    let mut total = 0;
    let fits = |info: &&SegmentInfo| {
        total += info.passages as usize;
        total <= MOST_PASSAGES
    };
    Some(tier.into_iter().take_while(fits).cloned().collect())
}

fn merge(
    edit: &mut Edit,
    head: &mut Head,
    group: &[SegmentInfo],
    partition: &Partition,
) -> Result<()> {
    let segments = group.iter().map(|info| Segment::load(edit, head, info));
    let (segments, mut builder) = (segments.collect::<Result<Vec<_>>>()?, Builder::default());
    segments.iter().try_for_each(|segment| builder.add_segment(edit, segment))?;
    let built = builder.finish(edit, head, partition.clone())?;
    group.iter().try_for_each(|info| edit.delete_segment(head.number, info.number))?;
    head.segments.retain(|info| !group.contains(info));
    store(edit, head, built)
}
