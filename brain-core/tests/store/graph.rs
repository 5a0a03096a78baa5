//! Entities, relations and two-hop questions.

use crate::support::*;

fn names(store: &Fixture) -> Vec<String> {
    let mut names: Vec<_> =
        store.entities(Entities::new()).unwrap().entities.into_iter().map(|it| it.name).collect();
    names.sort();
    names
}

fn edges(relations: &[Relation]) -> Vec<String> {
    relations.iter().map(|it| format!("{} {} {}", it.subject, it.attribute, it.object)).collect()
}

fn with(facts: &[&str]) -> Fixture {
    let store = Fixture::words_only();
    facts.iter().for_each(|text| drop(store.add(*text)));
    store
}

#[test]
fn names_that_nearly_match_are_different_entities() {
    let facts = [
        "I visited Romania",
        "Locker 214 holds skis",
        "Locker 215 holds paint",
        "Romana is my dentist",
    ];
    let store = with(&facts);
    assert_eq!(names(&store), ["Locker 214", "Locker 215", "Romana", "Romania"]);
    assert_eq!(store.statements(), facts);
    assert_eq!(texts(&store.neighbors("locker 214").unwrap().facts), [facts[1]]);
    let dentist = store.neighbors("Romana").unwrap();
    assert_eq!(dentist.entity.entity_type, EntityType::Person);
    assert_eq!(edges(&dentist.relations), ["I dentist Romana"]);
}

#[test]
fn a_relation_is_dated_and_retired_with_its_memory() {
    let store = Fixture::words_only();
    store.add(Remember::new("Nadia works at Fernway").valid_from(at("2020-01-01")));
    let job = store.add(Remember::new("Nadia works at Quillo").valid_from(at("2024-01-01")));
    assert_eq!(edges(&store.neighbors("Nadia").unwrap().relations), ["Nadia employer Quillo"]);
    assert_eq!(kind_of(store.neighbors("Fernway")), ErrorKind::NotFound);
    let then = store.neighbors(Neighbors::new("Nadia").as_of(at("2022-01-01"))).unwrap().relations;
    assert_eq!(
        (then[0].object.as_str(), then[0].memory.valid_until),
        ("Fernway", Some(job.valid_from))
    );
    store.retract(&job.id).unwrap();
    assert_eq!(names(&store), ["Fernway", "Nadia"]);
}

#[test]
fn a_relation_must_fit_its_attribute() {
    let store = Fixture::words_only();
    let mentor = Attribute::new("mentor").value_type(EntityType::Person);
    store.configure(Configure::new().attributes([mentor])).unwrap();
    for (claim, cause) in [
        (Claim::new("Kai", "mentor", "Oslo").value_type(EntityType::Place), "has the type person"),
        (Claim::new("Kai", "mentor", "kai"), "two entities"),
        (Claim::new("Kai", "mentor", " "), "value is empty"),
    ] {
        let error = store.remember(Remember::new("text").claims([claim])).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
    store.add(
        Remember::new("Ilse shows Kai the ropes").claims([Claim::new("Kai", "mentor", "Ilse")]),
    );
    assert_eq!(store.neighbors("Ilse").unwrap().entity.entity_type, EntityType::Person);
}

#[test]
fn paths_and_neighbours_follow_relations_either_way() {
    let store = with(&[
        "Nadia works at Fernway",
        "Omar works at Fernway",
        "Omar lives in Ghent",
        "Ilse lives in Turku",
    ]);
    let path = store.find_path(FindPath::new("Nadia", "Ghent")).unwrap();
    let chain = ["Nadia employer Fernway", "Omar employer Fernway", "Omar home Ghent"];
    assert_eq!((path.found, edges(&path.relations)), (true, chain.map(String::from).to_vec()));
    assert!(!store.find_path(FindPath::new("Nadia", "Ghent").depth(2)).unwrap().found);
    assert!(!store.find_path(FindPath::new("Nadia", "Turku")).unwrap().found);
    let around = store.neighbors(Neighbors::new("Nadia").depth(2)).unwrap();
    assert_eq!(edges(&around.relations), chain[..2]);
    assert_eq!(kind_of(store.neighbors(Neighbors::new("Nadia").depth(7))), ErrorKind::TooLarge);
}

#[test]
fn merged_names_share_their_relations_and_their_conflicts_until_they_are_split() {
    let store = with(&["Robert lives in Porto", "Bob works at Quillo"]);
    store.merge_entities(MergeEntities::new("Bob", "Robert")).unwrap();
    let merged = store.neighbors("bob").unwrap();
    assert_eq!(
        (merged.entity.name.as_str(), merged.entity.aliases),
        ("Robert", vec!["Bob".into()])
    );
    assert_eq!(edges(&merged.relations), ["Robert employer Quillo", "Robert home Porto"]);
    assert_eq!(store.routed("Bob lives in Ghent").0, Outcome::Superseded);

    store.split_entity(SplitEntity::new("Robert", "Bob")).unwrap();
    assert_eq!(edges(&store.neighbors("Robert").unwrap().relations), ["Robert home Porto"]);
    assert_eq!(store.neighbors("Bob").unwrap().relations.len(), 2);
}

#[test]
fn a_person_cannot_be_merged_into_a_place() {
    let store = with(&["Romana is my dentist", "Omar lives in Romania"]);
    let merged = store.merge_entities(MergeEntities::new("Romana", "Romania"));
    assert_eq!(kind_of(merged), ErrorKind::InvalidInput);
    assert_eq!(
        kind_of(store.merge_entities(MergeEntities::new("Ro", "Nobody"))),
        ErrorKind::NotFound
    );
}

#[test]
fn splitting_two_people_of_one_name_restores_what_the_mix_up_retired() {
    let store = with(&["Sam lives in Oslo"]);
    let other = store.add("Sam lives in Lima");
    store.split_entity(SplitEntity::new("Sam", "Sam Ito").memories([&other.id])).unwrap();
    assert_eq!(store.statements(), ["Sam lives in Lima", "Sam lives in Oslo"]);
    assert_eq!(edges(&store.neighbors("Sam Ito").unwrap().relations), ["Sam Ito home Lima"]);
    assert_eq!(store.add("Sam Ito lives in Quito").supersedes, Some(other.id));
}

#[test]
fn a_two_hop_question_is_answered_through_the_graph() {
    let facts = [
        "My manager is Helga",
        "Helga lives in Bergen",
        "I live in Lisbon",
        "Omar lives in Ghent",
        "Nadia works at Fernway",
        "Fernway uses Postgres",
        "Quillo uses MySQL",
    ];
    let heard = Fixture::words_only();
    facts.iter().for_each(|text| drop(heard.learn(text)));
    for store in [with(&facts), heard] {
        for (question, answer) in [
            ("Where does my manager live?", facts[1]),
            ("Where does my boss live?", facts[1]),
            ("What does Nadia's employer use?", facts[5]),
            ("What does the company that Nadia works at use?", facts[5]),
        ] {
            let best = store.recall(question).unwrap().hits.remove(0);
            assert_eq!(best.memory.text, answer, "{question}");
            assert!(best.relevant && best.why.iter().any(|reason| reason.signal == "graph"));
        }
        assert_eq!(store.found("Where does Nadia work?")[0], facts[4]);
    }
}
