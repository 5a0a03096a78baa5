//! Event brains from birth to dissolution, and the master brain.

use crate::support::*;

fn trip() -> Fixture {
    let store = Fixture::words_only();
    store.define(DefineBrain::new("home").role(Role::Household));
    store.add(Remember::new("Kai eats no meat").brain("kai").domain("food").key("diet"));
    store.add(Remember::new("Kai keeps a diary").brain("kai").domain("personal"));
    store.add(Remember::new("Kai may like figs").brain("kai").domain("food").agent("a"));
    let inherits =
        [Inheritance::new("kai").domain("food"), Inheritance::new("kai").domain("health")];
    store.define(DefineBrain::new("kyoto").role(Role::Event).parent("home").inherits(inherits));
    store
}

fn known(store: &Store) -> Vec<String> {
    texts(&store.context(Context::new().brain("kyoto").query("Kai")).unwrap().memories)
}

#[test]
fn an_event_reads_permitted_constraints_as_they_stand_at_their_source() {
    let store = trip();
    let guide = store.member("agent:guide", "kyoto");
    assert_eq!(known(&guide), ["Kai eats no meat"]);
    store.add(Remember::new("Kai eats fish again").brain("kai").key("diet"));
    let allergy = store.add(Remember::new("Kai is allergic to eggs").brain("kai"));
    assert_eq!((known(&guide), known(&store)), (vec!["Kai eats fish again".into()], known(&guide)));
    assert_eq!(hits(&guide, Recall::new("fish").brain("kyoto")), ["Kai eats fish again"]);
    assert_denied(guide.recall(Recall::new("fish").brain("kai")));

    store.set_stand_in(SetStandIn::new(&allergy.id, "Kai: no eggs")).unwrap();
    assert!(known(&guide).contains(&"Kai: no eggs".to_owned()));
    store.release(GiveRelease::new("brain:kyoto").id(&allergy.id)).unwrap();
    assert!(known(&guide).contains(&allergy.text));
    store
        .grant(GiveGrant::new("agent:guide").brain("kyoto").domain("health").read(Disclosure::None))
        .unwrap();
    assert_eq!(known(&guide), ["Kai eats fish again"]);
    store.revoke(Revoke::new("brain:kyoto").brain("kai")).unwrap();
    assert_eq!(known(&guide), [""; 0]);
}

#[test]
fn only_reviewed_lessons_go_back_each_to_its_brain_and_once() {
    let store = trip();
    let guide = store.member("agent:guide", "kyoto");
    for text in ["Kai likes ramen", "Kai was tired yesterday", "The rail pass is cheaper online"] {
        guide.remember(Remember::new(text).brain("kyoto")).unwrap();
    }
    let lessons = store.lessons("kyoto").unwrap().lessons;
    let homes: Vec<_> =
        lessons.iter().map(|it| (&*it.memory.text, it.to.as_deref().unwrap())).collect();
    assert_eq!(homes, [("The rail pass is cheaper online", "home"), ("Kai likes ramen", "kai")]);
    let ramen = &lessons[1].memory;
    assert_denied(guide.return_lesson(&ramen.id));

    let kept = store.return_lesson(&ramen.id).unwrap().memory;
    assert_eq!((&*kept.brain, kept.layer, &kept.evidence[0].id), ("kai", Layer::Told, &ramen.id));
    assert_eq!(store.return_lesson(&ramen.id).unwrap().outcome, Outcome::Duplicate);
    assert_eq!((store.lessons("kyoto").unwrap().lessons.len(), seen(&store, "home")), (1, vec![]));
}

#[test]
fn a_dissolved_brain_loses_its_now_layer_and_its_readers_and_in_time_all_its_bytes() {
    let store = trip();
    let guide = store.member("agent:guide", "kyoto");
    let place = guide
        .remember(Remember::new("At Gion station").brain("kyoto").layer(Layer::Now))
        .unwrap()
        .memory;
    let ramen = store.add(Remember::new("Kai likes ramen").brain("kyoto"));
    assert_eq!(kind_of(store.dissolve("home")), ErrorKind::InvalidInput);
    store.dissolve(Dissolve::new("kyoto").keep_days(30)).unwrap();
    assert_eq!(
        (known(&store), kind_of(store.get(&place.id))),
        (vec![ramen.text], ErrorKind::NotFound)
    );
    assert_denied(guide.list(List::new().brain("kyoto")));
    assert_denied(store.remember(Remember::new("More").brain("kyoto")));
    assert_eq!(store.grants(Grants::new().brain("kai")).unwrap().grants, []);

    let kept = store.return_lesson(ReturnLesson::new(&ramen.id).to("kai")).unwrap().memory;
    assert_eq!(store.tidy().purged, 0);
    store.wait(31 * DAY);
    assert_eq!((store.tidy().purged, store.tidy().purged, seen(&store, "kyoto")), (2, 0, vec![]));
    assert!(!store.file_holds("Gion"));
    assert_eq!(store.memory(&kept.id).extraction_method.as_deref(), Some("lesson from kyoto"));
}

#[test]
fn an_agent_may_start_a_session_under_its_project_and_gains_nothing_by_it() {
    let store = Fixture::words_only();
    store.define(DefineBrain::new("site").role(Role::Project));
    store.add(Remember::new("Use British spelling").brain("site"));
    store.add(Remember::new("Use the reserve fund").brain("site").domain("money"));
    store.add(Remember::new("Use the back door").brain("other"));
    let agent = store.member("agent:a", "site");
    store
        .grant(GiveGrant::new("agent:a").brain("site").domain("money").read(Disclosure::None))
        .unwrap();
    let session = |name: &str, from: &str| {
        DefineBrain::new(name).role(Role::Event).parent("site").inherits([from])
    };
    assert_denied(agent.define_brain(session("site/monday", "site")));
    assert_denied(agent.define_brain(session("site/agent:a/monday", "other")));
    agent.define_brain(session("site/agent:a/monday", "site")).unwrap();
    let ask = || hits(&agent, Recall::new("use").brain("site/agent:a/monday"));
    assert_eq!(ask(), ["Use British spelling"]);
    assert_denied(agent.grant(GiveGrant::new("agent:b").brain("site/agent:a/monday")));
    store.revoke(Revoke::new("agent:a").brain("site")).unwrap();
    assert_eq!(ask(), [""; 0]);
    store.dissolve("site").unwrap();
    assert_denied(agent.list(List::new().brain("site/agent:a/monday")));
}

#[test]
fn a_master_brain_takes_only_its_index_and_lessons() {
    let store = Fixture::words_only();
    store.define(DefineBrain::new("hq").role(Role::Master));
    store.define(
        DefineBrain::new("launch")
            .role(Role::Project)
            .parent("hq")
            .description("The spring launch"),
    );
    assert_denied(store.remember(Remember::new("A note").brain("hq")));
    assert_denied(store.encode(Encode::new("I like tea", "").brain("hq")));
    let lesson = store.add(Remember::new("Short demos convert better").brain("launch").agent("a"));
    store.return_lesson(&lesson.id).unwrap();
    store.tidy();
    assert_eq!(seen(&store, "hq"), [&*lesson.text, "launch (project brain): The spring launch"]);
    assert_eq!(
        kind_of(store.define_brain(DefineBrain::new("hq").parent("launch"))),
        ErrorKind::InvalidInput
    );
}

#[test]
fn inheritance_passes_no_one_whom_the_source_has_barred_and_its_grant_ends_with_it() {
    let store = trip();
    let guide = store.member("agent:guide", "kyoto");
    store
        .grant(GiveGrant::new("agent:guide").brain("kai").domain("food").read(Disclosure::None))
        .unwrap();
    assert_eq!((known(&guide).len(), known(&store).len()), (0, 1));
    store.define(DefineBrain::new("kyoto").inherits([""; 0]));
    assert_eq!(store.grants(Grants::new().brain("kai").actor("brain:kyoto")).unwrap().grants, []);
}

#[test]
fn what_held_for_a_moment_is_no_lesson_and_is_not_exported_after_the_end() {
    let store = Fixture::words_only();
    store.define(DefineBrain::new("trip").role(Role::Event));
    for text in ["Nina is tired this afternoon", "Nina likes churros"] {
        store.add(Remember::new(text).brain("trip").layer(Layer::Learned));
    }
    store.add(Remember::new("We are at Plaza Mayor").brain("trip").layer(Layer::Now));
    let lessons = store.lessons(Lessons::new("trip")).unwrap().lessons;
    assert_eq!(Vec::from_iter(lessons.iter().map(|it| &it.memory.text)), ["Nina likes churros"]);

    store.dissolve(Dissolve::new("trip")).unwrap();
    for path in ["a.jsonl", "a.md"].map(|name| store.beside(name)) {
        store.export(Export::new(&path)).unwrap();
        let text = std::fs::read_to_string(path).unwrap();
        assert!(text.contains("churros") && !text.contains("Plaza"));
    }
}
