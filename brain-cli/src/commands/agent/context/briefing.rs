//! Gathers what goes in a context.

use brain_core::{Context, Hit, Kind, Layer, Memory, ReadProfile, Recall, Result, Store, Trait};
use serde::Serialize;

use super::block::{Block, Line, Section};
use crate::commands::agent::latest;
use crate::commands::agent::people::user_line;
use crate::commands::scope::Scope;
use crate::output::quoted;
use crate::user::User;

const DEFAULT_TOKENS: u32 = 2500;
const HITS_OF_EACH_SORT: u32 = 5;
const MOST_TRAITS: u32 = 12;
/// Traits are looked for in this many of the latest memories that speak of the user.
const TRAIT_SOURCES: u32 = 1000;
const FACT_KINDS: [Kind; 6] = [
    Kind::Semantic,
    Kind::Preference,
    Kind::Procedural,
    Kind::Contextual,
    Kind::Commitment,
    Kind::Observation,
];

/// `text` holds each memory once, and as many as fit. The lists hold all that was found.
#[derive(Default, Serialize)]
pub(super) struct Briefing {
    user: Option<User>,
    project: Option<String>,
    pub(super) text: String,
    tokens: u32,
    working: Vec<Memory>,
    /// What was agreed, told or is due, and what bears on the query.
    memories: Vec<Memory>,
    topics: Vec<Topic>,
    episodes: Vec<Memory>,
    traits: Vec<Trait>,
    pending_reviews: u32,
    pub(super) notices: Vec<String>,
}

#[derive(Serialize)]
struct Topic {
    topic: String,
    facts: Vec<Hit>,
    episodes: Vec<Hit>,
}

impl Briefing {
    pub(super) fn empty(user: Option<User>, project: Option<String>) -> Self {
        Self { text: user_line(user.as_ref()).replace('\n', " "), user, project, ..Self::default() }
    }

    pub(super) fn gather(
        store: &Store,
        scope: Scope,
        mut request: Context,
        topics: Vec<String>,
    ) -> Result<Self> {
        let mut briefing = Self::empty(scope.user.clone(), scope.project.clone());
        (request.brains, request.project) = (Some(scope.brains.clone()), scope.project.clone());
        for topic in topics {
            let facts = briefing.about(store, &request, &topic, &FACT_KINDS)?;
            let episodes = briefing.about(store, &request, &topic, &[Kind::Episodic])?;
            briefing.topics.push(Topic { topic, facts, episodes });
        }
        // These parts take no filter, so a filtered block goes without them.
        if request.filter.is_none() {
            briefing.working = latest::working(store, &scope)?;
            briefing.episodes = latest::recent_episodes(store, &scope)?;
            briefing.traits = traits(store, &scope)?;
            request.filter.get_or_insert_default().layers = Some(vec![Layer::Told, Layer::Learned]);
        }
        briefing.lay_out(store, request)?;
        Ok(briefing)
    }

    fn about(
        &mut self,
        store: &Store,
        request: &Context,
        topic: &str,
        kinds: &[Kind],
    ) -> Result<Vec<Hit>> {
        let mut filter = request.filter.clone().unwrap_or_default();
        let is_allowed = |kind: &Kind| filter.kinds.as_ref().is_none_or(|it| it.contains(kind));
        filter.kinds = Some(kinds.iter().copied().filter(is_allowed).collect());
        let mut recall = Recall::new(topic).limit(HITS_OF_EACH_SORT).filter(filter);
        (recall.brains, recall.project) = (request.brains.clone(), request.project.clone());
        recall.mode = request.mode;
        let recalled = store.recall(recall)?;
        self.take_notice(recalled.notices);
        Ok(recalled.hits.into_iter().filter(|hit| hit.relevant).collect())
    }

    fn take_notice(&mut self, mut notices: Vec<String>) {
        notices.retain(|notice| !self.notices.contains(notice));
        self.notices.extend(notices);
    }

    fn lay_out(&mut self, store: &Store, mut request: Context) -> Result<()> {
        let budget = request.max_tokens.unwrap_or(DEFAULT_TOKENS);
        let mut block = Block::new(budget);
        let working = Section::new("Working memory", self.working.iter().map(Line::of_memory));
        block.add(vec![working], budget / 4);

        // Without a budget from the caller, the core goes by the person's signals.
        let share = if self.topics.is_empty() { block.room() } else { block.room() / 2 };
        request.max_tokens = request.max_tokens.map(|_| share);
        let standing = store.context(request)?;
        block.add_packed(&standing);

        let mut sections = Vec::new();
        for Topic { topic, facts, episodes } in &self.topics {
            for (sort, hits) in [("Facts", facts), ("Episodes", episodes)] {
                let heading = format!("{sort} about {}", quoted(topic));
                sections.push(Section::new(heading, hits.iter().map(Line::of_hit)));
            }
        }
        sections.push(Section::new("Recent episodes", self.episodes.iter().map(Line::of_memory)));
        sections.push(Section::new("Traits", self.traits.iter().map(Line::of_trait)));
        block.add(sections, budget);

        if let Some((text, tokens)) = block.finish() {
            (self.text, self.tokens) = (format!("{}\n{text}", self.text), tokens);
        }
        (self.memories, self.pending_reviews) = (standing.memories, standing.pending_reviews);
        self.take_notice(standing.notices);
        Ok(())
    }
}

/// Those of the first brain's own person.
fn traits(store: &Store, scope: &Scope) -> Result<Vec<Trait>> {
    let Some(brain) = scope.brains.first() else { return Ok(Vec::new()) };
    let mut request = ReadProfile::new(brain).brain(brain).recent(TRAIT_SOURCES);
    request.project = scope.project.clone();
    Ok(store.profile(request.limit(MOST_TRAITS))?.traits)
}
