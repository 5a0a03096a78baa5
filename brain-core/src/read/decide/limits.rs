//! What holds a task back: rules to ask or refuse, dials, signals and past mistakes.
//!
//! Like a grant, each of these is part of what an agent may do, so it binds even a caller who may
//! not read it. Otherwise hiding a refusal would lift it. Such a caller learns only that it is there.

use super::task::Task;
use crate::read::view::View;
use crate::record::{Detail, Entry, Head};
use crate::signals::{in_force, value_of};
use crate::storage::{ALL_RANKS, Lookup};
use crate::{Autonomy, Check, Result, SignalName, Verdict, WriteRule};

/// The tag of a task that takes effort from the person.
const DEMANDING: &str = "demanding";

pub(super) struct Limit {
    pub(super) verdict: Verdict,
    pub(super) check: Check,
    /// Its brain and its memory, if the caller may read that.
    pub(super) source: Option<(String, Entry)>,
}

pub(super) struct Limits {
    /// The nearest brain's first.
    pub(super) found: Vec<Limit>,
    pub(super) autonomy: Autonomy,
    pub(super) may_interrupt: bool,
}

impl Limits {
    /// From every brain in `chain`, from the person's, and from the rules that those inherit.
    pub(super) fn read(view: &View, task: &Task, chain: &[String]) -> Result<Self> {
        let mut limits = Self { found: Vec::new(), autonomy: Autonomy::Auto, may_interrupt: true };
        for brain in chain.iter().chain(task.person.iter().filter(|it| !chain.contains(it))) {
            let Some(head) = view.snapshot.head(brain)? else { continue };
            limits.add_rules(view, task, &head, None)?;
            limits.add_signals(view, task, &head)?;
            limits.add_mistakes(view, task, &head)?;
            let charter = view.snapshot.charter(brain)?;
            for bequest in &charter.bequests {
                if let Some(source) = view.snapshot.head(&bequest.brain)? {
                    limits.add_rules(view, task, &source, bequest.domain.as_ref())?;
                }
            }
            if charter.dissolved_at.is_some() && *brain == task.brain {
                let check = super::failed("brain", format!("{brain:?} has been dissolved"));
                limits.found.push(Limit { verdict: Verdict::Refuse, check, source: None });
            }
        }
        Ok(limits)
    }

    fn add(
        &mut self,
        view: &View,
        head: &Head,
        entry: &Entry,
        verdict: Verdict,
        (name, reason): (&str, String),
    ) -> Result<()> {
        let seen = view.within(&head.name, |it| match it.heads.is_empty() {
            true => Ok(None),
            false => it.entry(entry.address),
        })?;
        let check = match &seen {
            Some(seen) => {
                Check { evidence: Some(seen.body.id.clone()), ..super::failed(name, reason) }
            }
            None => super::failed(
                "limit",
                "something that the caller may not read stands in the way".into(),
            ),
        };
        if self.found.iter().all(|known| (known.verdict, &known.check) != (verdict, &check)) {
            let source = seen.map(|entry| (head.name.clone(), entry));
            self.found.push(Limit { verdict, check, source });
        }
        Ok(())
    }

    fn add_rules(
        &mut self,
        view: &View,
        task: &Task,
        head: &Head,
        domain: Option<&String>,
    ) -> Result<()> {
        for entry in view.snapshot.listed(head.number, Lookup::Agreements, ALL_RANKS)?.rev() {
            let entry = entry?;
            // A task that names no project may be of any.
            if let Detail::Agreement { terms: Some(terms), .. } = &entry.body.detail
                && terms.verdict != Verdict::Act
                && task.is_covered_by(terms)
                && entry.holds_at(view.scope.now)
                && view.scope.is_of_project(&entry)
                && domain.is_none_or(|domain| entry.body.domain.as_ref() == Some(domain))
            {
                let reason = format!("it was agreed: {:?}", entry.body.text);
                self.add(view, head, &entry, terms.verdict, ("rule", reason))?;
            }
        }
        Ok(())
    }

    fn add_signals(&mut self, view: &View, task: &Task, head: &Head) -> Result<()> {
        use SignalName::{AutonomyDial, CognitiveLoad, Feasibility, PhysicalState, PriorityWeight};
        let read =
            |name| Ok(in_force(view.snapshot, head, name, view.scope.now)?.into_iter().next());
        for name in [AutonomyDial, Feasibility, PhysicalState] {
            let Some(entry): Option<Entry> = read(name)? else { continue };
            let value = value_of(&entry).0;
            if name == AutonomyDial {
                self.autonomy = self.autonomy.min(value.parse()?);
            }
            let verdict = match value {
                "impossible" => Verdict::Refuse,
                "suggest" | "confirm" | "doubtful" => Verdict::Ask,
                "tired" | "unwell" if task.tags.iter().any(|tag| tag == DEMANDING) => Verdict::Ask,
                _ => continue,
            };
            self.add(view, head, &entry, verdict, (name.as_str(), format!("{name} is {value}")))?;
        }
        if head.name == *task.person.as_ref().unwrap_or(&task.brain) {
            let is = |name, value| {
                Ok::<_, crate::Error>(read(name)?.is_some_and(|it| value_of(&it).0 == value))
            };
            let is_put_off = is(PriorityWeight, "low")? || is(CognitiveLoad, "high")?;
            self.may_interrupt = !is_put_off || is(PriorityWeight, "urgent")?;
        }
        Ok(())
    }

    fn add_mistakes(&mut self, view: &View, task: &Task, head: &Head) -> Result<()> {
        let rank = WriteRule::Mistakes as i64;
        for entry in view.snapshot.listed(head.number, Lookup::Pending, rank..=rank)? {
            let entry = entry?;
            if let Detail::Outcome { action, .. } = &entry.body.detail
                && task.is_akin_to(action)
                && entry.is_pending(view.scope.now)
            {
                let reason = format!("repeated mistakes at {action:?} wait for review");
                self.add(view, head, &entry, Verdict::Ask, ("mistakes", reason))?;
            }
        }
        Ok(())
    }
}
