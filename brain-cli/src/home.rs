//! Which brains a user works in.
//!
//! `self` takes whatever names no brain, such as all that was said before anyone gave a name. So it
//! is one person's, and a second user reads it only by a grant.

use std::collections::BTreeSet;

use brain_core::{Brains, Contacts, Disclosure, GiveGrant, Grants, ReadSettings, Result, Store};

use crate::user::{self, User};

pub(crate) const DEFAULT_BRAIN: &str = "self";
/// For whoever talks unnamed in a file that people share. Agents also give it as an id.
const STRANGERS_BRAIN: &str = "unknown";

/// The brain that is written to.
pub(crate) fn of(store: &Store, user: Option<&User>) -> Result<String> {
    Ok(match user {
        Some(user) => user.id.clone(),
        None if some_who_talked(store)?.len() > 1 => STRANGERS_BRAIN.to_owned(),
        None => DEFAULT_BRAIN.to_owned(),
    })
}

/// The brains that are read by whoever works in `home`, which comes first.
pub(crate) fn reading(store: &Store, home: &str) -> Result<Vec<String>> {
    let adds_default = home != DEFAULT_BRAIN
        && user::brain_named(store, DEFAULT_BRAIN)?.is_some()
        && (is_granted(store, home)? || some_users(store)?.iter().all(|id| id == home));
    Ok([home].into_iter().chain(adds_default.then_some(DEFAULT_BRAIN)).map(str::to_owned).collect())
}

/// Lets a user who has been the only one go on reading `self` once `newcomer` has joined them.
pub(crate) fn make_room_for(store: &Store, newcomer: &str) -> Result<()> {
    if newcomer != STRANGERS_BRAIN
        && user::brain_named(store, DEFAULT_BRAIN)?.is_some()
        && let [only] = &Vec::from_iter(some_users(store)?)[..]
        && ![newcomer, DEFAULT_BRAIN].contains(&only.as_str())
    {
        store
            .grant(GiveGrant::new(user::actor(only)).brain(DEFAULT_BRAIN).read(Disclosure::Full))?;
    }
    Ok(())
}

/// The command reads as the file's owner, so a grant counts only if it holds nothing back.
fn is_granted(store: &Store, id: &str) -> Result<bool> {
    let grants = store.grants(Grants::new().brain(DEFAULT_BRAIN).actor(user::actor(id)))?.grants;
    let levels = || grants.iter().filter_map(|grant| Some((&grant.domain, grant.read?)));
    Ok(levels().any(|(domain, _)| domain.is_none())
        && levels().all(|(_, level)| level == Disclosure::Full))
}

/// Enough of the users to tell one from several.
fn some_users(store: &Store) -> Result<BTreeSet<String>> {
    let brains = store.brains(Brains::new())?.brains.into_iter().filter(user::is_personal);
    let named = brains.map(|brain| brain.name).filter(|id| id != STRANGERS_BRAIN);
    Ok(named.take(2).chain(some_who_talked(store)?).collect())
}

fn some_who_talked(store: &Store) -> Result<Vec<String>> {
    // Such a file refuses a read of every brain.
    if store.settings(ReadSettings::new())?.require_brain {
        return Ok(Vec::new());
    }
    let latest = store.contacts(Contacts::new().users(true).recent(1).limit(3))?.contacts;
    Ok(latest.into_iter().map(|contact| contact.id).filter(|id| id != STRANGERS_BRAIN).collect())
}
