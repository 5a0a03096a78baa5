//! `extraction`: what `ingest` derives from turns, against labelled triples and evidence turns.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use brain_core::{
    Chore, Claim, Filter, Form, Ingest, List, Maintain, Memory, Options, Store, Turn,
};
use serde::Deserialize;

use crate::data::{self, Conversation};
use crate::{Result, table};

const DERIVED_FORMS: [Form; 4] = [Form::Statement, Form::Instruction, Form::Loop, Form::Procedure];
const SPEAKER_WORDS: [&str; 6] = ["i", "me", "my", "we", "our", "myself"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Lines of `text` and `triples`, or evaluation sets with one conversation a line
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Use one turn in this many
    #[arg(long, default_value = "1")]
    every: std::num::NonZeroUsize,
    /// Begin at this turn, counting from 0
    #[arg(long, default_value_t = 0)]
    from: usize,
    /// Of those, use only a random sample of this many
    #[arg(long)]
    turns: Option<usize>,
    /// Have this local chat model read the turns too: a folder, a GGUF file or a repository
    #[arg(long, value_name = "SOURCE")]
    chat_model: Option<PathBuf>,
    /// Print this many of each file's derived memories as JSON lines, for labelling. With a chat
    /// model, only those that it added
    #[arg(long, default_value_t = 0)]
    sample: usize,
    /// The seed that draws both samples
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Line {
    Labelled { text: String, triples: Vec<Triple> },
    Conversation(Conversation),
}

#[derive(Clone, Deserialize)]
struct Triple {
    head: String,
    tail: String,
}

#[derive(Clone)]
struct Case {
    turn: Turn,
    triples: Vec<Triple>,
    /// A question of its conversation is answered by it.
    is_evidence: bool,
    derived: Vec<Memory>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    for path in &arguments.files {
        let all = read_cases(path)?.into_iter();
        let mut cases: Vec<_> = all.skip(arguments.from).step_by(arguments.every.get()).collect();
        if let Some(count) = arguments.turns {
            fastrand::Rng::with_seed(arguments.seed).shuffle(&mut cases);
            cases.truncate(count);
        }
        derive(&mut cases, arguments.chat_model.as_deref())?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if arguments.chat_model.is_some() {
            let added = keeping(&cases, |memory| !is_by_rules(memory));
            print_scores(&format!("{name}, rules"), &keeping(&cases, is_by_rules));
            print_scores(&format!("{name}, chat model"), &added);
            print_scores(&format!("{name}, both"), &cases);
            print_sample(&added, arguments);
        } else {
            print_scores(&name, &cases);
            print_sample(&cases, arguments);
        }
    }
    Ok(())
}

fn is_by_rules(memory: &Memory) -> bool {
    memory.extraction_method.as_deref() == Some("rules")
}

/// The same cases, with only some of what was derived.
fn keeping(cases: &[Case], is_kept: fn(&Memory) -> bool) -> Vec<Case> {
    let mut cases = cases.to_vec();
    cases.iter_mut().for_each(|case| case.derived.retain(is_kept));
    cases
}

fn print_scores(name: &str, cases: &[Case]) {
    let is_labelled = cases.iter().any(|case| !case.triples.is_empty());
    let rows = if is_labelled { against_triples(cases) } else { against_evidence(cases) };
    table::print(&[name, "count", "%"], &rows);
}

fn read_cases(path: &Path) -> Result<Vec<Case>> {
    let case =
        |turn, triples, is_evidence| Case { turn, triples, is_evidence, derived: Vec::new() };
    let mut cases = Vec::new();
    for line in data::read_lines(path)? {
        match line {
            Line::Labelled { text, triples } => {
                cases.push(case(Turn::new(text).speaker("user"), triples, false));
            }
            Line::Conversation(Conversation { turns, questions }) => {
                let evidence: HashSet<_> = questions.iter().flat_map(|one| &one.evidence).collect();
                let by_people = turns.iter().filter(|turn| {
                    turn.speaker.as_deref() != Some("assistant") && !turn.text.trim().is_empty()
                });
                for said in by_people {
                    cases.push(case(said.to_turn(), Vec::new(), evidence.contains(&said.id)));
                }
            }
        }
    }
    Ok(cases)
}

/// Each turn has a brain of its own, so that nothing derived is merged into an earlier memory.
fn derive(cases: &mut [Case], chat_model: Option<&Path>) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut options = Options::new().no_model();
    if let Some(source) = chat_model {
        options = options.local_chat_model(source);
    }
    let store = Store::open_with(folder.path().join("extraction.brain"), options)?;
    for (number, case) in cases.iter().enumerate() {
        store.ingest(Ingest::new(vec![case.turn.clone()]).brain(number.to_string()))?;
    }
    if chat_model.is_some() {
        have_turns_read(&store)?;
    }
    for (number, case) in cases.iter_mut().enumerate() {
        let derived = Filter::new().forms(DERIVED_FORMS);
        let request = List::new().brain(number.to_string()).filter(derived).include_history(true);
        case.derived = store.list(request)?.memories;
        case.derived.sort_by(|one, other| one.text.cmp(&other.text));
    }
    Ok(())
}

fn have_turns_read(store: &Store) -> Result<()> {
    loop {
        let report = store.maintain(Maintain::new().chores([Chore::Extract]))?;
        // A model that failed would otherwise score as one that found nothing.
        if !report.notices.is_empty() {
            return Err(report.notices.join("; ").into());
        }
        if report.finished {
            return Ok(());
        }
    }
}

/// A row for how many `outcomes` there are, and the share that are true.
fn row(what: &str, outcomes: impl Iterator<Item = bool>) -> Vec<String> {
    let count = |(part, whole), outcome| (part + f64::from(outcome), whole + 1.0);
    let (part, whole) = outcomes.fold((0.0, 0.0), count);
    vec![what.to_owned(), whole.to_string(), table::percent(part, whole)]
}

fn against_triples(cases: &[Case]) -> Vec<Vec<String>> {
    let triples = || cases.iter().flat_map(|case| case.triples.iter().map(move |one| (case, one)));
    let found = |is_in: fn(&Triple, &Memory) -> bool| {
        triples().map(move |(case, triple)| case.derived.iter().any(|one| is_in(triple, one)))
    };
    let is_labelled =
        |(case, memory): (&Case, &Memory)| case.triples.iter().any(|one| one.is_in_text(memory));
    vec![
        row("turns that yield a memory", cases.iter().map(|case| !case.derived.is_empty())),
        row("triples found in a memory's text", found(Triple::is_in_text)),
        row("triples found in a claim", found(Triple::is_in_claims)),
        row("memories that hold a triple", memories(cases).map(is_labelled)),
    ]
}

fn against_evidence(cases: &[Case]) -> Vec<Vec<String>> {
    let yields = |is_evidence: bool| {
        let chosen = cases.iter().filter(move |case| case.is_evidence == is_evidence);
        chosen.map(|case| !case.derived.is_empty())
    };
    vec![
        row("evidence turns that yield a memory", yields(true)),
        row("other turns that yield a memory", yields(false)),
        row("memories with a claim", memories(cases).map(|(_, one)| !one.claims.is_empty())),
    ]
}

fn memories(cases: &[Case]) -> impl Iterator<Item = (&Case, &Memory)> {
    cases.iter().flat_map(|case| case.derived.iter().map(move |memory| (case, memory)))
}

impl Triple {
    fn is_in_text(&self, memory: &Memory) -> bool {
        holds(&memory.text, &self.head) && holds(&memory.text, &self.tail)
    }

    /// A label may put in its tail what a claim has as its attribute, as with "I swim".
    fn is_in_claims(&self, memory: &Memory) -> bool {
        memory.claims.iter().any(|Claim { subject, attribute, value, .. }| {
            holds(subject, &self.head)
                && holds(&format!("{subject} {attribute} {value}"), &self.tail)
        })
    }
}

/// Whether every word of `part` is in `text`.
fn holds(text: &str, part: &str) -> bool {
    let all: HashSet<_> = words(text).collect();
    words(part).all(|word| all.contains(&word))
}

/// In lower case, with no plural ending, and with one word for the speaker.
fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).map(|word| {
        let is_speaker = SPEAKER_WORDS.contains(&word.as_str());
        if is_speaker { "i" } else { word.trim_end_matches('s') }.to_owned()
    })
}

fn print_sample(cases: &[Case], arguments: &Arguments) {
    let mut all: Vec<_> = memories(cases).collect();
    fastrand::Rng::with_seed(arguments.seed).shuffle(&mut all);
    for (case, memory) in all.into_iter().take(arguments.sample) {
        let Memory { text, kind, form, claims, .. } = memory;
        let turn = &case.turn.text;
        let line = serde_json::json!(
            {"turn": turn, "text": text, "kind": kind, "form": form, "claims": claims}
        );
        println!("{line}");
    }
}
