//! Names, wrapped prose and lines of source.

const WIDTH: usize = 100;

/// Adds a formatted line to a `String`.
macro_rules! put {
    ($out:expr) => {
        $out.push('\n')
    };
    ($out:expr, $($format:tt)+) => {{
        $out.push_str(&format!($($format)+));
        $out.push('\n');
    }};
}
pub(super) use put;

/// Adds `text` as wrapped lines. The first begins with `first`, and the others with `rest`.
pub(super) fn wrap(out: &mut String, first: &str, rest: &str, text: &str) {
    let mut line = first.to_owned();
    for (index, word) in text.split(' ').enumerate() {
        if index > 0 && line.len() + 1 + word.len() > WIDTH {
            put!(out, "{line}");
            line = rest.to_owned();
        } else if index > 0 {
            line.push(' ');
        }
        line.push_str(word);
    }
    put!(out, "{}", line.trim_end());
}

pub(super) fn fits(line: &str) -> bool {
    line.len() <= WIDTH
}

pub(super) fn joined(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    items.into_iter().collect::<Vec<_>>().join(separator)
}

/// `valid_from` as `ValidFrom`.
pub(super) fn pascal(snake: &str) -> String {
    let capitalised = |word: &str| {
        let (first, rest) = word.split_at(word.len().min(1));
        first.to_uppercase() + rest
    };
    snake.split('_').map(capitalised).collect()
}

/// `valid_from` as `validFrom`.
pub(super) fn camel(snake: &str) -> String {
    let (first, rest) = snake.split_once('_').unwrap_or((snake, ""));
    first.to_owned() + &pascal(rest)
}

/// `TimeRange` as `time_range`.
pub(super) fn snake(pascal: &str) -> String {
    let mut name = String::new();
    for letter in pascal.chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

/// Whether `name` is one of the words in `reserved`.
pub(super) fn is_among(name: &str, reserved: &str) -> bool {
    reserved.split_whitespace().any(|word| word == name)
}
