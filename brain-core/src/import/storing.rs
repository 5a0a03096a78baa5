//! Takes the spool to the record in batches, each a transaction, so that an interrupted import
//! keeps what it had stored and other writers get their turn.

use std::collections::{BTreeMap, BTreeSet};

use super::intake::{Intake, note_skip};
use super::mem0;
use super::spool::Record;
use crate::record::Address;
use crate::store::{Call, DEFAULT_BRAIN};
use crate::write::sync::{self, Item, Sieve};
use crate::{Import, Imported, Result};

const BATCH_ITEMS: usize = 1000;
const BATCH_BYTES: usize = 2 << 20;

struct Storing<'s> {
    call: &'s Call<'s>,
    request: &'s Import,
    files: Vec<String>,
    report: Imported,
    sieve: Sieve,
    /// The next batch, by brain.
    waiting: BTreeMap<String, Vec<Record>>,
    brains: BTreeSet<String>,
    asked: Vec<Address>,
    erased: u32,
}

pub(super) fn store(call: &Call, request: &Import, intake: Intake) -> Result<Imported> {
    // The braces let go of the rest now, and not when this returns.
    let Intake { report, spool, files, users, sweeps, .. } = { intake };
    let home = request.brain.as_deref().unwrap_or(DEFAULT_BRAIN);
    let are_users_apart = match &users[..] {
        [only] => request.brain.is_none() && mem0::needs_own_brain(call, only)?,
        _ => true,
    };
    let mut storing = Storing {
        call,
        request,
        files,
        report,
        sieve: Sieve::new(call.now),
        waiting: BTreeMap::new(),
        brains: BTreeSet::new(),
        asked: Vec::new(),
        erased: 0,
    };
    let (total, mut done, mut batch_bytes) = (spool.records, 0, 0);
    spool.drain(|mut record, bytes| {
        let brain =
            record.user.take().filter(|_| are_users_apart).unwrap_or_else(|| home.to_owned());
        if !matches!(record.item.item(), Item::Sweep(sweep) if sweeps.is_contested(sweep)) {
            storing.waiting.entry(brain).or_default().push(record);
        }
        (done, batch_bytes) = (done + 1, batch_bytes + bytes);
        if done == total || done % BATCH_ITEMS == 0 || batch_bytes >= BATCH_BYTES {
            batch_bytes = 0;
            storing.flush()?;
            call.options.report("storing items", done, total);
        }
        Ok(())
    })?;
    storing.finish()
}

impl Storing<'_> {
    fn flush(&mut self) -> Result<()> {
        for (brain, records) in std::mem::take(&mut self.waiting) {
            if records.iter().any(|record| !matches!(record.item.item(), Item::Sweep(_))) {
                self.brains.insert(brain.clone());
            }
            let (places, items): (Vec<_>, _) =
                records.into_iter().map(|it| ((it.file, it.position), it.item)).unzip();
            let tally = sync::store(self.call, self.request, &brain, items, &mut self.sieve)?;
            let report = &mut self.report;
            report.stored += tally.stored;
            report.updated += tally.updated;
            report.removed += tally.removed;
            report.duplicates += tally.duplicates;
            report.derived += tally.derived;
            self.erased += tally.erased;
            self.asked.extend(tally.asked);
            for (place, error) in tally.refused {
                let (file, position) = &places[place];
                note_skip(report, &self.files[*file], Some(position), &error);
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Imported> {
        let Self { call, request, mut report, brains, mut asked, erased, .. } = self;
        if erased > 0 {
            report
                .notices
                .push(format!("Duplicates that were erased before, and stay so: {erased}."));
        }
        if request.dry_run != Some(true) {
            // A later batch may have settled what an earlier one asked.
            asked = call.file.read(|snapshot| sync::still_asked(snapshot, asked, call.now))?;
            if request.embed != Some(false) && !call.models.is_turned_off() {
                brains.iter().for_each(|brain| call.backlog.add(call.engine, brain));
            }
        }
        Ok(Imported { reviews: asked.len() as u32, brains: brains.into_iter().collect(), ..report })
    }
}
