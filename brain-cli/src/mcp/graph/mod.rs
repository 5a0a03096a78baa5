//! The nine tools of the reference memory server, `@modelcontextprotocol/server-memory`.

mod edits;
mod items;
mod shapes;

use std::collections::{HashMap, HashSet};

use brain_core::Result;
use rmcp::model::{CallToolResult, ContentBlock};
use serde::Serialize;

use self::items::Item;
use self::shapes::{Deleted, Entities, Entity, Graph, Names, Nothing, Query, Relations, Results};
use super::session::Session;
use super::tool::Effect::{Adds, Reads, Removes};
use super::tool::{Tool, text};

pub(super) fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            ("create_entities", "Create Entities"),
            Adds,
            edits::create_entities,
            "Add entities to the knowledge graph. A name that is already there is skipped",
        )
        .answering::<Entities>(),
        Tool::new(
            ("create_relations", "Create Relations"),
            Adds,
            edits::create_relations,
            "Link entities in the knowledge graph, with each relation in the active voice",
        )
        .answering::<Relations>(),
        Tool::new(
            ("add_observations", "Add Observations"),
            Adds,
            edits::add_observations,
            "Record more facts about entities that are already in the knowledge graph",
        )
        .answering::<Results>(),
        Tool::new(
            ("delete_entities", "Delete Entities"),
            Removes,
            edits::delete_entities,
            "Remove entities from the knowledge graph, with their observations and relations",
        )
        .answering::<Deleted>(),
        Tool::new(
            ("delete_observations", "Delete Observations"),
            Removes,
            edits::delete_observations,
            "Remove some facts about entities from the knowledge graph",
        )
        .answering::<Deleted>(),
        Tool::new(
            ("delete_relations", "Delete Relations"),
            Removes,
            edits::delete_relations,
            "Remove exactly these relations from the knowledge graph",
        )
        .answering::<Deleted>(),
        Tool::new(
            ("read_graph", "Read Graph"),
            Reads,
            |session, Nothing {}| Ok(show(&read(session)?)),
            "Get every entity and relation in the knowledge graph",
        )
        .answering::<Graph>(),
        Tool::new(
            ("search_nodes", "Search Nodes"),
            Reads,
            search_nodes,
            "Find the entities that contain some text, and their relations",
        )
        .answering::<Graph>(),
        Tool::new(
            ("open_nodes", "Open Nodes"),
            Reads,
            |session, Names { names }| part(session, |entity| names.contains(&entity.name)),
            "Get entities by name, and their relations",
        )
        .answering::<Graph>(),
    ]
}

/// The whole graph, as the resource gives it.
pub(super) fn as_text(session: &Session) -> Result<String> {
    Ok(pretty(&read(session)?))
}

fn read(session: &Session) -> Result<Graph> {
    let (mut graph, mut names) = (Graph::default(), HashSet::new());
    let mut observations: HashMap<_, Vec<_>> = HashMap::new();
    for stored in items::all(&session.agent)? {
        match stored.item {
            // Two servers may have made the same entity at once.
            Item::Entity { name, .. } if !names.insert(name.clone()) => {}
            Item::Entity { name, entity_type } => {
                graph.entities.push(Entity { name, entity_type, observations: Vec::new() });
            }
            Item::Observation { entity_name, content } => {
                observations.entry(entity_name).or_default().push(content);
            }
            Item::Relation(relation) => graph.relations.push(relation),
        }
    }
    for entity in &mut graph.entities {
        entity.observations = observations.remove(&entity.name).unwrap_or_default();
    }
    Ok(graph)
}

fn search_nodes(session: &Session, Query { query }: Query) -> Result<CallToolResult> {
    let query = query.to_lowercase();
    part(session, |Entity { name, entity_type, observations }| {
        let mut texts = [name, entity_type].into_iter().chain(observations);
        texts.any(|text| text.to_lowercase().contains(&query))
    })
}

/// Some entities, and the relations with at least one end among them.
fn part(session: &Session, is_wanted: impl Fn(&Entity) -> bool) -> Result<CallToolResult> {
    let mut graph = read(session)?;
    graph.entities.retain(is_wanted);
    let names: HashSet<_> = graph.entities.iter().map(|entity| &entity.name).collect();
    graph.relations.retain(|it| names.contains(&it.from) || names.contains(&it.to));
    Ok(show(&graph))
}

fn show(graph: &Graph) -> CallToolResult {
    answer(pretty(graph), graph, Vec::new())
}

/// Brain's own notes follow the content that the reference server would give.
fn answer(content: String, structured: &impl Serialize, notes: Vec<String>) -> CallToolResult {
    let mut result = text(content);
    result.content.extend(notes.into_iter().map(ContentBlock::text));
    result.structured_content = serde_json::to_value(structured).ok();
    result
}

fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default()
}
