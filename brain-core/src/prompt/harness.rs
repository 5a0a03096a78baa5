//! Tells what the person typed from what Claude Code wraps around it.

/// A name that ends in a hyphen or an underscore stands for all that begin with it.
const TAGS: [&str; 11] = [
    "system-reminder",
    "local-command-",
    "command-",
    "bash-",
    "task-notification",
    "teammate-message",
    "user-prompt-submit-hook",
    "session-start-hook",
    "hook_output",
    "ide_",
    "brain-memory",
];

const NOTICES: [&str; 2] = ["Caveat: The messages below", "[Request interrupted by user"];

/// Removes the reminders, notices and command output that Claude Code adds to a prompt.
pub fn strip_harness(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    // Searching again for an end that is missing would take quadratic time.
    let mut unclosed = Vec::new();
    while let Some(start) = rest.find('<') {
        kept.push_str(&rest[..start]);
        rest = &rest[start + 1..];
        let name = tag_at(rest).filter(|name| !unclosed.contains(name) && unclosed.len() < 64);
        match name.and_then(|name| rest.split_once(&format!("</{name}>"))) {
            Some((_, after)) => rest = after,
            // Left open at the start of a line, it runs to the end. Elsewhere it is only spoken of.
            None if name.is_some() && (kept.is_empty() || kept.ends_with('\n')) => rest = "",
            None => {
                unclosed.extend(name);
                kept.push('<');
            }
        }
    }
    kept.push_str(rest);
    let is_own = |line: &&str| !NOTICES.iter().any(|notice| line.starts_with(notice));
    kept.lines().filter(is_own).collect::<Vec<_>>().join("\n").trim().to_owned()
}

fn tag_at(text: &str) -> Option<&str> {
    let name = &text[..text.find(|c: char| !c.is_ascii_lowercase() && !"-_".contains(c))?];
    let is_meant =
        |tag: &&str| name == *tag || (tag.ends_with(['-', '_']) && name.starts_with(tag));
    TAGS.iter().any(is_meant).then_some(name)
}
