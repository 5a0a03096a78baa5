use std::time::Duration;

use crate::support::*;

fn no_model() -> Options {
    Options::new().no_model()
}

fn size(store: &Fixture) -> u64 {
    std::fs::metadata(&store.path).unwrap().len()
}

#[test]
fn a_file_that_is_not_a_brain_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("short"), "hello").unwrap();
    std::fs::write(path("long"), "SQLite format 3\0".repeat(5000)).unwrap();
    drop(redb::Database::create(path("database")).unwrap());
    for name in ["short", "long", "database"] {
        let before = std::fs::read(path(name)).unwrap();
        let error = Store::open_with(path(name), no_model()).unwrap_err();
        assert!(error.kind() == ErrorKind::Corrupt && error.message().contains(name), "{error}");
        assert!(before == std::fs::read(path(name)).unwrap(), "{name} changed");
    }
    assert_eq!(kind_of(Store::open_with(folder.path(), no_model())), ErrorKind::InvalidInput);
}

#[test]
fn a_file_that_was_cut_short_is_refused_unless_it_lost_only_free_pages() {
    let store = Fixture::words_only();
    live_a_while(&store, &mut fastrand::Rng::with_seed(4), 40);
    store.compact(Compact::new()).unwrap();
    let memories = store.everything().len();
    store.close().unwrap();
    let whole = std::fs::read(&store.path).unwrap();
    for length in [5, 300].into_iter().chain((4096..whole.len()).step_by(4000)) {
        std::fs::write(&store.path, &whole[..length]).unwrap();
        let read = Store::open_with(&store.path, no_model())
            .and_then(|cut| Ok((cut.list(List::new())?, cut.verify(Verify::new())?)));
        match read {
            Ok((_, report)) => assert!(!report.ok || report.memories as usize == memories),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Corrupt, "{length}: {error}"),
        }
        assert!(std::fs::read(&store.path).unwrap() == whole[..length], "{length}: it changed");
    }
    std::fs::write(&store.path, &whole[..8192]).unwrap();
    assert_eq!(kind_of(Store::open_with(&store.path, no_model())), ErrorKind::Corrupt);
}

fn with_raw_file(store: &Fixture) -> redb::Database {
    let mut builder = redb::Builder::new();
    builder.set_concurrency_mode(redb::ConcurrencyMode::MultiWriter);
    builder.open(&store.path).unwrap()
}

#[test]
fn a_newer_format_is_refused() {
    let store = Fixture::words_only();
    let database = with_raw_file(&store);
    let transaction = database.begin_write().unwrap();
    let meta = redb::TableDefinition::<&[u8], &[u8]>::new("brain.meta");
    transaction
        .open_table(meta)
        .unwrap()
        .insert(&b"format"[..], &99_u32.to_be_bytes()[..])
        .unwrap();
    transaction.commit().unwrap();
    assert_eq!(kind_of(store.remember("anything")), ErrorKind::Unsupported);
    assert_eq!(kind_of(Store::open_with(&store.path, no_model())), ErrorKind::Unsupported);
}

#[test]
fn a_held_lock_makes_writers_busy_and_leaves_readers_alone() {
    let store = Fixture::words_only();
    store.add("already here");
    let database = with_raw_file(&store);
    let transaction = database.begin_write().unwrap();
    let impatient = store.peer(no_model().busy_timeout(Duration::from_millis(50)));
    assert_eq!(impatient.recall("already").unwrap().hits.len(), 1);
    assert!(impatient.remember("blocked").unwrap_err().is_retryable());
    drop(transaction);
    impatient.remember("through").unwrap();
}

#[test]
fn reading_never_writes() {
    let mut store = Fixture::words_only();
    let memory = store.add("a quiet note");
    store.reopen(no_model());
    let before = std::fs::read(&store.path).unwrap();
    store.found("quiet");
    store.context(Context::new().query("quiet")).unwrap();
    store.history(&memory.id).unwrap();
    assert!(before == std::fs::read(&store.path).unwrap());
}

#[test]
fn handles_that_write_and_compact_at_once_lose_nothing() {
    let store = Fixture::words_only();
    std::thread::scope(|scope| {
        for writer in 0..3 {
            let handle = store.peer(no_model().busy_timeout(Duration::from_secs(120)));
            scope.spawn(move || {
                for n in 0..60 {
                    let text = format!("w{writer}n{n}");
                    handle.remember(&text).unwrap();
                    assert_eq!(handle.recall(&text).unwrap().hits[0].memory.text, text);
                    if writer == 0 && n % 15 == 7 {
                        handle.compact(Compact::new()).unwrap();
                    }
                }
            });
        }
    });
    assert_eq!(store.everything().len(), 180);
    assert_eq!(store.found("w2n59"), ["w2n59"]);
}

#[test]
fn a_suspended_store_reopens_and_a_closed_one_does_not() {
    let store = Fixture::words_only();
    store.add("before the pause");
    store.suspend().unwrap();
    // This open is exclusive, so it shows that every lock is gone.
    drop(redb::Database::open(&store.path).unwrap());
    assert_eq!(store.found("pause").len(), 1);
    store.store.clone().close().unwrap();
    assert_eq!(kind_of(store.recall("pause")), ErrorKind::Closed);
}

#[test]
fn varied_notes_read_back_exactly_with_a_reopening_between_each() {
    let mut store = Fixture::words_only();
    let mut random = fastrand::Rng::with_seed(30);
    let mut notes = Vec::new();
    for _ in 0..200 {
        let words = random.usize(200..10_000);
        let text = format!(" é\t{}\r\n", sentence(&mut random, words));
        notes.push((store.add(&text).id, text));
        store.reopen(no_model());
    }
    assert!(notes.iter().all(|(id, text)| store.memory(id).text == *text));
    let written: usize = notes.iter().map(|(_, text)| text.len()).sum();
    assert!(size(&store) < 16 * written as u64, "{} bytes for {written}", size(&store));
}

#[test]
fn the_file_grows_in_step_with_its_memories_and_shrinks_when_half_are_erased() {
    let store = Fixture::with(Hashing::new("bag", 384).options());
    let mut random = fastrand::Rng::with_seed(29);
    let mut ids = Vec::new();
    for count in 1..=2000 {
        ids.push(store.add(sentence(&mut random, 12)).id);
        assert!(count < 500 || size(&store) < 10_000 * count, "{} bytes for {count}", size(&store));
    }
    let half = Erase::new().ids(ids.iter().step_by(2)).defer_scrub(true);
    assert_eq!(store.erase(half).unwrap().erased, 1000);
    let (kept, compacted) =
        (store.listed(List::new().limit(1000)), store.compact(Compact::new()).unwrap());
    assert!(compacted.bytes_after < compacted.bytes_before.min(4000 * 1000), "{compacted:?}");
    assert_eq!(store.listed(List::new().limit(1000)), kept);
    assert_eq!(store.found(&kept[500])[0], kept[500]);
}

#[cfg(unix)]
#[test]
fn a_new_file_is_private_to_its_user() {
    use std::os::unix::fs::PermissionsExt;
    let store = Fixture::words_only();
    assert_eq!(std::fs::metadata(&store.path).unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn a_file_that_goes_missing_is_an_error_until_it_is_back() {
    let store = Fixture::words_only();
    store.add("The spare key is under the fern");
    let elsewhere = store.path.with_extension("moved");
    std::fs::rename(&store.path, &elsewhere).unwrap();
    assert_eq!(kind_of(store.remember("Lost?")), ErrorKind::Io);
    assert_eq!(kind_of(store.recall("key")), ErrorKind::Io);
    std::fs::rename(&elsewhere, &store.path).unwrap();
    assert_eq!(store.found("key").len(), 1);
}
