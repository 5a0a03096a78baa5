//! Runs the stories about several brains, with the real model.

use std::process::Command;

/// What a story prints, cut at its headings.
struct Story(String);

impl Story {
    fn run(program: &str) -> Self {
        let output = Command::new(program).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Self(String::from_utf8(output.stdout).unwrap())
    }

    fn check(&self, heading: &str, present: &[&str], absent: &[&str]) {
        let part = self.0.split("== ").find(|part| part.starts_with(heading)).unwrap_or_default();
        assert!(present.iter().all(|words| part.contains(words)), "{present:?} in:\n{}", self.0);
        assert!(!absent.iter().any(|words| part.contains(words)), "{absent:?} in:\n{}", self.0);
    }
}

#[test]
fn shoes_are_bought_only_when_five_brains_agree_and_an_order_proves_no_fit() {
    let story = Story::run(env!("CARGO_BIN_EXE_shoes"));
    let decisions = [
        "only guessed: ask (shoe size is only a guess)",
        "5,200 yen: ask (5200 JPY is not under 5000 JPY)",
        "4,800 yen: act (verified: rule, amount, budget, shoe size, dress code, needed by)",
        "School shoes must be black",
    ];
    story.check("Sota says", &decisions, &["match on Saturday"]);
    let written =
        ["4800 yen spent, 10200 left", "home: buy/shoes: success", "EU 36 [learned, review]"];
    story.check("The shopper", &written, &[]);
    story.check("A week", &["EU 36 is retracted", "on record: Sota wears size EU 35"], &[]);
}

#[test]
fn a_trip_follows_a_diet_returns_a_taste_and_leaves_no_location() {
    let story = Story::run(env!("CARGO_BIN_EXE_kyoto"));
    story.check("Birth", &["no pork"], &["maths"]);
    story.check("The diet", &["no meat"], &["no pork"]);
    story.check("On the trip", &["Gion"], &[]);
    story.check("Return", &["to kai: Kai likes ramen (lesson from kyoto)"], &["tired"]);
    story.check("Dissolution", &["NotFound", "kai: Kai likes ramen"], &["tired", "Gion"]);
}

#[test]
fn a_sold_out_yogurt_is_substituted_for_one_parent_only() {
    let swaps = ["basket: act", "mei (any): skyr in place", "tom (exact): nothing in place"];
    Story::run(env!("CARGO_BIN_EXE_basket")).check("the basket", &swaps, &[]);
}

#[test]
fn a_projects_lesson_reaches_the_master_and_its_workaround_does_not() {
    let story = Story::run(env!("CARGO_BIN_EXE_project"));
    story.check("What the writer works", &["research: ", "brand: ", "org: "], &[]);
    story.check("What the writer learns", &["Denied"], &[]);
    let kept = ["lesson: A short demo converts best", "index: launch (project brain, dissolved)"];
    story.check("The master", &kept, &["restart"]);
}
