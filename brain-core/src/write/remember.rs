//! `remember`: one statement through the whole pipeline.

use super::commit::Appender;
use super::compare::{Findings, compare, source_lookup};
use super::restatement::{has_same_words, wording_lookup};
use super::route::{Action, route};
use super::screen::{self, Content};
use super::vectors::Embedded;
use super::{amend, succession, understand};
use crate::record::{Address, Body, Change, Entry, Event, Head};
use crate::storage::{Edit, Snapshot};
use crate::store::Call;
use crate::{Error, Outcome, Privacy, Remember, Remembered, Result};

/// What a look at the record, without the writer's lock, found there is to do.
enum Preview {
    Nothing(Box<Remembered>),
    Amend,
    Add(Box<Findings>),
}

pub(crate) fn remember(call: &Call, mut request: Remember) -> Result<Remembered> {
    let content = screen::statement(&mut request)?;
    if content == Content::Echo {
        return Err(Error::invalid("text holds nothing but Brain's own context block"));
    }
    let said = call.local_time(request.said_at, request.time_zone.as_deref())?;
    let draft = understand::statement(&request, content, &said, call.now)?;

    // Looking first spares a duplicate the lock and a restatement the model. It also settles
    // whether the text is secret before any model could see it.
    let preview = call.file.read(|snapshot| {
        let findings = compare(call, snapshot, &request, &draft)?;
        let decision = route(&findings, content);
        Ok(match decision.action {
            Action::Leave(same) if !is_new_source(&findings, &draft) => {
                let done = Done { outcome: Outcome::Duplicate, address: same.address, head: None };
                Preview::Nothing(Box::new(done.answer(call, snapshot, &findings, decision.rule)?))
            }
            Action::Leave(_) | Action::Reinforce(_) | Action::Confirm(_) => Preview::Amend,
            Action::Hold { .. } | Action::Store => Preview::Add(Box::new(findings)),
        })
    })?;
    let embedded = match preview {
        Preview::Nothing(answer) => return Ok(*answer),
        Preview::Amend => Embedded::default(),
        Preview::Add(findings) => Embedded::make(
            call,
            findings.head.as_ref(),
            &[&findings.body],
            request.defer_embedding,
        )?,
    };

    // Another writer may have come between, so it is the second decision that counts.
    let (mut answer, head) = call.write(|edit| {
        let findings = compare(call, edit, &request, &draft)?;
        let decision = route(&findings, content);
        let done = apply(call, edit, &findings, &decision.action, &embedded)?;
        if let Some(source) = source_lookup(&draft).filter(|_| is_new_source(&findings, &draft)) {
            edit.enlist(source, 0, done.address)?;
        }
        Ok((done.answer(call, edit, &findings, decision.rule)?, done.head))
    })?;
    if let Some(head) = head {
        answer.notices = embedded.follow_up(call, &head);
    }
    Ok(answer)
}

struct Done {
    outcome: Outcome,
    address: Address,
    /// The brain's head, if a memory was added.
    head: Option<Head>,
}

impl Done {
    fn answer(
        &self,
        call: &Call,
        snapshot: &Snapshot,
        findings: &Findings,
        rule: &str,
    ) -> Result<Remembered> {
        let memory =
            call.show(snapshot, &findings.brain, snapshot.entry(self.address)?, call.now)?;
        Ok(Remembered { outcome: self.outcome, rule: rule.to_owned(), memory, notices: Vec::new() })
    }
}

fn apply(
    call: &Call,
    edit: &mut Edit,
    findings: &Findings,
    action: &Action,
    embedded: &Embedded,
) -> Result<Done> {
    let add = |edit: &mut Edit| -> Result<(Entry, Option<Head>)> {
        let mut appender = Appender::new(call, edit, &findings.brain, embedded)?;
        let entry = appender.append(findings.body.clone(), embedded.of(0))?;
        appender.edit.enlist(wording_lookup(&entry.body), 0, entry.address)?;
        Ok((entry, Some(appender.finish()?)))
    };
    let (outcome, address, head) = match *action {
        Action::Leave(same) => (Outcome::Duplicate, same.address, None),
        Action::Reinforce(same) => {
            amend::strengthen(edit, same, call.now)?;
            (Outcome::Reinforced, same.address, None)
        }
        Action::Confirm(guess) => {
            amend::strengthen(edit, guess, call.now)?;
            amend::record(edit, guess, Change::Confirmed, call.now)?;
            succession::hold_later_guesses(edit, guess.address, call.now)?;
            (Outcome::Reinforced, guess.address, None)
        }
        Action::Hold { against } => {
            let (entry, head) = add(edit)?;
            let change = Change::Held { against: against.map(Entry::link) };
            edit.append_event(entry.address, Event { at: call.now, change })?;
            (Outcome::Review, entry.address, head)
        }
        Action::Store => {
            let (entry, head) = add(edit)?;
            if let Some(lookup) = succession::key_lookup(&entry.body) {
                edit.enlist(lookup, entry.body.valid_from, entry.address)?;
            }
            succession::relist(edit, &entry, call.now)?;
            succession::join(edit, &entry, &findings.place, call.now)?;
            succession::hold_later_guesses(edit, entry.address, call.now)?;
            hide_open_copies(edit, findings, call.now)?;
            let replaces = findings.place.after.is_none() && !findings.place.before.is_empty();
            (if replaces { Outcome::Superseded } else { Outcome::Stored }, entry.address, head)
        }
    };
    Ok(Done { outcome, address, head })
}

/// Questions about the past reach what is superseded, so words made secret need more than that.
fn hide_open_copies(edit: &mut Edit, findings: &Findings, now: i64) -> Result<()> {
    let Findings { body, place, .. } = findings;
    for old in place.before.iter().filter(|_| body.privacy == Privacy::Secret) {
        if old.body.privacy != Privacy::Secret && has_same_words(body, &old.body) {
            let superseded = edit.entry(old.address)?;
            amend::withdraw(edit, &superseded, Some("made secret".to_owned()), now)?;
        }
    }
    Ok(())
}

/// Even a source that added no memory is noted, so that syncing it again never writes.
fn is_new_source(findings: &Findings, draft: &Body) -> bool {
    draft.source_id.is_some() && findings.same_source.is_none()
}
