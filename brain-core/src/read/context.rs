//! `context`: chooses what goes in a block for a prompt.

use std::collections::HashSet;

use super::filter::Conditions;
use super::pack::{self, Layout, Line, Section};
use super::recall::Plan;
use super::scope::Scope;
use super::view::{Brains, View, brain_names};
use crate::storage::Lookup;
use crate::store::Call;
use crate::{Context, ContextBlock, Hit, Layer, Privacy, Recall, Result, Status, Timestamp};

const DEFAULT_TOKENS: u32 = 1000;
/// No line is cheaper than this, so a budget bounds how many memories are worth reading.
const LEAST_LINE_TOKENS: usize = 12;
const MOST_RELEVANT: u32 = 20;

pub(crate) fn context(call: &Call, request: Context) -> Result<ContextBlock> {
    let Context { query, brain, brains, max_tokens, mode, project, filter, now, time_zone } =
        request;
    let budget = max_tokens.unwrap_or(DEFAULT_TOKENS) as usize;
    let brains = brain_names(brain, brains)?;
    let zone = call.local_time(now, time_zone.as_deref())?.time_zone().clone();
    let mut scope = Scope::new(call, None);
    scope.now = now.map_or(scope.now, Timestamp::unix_micros);
    scope.conditions = Conditions::new(filter.clone())?;
    scope.project = project.clone().filter(|name| !name.trim().is_empty());
    let layout = Layout {
        zone,
        budget,
        names_brain: brains.len() > 1,
        names_project: scope.project.is_none(),
    };

    let (mut hits, mut notices) = (Vec::new(), Vec::new());
    if let Some(query) = query.filter(|query| !query.trim().is_empty()) {
        let (brains, limit) = (Some(brains.clone()), Some(MOST_RELEVANT));
        let recall =
            Recall { brains, limit, mode, project, filter, now, time_zone, ..Recall::new(query) };
        let recalled = Plan::new(call, recall)?.run(call)?;
        hits.extend(recalled.hits.into_iter().filter(|hit| hit.relevant));
        notices = recalled.notices;
    }
    let relevant: HashSet<_> = hits.iter().map(|hit| hit.memory.id.clone()).collect();

    // What bears on the query comes first in its section, so it is the last to be cut.
    let place = |Hit { memory, passage, .. }| {
        let holds = memory.status == Status::Active && memory.valid_from.unix_micros() <= scope.now;
        let section = match memory.layer {
            Layer::Told if holds => Section::Told,
            Layer::Now if holds => Section::Live,
            _ => Section::Relevant,
        };
        Line::new(section, memory, passage, &layout)
    };
    let mut lines: Vec<_> = hits.into_iter().map(place).collect();
    View::with(call, Brains::Named(&brains), &scope, |view| {
        let most = budget / LEAST_LINE_TOKENS;
        for (section, lookup, from) in
            [(Section::Told, Lookup::Told, i64::MIN), (Section::Live, Lookup::Live, scope.now)]
        {
            let others = standing(view, lookup, from, most)?;
            let others = others.into_iter().filter(|memory| !relevant.contains(&memory.id));
            lines.extend(others.map(|memory| Line::new(section, memory, None, &layout)));
        }
        Ok(())
    })?;

    let block = pack::block(lines, budget, notices);
    let used = block.memories.iter().map(|memory| &memory.id).filter(|id| relevant.contains(*id));
    call.accesses.note(used, call.now);
    Ok(block)
}

/// The memories of one list that hold now, the most important and then the newest first.
fn standing(
    view: &View,
    lookup: Lookup,
    from_rank: i64,
    most: usize,
) -> Result<Vec<crate::Memory>> {
    let mut memories = Vec::new();
    for head in &view.heads {
        let enough = memories.len() + most;
        for address in view.snapshot.look_up(head.number, lookup, from_rank..=i64::MAX)?.rev() {
            if memories.len() == enough {
                break;
            }
            let entry = view.entry(address?)?;
            let may_be_shown = entry.body.privacy != Privacy::Secret;
            if may_be_shown && entry.holds_at(view.scope.now) && view.scope.admits(&entry) {
                memories.push(view.show(entry)?);
            }
        }
    }
    memories.sort_by(|a, b| {
        b.importance.total_cmp(&a.importance).then(b.created_at.cmp(&a.created_at))
    });
    Ok(memories)
}
