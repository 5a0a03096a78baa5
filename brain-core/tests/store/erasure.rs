//! What is erased leaves every answer, and the file's bytes.

use crate::support::*;

fn erase(store: &Store, request: Erase) -> Erased {
    let receipt = store.erase(request).unwrap();
    assert_sound(store);
    receipt
}

fn by_id(memory: &Memory) -> Erase {
    Erase::new().id(&memory.id)
}

#[test]
fn an_erased_memory_leaves_search_graph_history_export_and_the_bytes() {
    let store = Fixture::with(Hashing::new("a", 16).options());
    let peer = store.peer(Hashing::new("a", 16).options());
    let doctor = store.add("Odile sees Dr Varnhagen");
    let mut random = fastrand::Rng::with_seed(1);
    // Enough to fold it into a segment.
    let others: Vec<_> = (0..150).map(|_| store.add(sentence(&mut random, 6))).collect();
    let folded = store.add("Odile works at Varnhagen Optics");
    (0..70).for_each(|_| drop(store.add(sentence(&mut random, 6))));
    assert!(hits(&peer, "Varnhagen").contains(&folded.text));

    let receipt = erase(&store, Erase::new().ids([&doctor.id, &folded.id]));
    assert_eq!((receipt.erased, receipt.scrubbed), (2, true));
    for handle in [&store.store, &peer] {
        assert!(hits(handle, "Varnhagen").iter().all(|text| !text.contains("Varnhagen")));
        assert_eq!(kind_of(handle.history(&doctor.id)), ErrorKind::NotFound);
        assert_eq!(kind_of(handle.neighbors("Odile")), ErrorKind::NotFound);
        assert_eq!(hits(handle, &others[7].text)[0], others[7].text);
    }
    assert!(!store.file_holds("Varnhagen") && !store.exported(false).contains("Varnhagen"));
    assert_eq!(peer.remember("Written after the rewrite").unwrap().outcome, Outcome::Stored);
    assert_eq!(store.stats(Stats::new()).unwrap().memories, 221);
}

#[test]
fn erasing_one_brain_leaves_the_others_whole() {
    let store = Fixture::words_only();
    for text in ["I live in Oslo", "I keep bees", "I row on Sundays"] {
        store.add(Remember::new(text).brain("adaeze"));
    }
    store.add(Remember::new("I live in Lima").brain("bo"));
    store.add(Remember::new("I bake bread").brain("bo"));
    store.member("agent:helper", "adaeze").list(List::new().brain("adaeze")).unwrap();
    store.tidy();

    let receipt = erase(&store, Erase::new().brain("adaeze"));
    assert!(receipt.erased >= 3 && receipt.brains == 1);
    assert!(!store.file_holds("adaeze") && !store.file_holds("Oslo"));
    assert_eq!(hits(&store, Recall::new("Lima").brain("bo"))[0], "I live in Lima");

    store.add(Remember::new("I live in Bergen").brain("adaeze"));
    assert_eq!(seen(&store, "adaeze"), ["I live in Bergen"]);
    assert_denied(store.actor("agent:helper").list(List::new().brain("adaeze")));
}

#[test]
fn history_goes_with_a_memory_unless_it_is_kept() {
    let store = Fixture::words_only();
    let city = |name: &str| store.add(Remember::new(name).key("city"));
    let [porto, ghent, turku] = ["Porto", "Ghent", "Turku"].map(city);

    erase(&store, by_id(&ghent).history(false));
    assert_eq!(store.memory(&porto.id).superseded_by, Some(turku.id.clone()));
    assert_eq!(texts(&store.history(&turku.id).unwrap().memories), ["Porto", "Turku"]);
    assert!(erase(&store, by_id(&turku).history(false)).notices[0].contains(&porto.id));
    assert_eq!(store.status(&porto), Status::Active);

    let receipt = erase(&store, by_id(&city("Split")));
    assert_eq!((receipt.erased, receipt.dependents), (2, 1));
    assert!(store.everything().is_empty());
}

#[test]
fn a_derived_fact_takes_the_turns_that_say_it_and_leaves_their_other_facts() {
    let store = Fixture::words_only();
    let exchange = Encode::new("I live in Zwolle. I play the oboe.", "Noted: Zwolle it is.");
    let home = store.encode(exchange).unwrap().derived.remove(0).memory;
    store.say("I live in Zwolle");

    let receipt = erase(&store, by_id(&home));
    assert_eq!((receipt.erased, receipt.turns), (4, 3));
    assert!(!store.file_holds("Zwolle"));
    assert_eq!(store.found("oboe"), ["I play the oboe"]);
    assert!(store.everything()[0].evidence.is_empty());
}

#[test]
fn a_told_memory_takes_the_turns_that_say_it_word_for_word() {
    let store = Fixture::words_only();
    let doctor = store.add("Odile sees Dr Varnhagen");
    let short = store.add("Green tea");
    for turn in ["Hm, so odile sees Dr. Varnhagen?", "Odile sees Dr Who?", "Green tea?"] {
        store.say(turn);
    }
    assert_eq!(erase(&store, Erase::new().ids([doctor.id, short.id])).turns, 1);
    assert!(!store.file_holds("Varnhagen") && store.file_holds("Dr Who"));
}

#[test]
fn a_name_reaches_a_contact_that_is_known_by_an_id() {
    let store = Fixture::words_only();
    store.interact(Interact::new("77").name("Odile Varn").notes("Kilns")).unwrap();
    store.interact(Interact::new("77").notes("Gladioli")).unwrap();
    store
        .agree(Agree::new("Buy it").rule(TaskRule::new("buy", Verdict::Act).tags(["odile"])))
        .unwrap();
    let kept = store.add("The bus is number 77");
    erase(&store, Erase::new().about("Odile"));
    assert_eq!(texts(&store.everything()), [kept.text]);
}

#[test]
fn a_full_name_is_found_in_lists_and_handles() {
    let store = Fixture::words_only();
    for text in ["Guests: Mary, Rose", "Ping @rosemary", "RoseMary7 wrote", "rosemary@x.example"] {
        store.add(text);
    }
    let kept = ["Rosemary suits lamb", "Mary rose early"].map(|text| store.add(text).text);
    erase(&store, Erase::new().about("Rose Mary"));
    let everything = store.everything();
    assert_eq!(everything.len(), kept.len());
    assert!(everything.iter().all(|memory| kept.contains(&memory.text)));
}

#[test]
fn a_turn_takes_what_was_made_of_it() {
    let store = Fixture::words_only();
    let said = "I live in Zwolle. I play the oboe. I work at Quillo. I love olives.";
    let turn = store.encode(Encode::new(said, "")).unwrap().turns.remove(0);
    assert_eq!(store.tidy().profiles, 1);
    store.add(Remember::new("Probably near Zwolle").agent("a").brain("other").evidence([&turn.id]));
    let own =
        store.add(Remember::new("My own words").evidence([Evidence::new(&turn.id).quote("oboe")]));

    erase(&store, by_id(&turn));
    assert!(!store.file_holds("Zwolle") && !store.file_holds("oboe"));
    assert_eq!(texts(&store.everything()), [own.text]);
}

#[test]
fn a_review_stand_in_and_release_go_with_their_memory() {
    let store = Fixture::words_only();
    let told = store.add("I live in Porto");
    let guess = store.add(Remember::new("I live in Ghent").agent("a"));
    let allergy = store.add("I am allergic to eggs");
    store.set_stand_in(SetStandIn::new(&allergy.id, "No omelettes")).unwrap();
    store.release(GiveRelease::new("agent:cook").id(&allergy.id)).unwrap();

    erase(&store, Erase::new().ids([&guess.id, &allergy.id]));
    assert!(store.queue().is_empty() && !store.file_holds("omelettes"));
    assert!(store.grants(Grants::new()).unwrap().releases.is_empty());
    assert_eq!(store.status(&told), Status::Active);

    // The other way round, the guess still waits for the person.
    let guess = store.add(Remember::new("I live in Ghent").agent("a"));
    erase(&store, by_id(&told));
    assert_eq!(store.answer(&guess, Resolution::Accept).status, Status::Active);
}

#[test]
fn everything_about_a_person_goes_from_every_brain() {
    let store = Fixture::words_only();
    store.add("Odile is also known as Didi");
    store.add("lunch with didi was long");
    store.add(Remember::new("A note").metadata(serde_json::json!({"with": "x\nODILE"})));
    store.add(Remember::new("Odile's door code").privacy(Privacy::Secret).brain("work"));
    store.add(Remember::new("I grow dahlias").brain("odile"));
    store
        .member("person:odile", "work")
        .remember(Remember::new("Tea at four").brain("work"))
        .unwrap();
    store
        .set_group(SetGroup::new("group:team", ["person:odile".into(), "person:bo".into()]))
        .unwrap();
    let errand = store.open_loop("Fix the gate").unwrap().item;
    store.update_loop(UpdateLoop::new(&errand.id).note("asked Odile")).unwrap();
    let kept = store.add("The crocodile is green");

    assert_eq!(erase(&store, Erase::new().about("Odile")).brains, 1);
    let bytes = String::from_utf8_lossy(&std::fs::read(&store.path).unwrap()).to_lowercase();
    for word in ["odile", "didi", "dahlias", "tea at four"] {
        assert!(!bytes.replace("crocodile", "").contains(word), "{word}");
    }
    assert_eq!(texts(&store.everything()), [kept.text, errand.memory.text]);
}

#[test]
fn a_name_takes_its_turn_but_not_what_the_speaker_said_of_themselves() {
    let store = Fixture::words_only();
    store.say("Odile is my sister. She lives in Zwolle. I love her cooking. I play the oboe.");
    erase(&store, Erase::new().about("Odile"));
    assert_eq!(texts(&store.everything()), ["I play the oboe"]);
    assert_eq!(store.found("oboe"), ["I play the oboe"]);
    assert!(!store.file_holds("Odile") && !store.file_holds("Zwolle"));
}

#[test]
fn a_name_that_is_also_a_word_needs_its_capital() {
    let store = Fixture::words_only();
    store.add("Will plays bass");
    store.add("The tide will turn");
    store.add("小林下周去京都开会");
    erase(&store, Erase::new().about("Will"));
    erase(&store, Erase::new().about("小林"));
    assert_eq!(texts(&store.everything()), ["The tide will turn"]);
}

#[test]
fn an_erased_source_does_not_come_back_and_leaves_what_the_person_told() {
    let store = Fixture::words_only();
    let turns = conversation("old", "2024-01-05T10:00:00Z", &[("user", "I live in Porto")]);
    let note = |text| Remember::new(text).source_id("old:note");
    store.ingest(turns.clone()).unwrap();
    store.add(note("The shed is blue"));
    let told = store.add("I moved to Ghent");

    erase(&store, Erase::new().source_prefix("old:"));
    assert_eq!(store.ingest(turns).unwrap().stored, 0);
    assert_eq!(
        store.routed(note("The shed is red")),
        (Outcome::Duplicate, WriteRule::ErasedSource)
    );
    assert_eq!(texts(&store.everything()), [told.text]);
    assert!(!store.file_holds("old:") && !store.file_holds("Porto"));

    let again = store.add(Remember::new("A passing note").source_id("new:note"));
    erase(&store, by_id(&again).tombstones(false));
    assert_eq!(
        store.routed(Remember::new("A passing note").source_id("new:note")).0,
        Outcome::Stored
    );
}

#[test]
fn one_scrub_serves_many_deferred_erasures() {
    let mut store = Fixture::words_only();
    for text in ["Quokka sighting", "Wombat sighting"] {
        let receipt = erase(&store, by_id(&store.add(text)).defer_scrub(true));
        assert_eq!((receipt.erased, receipt.scrubbed), (1, false));
    }
    assert!(store.found("sighting").is_empty());
    store.reopen(Options::new().no_model());
    assert!(store.verify(Verify::new()).unwrap().scrub_pending);
    assert_eq!((store.tidy().scrubbed, store.tidy().scrubbed), (true, false));
    assert!(!store.file_holds("sighting"));
}

#[test]
fn a_dry_run_counts_and_a_muddled_request_is_refused() {
    let store = Fixture::words_only();
    let fact = store.learn("I live in Zwolle");
    assert_eq!(erase(&store, by_id(&fact).dry_run(true)).erased, 2);
    for request in [
        Erase::new(),
        by_id(&fact).about("Zwolle"),
        Erase::new().source_prefix(" "),
        Erase::new().about("I"),
    ] {
        assert_eq!(kind_of(store.erase(request)), ErrorKind::InvalidInput);
    }
    assert_eq!(kind_of(store.erase(Erase::new().ids([&*fact.id, "nope"]))), ErrorKind::NotFound);
    assert_eq!(store.everything().len(), 2);
}

#[test]
fn an_agent_erases_only_its_own_guesses() {
    let store = Fixture::words_only();
    let agent = store.member("agent:helper", "self");
    let told = store.add("I keep bees");
    let said = agent.encode(Encode::new("I live in Zwolle. I play the oboe.", "")).unwrap();
    store.confirm(&said.derived[0].memory.id).unwrap();

    for request in [
        by_id(&told),
        by_id(&said.derived[0].memory),
        Erase::new().brain("self"),
        Erase::new().about("bees"),
    ] {
        assert_denied(agent.erase(request));
    }
    assert_eq!(agent.erase(by_id(&said.turns[0])).unwrap().erased, 2);
    assert_eq!(store.statements(), ["I keep bees", "I live in Zwolle"]);

    let stop = agent.encode(Encode::new("I stopped taking sertraline", "")).unwrap();
    assert_denied(agent.erase(by_id(&stop.derived[0].memory)));
    agent.erase(by_id(&stop.turns[0])).unwrap();
    assert_eq!(store.routed("Remind me to take sertraline").1, WriteRule::ReminderGuard);
    assert_sound(&store);
}

#[test]
fn turns_go_after_their_period_and_what_they_taught_stays() {
    let store = Fixture::with(Hashing::new("a", 16).options());
    store.configure(Configure::new().keep_turns_days(30)).unwrap();
    store.encode(Encode::new("Hmm, hello there! I play the oboe.", "A fine instrument")).unwrap();
    store.wait(20 * DAY);
    store.say("What a downpour!");
    assert_eq!(store.tidy().purged, 0);

    store.wait(12 * DAY);
    let report = store.tidy();
    assert_eq!((report.purged, report.scrubbed, report.pending_vectors), (2, true, 0));
    assert!(!store.file_holds("hello there") && store.file_holds("downpour"));
    assert_eq!(store.found("oboe")[0], "I play the oboe");
    assert_sound(&store);
}

#[test]
fn capture_can_be_paused_or_switched_off_for_a_project() {
    let store = Fixture::words_only();
    let turns =
        |project| store.encode(Encode::new("Hello", "").project(project)).unwrap().turns.len();
    store.configure(Configure::new().capture_off(["diary"])).unwrap();
    assert_eq!((turns("diary"), turns("shop")), (0, 1));
    assert!(!store.configure(Configure::new().capture(false)).unwrap().capture);
    assert_eq!(turns("shop"), 0);
}

#[test]
fn random_erasures_leave_a_sound_file_without_their_words() {
    for seed in 0..6 {
        let (store, mut random) =
            (Fixture::with(Hashing::new("a", 8).options()), fastrand::Rng::with_seed(seed));
        for _ in 0..4 {
            live_a_while(&store, &mut random, 25);
            let all = store.everything();
            let victim = &all[random.usize(..all.len())];
            let town = TOWNS[random.usize(..TOWNS.len())];
            match random.usize(..3) {
                0 => drop(erase(&store, by_id(victim).history(random.bool()).defer_scrub(true))),
                1 => drop(erase(
                    &store,
                    Erase::new().source_prefix(format!("s{}", random.usize(..3))),
                )),
                _ => {
                    erase(&store, Erase::new().about(town));
                    assert!(!store.file_holds(town), "seed {seed}");
                }
            }
            store.block("where do I live?");
            store.queue();
            for memory in store.everything() {
                store.history(&memory.id).unwrap();
                memory.evidence.iter().for_each(|cited| drop(store.memory(&cited.id)));
            }
        }
    }
}

#[test]
fn what_was_also_written_by_itself_outlasts_the_turn_that_first_said_it() {
    for layer in [Layer::Told, Layer::Learned] {
        let store = Fixture::words_only();
        let said = store.encode(Encode::new("Hello there! I live in Ghent.", "")).unwrap();
        store.add(Remember::new("I live in Ghent").layer(layer));
        erase(&store, by_id(&said.turns[0]));
        assert_eq!(store.found("Ghent"), ["I live in Ghent"]);
        assert!(!store.file_holds("Hello there"));
    }
}
