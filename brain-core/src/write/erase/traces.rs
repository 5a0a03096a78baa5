//! Takes what was erased out of charters, groups and logs, and records the erasure.

use super::spread::Plan;
use crate::Result;
use crate::access::actor;
use crate::record::{AuditLine, Charter};
use crate::storage::Edit;
use crate::store::Call;

/// Stands where a name must stay filled. A brain with no owner would be open to more people.
const NOBODY: &str = "person:(erased)";

impl Plan {
    fn takes_brain(&self, name: &str) -> bool {
        self.brains.values().any(|head| head.name == name)
    }

    fn takes_actor(&self, actor: &str) -> bool {
        let is_brain = self.brains.values().any(|head| actor::of_brain(&head.name) == actor);
        is_brain || (self.is_file_wide && self.names.include_actor(actor))
    }

    fn mend(&self, brain: u32, charter: &mut Charter) {
        let is_gone = |row| self.gone.contains_key(&crate::record::Address { brain, row });
        charter.consents.retain(|consent| {
            !self.takes_actor(&consent.actor)
                && !consent.memory.as_ref().is_some_and(|link| is_gone(link.row))
        });
        charter.permits.retain(|permit| !self.takes_actor(&permit.actor));
        charter.bequests.retain(|bequest| !self.takes_brain(&bequest.brain));
        charter.parent.take_if(|parent| self.takes_brain(parent));
        let is_searched = self.heads.contains_key(&brain);
        charter.description.take_if(|text| is_searched && self.names.are_in(text));
        for keeper in charter.owner.iter_mut().chain(&mut charter.guardians) {
            self.strike(keeper);
        }
    }

    fn strike(&self, actor: &mut String) {
        if self.takes_actor(actor) {
            NOBODY.clone_into(actor);
        }
    }
}

pub(super) fn remove(call: &Call, edit: &mut Edit, plan: &Plan) -> Result<()> {
    let takes_names = plan.is_file_wide || !plan.brains.is_empty();
    let heads = if takes_names { edit.heads()? } else { plan.heads.values().cloned().collect() };
    for head in heads {
        let before = edit.charter(&head.name)?;
        let mut charter = before.clone();
        plan.mend(head.number, &mut charter);
        if plan.brains.contains_key(&head.number) {
            edit.delete_brain(&head)?;
        } else if charter != before {
            edit.save_charter(&head.name, &charter)?;
        }
    }
    // The lines below say what went, and the mending is nothing to record.
    edit.take_trail();
    record(call, edit, plan)?;
    if takes_names {
        strike_names(edit, plan)?;
    }
    Ok(())
}

fn record(call: &Call, edit: &mut Edit, plan: &Plan) -> Result<()> {
    for head in plan.heads.values().filter(|head| !plan.brains.contains_key(&head.number)) {
        let ids: Vec<_> = plan.gone_from(head).map(|(_, gone)| gone.id.clone()).collect();
        if !ids.is_empty() {
            edit.add_to_audit(&call.audit_line(Some(&head.name), ids))?;
        }
    }
    plan.brains.keys().try_for_each(|_| edit.add_to_audit(&call.audit_line(None, Vec::new())))
}

fn strike_names(edit: &mut Edit, plan: &Plan) -> Result<()> {
    for (group, members) in edit.groups()? {
        let kept: Vec<_> = members.iter().filter(|it| !plan.takes_actor(it)).cloned().collect();
        if kept != members {
            edit.save_group(&group, &kept)?;
        }
    }
    edit.retain_log(|line| !plan.takes_brain(&line.brain))?;
    edit.rewrite_audit(|line: &mut AuditLine| {
        line.actor.iter_mut().chain(&mut line.parties).for_each(|actor| plan.strike(actor));
        !line.brain.as_ref().is_some_and(|brain| plan.takes_brain(brain))
    })
}
