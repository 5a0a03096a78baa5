//! A conversation goes in, a fact changes, and recall shows the new one, the old one and why.

use std::error::Error;
use std::process::ExitCode;

use brain_core::{Context, Options, Progress, Recall, Remember, Store, Timestamp, Turn};

const CONVERSATION: &[(&str, &str)] = &[
    ("Noor", "We adopted a greyhound yesterday! Her name is Biscuit."),
    ("assistant", "Congratulations! How is she settling in?"),
    ("Noor", "She hides under the desk whenever there is thunder."),
    ("assistant", "A covered crate can help. How is the bakery's website coming along?"),
    ("Noor", "Nearly done. The order form still fails with ERR_4012 on Safari."),
];

fn main() -> ExitCode {
    match tell() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn tell() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let options = Options::new().on_progress(announce_download);
    let store = Store::open_with(folder.path().join("noor.brain"), options)?;

    println!("== Noor talks to an assistant on 9 March 2024");
    let said_at: Timestamp = "2024-03-09T10:00:00Z".parse()?;
    let mut turns = Vec::new();
    for (speaker, text) in CONVERSATION {
        println!("{speaker}: {text}");
        turns.push(Turn::new(*text).speaker(*speaker).session("march").at(said_at));
    }
    for notice in store.ingest(turns)?.notices {
        eprintln!("note: {notice}");
    }

    println!("\n== A fact changes");
    for (since, text) in [("2021-05-01", "I live in Leeds"), ("2024-09-01", "I live in Porto")] {
        // A key has one current value, so the second home supersedes the first.
        let fact = Remember::new(text).key("home").valid_from(since.parse::<Timestamp>()?);
        println!("From {since}: {text} (rule: {})", store.remember(fact)?.rule);
    }

    ask(&store, "Where do I live?")?;
    ask(&store, "Where did I live before?")?;
    ask(&store, "What breed is the dog?")?;

    let topic = "Fix the bug in the order form";
    println!("\n== The block for a prompt about: {topic}");
    println!("{}", store.context(Context::new().query(topic))?.text);
    Ok(())
}

/// Prints the best hit, and the signals that did most to put it there.
fn ask(store: &Store, question: &str) -> brain_core::Result<()> {
    println!("\n== {question}");
    for hit in store.recall(Recall::new(question).limit(1))?.hits {
        let memory = &hit.memory;
        println!("{} [{}, {}]", memory.text, memory.layer, memory.status);
        let why = hit.why.iter().take(4).map(|why| format!("{} {:+.2}", why.signal, why.added));
        println!("why: {}", why.collect::<Vec<_>>().join(", "));
    }
    Ok(())
}

fn announce_download(progress: &Progress) {
    if progress.task.starts_with("downloading") && progress.done == 0 {
        eprintln!("{} (first run only)", progress.task);
    }
}
