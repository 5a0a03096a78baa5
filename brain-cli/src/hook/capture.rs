//! Pairs each prompt with its answer, and stores the exchange once.
//!
//! The transcript is written late, so it is used only for what no hook has given.

use brain_core::prompt::strip_harness;
use brain_core::{Encode, Memory, Privacy, Result, limits};

use super::pending::{Pending, Prompt};
use super::{Event, transcript};
use crate::mcp::{Agent, Place};
use crate::settings::clock;

/// Prompts pile up only while none is answered.
const MOST_PENDING: usize = 32;

pub(super) struct Conversation<'a> {
    agent: &'a Agent,
    event: &'a Event,
    session: &'a str,
    place: &'a Place,
    pending: Pending,
}

impl<'a> Conversation<'a> {
    pub(super) fn new(agent: &'a Agent, event: &'a Event, place: &'a Place) -> Result<Self> {
        let session = event.session_id.as_deref().unwrap_or_default();
        Ok(Self {
            agent,
            event,
            session,
            place,
            pending: Pending::of(agent.store.path(), session)?,
        })
    }

    /// Keeps a prompt until its answer comes.
    pub(super) fn keep(&self, text: &str) -> Result<()> {
        let now = clock::now()?;
        let id = self.id(self.event.prompt_id.as_ref().unwrap_or(&now.unix_micros().to_string()));
        let (user, text) =
            (self.agent.user.as_ref().map(|it| it.id.clone()), clip(text).to_owned());
        let raw = Prompt { id, user, at: Some(now), text, ..Prompt::default() };
        let screened = self.screen(&raw);
        let turn = screened.as_ref().ok().and_then(Option::as_ref);
        let prompt = Prompt {
            text: turn.map(|turn| turn.text.clone()).unwrap_or_default(),
            privacy: turn.map(|turn| turn.privacy).filter(|it| *it == Privacy::Secret),
            is_missing: screened.is_err(),
            ..raw
        };
        let mut prompts = self.pending.load();
        // The hook may be registered twice.
        prompts.pop_if(|last| last.text == prompt.text);
        prompts.retain(|other| !other.text.is_empty());
        prompts.push(prompt);
        self.pending.save(&prompts[prompts.len().saturating_sub(MOST_PENDING)..])?;
        screened.map(drop)
    }

    /// The turn that a prompt would become, with its credentials masked, unless capture is off.
    fn screen(&self, prompt: &Prompt) -> Result<Option<Memory>> {
        if prompt.text.is_empty() {
            return Ok(None);
        }
        Ok(self
            .agent
            .store
            .encode(self.exchange(self.agent, prompt, "")?.dry_run(true))?
            .turns
            .pop())
    }

    /// Stores the prompts that wait, the last of them with its answer.
    pub(super) fn capture(&self) -> Result<()> {
        let mut prompts = self.pending.load();
        let lacks_prompt = prompts.pop_if(|last| last.is_missing).is_some() || prompts.is_empty();
        let mut response = self.event.last_assistant_message.clone();
        if lacks_prompt || response.is_none() {
            let read = |path| transcript::last_exchange(path, self.event.prompt_id.as_deref());
            let last = self.event.transcript_path.as_deref().and_then(read).unwrap_or_default();
            response = response.or(Some(last.response));
            if lacks_prompt {
                let id = self.id(self.event.prompt_id.as_ref().unwrap_or(&last.id));
                prompts.push(Prompt { id, text: last.prompt, ..Prompt::default() });
            }
        }
        self.store(&prompts, &strip_harness(&response.unwrap_or_default()))?;
        // Claude may stop again without a new prompt, and that is the same exchange.
        let answered = prompts.pop().map(|it| {
            let user = self.earlier_user(&it).map(str::to_owned);
            let user = user.or_else(|| self.agent.user.as_ref().map(|user| user.id.clone()));
            Prompt { user, text: String::new(), at: None, ..it }
        });
        self.pending.save(answered.as_slice())
    }

    /// Stores the prompts that were never answered.
    pub(super) fn end(&self) -> Result<()> {
        self.store(&self.pending.load(), "")?;
        self.pending.remove();
        Ok(())
    }

    fn store(&self, prompts: &[Prompt], response: &str) -> Result<()> {
        for (number, prompt) in (1..).zip(prompts) {
            let response = if number == prompts.len() { response } else { "" };
            if prompt.is_erased || (prompt.text.is_empty() && response.is_empty()) {
                continue;
            }
            let earlier = self.earlier_user(prompt).map(|id| self.agent.serving(id)).transpose()?;
            let agent = earlier.as_ref().unwrap_or(self.agent);
            agent.store.encode(self.exchange(agent, prompt, response)?)?;
        }
        Ok(())
    }

    /// Whose the prompt is, if the user has changed since. "This is Ben" is what changed it.
    fn earlier_user<'p>(&self, prompt: &'p Prompt) -> Option<&'p str> {
        let is_introduced =
            self.agent.user.as_ref().is_some_and(|it| it.is_introduced_in(&prompt.text));
        prompt.user.as_deref().filter(|id| *id != self.agent.brain && !is_introduced)
    }

    fn exchange(&self, agent: &Agent, prompt: &Prompt, response: &str) -> Result<Encode> {
        let mut exchange = agent.exchange(clip(&prompt.text), clip(response), self.place)?;
        (exchange.at, exchange.privacy) = (prompt.at, prompt.privacy);
        // "Tomorrow" is the person's, and a stated time is otherwise read in UTC.
        exchange.time_zone = jiff::tz::TimeZone::system().iana_name().map(str::to_owned);
        Ok(exchange.session(self.session).source_id(&prompt.id).defer_embedding(true))
    }

    fn id(&self, prompt: &str) -> String {
        format!("claude-code/{}/{prompt}", self.session)
    }
}

/// What is past the limit is left out whole, since a cut could hide a credential from the masking.
fn clip(text: &str) -> &str {
    if text.len() <= limits::TEXT_BYTES { text } else { "" }
}
