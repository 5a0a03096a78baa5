//! Lists of what a person has settled: `agreements`, `signals` and `budgets`.

use super::scope::Scope;
use super::view::{Brains, View, brain_names};
use super::work::{first, is_shown};
use crate::ledger::Balance;
use crate::record::{Entry, Head};
use crate::storage::{ALL_RANKS, Lookup};
use crate::store::Call;
use crate::{
    AgreementList, Agreements, BudgetList, Budgets, Result, Signal, SignalList, SignalName,
    Signals, signals,
};

pub(crate) fn agreements(call: &Call, request: Agreements) -> Result<AgreementList> {
    let (brains, scope) =
        (brain_names(request.brain, None)?, Scope::of_project(call, request.project));
    View::with(call, Brains::Named(&brains), &scope, |view| {
        let shown = holding(view, Lookup::Agreements)?
            .into_iter()
            .map(|it| view.show_as(it, Entry::into_agreement));
        Ok(AgreementList {
            agreements: shown.filter_map(Result::transpose).collect::<Result<_>>()?,
        })
    })
}

/// All of a list that holds now, the newest first.
pub(super) fn holding(view: &View, lookup: Lookup) -> Result<Vec<Entry>> {
    let holds = |entry: &Entry| is_shown(entry) && entry.holds_at(view.scope.now);
    first(view.listed(lookup, ALL_RANKS).rev(), usize::MAX, holds)
}

pub(crate) fn signals(call: &Call, request: Signals) -> Result<SignalList> {
    let brains = brain_names(request.brain, None)?;
    View::with(call, Brains::Named(&brains), &Scope::new(call, None), |view| {
        let mut found = Vec::new();
        for (head, name) in view.heads.iter().flat_map(|head| signals::ALL.map(|name| (head, name)))
        {
            if let Some(entry) = signal(view, head, name)? {
                let (value, present) = signals::value_of(&entry);
                let (value, present) = (value.to_owned(), present.to_vec());
                found.push(Signal { name, value, present, memory: view.show(entry)? });
            }
        }
        Ok(SignalList { signals: found })
    })
}

/// The memory that sets a signal now, if the reader may see it.
pub(super) fn signal(view: &View, head: &Head, name: SignalName) -> Result<Option<Entry>> {
    let set = signals::in_force(view.snapshot, head, name, view.scope.now)?;
    set.first().map_or(Ok(None), |entry| view.entry(entry.address))
}

pub(super) fn signal_is(
    view: &View,
    head: &Head,
    name: SignalName,
    values: &[&str],
) -> Result<bool> {
    Ok(signal(view, head, name)?.is_some_and(|entry| values.contains(&signals::value_of(&entry).0)))
}

pub(crate) fn budgets(call: &Call, request: Budgets) -> Result<BudgetList> {
    let brains = brain_names(request.brain, None)?;
    View::with(call, Brains::Named(&brains), &Scope::new(call, None), |view| {
        let show = |entry: Entry| {
            Ok(Balance::of(view.snapshot, &entry, call.now)?.into_budget(view.show(entry)?))
        };
        Ok(BudgetList {
            budgets: holding(view, Lookup::Budgets)?
                .into_iter()
                .map(show)
                .collect::<Result<_>>()?,
        })
    })
}
