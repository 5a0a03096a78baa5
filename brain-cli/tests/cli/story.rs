//! Three days, two users and two projects, through the agent's commands alone, with the real
//! encoder and the worker running.

use crate::shell::Shell;
use crate::support::{Brain, texts};

const ANAS: [&str; 5] = ["Postgres", "SQLite", "tabs", "Porto", "checkout"];
const BENS: [&str; 3] = ["Helix", "Ghent", "newsletter"];

#[test]
fn two_users_work_on_two_projects_for_three_days() {
    let mut shell = Shell::on(Brain::with_model());
    shell.repository("shop");
    shell.repository("blog");
    shell.git("-C shop worktree add ../hotfix");
    monday(&mut shell);
    tuesday(&mut shell);
    wednesday(&mut shell);

    shell.at("2025-04-10T09:00:00Z");
    assert_eq!(shell.ok("context --topics database"), "user: unknown\n");
    shell.shows("context --user ana --topics database", &["user: ana (Ana)", "Postgres"], &BENS);
}

/// Ana starts on the shop, and looks in on the blog.
fn monday(shell: &mut Shell) {
    shell.at("2025-03-03T09:00:00Z");
    shell.cd("shop");
    assert_eq!(shell.ok("context"), "user: unknown\n");
    shell.ok("interact --id ana --name Ana --entity human --outcome success --notes `First chat`");
    assert_eq!(shell.ok("whoami"), "user: ana (Ana)\n");
    shell.ok("encode --user ana --name Ana --agent coder \
              --prompt `I prefer tabs. I live in Porto.` --response `Good to know.`");
    shell.ok("fact --tags database --user ana --agent coder `The shop stores orders in Postgres`");
    shell.ok("fact --tags deploy --user ana --agent coder \
              `To deploy: first run make build, then run make ship, then read the logs`");
    shell.ok("working --user ana --agent coder `Bisecting the checkout bug`");

    shell.at("2025-03-03T16:00:00Z");
    shell.ok("episode `Rolled back release 41` --tags deploy,incident --user ana --agent coder");
    shell.ok("fact `The blog keeps its posts in SQLite` --tags database --user ana --agent coder \
              --project ../blog");
    let wanted = ["user: ana", "Bisecting", "Postgres", "Rolled back", "I prefer tabs"];
    shell.shows("context --topics `database,deploy`", &wanted, &["SQLite"]);
    shell.shows("procedures", &["make ship"], &[]);
    shell.cd("blog");
    shell.shows("recall database", &["SQLite"], &["Postgres"]);
    shell.shows("recall database --all", &["SQLite", "Postgres"], &[]);
    shell.shows("procedures", &[], &["make ship"]);
}

/// Ben takes the keyboard, in the same two projects.
fn tuesday(shell: &mut Shell) {
    shell.at("2025-03-04T08:00:00Z");
    shell.shows("attention", &["Bisecting"], &[]);
    shell.ok("encode --user ben --name `Ben Okafor` --agent coder \
              --prompt `I use Helix. I live in Ghent.` --response `Hello, Ben.`");
    shell.ok("working --user ben --agent coder `Drafting the newsletter`");
    shell.ok("episode --tags deploy --user ben --agent coder `Published the spring theme`");
    shell.shows("context", &["user: ben (Ben Okafor)", "newsletter", "Helix", "spring"], &ANAS);
    for folder in ["blog", "shop"] {
        shell.cd(folder);
        for read in [
            "context --topics `database,deploy,where I live`",
            "recall database --all",
            "episodes",
            "attention",
            "procedures",
        ] {
            shell.shows(read, &[], &[&ANAS[..], &["Rolled back", "make ship"]].concat());
        }
    }
    shell.shows("attention --user ana", &["Bisecting"], &BENS);
    assert_eq!(shell.ok("whoami"), "user: ben (Ben Okafor)\n");
}

/// Ana is back, in a worktree of the shop, and has moved.
fn wednesday(shell: &mut Shell) {
    shell.at("2025-03-05T10:00:00Z");
    shell.cd("hotfix/src");
    shell.ok("encode --user ana --name Ana --agent coder \
              --prompt `I moved to Lisbon.` --response `Congratulations!`");
    let unwanted = [&BENS[..], &["Bisecting", "Porto", "SQLite"]].concat();
    shell.shows("context --topics database", &["user: ana", "Postgres", "Lisbon"], &unwanted);
    assert_eq!(shell.ok("attention"), "No working memories.\n");
    assert_eq!(texts(&shell.json("episodes --tag deploy")["memories"]), ["Rolled back release 41"]);
    assert_eq!(texts(&shell.json("episodes --limit 1")["memories"]), ["I moved to Lisbon."]);
    shell.shows("traits ana", &["home: Lisbon", "prefers: tabs"], &unwanted);
    shell.shows("profile ben", &["Ben Okafor", "home: Ghent"], &ANAS);
    shell.shows("memories ana", &["Postgres", "SQLite", "First chat"], &BENS);
    shell.shows("contacts --type human", &["ana (Ana)", "ben (Ben Okafor)"], &["coder"]);
    shell.shows("contacts", &["coder: agent"], &[]);
    shell.shows("meta", &["test.brain"], &[]);
    shell.shows("activity", &["worker"], &["failed"]);
    assert!(shell.json("stats")["layers"].get("told").is_none());
}
