//! `narrowed`: what an actor's grants add to a recall.

use brain_core::{GiveGrant, GiveRelease, Mode, SetGroup};

use crate::data::Sources;
use crate::times::Times;
use crate::{Result, table};

const ACTOR: &str = "agent:reader";
const GROUP: &str = "group:readers";
/// Each brain also has this many grants to others, which a read has to pass over.
const BYSTANDERS: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sources: Sources,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut rows = Vec::new();
    for set in arguments.sources.load() {
        let set = set?;
        set.store.set_group(SetGroup::new(GROUP, vec![ACTOR.to_owned()]))?;
        for brain in (0..set.conversations.len()).map(|line| line.to_string()) {
            let others = (0..BYSTANDERS).map(|number| format!("agent:{number}"));
            for actor in others.chain([GROUP.to_owned()]) {
                set.store.grant(GiveGrant::new(actor).brain(&brain))?;
            }
            // The actor then searches as much as the owner does.
            for domain in ["health", "finance"] {
                set.store.release(GiveRelease::new(GROUP).brain(&brain).domain(domain))?;
            }
        }
        let handles = [set.store.clone(), set.store.as_actor(ACTOR)?];
        for mode in [Mode::Fast, Mode::Balanced] {
            let mut times = [Times::default(), Times::default()];
            for (number, (_, recall)) in set.questions().enumerate() {
                // Whoever asks second finds the caches warm, so they take turns at being first.
                for who in [number % 2, 1 - number % 2] {
                    times[who].measure(|| handles[who].recall(recall.clone().mode(mode)))?;
                }
            }
            let ratio = format!("{:.2}", times[1].p50() / times[0].p50());
            rows.push(vec![
                set.name.clone(),
                mode.to_string(),
                times[0].cell(),
                times[1].cell(),
                ratio,
            ]);
        }
    }
    table::print(&["Set", "Mode", "Owner, p50 / p99, ms", "Actor", "Ratio"], &rows);
    Ok(())
}
