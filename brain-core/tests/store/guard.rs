//! The medication guard.

use crate::support::*;

const STOPPED: &str = "I am not taking sertraline";
const HELD: (Outcome, WriteRule) = (Outcome::Review, WriteRule::ReminderGuard);

#[test]
fn a_reminder_to_take_a_stopped_drug_goes_to_review_by_every_way_in() {
    let store = Fixture::words_only();
    let stop = store.add(STOPPED);
    assert_eq!(store.routed("Remind me to take sertraline at eight"), HELD);
    assert_eq!(store.routed(Remember::new("Take your Zoloft tonight").layer(Layer::Now)), HELD);
    assert_eq!(store.routed(Remember::new("Take 50 mg sertraline").agent("a").project("p")), HELD);
    let opened = store.open_loop("Take sertraline tomorrow").unwrap();
    assert_eq!((opened.outcome, opened.rule), HELD);
    assert_eq!(store.say("Remind me to take my sertraline on Friday")[0].rule, HELD.1);

    assert!(store.queue().iter().all(|review| review.others[0].id == stop.id));
    assert!(store.loops(Loops::new()).unwrap().loops.is_empty());
    assert_eq!(texts(&store.context(Context::new()).unwrap().memories), [STOPPED]);
    assert_eq!(store.routed("Remind me to take metformin").0, Outcome::Stored);
}

#[test]
fn the_same_reminder_is_asked_about_once() {
    let store = Fixture::words_only();
    store.add(STOPPED);
    for _ in 0..3 {
        assert_eq!(store.routed("Take sertraline every morning"), HELD);
    }
    assert_eq!(store.queue().len(), 1);
}

#[test]
fn recording_a_stop_sends_existing_reminders_to_review() {
    let store = Fixture::words_only();
    store.add(Remember::new("Take 25 mg sertraline every morning").key("dose"));
    let reminder = store.add(Remember::new("Take 50 mg sertraline every morning").key("dose"));
    let stop = store.add("I stopped taking sertraline");
    assert_eq!(store.memory(&reminder.id).review, Some(WriteRule::ReminderGuard));
    assert!(!store.block("").contains("every morning"));

    assert_eq!(store.answer(&reminder, Resolution::Accept).status, Status::Active);
    assert_eq!(store.status(&stop), Status::Active);
}

#[test]
fn rejecting_a_reminder_does_not_bring_back_the_one_before_it() {
    let store = Fixture::words_only();
    store.add(Remember::new("Take 25 mg sertraline every morning").key("dose"));
    let reminder = store.add(Remember::new("Take 50 mg sertraline every morning").key("dose"));
    store.add(STOPPED);
    store.answer(&reminder, Resolution::Reject);
    assert!(!store.block("").contains("every morning"), "{}", store.block(""));
}

#[test]
fn the_guard_sees_secrets_and_guesses_that_wait() {
    let secret = Fixture::words_only();
    secret.add(Remember::new(STOPPED).privacy(Privacy::Secret));
    assert_eq!(secret.routed("Remind me to take sertraline"), HELD);

    let heard = Fixture::words_only();
    let earlier = heard.add("Take sertraline every morning");
    let stop = heard.learn(STOPPED);
    assert_eq!(heard.routed("Remind me to take sertraline"), HELD);
    assert_eq!(heard.status(&earlier), Status::Active);
    heard.answer(&stop, Resolution::Accept);
    assert_eq!(heard.status(&earlier), Status::Disputed);
}

#[test]
fn the_guard_lifts_when_the_stop_no_longer_holds() {
    let store = Fixture::words_only();
    let stop = store.add(STOPPED);
    store.add(Remember::new("I am back on sertraline").supersedes(&stop.id));
    assert_eq!(store.routed("Remind me to take sertraline").0, Outcome::Stored);
}

#[test]
fn a_loop_that_is_opened_again_meets_the_guard() {
    let store = Fixture::words_only();
    let id = store.open_loop("Take sertraline tomorrow").unwrap().item.id;
    store.update_loop(UpdateLoop::new(&id).state(LoopState::Cancelled)).unwrap();
    store.add(STOPPED);
    let reopened = store.update_loop(UpdateLoop::new(&id).state(LoopState::Open)).unwrap();
    assert_eq!(reopened.memory.review, Some(WriteRule::ReminderGuard));
}
