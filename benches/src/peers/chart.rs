//! The medians as bars, in SVG. It has no background, and its colours suit light and dark pages.

use super::measure::{StoreFigures, TOKENS};
use super::report::Figures;
use super::system::System;
use crate::times::{Times, milliseconds};

const TEXT: &str = "#768390";
const BRAIN: &str = "#2f81f7";
const PEER: &str = "#8c959f";
const WIDTH: usize = 640;
/// Room on the left for the longest label in a wide font.
const MARGIN: usize = 16;
const LINE: usize = 20;
const BARS_START: f64 = 130.0;
const LONGEST_BAR: f64 = 330.0;

struct Bar {
    system: System,
    time: f64,
    note: String,
}

pub fn draw(figures: &Figures) -> String {
    let bar = |system, times: &Times, note| {
        (times.count() > 0).then(|| Bar { system, time: times.p50(), note })
    };
    let encode = figures
        .encoders
        .iter()
        .filter_map(|encoder| bar(encoder.system, &encoder.times[0], String::new()));
    let recall = figures.stores.iter().filter_map(|store| {
        let share = 100.0 * store.shares / store.recall.count() as f64;
        bar(store.system, &store.recall, format!(", finds {share:.0}%"))
    });
    // Brain's other two rows would repeat the first, and FTS5 alone embeds nothing.
    let is_drawn = |store: &&StoreFigures| {
        !matches!(store.system, System::Balanced | System::Fast | System::Fts5)
    };
    let add = (figures.stores.iter().filter(is_drawn))
        .filter_map(|store| bar(store.system, &store.add, String::new()));

    let panels: [(&str, Vec<Bar>); 3] = [
        ("Recall the top 10: median time, and evidence found", recall.collect()),
        ("Add one memory, embedding included", add.collect()),
        (&format!("Encode {} tokens on one thread", TOKENS[0]), encode.collect()),
    ];
    let (mut body, mut y) = (String::new(), 0);
    for (title, bars) in panels {
        body += &panel(title, bars, &mut y);
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{y}\" \
         viewBox=\"-{MARGIN} 0 {WIDTH} {y}\" font-family=\"system-ui, sans-serif\" \
         font-size=\"13\" fill=\"{TEXT}\">\n\
         <title>Median times of Brain and its peers</title>\n{body}</svg>\n"
    )
}

/// Each panel has a linear scale of its own. `y` moves past it.
fn panel(title: &str, mut bars: Vec<Bar>, y: &mut usize) -> String {
    bars.sort_by(|a, b| a.time.total_cmp(&b.time));
    let slowest = bars.last().map_or(1.0, |bar| bar.time);
    *y += LINE;
    let mut svg = format!("<text y=\"{y}\" font-weight=\"600\">{title}</text>\n");
    for Bar { system, time, note } in bars {
        *y += LINE;
        let length = (LONGEST_BAR * time / slowest).max(1.0);
        let (ink, fill) = if system.is_brain() { (BRAIN, BRAIN) } else { (TEXT, PEER) };
        svg += &format!(
            "<g fill=\"{ink}\"><text x=\"{}\" y=\"{y}\" text-anchor=\"end\">{}</text>\
             <rect x=\"{BARS_START}\" y=\"{}\" width=\"{length:.1}\" height=\"13\" fill=\"{fill}\"/>\
             <text x=\"{:.1}\" y=\"{y}\">{} ms{note}</text></g>\n",
            BARS_START - 8.0,
            system.label(),
            *y - 11,
            BARS_START + length + 6.0,
            milliseconds(time),
        );
    }
    *y += LINE / 2;
    svg
}
