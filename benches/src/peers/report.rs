//! The figures as Markdown.

use super::measure::{EncoderFigures, StoreFigures, TOKENS};
use super::system::System;
use crate::table;
use crate::times::Times;

pub struct Figures {
    pub encoders: Vec<EncoderFigures>,
    pub stores: Vec<StoreFigures>,
}

impl Figures {
    pub fn print(&self, versions: &str, turns: usize) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let kernel = brain_models::kernel_name();
        println!("{}, {cores} cores, {}, kernel `{kernel}`.", processor(), std::env::consts::OS);
        println!("{versions}.");
        let most = |count: fn(&StoreFigures) -> usize| self.stores.iter().map(count).max();
        let adds = most(|store| store.add.count()).unwrap_or(0);
        let recalls = most(|store| store.recall.count()).unwrap_or(0);
        println!("{turns} turns, {adds} timed adds, {recalls} questions. Times: p50 / p99, ms.\n");
        self.print_encoders();
        self.print_stores();
        self.print_ratios();
    }

    fn print_encoders(&self) {
        let row = |encoder: &EncoderFigures| {
            let times = encoder.times.iter().map(Times::cell);
            [encoder.system.label().to_owned()].into_iter().chain(times).collect()
        };
        let [short, long] = TOKENS.map(|tokens| format!("{tokens} tokens"));
        let rows: Vec<_> = self.encoders.iter().map(row).collect();
        table::print(&["Encoder", &short, &long], &rows);
    }

    fn print_stores(&self) {
        let row = |store: &StoreFigures| {
            let mut row = vec![store.system.label().to_owned()];
            row.extend([&store.add, &store.recall].into_iter().map(Times::cell));
            row.push(table::percent(store.shares, store.recall.count() as f64));
            row.push(format!("{:.0}", store.peak_megabytes.unwrap_or(f64::NAN)));
            row.push(format!("{:.1}", store.file_bytes as f64 / 1e6));
            row
        };
        let heading = ["Store", "Add", "Recall", "share@10", "Memory MB", "Files MB"];
        table::print(&heading, &self.stores.iter().map(row).collect::<Vec<_>>());
    }

    fn print_ratios(&self) {
        let encoder = |system| self.encoders.iter().find(|figures| figures.system == system);
        let store = |system| self.stores.iter().find(|figures| figures.system == system);
        let mut rows = Vec::new();
        let mut compare = |work: &str, pair: [System; 2], time: &dyn Fn(System) -> Option<f64>| {
            if let [Some(brain), Some(peer)] = pair.map(time) {
                let ratio = format!("{:.1}", peer / brain);
                rows.push(vec![work.to_owned(), pair[1].label().to_owned(), ratio]);
            }
        };
        for (index, tokens) in TOKENS.into_iter().enumerate() {
            let encode = |system| Some(encoder(system)?.times[index].p50());
            compare(&format!("Encode {tokens} tokens"), System::ENCODERS, &encode);
        }
        let recall = |system| Some(store(system)?.recall.p50());
        compare("`balanced` recall", [System::Balanced, System::Chroma], &recall);
        compare("`fast` recall", [System::Fast, System::Fts5], &recall);
        let add = |system| Some(store(system)?.add.p50());
        compare("Durable `remember`", [System::Remember, System::Mem0], &add);
        table::print(&["Work", "Peer", "Times as fast, at p50"], &rows);
    }
}

fn processor() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    name.map_or(std::env::consts::ARCH, |(_, name)| name.trim()).to_owned()
}
