//! The Coordinator. It stores nothing: it reads what its caller may, matches a task with the
//! agreements' rules, and says to act only when one covers it and all that it asks is verified.

mod conditions;
mod situation;
mod task;

use self::task::Task;
use super::context::brief;
use super::scope::Scope;
use super::settled::holding;
use super::view::{Brains, View};
use crate::record::{Detail, Entry, Terms};
use crate::storage::Lookup;
use crate::store::{Call, lineage};
use crate::{Autonomy, Check, Context, Decide, Decision, Result, Verdict};

/// An agreement whose rule covers the task.
struct Rule<'r> {
    brain: &'r str,
    entry: &'r Entry,
    terms: &'r Terms,
}

pub(crate) fn decide(call: &Call, request: Decide) -> Result<Decision> {
    let task = Task::new(request)?;
    let scope = Scope::of_project(call, task.project.clone());
    let (mut decision, mut brains) = View::with(call, Brains::Named(&[]), &scope, |view| {
        let chain = lineage(view.snapshot, &task.brain)?;
        let mut agreements = Vec::new();
        for brain in chain.iter().chain(task.person.iter().filter(|person| !chain.contains(person)))
        {
            let held = view.within(brain, |view| holding(view, Lookup::Agreements))?;
            agreements.extend(held.into_iter().map(|entry| (brain, entry)));
        }
        let rules = agreements.iter().filter_map(|(brain, entry)| match &entry.body.detail {
            Detail::Agreement { terms: Some(terms), .. } if task.is_covered_by(terms) => {
                Some(Rule { brain, entry, terms })
            }
            _ => None,
        });
        judge(view, &task, &chain, &rules.collect::<Vec<_>>())
    })?;

    if let Some(agent) = decision.agent.clone().filter(|_| decision.verdict != Verdict::Refuse) {
        brains.extend(task.brains.iter().chain(&task.person).chain([&task.brain]).cloned());
        let query = task.description.clone().unwrap_or_else(|| task.action.replace('/', " "));
        let request = Context::new().query(query).brains(brains).audience([agent]);
        decision.brief = Some(brief(call, Context { project: task.project, ..request })?);
    }
    Ok(decision)
}

/// Also returns the brains that the rule draws on.
fn judge(
    view: &View,
    task: &Task,
    chain: &[String],
    rules: &[Rule],
) -> Result<(Decision, Vec<String>)> {
    // A rule to ask or to refuse binds from anywhere above, and from the person's own brain.
    // Leave to act comes only from the chain, the nearest first.
    let strictest = rules.iter().rev().max_by_key(|rule| rule.terms.verdict);
    let strictest = strictest.filter(|rule| rule.terms.verdict != Verdict::Act);
    let mut tried = Vec::new();
    for rule in rules.iter().filter(|rule| rule.terms.verdict == Verdict::Act) {
        if chain.iter().any(|brain| brain == rule.brain) {
            tried.push((rule, conditions::check(view, task, rule)?));
        }
    }
    let passed = tried.iter().position(|(_, checks)| checks.iter().all(|check| check.verified));
    let (leave, mut checks) = tried.into_iter().nth(passed.unwrap_or(0)).unzip();
    let mut checks = checks.take().unwrap_or_default();
    checks.insert(0, rule_check(task, strictest.or(leave)));

    let deciding = strictest.or(leave);
    let situation = situation::read(view, task, chain, deciding.map(|rule| rule.brain))?;
    let allowed = leave.map_or(Autonomy::Confirm, |rule| rule.terms.autonomy);
    if leave.is_some() && allowed <= Autonomy::Confirm {
        checks.push(failed("autonomy", format!("the rule allows only `{allowed}`")));
    }
    checks.extend(situation.checks);
    let missing: Vec<_> =
        checks.iter().filter(|it| !it.verified).map(|it| it.reason.clone()).collect();
    let verdict = match strictest {
        _ if situation.is_impossible => Verdict::Refuse,
        Some(rule) => rule.terms.verdict,
        None if missing.is_empty() => Verdict::Act,
        None => Verdict::Ask,
    };
    let autonomy = allowed.min(situation.autonomy).min(match verdict {
        Verdict::Act => Autonomy::Auto,
        Verdict::Ask => Autonomy::Confirm,
        Verdict::Refuse => Autonomy::Suggest,
    });

    let show = |rule: &Rule| {
        view.within(rule.brain, |it| it.show_as(rule.entry.clone(), Entry::into_agreement))
    };
    let is_passed_over = |brain: &&String| deciding.is_none_or(|rule| rule.brain != *brain);
    let is_in_chain = deciding.is_none_or(|rule| chain.iter().any(|brain| brain == rule.brain));
    let decision = Decision {
        verdict,
        missing,
        checks,
        agreement: deciding.map(show).transpose()?.flatten(),
        escalated: chain
            .iter()
            .take_while(is_passed_over)
            .filter(|_| is_in_chain)
            .cloned()
            .collect(),
        agent: task.agent_for(leave.map(|rule| rule.terms)).cloned(),
        autonomy,
        interrupt: situation.may_interrupt && autonomy != Autonomy::Auto,
        swaps: situation::swaps(view, task)?,
        brief: None,
    };
    let drawn_on = leave.into_iter().flat_map(|rule| {
        let named = rule.terms.provisos.iter().flat_map(|proviso| &proviso.brain);
        named.chain(&rule.terms.budget_brain).cloned().chain([rule.brain.to_owned()])
    });
    Ok((decision, drawn_on.collect()))
}

fn rule_check(task: &Task, rule: Option<&Rule>) -> Check {
    let Some(Rule { entry, terms, .. }) = rule else {
        return failed("rule", format!("no standing rule covers {:?}", task.action));
    };
    let reason = format!("it was agreed: {:?}", entry.body.text);
    let evidence = Some(entry.body.id.clone());
    Check { name: "rule".to_owned(), verified: terms.verdict == Verdict::Act, reason, evidence }
}

fn failed(name: &str, reason: String) -> Check {
    Check { name: name.to_owned(), verified: false, reason, evidence: None }
}
