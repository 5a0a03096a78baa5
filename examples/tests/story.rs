//! Runs the story with the real model.

use std::process::Command;

#[test]
fn the_story_recalls_the_new_fact_the_old_one_and_why() {
    let output = Command::new(env!("CARGO_BIN_EXE_story")).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && !stderr.contains("note:"), "{stderr}");
    let story = String::from_utf8(output.stdout).unwrap();
    let part = |heading: &str| {
        let found = story.split("== ").find(|part| part.starts_with(heading));
        found.unwrap_or_else(|| panic!("no {heading:?} in:\n{story}"))
    };

    assert!(part("A fact changes").contains("I live in Porto (rule: replacement)"), "{story}");
    assert!(part("Where do I live?").contains("I live in Porto [told, active]\nwhy: "), "{story}");
    assert!(part("Where did I live").contains("I live in Leeds [told, superseded]"), "{story}");
    let dog = part("What breed");
    assert!(dog.contains("greyhound") && dog.contains("meaning +"), "{story}");

    let block = part("The block");
    assert!(block.contains("Porto") && block.contains("ERR_4012"), "{story}");
    assert!(!block.contains("Leeds"), "{story}");
}
