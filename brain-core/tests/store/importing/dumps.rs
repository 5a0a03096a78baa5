use super::*;

fn memory(id: &str, user: &str, text: &str, time: &str) -> Value {
    json!({"id": id, "user_id": user, "memory": text, "created_at": "2024-01-01T00:00:00Z", "updated_at": time})
}

#[test]
fn several_users_of_mem0_go_to_their_own_brains() {
    let store = Fixture::words_only();
    let results = [
        memory("1", "ana", "User lives in Porto", "2024-06-01T00:00:00Z"),
        memory("2", "ana", "User lives in Leeds", "2024-02-01T00:00:00Z"),
        memory("3", "ben", "User lives in Ghent", "2024-03-01T00:00:00Z"),
    ];
    let imported = store.import("dump.json", json!({"count": 3, "results": results}).to_string());
    assert_eq!(imported.brains, ["ana", "ben"]);
    assert_eq!(seen(&store, "ana"), ["User lives in Porto"]);
    assert_eq!(seen(&store, "ben"), ["User lives in Ghent"]);
}

#[test]
fn a_dump_from_typescript_keeps_its_users_and_times() {
    let store = Fixture::words_only();
    let memory =
        |user| json!({"id": user, "memory": user, "userId": user, "createdAt": "2024-02-01"});
    assert_eq!(
        store.import("a.jsonl", lines([memory("ana"), memory("ben")])).brains,
        ["ana", "ben"]
    );
    let listed = store.list(List::new().brain("ben")).unwrap().memories;
    assert_eq!(listed[0].valid_from, at("2024-02-01"));
}

#[test]
fn only_the_first_lone_user_of_mem0_is_taken_for_the_owner() {
    let store = Fixture::words_only();
    let dump = |user| json!([memory(user, user, "Keeps bees", "2024-02-01")]).to_string();
    assert_eq!(store.import("a.json", dump("ana")).brains, ["self"]);
    assert_eq!(store.import("b.json", dump("ben")).brains, ["ben"]);
    assert_eq!(store.import("a.json", dump("ana")).stored, 0);
}

#[test]
fn an_older_dump_undoes_no_update() {
    let store = Fixture::words_only();
    let dump = |text, time| json!([memory("1", "ana", text, time)]).to_string();
    store.import("dump.json", dump("Keeps two hives", "2024-02-01"));
    assert_eq!(store.import("dump.json", dump("Keeps five hives", "2024-05-01")).updated, 1);
    assert_eq!(store.import("dump.json", dump("Keeps two hives", "2024-02-01")).duplicates, 1);
    assert_eq!(store.statements(), ["Keeps five hives"]);
    assert_eq!(store.with_words("five").valid_from, at("2024-05-01"));
}

#[test]
fn the_mcp_graph_keeps_its_shape_and_reaches_the_knowledge_graph() {
    let store = Fixture::words_only();
    let relation =
        |to, sort| json!({"type": "relation", "from": "Ana", "to": to, "relationType": sort});
    let mut graph = vec![
        json!({"type": "entity", "name": "Ana", "entityType": "person", "observations": ["Keeps bees"]}),
        relation("Fernway", "works_at"),
        relation("Harlow", "employer"),
        relation("Quillo", "employer"),
        relation("Ana", "trusts"),
    ];
    let imported = store.import("memory.json", lines(graph.clone()));
    assert_eq!((imported.stored, imported.reviews, store.statements().len()), (6, 0, 6));
    let observation = store.with_words("Ana: Keeps bees");
    let shape = json!({"type": "observation", "entityName": "Ana", "content": "Keeps bees"});
    assert_eq!(
        (&observation.metadata["mcp_memory"], &observation.tags[..]),
        (&shape, &["mcp-memory".to_owned()][..])
    );
    assert_eq!(store.with_words("Ana works at Fernway").metadata["mcp_memory"], graph[1]);
    assert_eq!(store.neighbors("Ana").unwrap().relations.len(), 3);

    graph.remove(1);
    let damaged = store.import("memory.json", lines(graph.clone()).replacen('\n', "junk\n", 1));
    assert_eq!(
        (damaged.removed, skips(&damaged)),
        (0, vec!["line 1: it is not a JSON object".to_owned()])
    );
    assert_eq!(store.import("memory.json", lines(graph)).removed, 1);
    assert_eq!(store.neighbors("Ana").unwrap().relations.len(), 2);
}
