//! Stand-ins: words that may be heard in place of a memory, while that memory stands.

use super::amend;
use super::remember::Statement;
use crate::access::Rights;
use crate::record::{Detail, Entry, Question};
use crate::storage::{Edit, Lookup, Snapshot};
use crate::store::Call;
use crate::write::settle::queue;
use crate::write::understand::interpret::Meaning;
use crate::{
    Error, Form, Layer, OneMemory, Privacy, Remember, Result, SetStandIn, Timestamp, WriteRule,
};

pub(crate) fn set_stand_in(call: &Call, SetStandIn { id, text }: SetStandIn) -> Result<OneMemory> {
    let (head, source, earlier) = call.file.read(|snapshot| {
        let (head, source) = call.find(snapshot, &id)?;
        Rights::read(snapshot, &head.name, call.actor, call.now)?.check_keeper()?;
        let earlier = standing_for(snapshot, &source)?.pop();
        Ok((head, source, earlier))
    })?;
    amend::check_current(&source, "stood in for", call.now)?;
    let body = source.body;
    if body.privacy == Privacy::Secret || body.form() == Form::StandIn || body.layer == Layer::Now {
        return Err(Error::invalid(
            "a secret, a stand-in and a `now` memory cannot have a stand-in",
        ));
    }
    let request = Remember {
        brain: Some(head.name),
        project: body.project,
        domain: body.domain,
        valid_until: body.valid_until.map(Timestamp::from_unix_micros),
        supersedes: earlier.map(|entry| entry.body.id),
        ..Remember::new(text).importance(body.importance).privacy(Privacy::Private)
    };
    let detail = Detail::StandIn { source: id, source_privacy: body.privacy };
    let written = Statement::of(call, request, Meaning::plain(body.kind, detail))?.store(call)?;
    Ok(OneMemory { memory: written.memory })
}

fn standing_for(snapshot: &Snapshot, source: &Entry) -> Result<Vec<Entry>> {
    let listed =
        snapshot.listed(source.address.brain, Lookup::standing_in(&source.body.id), 0..=0)?;
    let mut found = listed.collect::<Result<Vec<_>>>()?;
    found.retain(|entry| entry.successor.is_none() && !entry.is_retracted);
    Ok(found)
}

/// Sends a memory's stand-in back for approval, once the memory is replaced or withdrawn.
pub(crate) fn question(edit: &mut Edit, source: &Entry, now: i64) -> Result<()> {
    if source.successor.is_none() && !source.is_retracted {
        return Ok(());
    }
    for stand_in in standing_for(edit, source)?.iter().filter(|it| it.question().is_none()) {
        let later = source.successor.as_ref().map(|(link, _)| link.clone());
        let against = [source.link()].into_iter().chain(later).collect();
        queue::ask(
            edit,
            stand_in,
            Question { rule: WriteRule::SourceChanged, against, replaces: Vec::new() },
            now,
        )?;
    }
    Ok(())
}

/// Approved again, it stands for whatever holds in its source's place.
pub(crate) fn approve(edit: &mut Edit, stand_in: &Entry, question: &Question) -> Result<()> {
    let Some(first) = question.against.first() else { return Ok(()) };
    edit.set_listed(Lookup::standing_in(&first.id), 0, stand_in.address, false)?;
    let mut source = edit.entry(stand_in.address.follow(first))?;
    while let Some((link, _)) = &source.successor {
        source = edit.entry(source.address.follow(link))?;
    }
    edit.set_listed(Lookup::standing_in(&source.body.id), 0, stand_in.address, !source.is_retracted)
}
