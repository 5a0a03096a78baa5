//! `encode`: what understanding an exchange adds to storing it.

use std::path::PathBuf;

use brain_core::{Claim, Encode, Ingest, Kind, Remember, Store, Turn};

use crate::data::{self, Conversation};
use crate::times::Times;
use crate::{Result, table};

#[derive(clap::Args)]
pub struct Arguments {
    /// An evaluation set. Each two turns of it are taken as a prompt and its response
    file: PathBuf,
    /// How many exchanges to write
    #[arg(long, default_value_t = 1000)]
    exchanges: usize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let conversations: Vec<Conversation> = data::read_lines(&arguments.file)?;
    let exchanges = conversations.iter().flat_map(|line| line.turns.as_chunks().0);
    let folder = tempfile::tempdir()?;
    let open = |name: &str| Store::open(folder.path().join(name));
    let stores = [open("one.brain")?, open("two.brain")?, open("encoded.brain")?];
    let ([mut as_one, mut as_two, mut encoded], mut derived) =
        ([(); 3].map(|()| Times::default()), 0);
    // The three take turns, so that a slow spell falls on all alike.
    for [prompt, response] in exchanges.take(arguments.exchanges) {
        let (prompt, response) = (&prompt.text, &response.text);
        let unread = Remember::new(format!("{prompt}\n{response}")).claims(Vec::<Claim>::new());
        as_one.measure(|| stores[0].remember(unread.kind(Kind::Semantic)))?;
        let turns = [Turn::new(prompt).speaker("user"), Turn::new(response).speaker("assistant")];
        as_two.measure(|| stores[1].ingest(Ingest::new(turns).derive(false)))?;
        let exchange = Encode::new(prompt, response).user("someone").agent("helper");
        derived += encoded.measure(|| stores[2].encode(exchange))?.derived.len();
    }
    let row = |name: &str, times: &Times| {
        vec![name.to_owned(), times.cell(), format!("{:.2}", encoded.p50() / times.p50())]
    };
    let rows = [
        row("`remember` of both texts as one, read for no claims", &as_one),
        row("`ingest` of the two turns, deriving nothing", &as_two),
        row(&format!("`encode`, which derived {derived} memories"), &encoded),
    ];
    table::print(&["Write, embedding included", "p50 / p99, ms", "`encode` over it"], &rows);
    Ok(())
}
