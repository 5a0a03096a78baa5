//! Reads that need no search: `get`, `list` and `history`.

use std::collections::BTreeSet;

use super::filter::Conditions;
use super::scope::{Reach, Scope};
use super::view::{Brains, View, brain_names};
use crate::record::{Address, Change, Entry};
use crate::store::Call;
use crate::write::key_lookup;
use crate::{
    Error, ErrorKind, Form, Get, History, List, OneMemory, Page, Result, Timestamp, Versions,
    limits,
};

const DEFAULT_PAGE: usize = 50;

pub(crate) fn get(call: &Call, Get { id, known_at }: Get) -> Result<OneMemory> {
    View::with(call, Brains::Holding(&id), &Scope::new(call, known_at), |view| {
        Ok(OneMemory { memory: view.show(view.find(&id)?)? })
    })
}

pub(crate) fn list(call: &Call, request: List) -> Result<Page> {
    let size = limits::result_count(request.limit, DEFAULT_PAGE)?;
    let brains = brain_names(request.brain, None)?;
    let mut scope = Scope::new(call, request.known_at).heard_by(request.audience)?;
    scope.conditions = Conditions::new(request.filter)?;
    scope.as_of = request.as_of.map(Timestamp::unix_micros);
    if request.include_history == Some(true) {
        scope.reach = Reach::Everything;
    }
    View::with(call, Brains::Named(&brains), &scope, |view| {
        // The cursor is the last id shown. Later writes only add rows above it.
        let last_shown = request.cursor.as_deref().map(|id| view.find(id)).transpose();
        let last_shown = last_shown.map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::invalid("cursor is not from a page of this brain"),
            _ => error,
        })?;
        let mut page = Page { memories: Vec::new(), next: None };
        let Some(head) = view.heads.first() else { return Ok(page) };
        let end = last_shown.map_or(head.next_row, |entry| entry.address.row);
        for entry in view.entries(head, end)?.rev() {
            let entry = entry?;
            if !scope.admits(&entry) {
                continue;
            }
            if page.memories.len() == size {
                page.next = page.memories.last().map(|memory| memory.id.clone());
                break;
            }
            page.memories.push(view.show(entry)?);
        }
        Ok(page)
    })
}

pub(crate) fn history(call: &Call, History { id, known_at }: History) -> Result<Versions> {
    View::with(call, Brains::Holding(&id), &Scope::new(call, known_at), |view| {
        let found = view.find(&id)?;
        let is_glimpsed = found.body.form() == Form::Busy;
        let mut versions = if is_glimpsed { vec![found] } else { versions(view, found.address)? };
        versions.sort_by_key(|entry| (entry.body.valid_from, entry.address));
        let memories = versions.into_iter().map(|entry| view.show(entry));
        Ok(Versions { memories: memories.collect::<Result<_>>()? })
    })
}

/// Follows every link there has ever been, since a retracted version has lost its current ones.
fn versions(view: &View, first: Address) -> Result<Vec<Entry>> {
    let (mut seen, mut keys) = (BTreeSet::new(), BTreeSet::new());
    let (mut waiting, mut versions) = (vec![first], Vec::new());
    while let Some(address) = waiting.pop() {
        if !seen.insert(address) {
            continue;
        }
        let Some(entry) = view.entry(address)?.filter(|it| view.scope.knows(it)) else { continue };
        for event in view.snapshot.events(address)? {
            if let Change::Superseded { by: link, .. } | Change::Replaced(link) = &event.change {
                waiting.push(address.follow(link));
            }
        }
        if let Some(key) = key_lookup(&entry.body).filter(|_| keys.insert(entry.body.key.clone())) {
            for other in view.snapshot.look_up(address.brain, key, i64::MIN..=i64::MAX)? {
                waiting.push(other?);
            }
        }
        versions.push(entry);
    }
    Ok(versions)
}
