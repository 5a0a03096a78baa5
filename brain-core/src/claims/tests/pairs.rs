use super::*;

#[test]
#[ignore]
fn probe() {
    let file = std::fs::read_to_string(std::env::var("PROBE").unwrap()).unwrap();
    let mut tally = std::collections::BTreeMap::new();
    for row in file.lines() {
        let Ok(pair) = serde_json::from_str::<serde_json::Value>(row) else {
            let whole = read(row, &Attributes::default()).is_whole;
            println!("{row}\n      {}{}", lines(row), if whole { "" } else { " (part)" });
            continue;
        };
        let [old, new, label] = ["old", "new", "label"].map(|key| pair[key].as_str().unwrap());
        let found = verdict(old, new);
        *tally.entry(format!("{label} {found:?}")).or_insert(0) += 1;
        let is_right = matches!(
            (label, found),
            ("conflict", Verdict::Change | Verdict::Doubt)
                | ("same", Verdict::Same)
                | ("compatible", Verdict::Compatible)
        );
        if !is_right || std::env::var("ALL").is_ok() {
            let a = Attributes::default();
            let j = judge(&read(old, &a), &read(new, &a), &a);
            println!(
                "{label} {found:?}{}: {old} // {new}\n      {}  //  {}",
                if j != found { " SLOT" } else { "" },
                lines(old),
                lines(new)
            );
        }
    }
    println!("{tally:?}");
}
