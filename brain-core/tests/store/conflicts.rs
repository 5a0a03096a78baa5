//! Conflicts that Brain notices by itself, and the write policy's answer to each.

use crate::support::*;

fn dated(text: &str, from: &str) -> Remember {
    Remember::new(text).valid_from(at(from))
}

#[test]
fn a_contradiction_keeps_the_new_fact_and_the_old_one_in_history() {
    let store = Fixture::words_only();
    let old = store.add("Tomas loves olives");
    assert_eq!(store.routed("Tomas hates olives"), (Outcome::Superseded, WriteRule::Change));
    assert_eq!(store.statements(), ["Tomas hates olives"]);
    let versions = store.history(&old.id).unwrap().memories;
    assert_eq!(texts(&versions), ["Tomas loves olives", "Tomas hates olives"]);
}

#[test]
fn a_new_fact_retires_only_the_one_that_it_changes() {
    let store = Fixture::words_only();
    for text in ["Nadia works at Fernway", "Nadia plays cello", "Fernway uses Postgres"] {
        assert_eq!(store.routed(text), (Outcome::Stored, WriteRule::New));
    }
    store.add("Nadia works at Quillo");
    let current = ["Fernway uses Postgres", "Nadia plays cello", "Nadia works at Quillo"];
    assert_eq!(store.statements(), current);
}

#[test]
fn three_homes_form_one_line_in_whatever_order_they_arrive() {
    let homes = [("Porto", "2023-01-01"), ("Ghent", "2024-01-01"), ("Turku", "2025-01-01")];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let store = Fixture::words_only();
        let add = |(city, from)| store.add(dated(&format!("Ravi lives in {city}"), from));
        let ids = order.map(|index| add(homes[index]).id);
        assert_eq!(store.found("Where does Ravi live?"), ["Ravi lives in Turku"], "{order:?}");
        let then = Recall::new("Where does Ravi live?").as_of(at("2024-07-01"));
        assert_eq!(store.found(then), ["Ravi lives in Ghent"], "{order:?}");
        let line = texts(&store.history(&ids[0]).unwrap().memories);
        assert_eq!(line, homes.map(|(city, _)| format!("Ravi lives in {city}")), "{order:?}");
    }
}

#[test]
fn a_statement_that_says_more_than_what_changed_is_not_retired_unasked() {
    let store = Fixture::words_only();
    let old = store.add("I live in Lisbon and work at Harlow");
    let new = store.remember("I live in Osaka").unwrap();
    assert_eq!((new.outcome, new.rule), (Outcome::Review, WriteRule::PossibleConflict));
    assert_eq!([store.status(&old), store.status(&new.memory)], [Status::Disputed; 2]);
    let block = store.block("");
    assert!(line_with(&block, "Lisbon").contains("disputed"), "{block}");
    assert!(line_with(&block, "Osaka").contains("disputed, unconfirmed"), "{block}");
}

#[test]
fn conflicts_stay_within_a_brain_a_project_a_key_and_a_speaker() {
    let store = Fixture::words_only();
    let (old, new) = ("My database is MySQL", "My database is Postgres");
    let apart: [fn(Remember, &str) -> Remember; 5] = [
        |request, name| request.brain(name),
        |request, name| request.project(name),
        |request, name| request.project("keys").key(name),
        |request, name| request.project("speakers").speaker(name),
        |request, name| request.project("occasions").circumstances(name),
    ];
    for place in apart {
        store.add(place(Remember::new(old), "Ama"));
        assert_eq!(store.routed(place(Remember::new(new), "Bo")).0, Outcome::Stored);
    }
}

#[test]
fn a_passing_or_unsure_change_asks_first() {
    let store = Fixture::words_only();
    store.add("I live in Lisbon");
    let stay = Remember::new("I live in Osaka").valid_until(at("2025-07-01"));
    assert_eq!(store.routed(stay).1, WriteRule::PossibleConflict);
    store.add(Remember::new("Bo lives in Lima").agent("a"));
    let hunch = Remember::new("Bo lives in Quito").agent("a").confidence(0.2);
    assert_eq!(store.routed(hunch).1, WriteRule::PossibleConflict);
}

#[test]
fn a_guess_against_the_persons_word_waits_and_leaves_it_as_it_was() {
    let store = Fixture::words_only();
    let told = store.add("I live in Lisbon");
    let guess = store.learn("I live in Osaka");
    assert_eq!((guess.status, guess.review), (Status::Disputed, Some(WriteRule::AgainstTold)));
    let after = store.memory(&told.id);
    assert_eq!((after.status, after.updated_at), (Status::Active, told.updated_at));
}

#[test]
fn the_persons_word_stands_and_the_guess_that_it_puts_in_doubt_waits() {
    let store = Fixture::words_only();
    let guess = store.add(Remember::new("I live in Lisbon and work at Harlow").agent("a"));
    assert_eq!(store.add("I live in Osaka").status, Status::Active);
    assert_eq!(store.memory(&guess.id).review, Some(WriteRule::AgainstTold));
}

#[test]
fn a_paraphrase_reinforces() {
    let store = Fixture::words_only();
    let first = store.add("Nadia works at Fernway");
    let again = store.remember("Nadia is employed by Fernway").unwrap();
    assert_eq!((again.outcome, again.memory.id), (Outcome::Reinforced, first.id));
}

#[test]
fn the_strict_policy_is_kept_in_the_file_and_asks_about_changes_and_health() {
    let mut store = Fixture::words_only();
    assert!(store.configure(Configure::new().strict(true)).unwrap().strict);
    store.reopen(Options::new().no_model());
    let old = store.add("I live in Lisbon");
    let new = store.remember("I live in Osaka").unwrap();
    assert_eq!((new.outcome, new.rule), (Outcome::Review, WriteRule::Change));
    assert_eq!(store.status(&old), Status::Active);
    assert_eq!(store.routed("I have asthma"), (Outcome::Review, WriteRule::GuardedWord));
    store.add(Remember::new("React").key("stack"));
    assert_eq!(store.routed(Remember::new("Svelte").key("stack")).0, Outcome::Superseded);
    store.answer(&new.memory, Resolution::Accept);
    assert_eq!(store.status(&old), Status::Superseded);
}

#[test]
fn health_and_a_persons_money_are_detected_and_prices_are_not() {
    let store = Fixture::words_only();
    for (text, domain) in [
        ("I have asthma", Some("health")),
        ("My salary is 52,000 euros", Some("finance")),
        ("The Atlas plan costs 40 euros", None),
    ] {
        let memory = store.add(text);
        assert_eq!(memory.domain.as_deref(), domain);
        assert_eq!(memory.privacy == Privacy::Sensitive, domain.is_some());
    }
    let relabelled = Remember::new("Kai is allergic to eggs").agent("cook").domain("food");
    assert_eq!(store.routed(relabelled), (Outcome::Review, WriteRule::GuardedGuess));
}

#[test]
fn a_dry_run_names_the_rule_and_stores_nothing() {
    let store = Fixture::words_only();
    let old = store.add("I live in Lisbon");
    let before = store.everything();
    let dry = store.remember(Remember::new("I live in Osaka").dry_run(true)).unwrap();
    assert_eq!((dry.rule, dry.memory.supersedes), (WriteRule::Change, Some(old.id)));
    let heard = store.encode(Encode::new("I live in Lima", "").user("bo").dry_run(true)).unwrap();
    assert_eq!(heard.derived[0].rule, WriteRule::New);
    assert_eq!(texts(&store.everything()), texts(&before));
    assert_eq!(store.stats(Stats::new()).unwrap().brains.len(), 1);
}

#[test]
fn a_hosts_own_claims_conflict_in_any_language() {
    let store = Fixture::words_only();
    store.configure(Configure::new().attributes([Attribute::new("Wohnort")])).unwrap();
    let home = |city: &str| {
        Remember::new(format!("Ich wohne in {city}")).claims([Claim::new("I", "wohnort", city)])
    };
    store.add(home("Bremen"));
    assert_eq!(store.routed(home("Graz")), (Outcome::Superseded, WriteRule::Change));
    store.add("I live in Lisbon");
    let unread = Remember::new("I live in Osaka").claims(Vec::<Claim>::new());
    assert_eq!(store.routed(unread).0, Outcome::Stored);
}

#[test]
fn a_declared_attribute_is_read_from_text_and_has_one_value_or_many() {
    let store = Fixture::words_only();
    let declared = [
        Attribute::new("pager").phrases(["is paged through"]),
        Attribute::new("badge").phrases(["holds the badge"]).many(true),
    ];
    store.configure(Configure::new().attributes(declared)).unwrap();
    store.add("Atlas is paged through Opsgenie");
    assert_eq!(store.routed("Atlas is paged through PagerDuty").0, Outcome::Superseded);
    store.add("Mira holds the badge Knots");
    assert_eq!(store.routed("Mira holds the badge Archery").0, Outcome::Stored);
    assert_eq!(store.settings(ReadSettings::new()).unwrap().attributes.len(), 2);
}

#[test]
fn a_change_that_names_its_year_takes_its_place_in_time() {
    let store = Fixture::words_only();
    store.add("I live in Porto");
    assert_eq!(store.routed("I moved to Leeds in 2015"), (Outcome::Stored, WriteRule::History));
    assert_eq!(store.routed("I moved to Ghent last year").0, Outcome::Review);
    assert_eq!(store.routed("I moved to Osaka last week").0, Outcome::Superseded);
    for (city, year) in [("Ghent", 2023), ("Turku", 2024), ("Porto", 2021)] {
        assert_ne!(store.routed(format!("Ravi moved to {city} in {year}")).0, Outcome::Review);
    }
    let then = store.neighbors(Neighbors::new("Ravi").as_of(at("2023-07-01"))).unwrap();
    assert_eq!(then.relations[0].object, "Ghent");
    assert_eq!(store.neighbors("Ravi").unwrap().relations[0].object, "Turku");
}

#[test]
fn a_late_import_does_not_override_a_value_that_was_said_again_since() {
    let store = Fixture::words_only();
    let home = store.add(dated("I live in Porto", "2020-01-01"));
    store.add("I live in Porto");
    let between = store.add(dated("I live in Ghent", "2022-01-01"));
    assert_eq!((store.status(&home), between.status), (Status::Active, Status::Expired));
}

#[test]
fn records_of_different_times_or_titles_stand_side_by_side() {
    let store = Fixture::words_only();
    for day in 1..4 {
        let reading = format!("On 2024-01-0{day} the temperature is {day} degrees");
        let invoice =
            Remember::new(format!("The total is {day}0 euros")).title(format!("No. {day}"));
        let [start, end] = [day, day + 1].map(|day| at(&format!("2025-0{day}-01")));
        let flight = Remember::new(format!("The flight is at {day}pm"));
        for record in [reading.into(), invoice, flight.event_time(TimeRange::new(start, end))] {
            assert_eq!(store.routed(record.clone()).0, Outcome::Stored, "{}", record.text);
        }
    }
    store.add("The launch is on 4 July");
    assert_eq!(store.routed("The launch is on 9 July").0, Outcome::Superseded);
}

#[test]
fn an_instruction_and_its_opposite_are_not_both_left_standing() {
    let store = Fixture::words_only();
    let old = store.add("Always use tabs");
    assert_eq!(store.routed("Never use semicolons").0, Outcome::Stored);
    store.answer(&store.add("Don't ever use tabs"), Resolution::Accept);
    assert_eq!(store.status(&old), Status::Superseded);
}
