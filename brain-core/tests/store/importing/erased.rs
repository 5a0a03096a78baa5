//! What was erased does not come back with the next sync.

use super::*;

#[test]
fn what_was_erased_by_its_prefix_stays_erased() {
    let store = Fixture::words_only();
    store.put("in/a.json", chatgpt("1", "2024-01-01", &["I live in Ghent"]).to_string());
    store.put("in/a.md", "Blue door");
    store.import_path(store.beside("in"));
    for prefix in ["chatgpt:", "notes:"] {
        store.erase(Erase::new().source_prefix(prefix)).unwrap();
    }
    store.put("in/a.md", "Green door");
    let again = store.import_path(store.beside("in"));
    assert_eq!((again.duplicates, again.notices.len(), store.everything()), (2, 1, vec![]));
}

#[test]
fn an_erased_section_stays_out_of_a_note_that_is_renamed() {
    let store = Fixture::words_only();
    let path = store.put("in/a.md", "# Lunch\nWith Odile\n# Door\nBlue");
    store.import_path(store.beside("in"));
    store.erase(Erase::new().about("Odile")).unwrap();
    std::fs::rename(path, store.beside("in/b.md")).unwrap();
    store.import_path(store.beside("in"));
    assert_eq!(store.statements(), ["# Door\nBlue"]);
    assert!(!store.file_holds("Odile"));
}

#[test]
fn an_erased_series_gains_no_dates_as_time_passes() {
    let store = Fixture::words_only();
    let lunch = calendar(&["UID:l|SUMMARY:Lunch with Odile|DTSTART:20250602|RRULE:FREQ=MONTHLY"]);
    store.import("a.ics", &lunch);
    store.erase(Erase::new().about("Odile")).unwrap();
    store.wait(90 * DAY);
    assert_eq!(store.import("a.ics", &lunch).stored, 0);
}

#[test]
fn an_erased_user_of_mem0_is_not_taken_for_the_owner() {
    let store = Fixture::words_only();
    let memory = |user| json!({"id": user, "user_id": user, "memory": "Keeps bees"});
    store.import("all.jsonl", lines([memory("ana"), memory("ben")]));
    store.erase(Erase::new().brain("ana")).unwrap();
    assert_eq!(store.import("ana.jsonl", lines([memory("ana")])).stored, 0);
}

#[test]
fn a_section_takes_the_copy_that_its_old_path_left() {
    let store = Fixture::words_only();
    let path = store.put("in/a.md", "Quokka feed");
    store.import_path(store.beside("in"));
    std::fs::rename(path, store.beside("in/b.md")).unwrap();
    store.import_path(store.beside("in"));
    store.erase(Erase::new().id(store.with_words("Quokka").id)).unwrap();
    assert!(!store.file_holds("Quokka"));
    assert_eq!(store.import_path(store.beside("in")).stored, 0);
}
