//! Changes that keep most of an input's shape, so that it gets past a parser's first checks.

use std::ops::Range;

use fastrand::Rng;
use serde_json::{Deserializer, Value};

const ODD_VALUES: [&str; 16] = [
    "null",
    "true",
    "0",
    "-1",
    "4294967295",
    "9223372036854775807",
    "1e308",
    "[]",
    "{}",
    r#"[""]"#,
    r#""""#,
    r#"" ""#,
    r#""0001-01-01T00:00:00Z""#,
    r#""9999-12-31T23:59:59Z""#,
    r#""99999999999999999999.999999""#,
    r#""İß\u0000京👩‍👩‍👧""#,
];
const ODD_WORDS: [&str; 12] =
    ["0", "99999999999999999999", "İ", "é", "京", "’", "\"", "\\", "\r", "\n", "-", "."];

/// `input` with one change, which may bring in a part of another seed.
pub fn mutate(input: &[u8], seeds: &[Vec<u8>], random: &mut Rng) -> Vec<u8> {
    let other = &seeds[random.usize(..seeds.len())];
    let odd = |list: &[&'static str], random: &mut Rng| list[random.usize(..list.len())].as_bytes();
    let (place, part) = match (random.usize(..8), field(input, random), field(other, random)) {
        (0 | 1, Some((_, value)), _) => (value, odd(&ODD_VALUES, random).to_vec()),
        (2, Some((_, value)), Some((_, theirs))) => (value, other[theirs].to_vec()),
        (3, Some((key, _)), Some((their_key, theirs))) => {
            (key..key, [&other[their_key..theirs.end], b","].concat())
        }
        (4, ..) => (span(input, random, b" "), odd(&ODD_WORDS, random).to_vec()),
        (5, ..) => (input.len()..input.len(), [b"\n", &other[span(other, random, b"\n")]].concat()),
        (6, ..) => (span(input, random, b"\n"), other[span(other, random, b"\n")].to_vec()),
        _ => (span(input, random, b" :=;\n"), other[span(other, random, b" \n")].to_vec()),
    };
    [&input[..place.start], &part, &input[place.end..]].concat()
}

/// Some stretch between two of the `ends`.
fn span(bytes: &[u8], random: &mut Rng, ends: &[u8]) -> Range<usize> {
    let (at, is_end) = (random.usize(..=bytes.len()), |byte: &u8| ends.contains(byte));
    let start = bytes[..at].iter().rposition(is_end).map_or(0, |end| end + 1);
    start..bytes[at..].iter().position(is_end).map_or(bytes.len(), |length| at + length)
}

/// Some field of a JSON object: where its key starts, and its value.
fn field(bytes: &[u8], random: &mut Rng) -> Option<(usize, Range<usize>)> {
    let at = random.usize(..=bytes.len());
    let quote = at + bytes[at..].windows(2).position(|pair| pair == b"\":")?;
    let mut values = Deserializer::from_slice(&bytes[quote + 2..]).into_iter::<Value>();
    values.next()?.ok()?;
    let key = bytes[..quote].iter().rposition(|byte| *byte == b'"')?;
    Some((key, quote + 2..quote + 2 + values.byte_offset()))
}
