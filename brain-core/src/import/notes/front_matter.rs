//! The title, date and tags that a note gives between two lines of dashes at its top.

const FENCE: &str = "---";

#[derive(Default)]
pub(super) struct FrontMatter {
    pub(super) title: Option<String>,
    pub(super) date: Option<String>,
    pub(super) tags: Vec<String>,
}

impl FrontMatter {
    /// Also returns the note without them. Other fields stay in it, and every line keeps its number.
    pub(super) fn take_from(note: &str) -> (Self, String) {
        let (mut front, mut lines) = (Self::default(), note.lines().collect::<Vec<_>>());
        let mut filled = lines
            .iter()
            .map(|line| line.trim_end())
            .enumerate()
            .filter(|(_, line)| !line.is_empty());
        let start = filled.next().filter(|(_, line)| *line == FENCE);
        let first = filled.next().filter(|(_, line)| line.contains(':'));
        let end = filled.find(|(_, line)| *line == FENCE);
        let (Some((start, _)), Some(_), Some((end, _))) = (start, first, end) else {
            return (front, note.to_owned());
        };
        (lines[start], lines[end]) = ("", "");
        let mut key = String::new();
        for line in &mut lines[start + 1..end] {
            let value = match (line.trim_start().strip_prefix("- "), line.split_once(':')) {
                (Some(item), _) => item,
                (None, Some((name, value))) => {
                    key = name.to_lowercase();
                    value
                }
                (None, None) => continue,
            };
            match key.as_str() {
                "title" => front.title = unquoted(value),
                "date" | "created" if front.date.is_none() => {
                    front.date = unquoted(value);
                }
                "tags" => front.tags.extend(value.split([',', '[', ']']).filter_map(unquoted)),
                _ => continue,
            }
            *line = "";
        }
        (front, lines.join("\n"))
    }
}

fn unquoted(value: &str) -> Option<String> {
    Some(value.trim().trim_matches(['"', '\'']).to_owned()).filter(|value| !value.is_empty())
}
