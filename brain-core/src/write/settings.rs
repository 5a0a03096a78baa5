//! What a person settles for their agents: agreements, signals and substitutes.

use super::interpret::Meaning;
use super::remember::Statement;
use super::screen;
use crate::access::{Rights, actor, denied};
use crate::record::{Detail, Entry, Terms};
use crate::store::{Call, DEFAULT_BRAIN};
use crate::{
    Agree, Agreement, Error, Form, Kind, Layer, OneMemory, Remember, Result, SetSignal,
    SetSubstitution, Signal, SignalName, Timestamp, signals,
};

pub(crate) const SUBSTITUTION_KEY: &str = "substitution mode";
const SIGNAL_LIFE: i64 = 4 * Timestamp::HOUR;

pub(crate) fn agree(call: &Call, request: Agree) -> Result<Agreement> {
    let Agree { text, brain, mut reason, mut rule, supersedes, project, domain, at, valid_until } =
        request;
    screen::label("reason", &mut reason)?;
    rule.as_mut().map_or(Ok(()), screen::rule)?;
    let terms = rule.map(Terms::try_from).transpose()?.map(Box::new);
    let words = Remember::new(text).layer(Layer::Told).importance(1.0);
    let request =
        Remember { brain, supersedes, project, domain, said_at: at, valid_until, ..words };
    let meaning = Meaning::plain(Kind::Procedural, Detail::Agreement { reason, terms });
    let written = Statement::of(call, request, meaning)?.store(call)?;
    let shown = call.show_again(&written.memory.id, Entry::into_agreement)?;
    shown.ok_or_else(|| Error::invalid(format!("{} is a {}", written.memory.id, Form::Statement)))
}

pub(crate) fn set_signal(call: &Call, request: SetSignal) -> Result<Signal> {
    let SetSignal { name, value, brain, until, standing, present, agent } = request;
    let (brain, is_standing) =
        (brain.unwrap_or_else(|| DEFAULT_BRAIN.to_owned()), standing == Some(true));
    let position = signals::position(name, &value)?;
    let present = listeners(name, &value, present)?;
    if is_standing && (!signals::is_dial(name) || until.is_some()) {
        return Err(Error::invalid("only a dial has a standing setting, and that has no `until`"));
    }
    let is_agents = call.file.read(|snapshot| {
        let rights = Rights::read(snapshot, &brain, call.actor, call.now)?;
        // A dial binds every reader, so in a shared brain it is not each member's to turn up.
        let is_agents = agent.is_some() || !rights.is_keeper;
        let head = snapshot.head(&brain)?.filter(|_| is_agents && signals::is_dial(name));
        let set = head.map(|head| signals::persons(snapshot, &head, name, call.now)).transpose()?;
        match set.flatten().as_ref().map(|entry| signals::value_of(entry).0) {
            _ if is_agents && is_standing => Err(denied("only the person has a standing setting")),
            Some(own) if position > signals::position(name, own)? => Err(denied(format!(
                "the person has set {name} to {own}, and others can only tighten it"
            ))),
            _ => Ok(is_agents),
        }
    })?;
    let until = until.unwrap_or(Timestamp::from_unix_micros(call.now + SIGNAL_LIFE));
    let request = Remember {
        agent,
        layer: Some(if is_standing { Layer::Told } else { Layer::Now }),
        valid_until: (!is_standing).then_some(until),
        ..Remember::new(describe(name, &value)).brain(brain).key(signals::key(name, is_agents))
    };
    let detail = Detail::Signal { name, value: value.clone(), present: present.clone() };
    let written =
        Statement::of(call, request, Meaning::plain(Kind::Contextual, detail))?.store(call)?;
    Ok(Signal { name, value, present, memory: written.memory })
}

fn listeners(name: SignalName, value: &str, present: Option<Vec<String>>) -> Result<Vec<String>> {
    let has_company = name == SignalName::SocialExposure && value == "company";
    match present.filter(|present| !present.is_empty()) {
        Some(_) if !has_company => {
            Err(Error::invalid("present goes only with social_exposure `company`"))
        }
        Some(present) => actor::check_audience(&present).map(|()| present),
        None => Ok(Vec::from_iter(has_company.then(|| actor::PUBLIC.to_owned()))),
    }
}

/// A signal's line in a context block, with what a reader should make of it.
fn describe(name: SignalName, value: &str) -> String {
    let advice = match (name, value) {
        (SignalName::PhysicalState, "tired" | "unwell") => " (keep plans light)",
        (SignalName::CognitiveLoad, "high") => " (be brief, and hold questions that can wait)",
        (SignalName::FormFactor, "voice" | "watch") => " (short answers only)",
        _ => "",
    };
    format!("{name}: {value}{advice}")
}

pub(crate) fn set_substitution(call: &Call, request: SetSubstitution) -> Result<OneMemory> {
    let SetSubstitution { mode, brain } = request;
    let text = format!("When something cannot be had, the substitution mode is: {mode}");
    let request =
        Remember { brain, ..Remember::new(text).layer(Layer::Told).key(SUBSTITUTION_KEY) };
    let meaning = Meaning::plain(Kind::Preference, Detail::Substitution(mode));
    Ok(OneMemory { memory: Statement::of(call, request, meaning)?.store(call)?.memory })
}
