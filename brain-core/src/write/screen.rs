//! The first step of every write: refuse what is past a limit, and mask credentials.
//!
//! Each request is taken apart field by field, so a new field does not compile until it is screened.

use std::borrow::Cow;

use crate::access::actor;
use crate::record::Meeting;
use crate::store::check_brain_name;
use crate::text::strip_context_blocks;
use crate::{
    Attribute, Claim, Condition, DefineBrain, Error, Evidence, Ingest, Inheritance, Json, Remember,
    Result, TaskRule, Turn, limits, redact,
};

/// What screening found out about a text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Ordinary,
    EnvFile,
    /// It was all Brain's own context block, fed back in.
    Echo,
}

pub(super) fn statement(request: &mut Remember) -> Result<Content> {
    let Remember {
        text,
        brain,
        key,
        domain,
        source_id,
        title,
        tags,
        metadata,
        project,
        circumstances,
        session,
        speaker,
        agent,
        extraction_method,
        evidence,
        event_time,
        confidence,
        importance,
        claims,
        steps,
        // These hold no text, or are only looked up and never stored as given.
        supersedes: _,
        time_zone: _,
        layer: _,
        kind: _,
        valid_from: _,
        valid_until: _,
        privacy: _,
        source: _,
        said_at: _,
        dry_run: _,
        defer_embedding: _,
    } = request;
    brain.as_deref().map_or(Ok(()), check_brain_name)?;
    identifier("key", key)?;
    identifier("source_id", source_id)?;
    label("title", title)?;
    identifier("project", project)?;
    label("circumstances", circumstances)?;
    identifier("session", session)?;
    label("speaker", speaker)?;
    label("agent", agent)?;
    label("extraction_method", extraction_method)?;
    domain_name(domain)?;
    tag_list(tags)?;
    json_object(metadata)?;
    quotes(evidence.as_deref_mut().unwrap_or_default())?;
    fraction("confidence", *confidence)?;
    fraction("importance", *importance)?;
    if event_time.as_ref().is_some_and(|range| range.end <= range.start) {
        return Err(Error::invalid("event_time must end after it starts"));
    }
    claim_list(claims.as_deref_mut().unwrap_or_default())?;
    name_list("steps", steps.as_deref_mut().unwrap_or_default())?;
    // In the text they are searched, shown and compared with no more ado.
    for (number, step) in (1..).zip(steps.iter().flatten()) {
        text.push_str(&format!("\n{number}. {step}"));
    }
    content(text)
}

/// Returns what each turn's text is.
pub(super) fn batch(request: &mut Ingest) -> Result<Vec<Content>> {
    let Ingest {
        turns,
        brain,
        project,
        domain,
        tags,
        agent,
        privacy: _,
        time_zone: _,
        derive: _,
        defer_embedding: _,
        dry_run: _,
    } = request;
    limits::check("the batch", turns.len(), limits::BATCH_TURNS, "turns")?;
    let mut bytes = turns.iter().map(|turn| turn.text.len()).sum();
    limits::check("the batch", bytes, limits::BATCH_BYTES, "bytes")?;
    brain.as_deref().map_or(Ok(()), check_brain_name)?;
    identifier("project", project)?;
    label("agent", agent)?;
    domain_name(domain)?;
    tag_list(tags)?;

    let mut screen_turn = |Turn { text, id, session, speaker, metadata, at: _ }: &mut Turn| {
        identifier("id", id)?;
        identifier("session", session)?;
        label("speaker", speaker)?;
        bytes += json_object(metadata)?;
        limits::check("the batch", bytes, limits::BATCH_BYTES, "bytes")?;
        content(text)
    };
    (turns.iter_mut().enumerate())
        .map(|(index, turn)| screen_turn(turn).map_err(|e| e.within(format!("turns[{index}]"))))
        .collect()
}

fn content(text: &mut String) -> Result<Content> {
    limits::check("text", text.len(), limits::TEXT_BYTES, "bytes")?;
    if text.trim().is_empty() {
        return Err(Error::invalid("text is empty"));
    }
    if let Cow::Owned(rest) = strip_context_blocks(text) {
        *text = rest;
    }
    if text.is_empty() {
        Ok(Content::Echo)
    } else if let Some(masked) = redact::mask_env_file(text) {
        *text = masked;
        Ok(Content::EnvFile)
    } else {
        mask(text);
        Ok(Content::Ordinary)
    }
}

fn mask(text: &mut String) {
    if let Cow::Owned(masked) = redact::mask(text) {
        *text = masked;
    }
}

/// A short field. A blank one counts as not given.
pub(super) fn label(name: &str, value: &mut Option<String>) -> Result<()> {
    value.take_if(|value| value.trim().is_empty());
    if let Some(value) = value {
        limits::check(name, value.len(), limits::LABEL_BYTES, "bytes")?;
        mask(value);
    }
    Ok(())
}

/// A short field that must be given.
pub(super) fn name(field: &str, value: &mut String) -> Result<()> {
    let mut given = Some(value.trim().to_owned());
    label(field, &mut given)?;
    *value = given.ok_or_else(|| Error::invalid(format!("{field} is empty")))?;
    Ok(())
}

fn name_list(field: &str, values: &mut [String]) -> Result<()> {
    limits::check(field, values.len(), limits::LIST_ITEMS, "items")?;
    (values.iter_mut().enumerate())
        .try_for_each(|(at, value)| name(&format!("{field}[{at}]"), value))
}

fn claim_list(claims: &mut [Claim]) -> Result<()> {
    limits::check("claims", claims.len(), limits::LIST_ITEMS, "items")?;
    for claim in claims {
        let Claim {
            subject,
            attribute,
            value,
            qualifier,
            negated: _,
            tense: _,
            subject_type: _,
            value_type: _,
        } = claim;
        name("a claim's subject", subject)?;
        name("a claim's attribute", attribute)?;
        name("a claim's value", value)?;
        label("a claim's qualifier", qualifier)?;
    }
    Ok(())
}

pub(super) fn attributes(attributes: &mut [Attribute]) -> Result<()> {
    limits::check("attributes", attributes.len(), limits::LIST_ITEMS, "items")?;
    for Attribute { name: own, phrases, many: _, subject_type: _, value_type: _ } in attributes {
        name("an attribute's name", own)?;
        *own = own.to_lowercase();
        name_list("phrases", phrases.as_deref_mut().unwrap_or_default())?;
    }
    Ok(())
}

/// Actions are compared as they are stored, so `Buy/Shoes` must not slip past a rule for `buy`.
pub(crate) fn action(action: &mut String) -> Result<()> {
    name("action", action)?;
    *action = action.to_lowercase();
    Ok(())
}

pub(super) fn rule(rule: &mut TaskRule) -> Result<()> {
    let TaskRule {
        action: own,
        tags,
        budget,
        budget_brain,
        conditions,
        agents,
        verdict: _,
        under: _,
        autonomy: _,
    } = rule;
    action(own)?;
    name_list("tags", tags.as_deref_mut().unwrap_or_default())?;
    tags.iter_mut().flatten().for_each(|tag| *tag = tag.to_lowercase());
    label("budget", budget)?;
    budget_brain.as_deref().map_or(Ok(()), check_brain_name)?;
    actor::check_all("agents", agents.as_deref().unwrap_or_default(), &["agent"])?;
    let conditions = conditions.as_deref_mut().unwrap_or_default();
    limits::check("conditions", conditions.len(), limits::LIST_ITEMS, "items")?;
    for condition in conditions {
        let Condition {
            name: own,
            brain,
            key,
            attribute,
            equals,
            fact,
            allow_learned: _,
            allow_expired: _,
        } = condition;
        name("a condition's name", own)?;
        brain.as_deref().map_or(Ok(()), check_brain_name)?;
        identifier("a condition's key", key)?;
        domain_name(attribute)?;
        label("equals", equals)?;
        label("fact", fact)?;
    }
    Ok(())
}

pub(super) fn definition(request: &mut DefineBrain) -> Result<()> {
    let DefineBrain { name, parent, owner, guardians, description, inherits, role: _ } = request;
    [&*name].into_iter().chain(&*parent).try_for_each(|name| check_brain_name(name))?;
    actor::check_all("owner", owner.as_slice(), &["person"])?;
    actor::check_all("guardians", guardians.as_deref().unwrap_or_default(), &["person"])?;
    label("description", description)?;
    let inherits = inherits.as_deref_mut().unwrap_or_default();
    limits::check("inherits", inherits.len(), limits::LIST_ITEMS, "items")?;
    inherits.iter_mut().try_for_each(|Inheritance { brain, domain }| {
        check_brain_name(brain).and(domain_name(domain))
    })
}

/// A contact's id may name a brain, so it keeps to the same rules.
pub(super) fn meeting(meeting: &mut Meeting) -> Result<()> {
    let Meeting { contact, name, contact_type: _, outcome: _ } = meeting;
    check_brain_name(contact)
        .map_err(|error| error.within("a contact's id, which may name a brain"))?;
    label("name", name)
}

/// A label that tells things apart. In `password:bank` the colon joins two names, and masking the
/// second would make it the same as `password:mail`.
fn identifier(name: &str, value: &mut Option<String>) -> Result<()> {
    const LONGEST_NAME: usize = 16;
    let is_name = |part: &str| {
        (1..=LONGEST_NAME).contains(&part.len())
            && part
                .bytes()
                .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'_' | b'-'))
            && redact::mask(part) == part
    };
    match value {
        Some(path) if path.len() <= limits::LABEL_BYTES && path.split(':').all(is_name) => Ok(()),
        _ => label(name, value),
    }
}

/// Domains carry rules, so `Health` must not slip past those for `health`.
pub(super) fn domain_name(domain: &mut Option<String>) -> Result<()> {
    label("domain", domain)?;
    *domain = domain.as_ref().map(|name| name.trim().to_lowercase());
    Ok(())
}

fn tag_list(tags: &mut Option<Vec<String>>) -> Result<()> {
    let Some(tags) = tags else { return Ok(()) };
    limits::check("tags", tags.len(), limits::LIST_ITEMS, "items")?;
    for tag in std::mem::take(tags) {
        let mut tag = Some(tag);
        identifier("a tag", &mut tag)?;
        tags.extend(tag.filter(|tag| !tags.contains(tag)));
    }
    Ok(())
}

fn quotes(evidence: &mut [Evidence]) -> Result<()> {
    limits::check("evidence", evidence.len(), limits::LIST_ITEMS, "items")?;
    evidence.iter_mut().try_for_each(|Evidence { id: _, quote }| label("a quote", quote))
}

/// Returns its size in bytes.
fn json_object(metadata: &mut Option<Json>) -> Result<usize> {
    metadata.take_if(|json| json.is_null() || json.as_object().is_some_and(|map| map.is_empty()));
    let Some(Json(value)) = metadata else { return Ok(0) };
    let bytes = limits::check_json("metadata", value)?;
    redact::mask_json(value);
    Ok(bytes)
}

fn fraction(name: &str, value: Option<f64>) -> Result<()> {
    match value {
        Some(value) if !(0.0..=1.0).contains(&value) => {
            Err(Error::invalid(format!("{name} is {value}; it must be from 0 to 1")))
        }
        _ => Ok(()),
    }
}
