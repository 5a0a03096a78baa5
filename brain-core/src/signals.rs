//! The `now` signals: the words that each takes, and which value is in force.

use crate::record::{Detail, Entry, Head};
use crate::storage::{Lookup, Snapshot};
use crate::write::key_lookup_of;
use crate::{Autonomy, Disclosure, Error, Result, SignalName};

pub(crate) const ALL: [SignalName; 8] = {
    use SignalName::*;
    [
        PhysicalState,
        CognitiveLoad,
        SocialExposure,
        PriorityWeight,
        FormFactor,
        Feasibility,
        AutonomyDial,
        DisclosureDial,
    ]
};

/// A dial's are in order, the tightest first.
fn values(name: SignalName) -> &'static [&'static str] {
    match name {
        SignalName::PhysicalState => &["well", "tired", "unwell"],
        SignalName::CognitiveLoad => &["low", "normal", "high"],
        SignalName::SocialExposure => &["company", "alone"],
        SignalName::PriorityWeight => &["low", "normal", "urgent"],
        SignalName::FormFactor => &["desktop", "phone", "voice", "watch"],
        SignalName::Feasibility => &["possible", "doubtful", "impossible"],
        SignalName::AutonomyDial => &["suggest", "confirm", "notify", "auto"],
        SignalName::DisclosureDial => &["none", "existence", "summary", "full"],
    }
}

/// A value's place among the signal's words.
pub(crate) fn position(name: SignalName, value: &str) -> Result<usize> {
    let found = values(name).iter().position(|known| *known == value);
    found.ok_or_else(|| Error::invalid(format!("{name} is one of: {}", values(name).join(", "))))
}

pub(crate) fn is_dial(name: SignalName) -> bool {
    matches!(name, SignalName::AutonomyDial | SignalName::DisclosureDial)
}

/// Whether it guards the person, so that it binds those who cannot read it, and an agent's value
/// is kept beside the person's and not in its place.
pub(crate) fn is_guard(name: SignalName) -> bool {
    is_dial(name) || name == SignalName::SocialExposure
}

pub(crate) fn key(name: SignalName, is_agents: bool) -> String {
    format!("signal.{name}{}", if is_agents && is_guard(name) { ".agent" } else { "" })
}

pub(crate) fn value_of(entry: &Entry) -> (&str, &[String]) {
    match &entry.body.detail {
        Detail::Signal { value, present, .. } => (value, present),
        _ => ("", &[]),
    }
}

fn latest(snapshot: &Snapshot, head: &Head, lookup: Lookup, now: i64) -> Result<Option<Entry>> {
    let is_set = |entry: &Entry| entry.is_in_line() && entry.body.detail.is_typed();
    let mut listed = snapshot.listed(head.number, lookup, i64::MIN..=i64::MAX)?.rev();
    let last = listed.find(|entry| entry.as_ref().map_or(true, is_set)).transpose()?;
    Ok(last.filter(|entry| !entry.has_ended(now)))
}

/// What the person has set: for the moment, or else as their standing setting.
pub(crate) fn persons(
    snapshot: &Snapshot,
    head: &Head,
    name: SignalName,
    now: i64,
) -> Result<Option<Entry>> {
    let set = |is_passing| {
        latest(snapshot, head, key_lookup_of(&key(name, false), None, is_passing), now)
    };
    set(true)?.map_or_else(|| set(false), |passing| Ok(Some(passing)))
}

/// The person's value and an agent's, the one in force first.
pub(crate) fn in_force(
    snapshot: &Snapshot,
    head: &Head,
    name: SignalName,
    now: i64,
) -> Result<Vec<Entry>> {
    let mut set = Vec::from_iter(persons(snapshot, head, name, now)?);
    if is_guard(name) {
        set.extend(latest(snapshot, head, key_lookup_of(&key(name, true), None, true), now)?);
        set.sort_by_key(|entry| position(name, value_of(entry).0).unwrap_or(0));
    }
    Ok(set)
}

pub(crate) fn disclosure_dial(snapshot: &Snapshot, head: &Head, now: i64) -> Result<Disclosure> {
    let set = in_force(snapshot, head, SignalName::DisclosureDial, now)?;
    set.first().map_or(Ok(Disclosure::Full), |entry| value_of(entry).0.parse())
}

pub(crate) fn autonomy_dial(snapshot: &Snapshot, head: &Head, now: i64) -> Result<Autonomy> {
    let set = in_force(snapshot, head, SignalName::AutonomyDial, now)?;
    set.first().map_or(Ok(Autonomy::Auto), |entry| value_of(entry).0.parse())
}

/// Who can hear the person now.
pub(crate) fn company(snapshot: &Snapshot, head: &Head, now: i64) -> Result<Vec<String>> {
    let set = in_force(snapshot, head, SignalName::SocialExposure, now)?;
    Ok(set.iter().flat_map(|entry| value_of(entry).1).cloned().collect())
}
