//! Keeps stored text from acting on a terminal.

/// Controls, which start ANSI sequences; line separators; and bidi embeddings and overrides.
fn is_active(c: char) -> bool {
    (c.is_control() && c != '\t') || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line, in which active characters are spelled out, as in `\n` and `\u{1b}`.
pub(super) fn text(text: &str) -> String {
    replace(text, is_active, |c| c.escape_default().to_string())
}

/// The same JSON value, with the active characters that JSON allows in a string escaped too.
pub(super) fn json(json: &str) -> String {
    replace(json, is_active, in_json)
}

fn in_json(c: char) -> String {
    c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect()
}

fn replace(text: &str, is_unsafe: impl Fn(char) -> bool, spell: fn(char) -> String) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) {
            escaped.push_str(&spell(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// One word of a command line for a POSIX shell.
pub(crate) fn shell_word(word: &str) -> String {
    if word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=:@".contains(c)) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
