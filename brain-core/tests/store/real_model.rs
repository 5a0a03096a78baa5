//! With all-MiniLM-L6-v2 and its reranker, which the first run downloads.

use crate::support::*;

fn notes(options: Options) -> Fixture {
    let store = Fixture::with(options);
    let notes = [
        "Shellfish gives her a rash and a swollen throat",
        "The car needs new brake pads",
        "Her daughter starts violin lessons in autumn",
        "Deploys go out through the staging cluster first",
        "She cannot stand crowded beaches",
    ];
    notes.into_iter().for_each(|text| drop(store.add(Remember::new(text).agent("notes"))));
    store
}

#[test]
fn meaning_finds_what_shares_no_word_with_the_query() {
    let store = notes(Options::new());
    for (query, word) in
        [("food allergies", "Shellfish"), ("vehicle repairs", "brake"), ("musical child", "violin")]
    {
        assert!(store.found(Recall::new(query).mode(Mode::Fast)).is_empty());
        for mode in [Mode::Balanced, Mode::Deep] {
            let recalled = store.recall(Recall::new(query).mode(mode)).unwrap();
            let best = &recalled.hits[0];
            assert_eq!((recalled.mode, &recalled.notices[..]), (mode, &[][..]));
            assert!(best.memory.text.contains(word) && best.relevant, "{query}: {best:?}");
            let has = |signal| best.why.iter().any(|reason| reason.signal == signal);
            assert!(has("meaning") && has("tokens") && has("reranker") == (mode == Mode::Deep));
        }
    }
}

#[test]
fn a_block_holds_only_what_bears_on_the_query() {
    let store = notes(Options::new());
    // While the allergy waits for review, it is in every block.
    store.answer(&store.queue()[0].memory, Resolution::Reject);
    let block = |query| texts(&store.context(Context::new().query(query)).unwrap().memories);
    assert_eq!(block("is the vehicle due for repairs?"), ["The car needs new brake pads"]);
    assert!(block("who won the battle of Hastings?").is_empty());
}

#[test]
fn a_memory_that_waits_for_its_vector_still_ranks_by_its_words() {
    let mut store = notes(Options::new());
    store.reopen(Options::new().no_model());
    store.add(Remember::new("The gate code is on the fridge").agent("notes"));
    store.reopen(Options::new());
    assert_eq!(store.found("what is the gate code?")[0], "The gate code is on the fridge");
}

#[test]
fn the_default_model_leaves_another_embedders_vectors_alone_until_asked() {
    let mut store = notes(Hashing::new("paid service", 32).options());
    store.reopen(Options::new());
    assert!(store.remember("one more").unwrap().notices[0].contains("paid service"));
    assert_eq!(store.recall("vehicle repairs").unwrap().mode, Mode::Fast);
    assert_eq!(store.maintain(Maintain::new().reembed(true)).unwrap().embedded, 6);
    assert_eq!(store.found("vehicle repairs")[0], "The car needs new brake pads");
}

#[test]
fn offline_with_no_cached_model_falls_back_to_words_and_says_so() {
    let empty = tempfile::tempdir().unwrap();
    let store = notes(Options::new().offline(true).model_cache(empty.path()));
    let recalled = store.recall("brake pads").unwrap();
    assert!(
        recalled.mode == Mode::Fast && recalled.hits.len() == 1 && !recalled.notices.is_empty()
    );
}
