//! `relevance`: what a context block would keep, and what filler it would bring.

use brain_core::Mode;

use crate::data::Sources;
use crate::{Result, table};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sources: Sources,
}

/// Questions on subjects that everyday conversations seldom touch.
const UNRELATED: &str = include_str!("unrelated.txt");

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut rows = Vec::new();
    for set in arguments.sources.load() {
        let set = set?;
        for mode in [Mode::Fast, Mode::Balanced] {
            let (mut found, mut kept, mut asked, mut filled) = (0.0, 0.0, 0.0, 0.0);
            for (question, recall) in set.questions() {
                for hit in set.store.recall(recall.mode(mode))?.hits {
                    if hit.memory.source_id.is_some_and(|id| question.evidence.contains(&id)) {
                        (found, kept) = (found + 1.0, kept + f64::from(hit.relevant));
                    }
                }
            }
            for line in 0..set.conversations.len() {
                for question in UNRELATED.lines() {
                    let recall =
                        brain_core::Recall::new(question).brain(line.to_string()).mode(mode);
                    let is_filled = set.store.recall(recall)?.hits.iter().any(|hit| hit.relevant);
                    (asked, filled) = (asked + 1.0, filled + f64::from(is_filled));
                }
            }
            let shares = [table::percent(kept, found), table::percent(filled, asked)];
            rows.push([[set.name.clone(), mode.to_string()], shares].concat());
        }
    }
    table::print(
        &[
            "set",
            "mode",
            "found evidence marked relevant",
            "unrelated questions with a relevant hit",
        ],
        &rows,
    );
    Ok(())
}
