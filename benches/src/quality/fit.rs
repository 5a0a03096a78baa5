//! `fit`: the ranker's weights, from questions with known evidence.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use brain_core::{Mode, tuning};

use super::softmax::{self, Choice, Contender};
use crate::data::{Set, Sources};
use crate::{Result, table};

const WEIGHTS_FILE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../brain-core/src/read/search/weights.rs");
/// The table's columns: a name, the mode, and whether there are token vectors.
const COLUMNS: [(&str, Mode, bool); 3] = [
    ("words", Mode::Fast, false),
    ("vectors", Mode::Balanced, false),
    ("tokens", Mode::Balanced, true),
];
/// The reranker is slow, and has only one weight.
const RERANKED_QUESTIONS: usize = 150;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sources: Sources,
    /// Where to write the weights
    #[arg(long, default_value = WEIGHTS_FILE, hide_default_value = true)]
    output: PathBuf,
    /// Keep the reranker's weight at this value, which saves most of the time
    #[arg(long)]
    reranker: Option<f64>,
}

/// A question's candidates, and how much evidence it has, gathered or not.
type Asked = (Choice, usize);

pub fn run(arguments: &Arguments) -> Result<()> {
    let sets = arguments.sources.load().collect::<Result<Vec<_>>>()?;
    let names = tuning::features();
    let (mut columns, mut rows) = (Vec::new(), Vec::new());
    for (column, mode, tokens) in COLUMNS {
        let asked = sets.iter().map(|set| ask(set, mode, tokens)).collect::<Result<Vec<_>>>()?;
        let choices: Vec<_> = asked.iter().flatten().map(|(choice, _)| choice).collect();
        let weights = softmax::fit(&choices, names.len());
        let scores = asked.iter().map(|asked| {
            format!(
                "{:.1} of {:.1}",
                share(asked, &weights, 10),
                share(asked, &weights, usize::MAX)
            )
        });
        rows.push([column.to_owned()].into_iter().chain(scores).collect());
        columns.push(weights);
    }
    let set_names = sets.iter().map(|set| set.name.as_str());
    table::print(
        &["share@10, of that gathered"].into_iter().chain(set_names).collect::<Vec<_>>(),
        &rows,
    );

    let reranker = arguments.reranker.map_or_else(|| fit_reranker(&sets), Ok)?;
    std::fs::write(&arguments.output, source(&names, &columns, reranker)?)?;
    println!("Wrote {}", arguments.output.display());
    Ok(())
}

/// Every set counts the same, so that a large one does not drown the others.
fn question_weight(set: &Set) -> f64 {
    (set.questions().count() as f64).recip()
}

fn ask(set: &Set, mode: Mode, tokens: bool) -> Result<Vec<Asked>> {
    let (weight, mut asked) = (question_weight(set), Vec::new());
    for (question, recall) in set.questions() {
        let mut passages = BTreeMap::<_, Vec<_>>::new();
        for example in tuning::examples(&set.store, recall.mode(mode), tokens)? {
            passages
                .entry(example.source_id.unwrap_or_default())
                .or_default()
                .push(example.features);
        }
        let contender =
            |(id, passages)| Contender { is_evidence: question.evidence.contains(&id), passages };
        let memories = passages.into_iter().map(contender).collect();
        asked.push((Choice { weight, memories }, question.evidence.len()));
    }
    Ok(asked)
}

fn share(asked: &[Asked], weights: &[f64], depth: usize) -> f64 {
    let of_question = |(choice, evidence): &Asked| {
        let score = |memory: &Contender| (memory.best_passage(weights).0, memory.is_evidence);
        let mut scored: Vec<_> = choice.memories.iter().map(score).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.iter().take(depth).filter(|(_, is_evidence)| *is_evidence).count() as f64
            / *evidence as f64
    };
    100.0 * asked.iter().map(of_question).sum::<f64>() / asked.len() as f64
}

/// What a logit of the reranker is worth, in the log odds of the ranker as it was built.
fn fit_reranker(sets: &[Set]) -> Result<f64> {
    let mut choices = Vec::new();
    for set in sets {
        let stride = set.questions().count().div_ceil(RERANKED_QUESTIONS).max(1);
        for (question, recall) in set.questions().step_by(stride) {
            let (hits, logits) = tuning::hits_and_logits(&set.store, recall)?;
            let contender = |(hit, logit): (brain_core::Hit, f32)| Contender {
                is_evidence: hit.memory.source_id.is_some_and(|id| question.evidence.contains(&id)),
                passages: vec![vec![10.0 * hit.score as f32, logit]],
            };
            let memories = hits.into_iter().zip(logits).map(contender).collect();
            choices.push(Choice { weight: question_weight(set) * stride as f64, memories });
        }
    }
    let weights = softmax::fit(&choices.iter().collect::<Vec<_>>(), 2);
    Ok(weights[1] / weights[0])
}

fn source(names: &[String], columns: &[Vec<f64>], reranker: f64) -> Result<String> {
    let mut text = String::from(
        "//! The ranker's weights, in log odds. `brain-bench fit` writes this file.\n\
         #![allow(clippy::approx_constant)]\n\n\
         use super::features::Feature::{self, *};\n\n\
         /// With words alone, with vectors, and with token vectors too.\n\
         pub(super) const WEIGHTS: &[(Feature, [f32; 3])] = &[\n",
    );
    for (index, name) in names.iter().enumerate() {
        let row: Vec<_> = columns.iter().map(|weights| format!("{:.2}", weights[index])).collect();
        writeln!(text, "    ({name}, [{}]),", row.join(", "))?;
    }
    writeln!(
        text,
        "];\n\n/// For each logit of the reranker.\npub(super) const RERANKER: f32 = {reranker:.2};"
    )?;
    Ok(text)
}
