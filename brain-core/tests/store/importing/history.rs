use super::*;

/// A conversation for each `(day, prompt)`, in this order.
fn import_said(store: &Fixture, said: &[(&str, &str)]) -> Imported {
    let chats: Vec<_> =
        said.iter().map(|(day, text)| chatgpt(day, day, &[text, "Noted."])).collect();
    store.import("conversations.json", json!(chats).to_string())
}

#[test]
fn the_order_of_an_export_does_not_matter() {
    let mut said = [
        ("2023-01-05", "I live in Leeds"),
        ("2023-06-05", "I live in Leeds"),
        ("2024-01-05", "I live in Ghent"),
        ("2024-06-05", "I live in Porto"),
    ];
    for seed in 0..5 {
        let store = Fixture::words_only();
        fastrand::Rng::with_seed(seed).shuffle(&mut said);
        let imported = import_said(&store, &said);
        assert_eq!((imported.derived, imported.reviews), (3, 0));
        assert_eq!(store.statements(), ["I live in Porto"]);
    }
}

#[test]
fn what_was_said_before_the_persons_word_is_history() {
    let store = Fixture::words_only();
    let told = store.add(Remember::new("I live in Porto").valid_from(at("2024-09-01")));
    let imported = import_said(
        &store,
        &[("2023-01-05", "I live in Leeds"), ("2025-01-05", "I live in Ghent")],
    );
    assert_eq!((imported.reviews, store.queue()[0].memory.text.as_str()), (1, "I live in Ghent"));
    assert_eq!(store.memory(&told.id).updated_at, told.updated_at);
    let then = List::new().as_of(at("2023-06-01")).filter(Filter::new().forms([Form::Statement]));
    assert_eq!(store.listed(then), ["I live in Leeds"]);
    assert_eq!(store.statements(), ["I live in Ghent", "I live in Porto"]);
}

#[test]
fn old_errands_and_one_off_instructions_stay_in_their_turns() {
    let store = Fixture::words_only();
    let said = [
        ("2024-01-05", "I need to send Priya the report by Friday"),
        ("2024-02-05", "From now on, always answer in French"),
        ("2024-03-05", "Always use tabs for indentation"),
        ("2024-04-05", "Always use tabs for indentation"),
        ("2025-06-10", "I need to call the plumber by Friday"),
    ];
    import_said(&store, &said);
    let block = store.context(Context::new()).unwrap();
    let mut shown = texts(&block.memories);
    shown.sort();
    assert_eq!(shown, [said[2].1, said[4].1]);
    assert_eq!(store.found("report for Priya")[0], said[0].1);
}

#[test]
fn what_is_left_is_answered_by_group() {
    let store = Fixture::words_only();
    store.add(Remember::new("I have asthma").agent("pal"));
    let said = [
        ("2023-01-05", "I am allergic to peanuts"),
        ("2023-02-05", "I am allergic to shellfish"),
        ("2023-03-05", "My salary is $50,000"),
        ("2024-03-05", "My salary is $60,000"),
    ];
    assert_eq!(import_said(&store, &said).reviews, 3);
    let group = "guarded_guess/health/chatgpt";
    let queue = store.reviews(Reviews::new().group(group)).unwrap();
    let groups: Vec<_> = queue.groups.iter().map(|it| (it.name.as_str(), it.pending)).collect();
    assert_eq!(
        groups,
        [(group, 2), ("guarded_guess/finance/chatgpt", 1), ("guarded_guess/health", 1)]
    );
    assert_eq!((queue.pending, queue.items.len()), (2, 2));

    let accept = ResolveGroup::new(group, Resolution::Accept);
    assert_denied(store.member("agent:pal", "self").resolve_group(accept.clone()));
    assert_eq!(
        kind_of(store.resolve_group(ResolveGroup::new(group, Resolution::Edit))),
        ErrorKind::InvalidInput
    );
    assert_eq!(store.resolve_group(accept).unwrap().resolved, 2);
    assert_eq!(store.with_words("peanuts").layer, Layer::Told);

    store
        .resolve_group(ResolveGroup::new("guarded_guess/finance/chatgpt", Resolution::Reject))
        .unwrap();
    let waiting: Vec<_> = store.queue().into_iter().map(|review| review.memory.text).collect();
    assert_eq!(waiting, ["I have asthma", "My salary is $50,000"]);
}
