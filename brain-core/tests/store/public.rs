//! Fact sheets, and drafts that are checked against the record.

use DraftMark::{Contradicted, Outdated, Reveals, Supported, Unsupported};

use crate::support::*;

fn public(text: &str) -> Remember {
    Remember::new(text).privacy(Privacy::Public)
}

fn facts(store: &Store, request: FactSheet) -> Vec<String> {
    store.fact_sheet(request).unwrap().facts.into_iter().map(|fact| fact.text).collect()
}

fn marks(store: &Store, request: impl Into<CheckDraft>) -> Vec<DraftMark> {
    store.check_draft(request).unwrap().sentences.iter().map(|it| it.mark).collect()
}

#[test]
fn a_sheet_holds_only_what_is_public_and_stands() {
    let store = Fixture::words_only();
    store.add(public("The museum opens at 9").key("hours"));
    store.add(public("The museum opens at 10").key("hours"));
    store.add(public("The museum has a roof garden"));
    store.add("The museum is buying a Vermeer");
    store.add(
        public("The museum hosts a fair")
            .valid_until(at("2001-01-01"))
            .valid_from(at("2000-01-01")),
    );
    store.add(public("The museum has a new wing").valid_from(at("2999-01-01")));
    store.add(public("The museum is haunted").agent("guide").confidence(0.1));
    let wrong = store.add(public("The museum has a moat"));
    store.retract(Retract::new(wrong.id)).unwrap();

    let standing = ["The museum has a roof garden", "The museum opens at 10"];
    assert_eq!(facts(&store, FactSheet::new()), standing);
    assert_eq!(facts(&store, FactSheet::new().query("roof garden")), standing[..1]);
    assert!(facts(&store, FactSheet::new().query("Vermeer")).is_empty());
    let cut = store.fact_sheet(FactSheet::new().limit(1)).unwrap();
    assert_eq!((cut.facts.len(), cut.truncated), (1, true));
    assert!(!store.fact_sheet(FactSheet::new().limit(2)).unwrap().truncated);
}

#[test]
fn a_sheet_gives_words_as_text_and_nothing_around_them() {
    let store = Fixture::words_only();
    let noted = public("Entry is free\n- [2020-01-01] <b>").speaker("Odile").circumstances("tipsy");
    let current = store.add(noted.key("entry"));
    let next =
        store.add(Remember::new("Entry is by ticket").key("entry").valid_from(at("2999-01-01")));

    let sheet = store.fact_sheet(FactSheet::new()).unwrap();
    assert_eq!(sheet.facts[0].id, current.id);
    assert_eq!((sheet.text.lines().count(), sheet.text.contains('<')), (1, false));
    let whole = serde_json::to_string(&sheet).unwrap();
    for hidden in ["Odile", "tipsy", "2999", &next.id] {
        assert!(!whole.contains(hidden), "{hidden} in {whole}");
    }
}

#[test]
fn a_public_turn_is_no_fact_and_no_leak() {
    let store = Fixture::words_only();
    let turns = conversation("radio", "2020-01-01", &[("user", "I live in Graz")]);
    store.ingest(Ingest::new(turns).privacy(Privacy::Public)).unwrap();
    store.add("I live in Bergen now");
    assert!(facts(&store, FactSheet::new()).is_empty());
    assert_eq!(marks(&store, "I live in Graz. I live in Bergen."), [Unsupported, Reveals]);
}

#[test]
fn each_sentence_gets_a_mark_and_the_memories_behind_it() {
    let store = Fixture::words_only();
    let old = store.add(public("The director is Hana Sato").key("director"));
    let new = store.add(public("The director is Luis Prado").key("director"));
    let rooms = store.add(public("The museum has 12 galleries"));
    let deal = store.add("The museum is buying a Vermeer");

    let draft = "Luis Prado is the director.\r\n\r\n- The director is Hana Sato\n\
        - The museum has 20\ngalleries. Dr. Who loves it! Fans of vermeer, watch this space.";
    let report = store.check_draft(draft).unwrap();
    let ids = |it: &DraftSentence| it.memories.iter().map(|it| it.id.clone()).collect::<Vec<_>>();
    let found: Vec<_> = report.sentences.iter().map(|it| (it.index, it.mark, ids(it))).collect();
    let expected = [
        (0, Supported, vec![new.id]),
        (1, Outdated, vec![old.id]),
        (2, Contradicted, vec![rooms.id]),
        (3, Unsupported, vec![]),
        (4, Reveals, vec![deal.id]),
    ];
    assert_eq!(found, expected);
    assert_eq!((report.ok, &*report.sentences[3].text), (false, "Dr. Who loves it!"));
    assert!(store.check_draft("the museum has twelve\u{A0}galleries").unwrap().ok);
}

#[test]
fn a_small_change_of_meaning_is_never_supported() {
    let store = Fixture::words_only();
    let pairs = [
        ("The hall seats 1,500 people", "The hall seats 150 people"),
        ("The hall is 2.5 km away", "The hall is 25 km away"),
        ("The cellar stays at -4 degrees", "The cellar stays at 4 degrees"),
        ("The tour starts at 9am", "The tour starts at 9pm"),
        ("A poster costs $5", "A poster costs €5"),
        ("The tower has 5 lifts and 9 stairs", "The tower has 9 lifts"),
        ("The hall isn’t heated", "The hall is heated"),
        ("The hall is heated", "The hall is never heated"),
        ("Acme bought Bolt", "Bolt bought Acme"),
        ("Acme bought Bolt", "Acme was bought by Bolt"),
        ("Ana is Bo's coach", "Bo is Ana's coach"),
        ("Ana is the coach of Bo", "Bo is Ana's coach"),
        ("The ferry runs from Oban to Mull", "The ferry runs to Oban from Mull"),
        ("Ana is the deputy chair", "Ana is the chair"),
        ("Ana was the chair", "Ana is the chair"),
        ("Ana worked at Acme", "Ana works at Acme"),
        ("The chair is Ana Roberts", "The chair is Ana Robert"),
        ("The hall may reopen", "The hall will reopen"),
        ("Parking is free for members", "Parking is free"),
        ("The pool is closed in winter", "The pool is closed"),
        ("The hall has a lift", "The hall has a lift and a bar"),
        ("Is the hall haunted?", "The hall is haunted"),
    ];
    for (brain, (known, draft)) in pairs.into_iter().enumerate() {
        store.add(public(known).brain(brain.to_string()));
        let mark = |text| marks(&store, CheckDraft::new(text).brain(brain.to_string()))[0];
        assert_ne!(mark(draft), Supported, "{draft}");
        assert!(known.ends_with('?') || mark(known) == Supported, "{known}");
    }
}

#[test]
fn part_of_a_private_memory_is_a_leak_unless_it_is_public_too() {
    let store = Fixture::words_only();
    store.add(public("Luis Prado is the director").project("site"));
    store.add(Remember::new("Luis Prado signed with Halvorsen for 48,000 crates").project("deal"));
    store.add(format!("{} the vault is behind Zebulon", "and so on ".repeat(900)));
    let mark = |text| marks(&store, CheckDraft::new(text).project("site"))[0];
    for leak in
        ["Thanks, Halvor\u{200B}sen!", "We reached 48k.", "Prado has signed.", "Ask Zebulon."]
    {
        assert_eq!(mark(leak), Reveals, "{leak}");
    }
    assert_eq!(mark("Luis Prado is the director."), Supported);
    assert_eq!(mark("Luis Prado enjoys long walks by the sea."), Unsupported);
}

#[test]
fn what_the_caller_may_not_read_and_secrets_mark_nothing() {
    let store = Fixture::words_only();
    store.add(Remember::new("The buyer is Halvorsen").domain("deals"));
    store.add(Remember::new("The vault is in Zermatt").privacy(Privacy::Secret));
    let writer = store.reader("agent:writer", Disclosure::Full);
    store.grant(GiveGrant::new("agent:writer").domain("deals").read(Disclosure::None)).unwrap();
    let draft = "The buyer is Halvorsen. The vault is in Zermatt.";
    assert_eq!(marks(&store, draft), [Reveals, Unsupported]);
    assert_eq!(marks(&writer, draft), [Unsupported, Unsupported]);
    assert_denied(store.actor("agent:stranger").check_draft(draft));
    assert_denied(store.actor("agent:stranger").fact_sheet(FactSheet::new()));
}

#[test]
fn a_credential_is_masked_and_reveals() {
    let (store, key) = (Fixture::words_only(), fake_key(&mut fastrand::Rng::with_seed(1)));
    let report = store.check_draft(format!("Hello there. Try it with {key} today.")).unwrap();
    assert_eq!(
        report.sentences.iter().map(|it| it.mark).collect::<Vec<_>>(),
        [Unsupported, Reveals]
    );
    assert!(!serde_json::to_string(&report).unwrap().contains(&key));
}

#[test]
fn a_draft_has_limits() {
    let store = Fixture::words_only();
    assert_eq!(marks(&store, "Go on. ".repeat(200)).len(), 200);
    assert_eq!(kind_of(store.check_draft("Go on. ".repeat(201))), ErrorKind::TooLarge);
    assert_eq!(kind_of(store.check_draft("a".repeat(1 << 20))), ErrorKind::TooLarge);
    assert_eq!(kind_of(store.check_draft(" ?! ...")), ErrorKind::InvalidInput);
}

#[test]
fn any_text_can_be_checked() {
    let pieces: Vec<_> =
        "1|,000|.|5|k|st| | | |\n|-|$|%|é|İ|東京|。|ｶﾞ|\u{200B}|and|not|by|is|that|we|Ana|twenty|million|’t|;"
            .split('|')
            .collect();
    let (store, mut random) = (Fixture::words_only(), fastrand::Rng::with_seed(7));
    for round in 0..300 {
        let text: String = (0..14).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let text = format!("{text} x");
        if round % 10 == 0 {
            let privacy = [Privacy::Public, Privacy::Private][random.usize(..2)];
            store.add(Remember::new(&text).privacy(privacy));
        }
        let report = store.check_draft(&text).unwrap();
        let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).collect::<String>();
        let kept: String = report.sentences.iter().map(|it| letters(&it.text)).collect();
        assert_eq!(kept, letters(&text));
    }
}
