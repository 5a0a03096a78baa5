//! Contacts, interactions and profiles.

use crate::support::*;

fn hear(store: &Fixture, user: &str, prompt: &str) -> Encoded {
    store.encode(Encode::new(prompt, "Noted.").user(user).agent("pal")).unwrap()
}

fn traits(store: &Fixture, request: impl Into<ReadProfile>) -> Vec<String> {
    let mut values: Vec<_> =
        store.profile(request).unwrap().traits.into_iter().map(|found| found.value).collect();
    values.sort();
    values
}

#[test]
fn contacts_are_made_by_dealing_with_them() {
    let store = Fixture::words_only();
    hear(&store, "mei", "Hello");
    let call = Interact::new("mei").name("Mei Ito").outcome(TaskOutcome::Success);
    store.interact(call.notes("Chose the venue together")).unwrap();
    store.interact(Interact::new("mei").outcome(TaskOutcome::Failure)).unwrap();

    let all = store.contacts(Contacts::new()).unwrap().contacts;
    let seen: Vec<_> = all.iter().map(|it| (&*it.id, it.contact_type, it.interactions)).collect();
    assert_eq!(seen, [("mei", ContactType::Human, 3), ("pal", ContactType::Agent, 1)]);
    assert_eq!(
        (all[0].name.as_deref(), all[0].successes, all[0].failures),
        (Some("Mei Ito"), 1, 1)
    );
    let agents = store.contacts(Contacts::new().contact_type(ContactType::Agent)).unwrap();
    assert_eq!(agents.contacts.len(), 1);
    let dealings = store.interactions("mei").unwrap().interactions;
    assert_eq!(
        (dealings[0].outcome, &*dealings[2].memory.text),
        (Some(TaskOutcome::Failure), "Hello")
    );
    assert_eq!(store.found("venue"), ["Chose the venue together"]);
    assert_eq!(kind_of(store.interact(" ")), ErrorKind::InvalidInput);
}

#[test]
fn a_trait_cites_its_evidence_and_grows_surer_when_it_is_repeated() {
    let store = Fixture::words_only();
    let said = hear(&store, "mei", "I love jazz");
    let first = store.profile("mei").unwrap().traits.remove(0);
    let cited: Vec<_> = first.evidence.iter().map(|evidence| &evidence.id).collect();
    assert_eq!(cited, [&said.derived[0].memory.id, &said.turns[0].id]);
    hear(&store, "mei", "I love jazz");
    let second = store.profile("mei").unwrap().traits.remove(0);
    assert!(first.confidence < second.confidence && second.confidence < 1.0);
}

#[test]
fn a_profile_holds_only_what_is_current_confirmed_enough_and_theirs() {
    let store = Fixture::words_only();
    hear(&store, "mei", "I live in Lisbon. My sister lives in Ghent. I am allergic to eggs.");
    hear(&store, "mei", "I moved to Osaka.");
    hear(&store, "bo", "I live in Lima");
    assert_eq!(
        (traits(&store, "mei"), traits(&store, "bo")),
        (vec!["Osaka".into()], vec!["Lima".into()])
    );
    assert_eq!(traits(&store, "nobody"), [""; 0]);
}

#[test]
fn people_who_share_a_brain_keep_their_own_traits() {
    let store = Fixture::words_only();
    for (user, prompt) in [("mei", "I live in Osaka"), ("bo", "I live in Lima")] {
        store.encode(Encode::new(prompt, "").user(user).brain("team")).unwrap();
    }
    assert_eq!(traits(&store, ReadProfile::new("mei").brain("team")), ["Osaka"]);
}

#[test]
fn a_written_profile_is_refreshed_and_never_outlives_what_it_cites() {
    let store = Fixture::words_only();
    hear(&store, "mei", "I live in Lisbon. I love jazz. I work at Harlow.");
    let summary = || store.profile("mei").unwrap().summary;
    assert_eq!((summary(), store.tidy().profiles, store.tidy().profiles), (None, 1, 0));
    assert_eq!(summary().unwrap().evidence.len(), 3);
    hear(&store, "mei", "I moved to Osaka.");
    assert_eq!((summary(), store.tidy().profiles), (None, 1));
    let text = summary().unwrap().text;
    assert!(text.contains("Osaka") && !text.contains("Lisbon"), "{text}");
    assert_eq!(store.found(Recall::new("jazz").brain("mei").limit(1)).len(), 1);
}
