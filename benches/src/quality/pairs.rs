//! `pairs`: what the write policy does with a second statement, by how it bears on the first.

use std::collections::BTreeMap;
use std::path::PathBuf;

use brain_core::{Options, Outcome, Remember, Store};
use serde::Deserialize;

use crate::{Result, data, table};

const OUTCOMES: [Outcome; 4] =
    [Outcome::Superseded, Outcome::Review, Outcome::Reinforced, Outcome::Stored];

#[derive(clap::Args)]
pub struct Arguments {
    /// Lines with `old`, `new` and a `label`: conflict, same or compatible
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Also print each pair that did not get the best outcome
    #[arg(long)]
    misses: bool,
}

#[derive(Deserialize)]
struct Pair {
    old: String,
    new: String,
    label: Label,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Label {
    Conflict,
    Same,
    Compatible,
}

impl Label {
    fn is_met_by(self, outcome: Outcome) -> bool {
        match self {
            Self::Conflict => matches!(outcome, Outcome::Superseded | Outcome::Review),
            Self::Same => outcome == Outcome::Reinforced,
            Self::Compatible => outcome == Outcome::Stored,
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    for path in &arguments.files {
        let folder = tempfile::tempdir()?;
        let store = Store::open_with(folder.path().join("pairs.brain"), Options::new().no_model())?;
        let mut outcomes = BTreeMap::<Label, Vec<Outcome>>::new();
        for (line, Pair { old, new, label }) in data::read_lines(path)?.into_iter().enumerate() {
            let remember = |text| store.remember(Remember::new(text).brain(line.to_string()));
            remember(&old)?;
            let outcome = remember(&new)?.outcome;
            if arguments.misses && !label.is_met_by(outcome) {
                println!("{label:?}, but {outcome}: {old:?} then {new:?}");
            }
            outcomes.entry(label).or_default().push(outcome);
        }
        let row = |(label, all): (&Label, &Vec<Outcome>)| {
            let share = |wanted| {
                let count = all.iter().filter(|outcome| **outcome == wanted).count();
                format!("{count} ({:.0}%)", 100.0 * count as f64 / all.len() as f64)
            };
            [format!("{label:?}"), all.len().to_string()]
                .into_iter()
                .chain(OUTCOMES.map(share))
                .collect()
        };
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let heading: Vec<_> =
            [&*name, "pairs"].into_iter().chain(OUTCOMES.map(Outcome::as_str)).collect();
        table::print(&heading, &outcomes.iter().map(row).collect::<Vec<Vec<_>>>());
    }
    Ok(())
}
