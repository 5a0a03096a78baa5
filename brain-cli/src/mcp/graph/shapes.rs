//! The reference server's arguments and answers. It fixes their names and the order of their fields.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    /// What it is called, which no other entity is
    pub(super) name: String,
    /// What sort of thing it is, such as person or project
    pub(super) entity_type: String,
    /// Facts about it, one in each string
    pub(super) observations: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Relation {
    /// The name of its subject
    pub(super) from: String,
    /// The name of its object
    pub(super) to: String,
    /// A verb in the active voice, such as works_at
    pub(super) relation_type: String,
}

#[derive(Default, Serialize, JsonSchema)]
pub(super) struct Graph {
    pub(super) entities: Vec<Entity>,
    pub(super) relations: Vec<Relation>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct Entities {
    pub(super) entities: Vec<Entity>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct Relations {
    pub(super) relations: Vec<Relation>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Additions {
    pub(super) observations: Vec<Addition>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Addition {
    /// An entity that exists
    pub(super) entity_name: String,
    /// New facts about it, one in each string
    pub(super) contents: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Results {
    pub(super) results: Vec<Added>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Added {
    pub(super) entity_name: String,
    pub(super) added_observations: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityNames {
    /// Their exact names
    pub(super) entity_names: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Deletions {
    pub(super) deletions: Vec<Deletion>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Deletion {
    /// The entity that has them
    pub(super) entity_name: String,
    /// Their exact words
    pub(super) observations: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Deleted {
    pub(super) success: bool,
    pub(super) message: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Nothing {}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Query {
    /// Text to find, in any case, within a name, a type or an observation
    pub(super) query: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Names {
    /// The entities' exact names
    pub(super) names: Vec<String>,
}
