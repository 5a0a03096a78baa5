//! Results as Markdown tables, ready for the docs.

pub fn print(heading: &[&str], rows: &[Vec<String>]) {
    let heading: Vec<_> = heading.iter().map(ToString::to_string).collect();
    let width = |column: usize| {
        let cells = rows.iter().chain([&heading]).filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..heading.len()).map(width).collect();
    let rule = widths.iter().map(|width| "-".repeat(*width)).collect();
    for row in [&heading, &rule].into_iter().chain(rows) {
        let cells: Vec<_> =
            row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        println!("| {} |", cells.join(" | "));
    }
    println!();
}

pub fn percent(part: f64, whole: f64) -> String {
    if whole == 0.0 { "-".to_owned() } else { format!("{:.1}", 100.0 * part / whole) }
}
