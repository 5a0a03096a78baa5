//! `recall`: how much of the evidence is in the top hits.

use std::collections::BTreeMap;

use brain_core::{Memory, Mode, Recall, Store, tuning};

use super::tally::Tally;
use crate::data::Sources;
use crate::{Result, table};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sources: Sources,
    /// The modes to measure: fast, balanced or deep
    #[arg(long, value_delimiter = ',', default_value = "fast,balanced")]
    modes: Vec<Mode>,
}

enum Ranker {
    Bm25,
    Cosine,
    Brain(Mode),
}

impl Ranker {
    fn name(&self) -> String {
        match self {
            Self::Bm25 => "BM25 alone".to_owned(),
            Self::Cosine => "cosine alone".to_owned(),
            Self::Brain(mode) => format!("Brain, {mode}"),
        }
    }

    fn rank(&self, store: &Store, recall: Recall) -> Result<Vec<Memory>> {
        Ok(match *self {
            Self::Bm25 => tuning::by_bm25(store, recall.mode(Mode::Fast))?,
            Self::Cosine => tuning::by_cosine(store, recall)?,
            Self::Brain(mode) => {
                let recalled = store.recall(recall.mode(mode))?;
                if recalled.mode != mode {
                    return Err(recalled.notices.join("; ").into());
                }
                recalled.hits.into_iter().map(|hit| hit.memory).collect()
            }
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let modes = arguments.modes.iter().copied().map(Ranker::Brain);
    let rankers: Vec<_> = [Ranker::Bm25, Ranker::Cosine].into_iter().chain(modes).collect();
    let mut headline: Vec<_> = rankers.iter().map(|ranker| vec![ranker.name()]).collect();
    let mut heading = vec!["share@10".to_owned()];
    for set in arguments.sources.load() {
        let set = set?;
        // By category, where `None` is all of them, and then by ranker.
        let mut tallies = BTreeMap::<(Option<&str>, usize), Tally>::new();
        for (question, recall) in set.questions() {
            for (index, ranker) in rankers.iter().enumerate() {
                let memories = ranker.rank(&set.store, recall.clone())?;
                let found: Vec<_> = memories.into_iter().map(|memory| memory.source_id).collect();
                for category in [None, Some(question.category.as_str())] {
                    tallies.entry((category, index)).or_default().add(&question.evidence, &found);
                }
            }
        }
        let mut rows = Vec::new();
        for ((category, ranker), tally) in &tallies {
            let labels = [
                category.unwrap_or("all").to_owned(),
                tally.questions.to_string(),
                rankers[*ranker].name(),
            ];
            rows.push([labels, tally.cells()].concat());
            headline[*ranker]
                .extend(category.is_none().then(|| format!("{:.1}", tally.share_at_10())));
        }
        table::print(&[&set.name, "questions", "ranker", "share at 1, 5, 10", "any", "all"], &rows);
        heading.push(set.name.clone());
    }
    table::print(&heading.iter().map(String::as_str).collect::<Vec<_>>(), &headline);
    Ok(())
}
