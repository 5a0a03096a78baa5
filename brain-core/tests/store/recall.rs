use crate::support::*;

#[test]
fn chinese_and_japanese_are_found_with_no_model() {
    let store = Fixture::words_only();
    for text in
        ["王芳明天去大阪出差", "毎晩むぎ茶を飲んでいます", "我喜欢喝咖啡", "大きい犬が好きです"]
    {
        store.add(text);
    }
    assert_eq!(store.found("大阪")[0], "王芳明天去大阪出差");
    assert_eq!(store.found("むぎ茶")[0], "毎晩むぎ茶を飲んでいます");
    assert_eq!(store.found("犬"), ["大きい犬が好きです"]);
}

#[test]
fn words_match_across_accents_case_and_inflection() {
    let store = Fixture::words_only();
    store.add("Zoë bought crêpes in Málaga");
    store.add("Nothing to do with it");
    for query in ["zoe", "MALAGA", "crepe", "buying"] {
        assert_eq!(store.found(query), ["Zoë bought crêpes in Málaga"], "{query}");
    }
}

#[test]
fn an_identifier_beats_its_parts() {
    let store = Fixture::words_only();
    for text in ["ERR_7031 means the disk is full", "ERR_7013 means a timeout", "7031 err err 7031"]
    {
        store.add(text);
    }
    assert_eq!(store.found("ERR_7031")[0], "ERR_7031 means the disk is full");
}

#[test]
fn a_long_text_is_found_by_any_passage_and_shows_it() {
    let store = Fixture::words_only();
    let mut random = fastrand::Rng::with_seed(3);
    let [before, after] = [0; 2].map(|_| sentence(&mut random, 8000));
    store.add(format!("{before}. The boiler was serviced by Halvard. {after}"));
    let hits = store.recall("who serviced the boiler?").unwrap().hits;
    let passage = hits[0].passage.as_ref().unwrap();
    assert!(hits.len() == 1 && passage.contains("Halvard") && passage.len() < 1000, "{passage}");
}

fn chat() -> Fixture {
    let store = Fixture::words_only();
    let march = [
        ("Ines", "What did you end up naming the puppy?"),
        ("Pavel", "Biscuit, after a long debate."),
        ("Ines", "I went swimming in the lake."),
    ];
    let june =
        [("Pavel", "I went swimming in the lake."), ("Ines", "We painted the shed yesterday.")];
    store.ingest(conversation("march", "2024-03-05T10:00:00Z", &march)).unwrap();
    store.ingest(conversation("june", "2024-06-20T10:00:00Z", &june)).unwrap();
    store
}

#[test]
fn an_answer_is_found_through_the_question_before_it() {
    let hits = chat().recall("what is Pavel's puppy called?").unwrap().hits;
    let answer = hits.iter().take(2).find(|hit| hit.memory.text.starts_with("Biscuit")).unwrap();
    assert!(answer.relevant && answer.why.iter().any(|reason| reason.signal == "conversation"));
}

#[test]
fn a_speaker_or_a_date_in_the_query_picks_between_equal_turns() {
    let store = chat();
    let session = |query| store.recall(query).unwrap().hits.remove(0).memory.session.unwrap();
    assert_eq!(session("where did Ines swim?"), "march");
    assert_eq!(session("where did Pavel swim?"), "june");
    assert_eq!(session("swimming in March 2024"), "march");
    assert_eq!(session("swimming in June 2024"), "june");
}

#[test]
fn a_date_alone_finds_what_happened_then() {
    let asked = Recall::new("what happened two days ago?").now(at("2024-06-21T09:00:00Z"));
    assert_eq!(chat().found(asked)[0], "We painted the shed yesterday.");
}

#[test]
fn a_score_is_the_sum_of_its_reasons_and_hits_are_in_order() {
    let hits = chat().recall("did Ines go swimming in the lake in March 2024?").unwrap().hits;
    assert!(hits.len() > 2 && hits.is_sorted_by(|a, b| a.score >= b.score));
    for hit in hits {
        assert!((hit.score - hit.why.iter().map(|reason| reason.added).sum::<f64>()).abs() < 1e-9);
    }
}

#[test]
fn brains_are_read_alone_or_together_and_changed_alone() {
    let store = Fixture::words_only();
    let add =
        |brain: &str, n| store.add(Remember::new(format!("{brain} keeps note {n}")).brain(brain));
    let of_ama: Vec<_> = (0..3).map(|n| add("ama", n)).collect();
    (0..2).for_each(|n| drop(add("ama/b", n)));
    let count = |brains: &[&str]| store.found(Recall::new("note").brains(brains.to_vec())).len();
    assert_eq!(
        [count(&["ama"]), count(&["ama/b"]), count(&["ama", "ama/b"]), count(&["nobody"])],
        [3, 2, 5, 0]
    );

    of_ama.iter().for_each(|memory| drop(store.retract(&memory.id).unwrap()));
    assert_eq!([count(&["ama"]), count(&["ama/b"])], [0, 2]);
    let stats = store.stats(Stats::new()).unwrap();
    assert_eq!(
        (stats.brains.len(), stats.statuses["retracted"], stats.statuses["active"]),
        (2, 3, 2)
    );
}

#[test]
fn with_no_model_writes_and_recall_work_and_say_so() {
    let store = Fixture::words_only();
    assert!(store.remember("Tea, no sugar").unwrap().notices[0].contains("no model"));
    let recalled = store.recall("tea").unwrap();
    assert!(recalled.mode == Mode::Fast && recalled.notices[0].contains("words only"));
    assert!(store.recall(Recall::new("tea").mode(Mode::Fast)).unwrap().notices.is_empty());
}

#[test]
fn scores_do_not_depend_on_how_the_index_came_to_be_split() {
    let mut random = fastrand::Rng::with_seed(11);
    let turn = |n: i64| {
        let said = Timestamp::from_unix_micros(random.i64(0..1_000_000) * HOUR / 60 + n);
        Turn::new(sentence(&mut random, 6))
            .id(n.to_string())
            .session(format!("s{}", n % 7))
            .at(said)
    };
    let turns: Vec<_> = (0..700).map(turn).collect();
    let [whole, pieces] = [700, 9].map(|size| {
        let store = Fixture::words_only();
        turns.chunks(size).for_each(|batch| drop(store.ingest(batch.to_vec()).unwrap()));
        store
    });
    for _ in 0..30 {
        let query = sentence(&mut random, 2);
        let scores = |store: &Fixture| -> Vec<_> {
            // Which near ties make a cut, and which turns are reached only through a neighbour's
            // words, may vary. So this compares every turn that has a word of the query.
            let recall = Recall::new(&query).limit(700).now(at("2025-01-01"));
            let has_word = |text: &str| text.split(' ').any(|w| query.split(' ').any(|q| q == w));
            let hits = store.recall(recall).unwrap().hits.into_iter();
            hits.filter(|hit| has_word(&hit.memory.text))
                .map(|hit| (hit.memory.source_id, (hit.score * 1e5).round()))
                .collect()
        };
        assert!(scores(&whole).len() > 10);
        assert_eq!(scores(&whole), scores(&pieces), "{query}");
    }
}

#[test]
fn a_question_that_only_names_a_speaker_finds_their_turns() {
    let store = Fixture::words_only();
    let lines = [("Oren", "The boiler is fixed"), ("Mei", "The fence needs paint")];
    store.ingest(conversation("chores", "2025-05-01", &lines)).unwrap();
    assert_eq!(store.found("what did Mei say?")[0], "The fence needs paint");
}

#[test]
fn the_named_speakers_turn_is_found_among_thousands_that_match_better() {
    let store = Fixture::words_only();
    let turn = |n: usize, speaker, text| Turn::new(text).session(n.to_string()).speaker(speaker);
    let mut turns: Vec<_> = (1..3000).map(|n| turn(n, "Oren", "Pottery")).collect();
    turns.push(turn(0, "Mei", "I took up pottery"));
    store.ingest(turns).unwrap();
    assert_eq!(store.found("does Mei do pottery?")[0], "I took up pottery");
}
