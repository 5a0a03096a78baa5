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

#[test]
fn an_erased_section_stays_out_under_another_heading() {
    let store = Fixture::words_only();
    store.import("a.md", "# Lunch\nWith Odile at the old harbour\n# Door\nBlue");
    store.erase(Erase::new().about("Odile")).unwrap();
    store.import("a.md", "Meals\n=====\n\nWith Odile at the old harbour\n# Door\nBlue");
    assert_eq!(store.statements(), ["# Door\nBlue"]);
}

#[test]
fn an_erased_turn_stays_out_in_another_time_zone() {
    let store = Fixture::words_only();
    let path = store.put("a.jsonl", r#"{"text": "Odile rang", "at": "2024-03-01 10:00:00"}"#);
    store.import_path(Import::new(&path).time_zone("Europe/Lisbon"));
    store.erase(Erase::new().about("Odile")).unwrap();
    assert_eq!(store.import_path(Import::new(&path).time_zone("Asia/Tokyo")).stored, 0);
}

#[test]
fn a_mem0_user_stays_in_their_brain_when_a_second_comes() {
    let store = Fixture::words_only();
    let memory = |user, text| json!({"id": text, "memory": text, "user_id": user});
    let first = [memory("ana", "Knows Odile"), memory("ana", "Likes figs")];
    store.import("a.json", json!(first).to_string());
    store.erase(Erase::new().about("Odile")).unwrap();
    let both = json!([first[0], first[1], memory("bo", "Plays chess")]);
    assert_eq!(store.import("a.json", both.to_string()).stored, 1);
    assert_eq!([seen(&store, "self"), seen(&store, "bo")], [["Likes figs"], ["Plays chess"]]);
}

#[test]
fn a_source_takes_what_was_learned_from_turns_that_are_long_gone() {
    let store = Fixture::words_only();
    store.configure(Configure::new().keep_turns_days(1)).unwrap();
    store.import("a.json", chatgpt("1", "2024-01-01", &["Hi! I live in Ghent"]).to_string());
    store.wait(3 * DAY);
    assert_eq!(store.tidy().purged, 1);
    assert_sound(&store);
    assert_eq!(store.erase(Erase::new().source_prefix("chatgpt:")).unwrap().erased, 1);
    assert!(!store.file_holds("Ghent"));
}

#[test]
fn a_series_takes_its_dates() {
    let store = Fixture::words_only();
    let series = "UID:a|SUMMARY:Oboe|DTSTART:20250602T170000Z|RRULE:FREQ=WEEKLY;COUNT=4";
    store.import("a.ics", calendar(&[series, "UID:ab|SUMMARY:Vet|DTSTART:20250620T090000Z"]));
    let rule = store.everything().into_iter().find(|it| it.source_id.as_deref() == Some("ics:a"));
    store.erase(Erase::new().id(rule.unwrap().id)).unwrap();
    assert!(!store.file_holds("Oboe") && store.file_holds("Vet"));
}
