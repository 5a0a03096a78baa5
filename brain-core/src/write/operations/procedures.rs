//! `record_attempt`: how following a procedure turned out.

use super::amend;
use crate::record::{Change, Entry};
use crate::store::Call;
use crate::write::screen;
use crate::{Error, Procedure, RecordAttempt, Result};

pub(crate) fn record_attempt(call: &Call, request: RecordAttempt) -> Result<Procedure> {
    let RecordAttempt { id, outcome, mut note } = request;
    screen::label("note", &mut note)?;
    call.write(|edit| {
        let (brain, entry) = amend::amend_within(call, edit, &id, |writer, entry| {
            amend::check_current(entry, "attempted", call.now)?;
            amend::record(writer.edit(), entry, Change::Attempted { outcome, note }, call.now)
        })?;
        let procedure = call.show_as(edit, &brain, entry, Entry::into_procedure)?;
        procedure.ok_or_else(|| Error::invalid(format!("{id} is not a procedure")))
    })
}
