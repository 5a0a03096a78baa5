//! The stored form of an agreement's rule. Field order is the file format.

use serde::{Deserialize, Serialize};

use super::Amount;
use crate::{Autonomy, Condition, Error, Result, TaskRule, Verdict};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) action: String,
    pub(crate) verdict: Verdict,
    pub(crate) tags: Vec<String>,
    pub(crate) under: Option<Amount>,
    pub(crate) budget: Option<String>,
    pub(crate) budget_brain: Option<String>,
    pub(crate) provisos: Vec<Proviso>,
    pub(crate) agents: Vec<String>,
    pub(crate) autonomy: Autonomy,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Proviso {
    pub(crate) name: String,
    pub(crate) brain: Option<String>,
    pub(crate) key: Option<String>,
    pub(crate) attribute: Option<String>,
    pub(crate) equals: Option<String>,
    pub(crate) fact: Option<String>,
    pub(crate) allows_learned: bool,
    pub(crate) allows_expired: bool,
}

impl TryFrom<TaskRule> for Terms {
    type Error = Error;

    fn try_from(rule: TaskRule) -> Result<Self> {
        let provisos = rule.conditions.into_iter().flatten().map(Proviso::try_from);
        let terms = Self {
            action: rule.action,
            verdict: rule.verdict,
            tags: rule.tags.unwrap_or_default(),
            under: rule.under.as_ref().map(Amount::parse).transpose()?,
            budget: rule.budget,
            budget_brain: rule.budget_brain,
            provisos: provisos.collect::<Result<_>>()?,
            agents: rule.agents.unwrap_or_default(),
            autonomy: rule.autonomy.unwrap_or(Autonomy::Notify),
        };
        // They would read as limits on the refusal, and be ignored.
        let has_limits =
            terms.under.is_some() || terms.budget.is_some() || !terms.provisos.is_empty();
        if has_limits && terms.verdict != Verdict::Act {
            return Err(Error::invalid(
                "under, budget and conditions go only with the verdict `act`",
            ));
        }
        Ok(terms)
    }
}

impl TryFrom<Condition> for Proviso {
    type Error = Error;

    fn try_from(condition: Condition) -> Result<Self> {
        let Condition { name, brain, key, attribute, equals, fact, allow_learned, allow_expired } =
            condition;
        if key.is_some() == attribute.is_some() || (equals.is_some() && fact.is_some()) {
            let needs = "needs either key or attribute, and at most one of equals and fact";
            return Err(Error::invalid(format!("the condition {name:?} {needs}")));
        }
        let (allows_learned, allows_expired) =
            (allow_learned == Some(true), allow_expired == Some(true));
        Ok(Self { name, brain, key, attribute, equals, fact, allows_learned, allows_expired })
    }
}

impl From<Terms> for TaskRule {
    fn from(terms: Terms) -> Self {
        let condition = |proviso: Proviso| Condition {
            name: proviso.name,
            brain: proviso.brain,
            key: proviso.key,
            attribute: proviso.attribute,
            equals: proviso.equals,
            fact: proviso.fact,
            allow_learned: Some(proviso.allows_learned),
            allow_expired: Some(proviso.allows_expired),
        };
        Self {
            action: terms.action,
            verdict: terms.verdict,
            tags: Some(terms.tags),
            under: terms.under.map(Into::into),
            budget: terms.budget,
            budget_brain: terms.budget_brain,
            conditions: Some(terms.provisos.into_iter().map(condition).collect()),
            agents: Some(terms.agents),
            autonomy: Some(terms.autonomy),
        }
    }
}
