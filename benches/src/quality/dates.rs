//! `dates`: date phrases against their accepted days.

use std::path::PathBuf;

use brain_core::{Timestamp, tuning};
use serde::Deserialize;

use crate::{Result, data, table};

const DAY_MICROS: i64 = 86_400_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Lines of `text`, `said_at` (local time) and `any_of` (ranges of days, end exclusive)
    file: PathBuf,
}

#[derive(Deserialize)]
struct Line {
    text: String,
    said_at: String,
    #[serde(default)]
    phrase: Option<String>,
    any_of: Vec<[Timestamp; 2]>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut dated, mut right, mut dateless, mut invented) = (0.0, 0.0, 0.0, 0.0);
    for line in data::read_lines::<Line>(&arguments.file)? {
        let found = tuning::first_date(&line.text, format!("{}Z", line.said_at).parse()?);
        if line.any_of.is_empty() {
            (dateless, invented) = (dateless + 1.0, invented + f64::from(found.is_some()));
            continue;
        }
        // The labels end "from X to Y" at the start of Y, and allow Y to be included.
        let is_range = line.phrase.as_deref().is_some_and(|phrase| {
            [" to ", " and ", " until ", " till ", " through ", "-"]
                .iter()
                .any(|word| phrase.contains(word))
        });
        let accepts = |[start, end]: &[Timestamp; 2]| {
            found.as_ref().is_some_and(|found| {
                let extra_days = (found.end.unix_micros() - end.unix_micros()) / DAY_MICROS;
                let is_one_unit = matches!(extra_days, 1 | 28..=31 | 365 | 366);
                found.start == *start && (extra_days == 0 || (is_range && is_one_unit))
            })
        };
        (dated, right) = (dated + 1.0, right + f64::from(line.any_of.iter().any(accepts)));
    }
    let row = |what: &str, part, whole: f64| {
        vec![what.to_owned(), whole.to_string(), table::percent(part, whole)]
    };
    let rows = [
        row("with a date, read rightly", right, dated),
        row("with none, given one", invented, dateless),
    ];
    table::print(&["lines", "count", "%"], &rows);
    Ok(())
}
