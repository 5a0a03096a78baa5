//! An agent in its user's brain, and the grant that it begins with.

use std::path::Path;

use brain_core::{
    Audit, Disclosure, Encode, Error, ErrorKind, GiveGrant, GiveRelease, Grant, Grants, Groups,
    Memory, Privacy, ReadSettings, Result, Store,
};

use super::Place;
use crate::user::{self, SHARED_BRAIN, User};

/// The agent of the compatible tools, unless another is named. Those tools show nothing but their
/// own graph, which would have holes if its health and money were kept from them.
pub(super) const GRAPH_KEEPER: &str = "memory-server";

pub(crate) struct Agent {
    /// It has the agent's rights and no more. Whatever a model asks for goes through this.
    pub(crate) store: Store,
    pub(crate) brain: String,
    pub(super) user: Option<User>,
    actor: String,
    owner: Store,
}

impl Agent {
    /// Binds an agent to the brain of `user`, or else of the current user, or else to `self`.
    pub(crate) fn bind(owner: &Store, name: &str, user: Option<&str>) -> Result<Self> {
        let actor = format!("agent:{}", name.strip_prefix("agent:").unwrap_or(name));
        let user = match user {
            Some(SHARED_BRAIN) => None,
            Some(id) => Some(user::named(owner, id)?),
            None => user::current(owner)?,
        };
        let brain = user.as_ref().map_or(SHARED_BRAIN, |user| &user.id).to_owned();
        let agent =
            Self { store: owner.as_actor(&actor)?, brain, user, actor, owner: owner.clone() };
        if agent.is_new_to(&agent.brain)? {
            if agent.user.is_some() {
                user::ensure(owner, &agent.brain, None)?;
                // Every user reads it, and the agent works there whenever nobody is named.
                if agent.is_new_to(SHARED_BRAIN)? {
                    agent.give_first_grant(SHARED_BRAIN)?;
                }
            }
            agent.give_first_grant(&agent.brain)?;
        }
        Ok(agent)
    }

    /// Its user's brain, after the shared one if it may read that.
    pub(super) fn readable_brains(&self) -> Result<Vec<String>> {
        let reads_shared = self.brain != SHARED_BRAIN
            && self.grants_in(SHARED_BRAIN)?.iter().any(|grant| grant.read.is_some());
        let shared = reads_shared.then(|| SHARED_BRAIN.to_owned());
        Ok(shared.into_iter().chain([self.brain.clone()]).collect())
    }

    /// One agent may serve several users, and so have rights in a brain that is not this user's.
    pub(super) fn check_is_users(&self, id: &str) -> Result<()> {
        if self.readable_brains()?.contains(&self.owner.get(id)?.memory.brain) {
            return Ok(());
        }
        Err(Error::new(ErrorKind::NotFound, format!("no memory has the id {id:?}")))
    }

    pub(crate) fn exchange(&self, prompt: &str, response: &str, place: &Place) -> Result<Encode> {
        let mut exchange = Encode::new(prompt, response).brain(&self.brain);
        exchange.user = self.user.as_ref().map(|user| user.id.clone());
        exchange.agent = self.actor.strip_prefix("agent:").map(str::to_owned);
        // Capture may be off for a folder that is no repository, and the core goes by the project.
        let mut off = self.owner.settings(ReadSettings::new())?.capture_off.into_iter();
        let off_here = || off.find(|folder| Path::new(&place.reading).starts_with(folder));
        exchange.project = place.writing.clone().or_else(off_here);
        Ok(exchange)
    }

    /// What to tell a model that has stored something that it may not read. It would otherwise
    /// take the write for lost, and repeat it.
    pub(super) fn why_withheld(&self, memory: &Memory) -> Result<Option<String>> {
        if memory.privacy < Privacy::Sensitive || is_allowed(self.store.get(&memory.id))? {
            return Ok(None);
        }
        let (actor, brain) = (&self.actor, &memory.brain);
        Ok(Some(match &memory.domain {
            Some(domain) if memory.privacy == Privacy::Sensitive => format!(
                "It is sensitive ({domain}), so it is kept, but you will not be shown it again \
                 unless the user runs `brain grants release {actor} --domain {domain} --brain \
                 {brain}`. Tell them so, and do not store it again."
            ),
            _ => format!("It is {}, so it is kept, but only the user can see it.", memory.privacy),
        }))
    }

    /// Its own and its groups'.
    fn grants_in(&self, brain: &str) -> Result<Vec<Grant>> {
        let groups = self.owner.groups(Groups::new())?.groups.into_iter();
        let groups = groups.filter(|group| group.members.contains(&self.actor));
        let names: Vec<_> = groups.map(|it| it.group).chain([self.actor.clone()]).collect();
        let mut grants = self.owner.grants(Grants::new().brain(brain))?.grants;
        grants.retain(|grant| names.contains(&grant.actor));
        Ok(grants)
    }

    /// A grant that was revoked, or has expired, leaves a trace only in the audit record.
    fn is_new_to(&self, brain: &str) -> Result<bool> {
        if !self.grants_in(brain)?.is_empty() {
            return Ok(false);
        }
        let latest = || Audit::new().brain(brain).limit(1);
        let changes =
            ["grant", "revoke"].map(|change| latest().operation(change).party(&self.actor));
        for request in changes.into_iter().chain([latest().actor(&self.actor)]) {
            if !self.owner.audit(request)?.entries.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn give_first_grant(&self, brain: &str) -> Result<()> {
        // These come first, since it is the grant that marks the job as done.
        if self.actor.strip_prefix("agent:") == Some(GRAPH_KEEPER) {
            for domain in ["health", "finance"] {
                self.owner.release(GiveRelease::new(&self.actor).brain(brain).domain(domain))?;
            }
        }
        let grant = GiveGrant::new(&self.actor).brain(brain);
        self.owner.grant(grant.read(Disclosure::Full).write(true)).map(drop)
    }
}

fn is_allowed<T>(read: Result<T>) -> Result<bool> {
    match read {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::Denied) => Ok(false),
        read => read.map(|_| true),
    }
}
