//! An agent in its user's brain, and the grant that it begins with.

use brain_core::{
    Audit, Disclosure, Encode, Error, ErrorKind, GiveGrant, GiveRelease, Grant, Grants, Groups,
    Memory, Privacy, ReadSettings, Result, Store,
};

use super::Place;
use crate::home::{self, DEFAULT_BRAIN};
use crate::output::shell_word;
use crate::project;
use crate::user::{self, User};

/// The agent of the compatible tools, unless another is named. Those tools show nothing but their
/// own graph, which would have holes if its health and money were kept from them.
pub(super) const GRAPH_KEEPER: &str = "memory-server";

pub(crate) struct Agent {
    /// It has the agent's rights and no more. Whatever a model asks for goes through this.
    pub(crate) store: Store,
    pub(crate) brain: String,
    pub(crate) user: Option<User>,
    /// Those that its user reads.
    brains: Vec<String>,
    actor: String,
    owner: Store,
}

impl Agent {
    /// Binds an agent to the brain of `user`, or else of the current user.
    pub(crate) fn bind(owner: &Store, name: &str, user: Option<&str>) -> Result<Self> {
        let actor = format!("agent:{}", name.strip_prefix("agent:").unwrap_or(name));
        let (user, brain) = match user {
            Some(DEFAULT_BRAIN) => (None, DEFAULT_BRAIN.to_owned()),
            Some(id) => (Some(user::named(owner, id)?), id.to_owned()),
            None => {
                let user = user::current(owner)?;
                let brain = home::of(owner, user.as_ref())?;
                (user, brain)
            }
        };
        let (store, brains) = (owner.as_actor(&actor)?, home::reading(owner, &brain)?);
        let agent = Self { store, brain, brains, user, actor, owner: owner.clone() };
        for brain in &agent.brains {
            if agent.is_new_to(brain)? {
                agent.user.as_ref().map_or(Ok(()), |it| user::ensure(owner, &it.id, None))?;
                agent.give_first_grant(brain)?;
            }
        }
        Ok(agent)
    }

    /// The same agent in another user's brain.
    pub(crate) fn serving(&self, user: &str) -> Result<Self> {
        Self::bind(&self.owner, &self.actor, Some(user))
    }

    /// Its user's brain, after `self` if both it and its user may read that.
    pub(super) fn readable_brains(&self) -> Result<Vec<String>> {
        let mut readable = Vec::new();
        for brain in self.brains.iter().rev() {
            if *brain == self.brain || self.grants_in(brain)?.iter().any(|it| it.read.is_some()) {
                readable.push(brain.clone());
            }
        }
        Ok(readable)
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
        let off = self.owner.settings(ReadSettings::new())?.capture_off;
        let off_here = || project::enclosing(&place.reading, &off);
        exchange.project = place.writing.clone().or_else(off_here);
        Ok(exchange)
    }

    /// What to tell a model that has stored something that it may not read. It would otherwise
    /// take the write for lost, and repeat it.
    pub(super) fn why_withheld(&self, memory: &Memory) -> Result<Option<String>> {
        if memory.privacy < Privacy::Sensitive || is_allowed(self.store.get(&memory.id))? {
            return Ok(None);
        }
        let (actor, brain) = (shell_word(&self.actor), shell_word(&memory.brain));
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
