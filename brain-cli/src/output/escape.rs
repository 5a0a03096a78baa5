//! Keeps stored text from acting on a terminal.

/// Controls, which start ANSI sequences; line separators; and bidi embeddings and overrides.
fn is_active(c: char) -> bool {
    (c.is_control() && c != '\t') || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line, in which active characters are spelled out, as in `\n` and `\u{1b}`.
pub(super) fn text(text: &str) -> String {
    replace(text, |c| c.escape_default().to_string())
}

/// The same JSON value, with the active characters that JSON allows in a string escaped too.
pub(super) fn json(json: &str) -> String {
    replace(json, |c| format!("\\u{:04x}", u32::from(c)))
}

fn replace(text: &str, spell: impl Fn(char) -> String) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_active(c) {
            escaped.push_str(&spell(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}
