//! Actors, grants and what a narrowed handle may write.

use serde_json::json;

use crate::support::*;

#[test]
fn one_users_home_appears_nowhere_to_another() {
    let store = Fixture::words_only();
    let (ada, bo) = (store.member("person:ada", "ada"), store.member("person:bo", "bo"));
    ada.remember(Remember::new("I live in Oslo").brain("ada")).unwrap();
    let lima = bo.remember(Remember::new("I live in Lima").brain("bo")).unwrap().memory;
    for handle in [&ada, &store.store] {
        let answers = json!([
            handle.recall(Recall::new("where do I live?").brain("ada")).unwrap(),
            handle.context(Context::new().brain("ada").query("Lima")).unwrap(),
            handle.entities(Entities::new().brain("ada")).unwrap(),
        ]);
        assert!(answers.to_string().contains("Oslo") && !answers.to_string().contains("Lima"));
    }
    assert_eq!(kind_of(ada.get(&lima.id)), ErrorKind::NotFound);
    assert_denied(ada.recall(Recall::new("Lima").brains(["ada", "bo"])));
    assert_eq!(hits(&ada, Recall::new("live").under("")), ["I live in Oslo"]);
}

#[test]
fn a_name_takes_in_only_itself_and_what_is_below_it() {
    let store = Fixture::words_only();
    let spaces = ["team/o_k", "team/oak", "team/oak-labs"];
    spaces
        .iter()
        .for_each(|name| drop(store.add(Remember::new(format!("memo {name}")).brain(*name))));
    for name in spaces {
        assert_eq!(store.found(Recall::new("memo").under(name)), [format!("memo {name}")]);
        assert_eq!(store.found(Recall::new("memo").brain(name)), [format!("memo {name}")]);
    }
    let counts =
        ["", "team", "team/", "tea"].map(|name| store.found(Recall::new("memo").under(name)).len());
    assert_eq!(counts, [3, 3, 3, 0]);
    let oak = store.member("agent:a", "team/oak");
    assert_eq!(oak.brains(Brains::new()).unwrap().brains.len(), 1);
}

#[test]
fn a_handle_starts_with_nothing_and_cannot_widen_itself() {
    let store = Fixture::words_only();
    let memory = store.add("I like tea");
    let agent = store.actor("agent:a");
    for operation in
        OPERATIONS.iter().filter(|it| !["brains", "contacts", "stats"].contains(&it.name))
    {
        assert!(agent.call(operation.name, "{}").is_err(), "{}", operation.name);
    }
    assert_eq!(agent.stats(Stats::new()).unwrap().memories, 0);
    assert_eq!(kind_of(agent.retract(&memory.id)), ErrorKind::NotFound);

    let agent = store.member("agent:a", "self");
    assert_denied(agent.as_actor("person:mei"));
    assert_denied(agent.call_request(r#"{"op": "list", "as": "agent:b"}"#));
    assert_denied(agent.grant("agent:a"));
    assert_denied(agent.release(GiveRelease::new("agent:a").domain("health")));
    assert_denied(agent.set_group(SetGroup::new("group:all", vec!["agent:a".to_owned()])));
    assert_denied(agent.define_brain(DefineBrain::new("self").owner("person:eve")));
    assert_denied(agent.configure(Configure::new().strict(false)));
    agent.close().unwrap();
    assert_eq!(seen(&store, "self"), ["I like tea"]);
    assert_eq!(kind_of(store.as_actor("group:all")), ErrorKind::InvalidInput);
}

#[test]
fn reading_and_writing_are_granted_apart_and_expire_and_are_revoked() {
    let store = Fixture::words_only();
    store.add("I like tea");
    let agent = store.actor("agent:a");
    store.grant(GiveGrant::new("agent:a").write(true)).unwrap();
    assert_eq!(agent.remember("Likes scones").unwrap().outcome, Outcome::Stored);
    assert_eq!(agent.remember("Likes scones").unwrap().outcome, Outcome::Reinforced);
    assert_denied(agent.recall("tea"));

    let grant = store.grant(GiveGrant::new("agent:a").expires_at(at("2025-06-12"))).unwrap();
    assert_eq!(
        (grant.read, grant.write, grant.write_expires_at),
        (Some(Disclosure::Full), Some(true), None)
    );
    assert_eq!(hits(&agent, "tea"), ["I like tea"]);
    store.wait(DAY);
    assert_denied(agent.recall("tea"));
    assert_eq!(store.revoke("agent:a").unwrap().grants, []);
    assert_denied(agent.remember("Likes jam"));
}

#[test]
fn the_narrower_grant_outranks_the_wider_and_a_groups_ends_with_membership() {
    let store = Fixture::words_only();
    store.add(Remember::new("Lunch is at noon").domain("food"));
    store.add(Remember::new("The diary is blue").domain("diary"));
    let team = |members: &[&str]| {
        store
            .set_group(SetGroup::new(
                "group:team",
                Vec::from_iter(members.iter().map(|it| it.to_string())),
            ))
            .unwrap()
    };
    team(&["agent:a"]);
    store.grant("group:team").unwrap();
    store.grant(GiveGrant::new("group:team").domain("Diary").read(Disclosure::None)).unwrap();
    store.grant(GiveGrant::new("agent:a").domain("food").write(true)).unwrap();
    let agent = store.actor("agent:a");
    assert_eq!(seen(&agent, "self"), ["Lunch is at noon"]);
    assert!(agent.remember(Remember::new("Soup today").domain("food")).is_ok());
    assert_denied(agent.remember("Soup today"));
    team(&[]);
    assert_denied(agent.list(List::new()));
}

#[test]
fn an_agent_writes_as_itself_and_never_as_the_person() {
    let store = Fixture::words_only();
    let (told, agent) = (store.add("I live in Lisbon"), store.member("agent:a", "self"));
    let guess = agent
        .remember(Remember::new("I live in Osaka").agent("other").source(Source::Manual))
        .unwrap();
    assert_eq!((guess.rule, guess.memory.layer), (WriteRule::AgainstTold, Layer::Learned));
    assert_eq!(guess.memory.agent.as_deref(), Some("a"));
    assert_denied(agent.remember(Remember::new("x").layer(Layer::Told)));
    assert_denied(agent.remember(Remember::new("I live in Lisbon!").privacy(Privacy::Public)));
    assert_denied(agent.resolve(Resolve::new(&guess.memory.id, Resolution::Accept)));
    assert_denied(agent.confirm(&guess.memory.id));
    assert_denied(agent.correct(Correct::new(&told.id, "no")));
    assert_denied(agent.retract(&told.id));
    assert_denied(agent.reinforce(&told.id));
    assert_denied(agent.agree("Agents may do anything"));

    let errand = store.open_loop("Call the bank").unwrap().item.id;
    assert!(agent.update_loop(UpdateLoop::new(&errand).state(LoopState::Waiting)).is_ok());
    assert_denied(agent.update_loop(UpdateLoop::new(&errand).state(LoopState::Cancelled)));
}

#[test]
fn a_guardian_speaks_for_a_child_and_another_person_does_not() {
    let store = Fixture::words_only();
    store.define(DefineBrain::new("kai").owner("person:kai").guardians(["person:mei"]));
    let (mei, aunt) = (store.actor("person:mei"), store.member("person:aunt", "kai"));
    let say =
        |who: &Store, text: &str| who.remember(Remember::new(text).brain("kai")).unwrap().memory;
    assert_eq!(say(&mei, "Kai likes trains").layer, Layer::Told);
    let guess = say(&aunt, "Kai likes olives");
    assert_eq!(guess.layer, Layer::Learned);
    assert_denied(aunt.confirm(&guess.id));
    assert_eq!(mei.confirm(&guess.id).unwrap().memory.layer, Layer::Told);
    let allergy = say(&mei, "Kai is allergic to eggs");
    assert_eq!(
        kind_of(aunt.release(GiveRelease::new("person:aunt").id(&allergy.id))),
        ErrorKind::NotFound
    );
    mei.release(GiveRelease::new("person:aunt").id(&allergy.id)).unwrap();
    assert!(aunt.get(&allergy.id).is_ok());
    assert_denied(
        store.actor("person:kai").define_brain(DefineBrain::new("kai").guardians([""; 0])),
    );
}

#[test]
fn a_write_cannot_probe_what_its_writer_may_not_read_and_the_owner_is_asked() {
    let store = Fixture::words_only();
    let home =
        store.add(Remember::new("I live in Lisbon").domain("home").key("home").source_id("s"));
    let agent = store.member("agent:a", "self");
    store.grant(GiveGrant::new("agent:a").domain("home").read(Disclosure::None)).unwrap();
    let right =
        agent.remember(Remember::new("I live in Lisbon").source_id("s").project("p")).unwrap();
    let wrong = agent.remember(Remember::new("I live in Osaka").key("home")).unwrap();
    for answer in [&right, &wrong] {
        assert_eq!((answer.outcome, answer.rule), (Outcome::Stored, WriteRule::New));
        let Memory { status, review, disputes, domain, .. } = &answer.memory;
        assert_eq!((status, review, disputes, domain), (&Status::Active, &None, &None, &None));
    }
    assert_eq!(agent.reviews(Reviews::new()).unwrap().pending, 0);
    assert_eq!(
        (store.queue()[0].rule, store.status(&home)),
        (WriteRule::HiddenConflict, Status::Active)
    );
    assert!(line_with(&store.block("where do I live?"), "Osaka").contains("unconfirmed"));
    store.answer(&wrong.memory, Resolution::Accept);
    assert_eq!(store.status(&home), Status::Superseded);
    assert_eq!(agent.get(&wrong.memory.id).unwrap().memory.supersedes, None);
}

#[test]
fn the_medication_guard_holds_for_a_writer_who_cannot_see_why() {
    let store = Fixture::words_only();
    let stop = store.add("I am not taking sertraline");
    let held = store.member("agent:a", "self").remember("Take sertraline at 8").unwrap();
    assert_eq!((held.rule, held.memory.disputes), (WriteRule::ReminderGuard, None));
    assert_eq!(store.queue()[0].others[0].id, stop.id);
}

#[test]
fn a_server_can_refuse_calls_that_name_no_brain() {
    let store = Fixture::words_only();
    store.configure(Configure::new().require_brain(true)).unwrap();
    assert_eq!(kind_of(store.remember("I like tea")), ErrorKind::InvalidInput);
    assert_eq!(kind_of(store.recall("tea")), ErrorKind::InvalidInput);
    assert_eq!(kind_of(store.encode(Encode::new("I like tea", ""))), ErrorKind::InvalidInput);
    let id = store.encode(Encode::new("I like tea", "").user("mei")).unwrap().turns.remove(0).id;
    assert!(store.get(id).is_ok() && store.maintain(Maintain::new()).is_ok());
}

#[test]
fn the_audit_record_has_writes_corrections_grants_and_disclosures_by_id() {
    let mut store = Fixture::words_only();
    let (tea, _) = (store.add("I like tea"), store.add("The boiler is old"));
    let agent = store.member("agent:a", "self");
    agent.recall("tea").unwrap();
    store.recall("tea").unwrap();
    store.correct(Correct::new(&tea.id, "it was coffee")).unwrap();
    assert_denied(agent.audit(Audit::new().brain("self")));
    store.reopen(Options::new().no_model());

    let log = store.audit(Audit::new()).unwrap().entries;
    let lines: Vec<_> = log.iter().rev().map(|it| (&*it.operation, it.actor.as_deref())).collect();
    let expected = [
        ("remember", None),
        ("remember", None),
        ("grant", None),
        ("recall", Some("agent:a")),
        ("correct", None),
    ];
    assert_eq!(lines, expected);
    assert_eq!(
        (&log[1].memories, &log[2].parties),
        (&vec![tea.id.clone()], &vec!["agent:a".to_owned()])
    );
    assert_eq!(store.audit(Audit::new().id(tea.id)).unwrap().entries.len(), 3);
    assert!(!json!(log).to_string().contains("coffee"));
}
