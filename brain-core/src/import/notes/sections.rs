//! Cuts a note at its headings.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

/// A longer section is cut at its next blank line, and at any line once it is twice as long.
const LONG_SECTION: usize = 64 << 10;
const LONGEST_HEADING: usize = 200;
/// A paragraph that is all bold serves as a heading, below those of every level.
const BOLD_LEVEL: usize = 7;

pub(super) struct Section {
    /// Its own heading last.
    pub(super) headings: Vec<String>,
    pub(super) line: usize,
    /// With its heading, and with no run of blank lines.
    pub(super) text: String,
    heading_lines: usize,
}

impl Section {
    /// What it is known by when its heading is changed. A few words alone, such as "To be done",
    /// could be any section's.
    pub(super) fn wording(&self) -> &str {
        const FEWEST_BYTES: usize = 24;
        let body = self.text.splitn(self.heading_lines + 1, '\n').nth(self.heading_lines);
        body.map(str::trim_start).filter(|body| body.len() >= FEWEST_BYTES).unwrap_or(&self.text)
    }
}

struct Heading {
    level: usize,
    words: String,
    bytes: Range<usize>,
}

pub(super) fn of(note: &str, is_markdown: bool) -> Vec<Section> {
    let opening = Heading { level: usize::MAX, words: String::new(), bytes: 0..0 };
    let mut all = vec![opening];
    if is_markdown {
        all.extend(headings(note));
    }
    let (mut sections, mut above, mut line) = (Vec::new(), Vec::<&Heading>::new(), 1);
    for (index, heading) in all.iter().enumerate() {
        let next = all.get(index + 1);
        let end = next.map_or(note.len(), |next| next.bytes.start);
        above.retain(|other| other.level < heading.level);
        above.extend((index > 0).then_some(heading));
        // A heading with nothing but others under it is kept in their titles.
        let is_only_parent = note[heading.bytes.end..end].trim().is_empty()
            && next.is_some_and(|next| next.level > heading.level);
        let text = &note[heading.bytes.start..end];
        for (offset, text) in pieces(text).into_iter().filter(|_| !is_only_parent) {
            let headings = above.iter().map(|heading| heading.words.clone()).collect();
            let heading_lines =
                if offset == 0 { note[heading.bytes.clone()].lines().count() } else { 0 };
            sections.push(Section { headings, line: line + offset, text, heading_lines });
        }
        line += text.matches('\n').count();
    }
    sections
}

/// Those at the top level only, so none in a list, a quotation or code.
fn headings(note: &str) -> Vec<Heading> {
    let (mut found, mut depth, mut open) = (Vec::new(), 0, None);
    for (event, bytes) in Parser::new(note).into_offset_iter() {
        match event {
            Event::Start(tag) => {
                let level = match tag {
                    Tag::Heading { level, .. } => Some(level as usize),
                    Tag::Paragraph if is_bold(note[bytes.clone()].trim()) => Some(BOLD_LEVEL),
                    _ => None,
                };
                if depth == 0 {
                    open = level.map(|level| Heading { level, words: String::new(), bytes });
                }
                depth += 1;
            }
            Event::End(_) => {
                depth -= 1;
                found.extend(
                    open.take_if(|_| depth == 0).filter(|it| it.words.len() <= LONGEST_HEADING),
                );
            }
            Event::Text(words) | Event::Code(words) => {
                open.iter_mut().for_each(|it| it.words.push_str(&words))
            }
            _ => {}
        }
    }
    found
}

fn is_bold(paragraph: &str) -> bool {
    let words = paragraph.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    words.is_some_and(|words| !words.contains(['*', '\n']) && !words.ends_with(['.', '!']))
}

/// Each with the number of lines before it.
fn pieces(text: &str) -> Vec<(usize, String)> {
    let (mut pieces, mut is_after_blank) = (Vec::<(usize, String)>::new(), false);
    for (number, line) in text.lines().map(str::trim_end).enumerate() {
        let most = if is_after_blank { LONG_SECTION } else { 2 * LONG_SECTION };
        match pieces.last_mut() {
            _ if line.is_empty() => {}
            Some((_, piece)) if piece.len() < most => {
                piece.push_str(if is_after_blank { "\n\n" } else { "\n" });
                piece.push_str(line);
            }
            _ => pieces.push((number, line.to_owned())),
        }
        is_after_blank = line.is_empty();
    }
    pieces
}
