//! What bears on a task apart from its rule: the person's signals, past mistakes, and substitutes.

use super::failed;
use super::task::Task;
use crate::read::settled::{signal, signal_is};
use crate::read::view::View;
use crate::read::work::first;
use crate::record::{Detail, Entry};
use crate::storage::{ALL_RANKS, Lookup};
use crate::write::{SUBSTITUTION_KEY, key_lookup_of};
use crate::{
    Autonomy, Check, Result, Shortage, SignalName, Substitution, Swap, WriteRule, signals,
};

/// The tag of a task that takes effort from the person.
const DEMANDING: &str = "demanding";

pub(super) struct Situation {
    /// Only what stands in the way.
    pub(super) checks: Vec<Check>,
    pub(super) autonomy: Autonomy,
    pub(super) is_impossible: bool,
    pub(super) may_interrupt: bool,
}

/// `deciding` is the brain of the rule that covers the task.
pub(super) fn read(
    view: &View,
    task: &Task,
    chain: &[String],
    deciding: Option<&str>,
) -> Result<Situation> {
    let mut found = Situation {
        checks: Vec::new(),
        autonomy: Autonomy::Auto,
        is_impossible: false,
        may_interrupt: true,
    };
    let whose = task.person.as_deref().unwrap_or(&task.brain);
    view.within(whose, |view| found.heed_signals(view, task))?;
    // A dial binds whether or not the caller may read it.
    for brain in [whose, &task.brain].into_iter().chain(deciding) {
        if let Some(head) = view.snapshot.head(brain)? {
            found.autonomy =
                found.autonomy.min(signals::autonomy_dial(view.snapshot, &head, view.scope.now)?);
        }
    }
    if found.autonomy <= Autonomy::Confirm {
        found
            .checks
            .push(failed("autonomy", format!("the autonomy dial is at `{}`", found.autonomy)));
    }
    for brain in chain.iter().chain(task.person.iter().filter(|person| !chain.contains(person))) {
        found.checks.extend(view.within(brain, |view| mistakes(view, task))?);
    }
    Ok(found)
}

impl Situation {
    fn heed_signals(&mut self, view: &View, task: &Task) -> Result<()> {
        use SignalName::{CognitiveLoad, Feasibility, PhysicalState, PriorityWeight};
        let Some(head) = view.heads.first() else { return Ok(()) };
        let is = |name, values: &[&str]| signal_is(view, head, name, values);
        self.is_impossible = is(Feasibility, &["impossible"])?;
        let is_put_off = is(PriorityWeight, &["low"])? || is(CognitiveLoad, &["high"])?;
        self.may_interrupt = !is_put_off || is(PriorityWeight, &["urgent"])?;

        let is_too_much = task.tags.iter().any(|tag| tag == DEMANDING)
            && is(PhysicalState, &["tired", "unwell"])?;
        let is_in_doubt = is(Feasibility, &["doubtful", "impossible"])?;
        for (name, _) in
            [(PhysicalState, is_too_much), (Feasibility, is_in_doubt)].into_iter().filter(|it| it.1)
        {
            self.checks.extend(signal(view, head, name)?.map(|entry| Check {
                evidence: Some(entry.body.id.clone()),
                ..failed(name.as_str(), format!("{name} is {}", signals::value_of(&entry).0))
            }));
        }
        Ok(())
    }
}

fn mistakes(view: &View, task: &Task) -> Result<Option<Check>> {
    let rank = WriteRule::Mistakes as i64;
    let is_of_task = |entry: &Entry| {
        matches!(&entry.body.detail, Detail::Outcome { action, .. } if *action == task.action)
            && entry.is_pending(view.scope.now)
    };
    let reason = format!("repeated mistakes at {:?} wait for review", task.action);
    let found = first(view.listed(Lookup::Pending, rank..=rank), 1, is_of_task)?.pop();
    Ok(found.map(|entry| Check { evidence: Some(entry.body.id), ..failed("mistakes", reason) }))
}

/// A mode that is not on record, or not for the caller to read, is `exact`.
pub(super) fn swaps(view: &View, task: &Task) -> Result<Vec<Swap>> {
    let swap = |Shortage { item, person, substitute }: &Shortage| {
        let set = view.within(person, |view| {
            let versions =
                view.listed(key_lookup_of(SUBSTITUTION_KEY, None, false), ALL_RANKS).rev();
            Ok(first(versions, 1, |it| it.is_in_line() && it.holds_at(view.scope.now))?.pop())
        })?;
        let mode = match set.as_ref().map(|entry| &entry.body.detail) {
            Some(Detail::Substitution(mode)) => *mode,
            _ => Substitution::Exact,
        };
        Ok(Swap {
            item: item.clone(),
            person: person.clone(),
            mode,
            substitute: substitute.clone().filter(|_| mode == Substitution::Any),
            evidence: set.map(|entry| entry.body.id),
        })
    };
    task.shortages.iter().map(swap).collect()
}
