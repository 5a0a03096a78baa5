//! `import_from`: reads other programs' files, then stores what they hold in order of date.
//!
//! `inputs` finds the files and `recognise` their formats. A reader for each format hands items to
//! the `intake`, which masks them and puts them in the `spool`. `storing` then takes them from
//! there to `write::sync`, a batch at a time.

mod calendar;
mod chatgpt;
mod claude_ai;
mod claude_code;
mod inputs;
mod intake;
mod json;
mod mcp_memory;
mod mem0;
mod notes;
mod recognise;
mod splitter;
mod spool;
mod storing;
mod turns;

use std::io::BufRead;
use std::path::Path;

use self::inputs::{Input, Inputs};
use self::intake::Intake;
use crate::store::{Call, check_brain_name};
use crate::write::sync::{Part, Sweep, Whole};
use crate::{Error, ErrorKind, Import, ImportFormat, Imported, Result, redact};

/// A longer id is of no use to a person, and its hash serves as well.
const LONGEST_ID: usize = 1024;

pub(crate) fn import_from(call: &Call, request: Import) -> Result<Imported> {
    match &request.brain {
        Some(brain) => check_brain_name(brain)?,
        None if call.file.read(|snapshot| snapshot.policy())?.requires_brain => {
            return Err(Error::invalid("this file requires every call to name its brain"));
        }
        None => {}
    }
    let mut intake = Intake::new(call, &request)?;
    let (files, mut inputs) = Inputs::find(call, Path::new(&request.path))?;
    let (mut sections, mut has_all_notes) = (Vec::new(), true);
    for file in &files {
        intake.begin(file);
        let outcome = recognise::format(&mut inputs, file, request.format).and_then(|format| {
            let Some(format) = format else { return Ok(false) };
            intake.count_file(format);
            read(format, &mut inputs.open(file)?, file, &mut intake, &mut sections).map(|()| true)
        });
        match outcome {
            Ok(is_read) => inputs.passed_over += u32::from(!is_read),
            Err(error) if file.is_alone || intake.has_failed() || inputs.has_lied() => {
                return Err(error.within(&file.name));
            }
            Err(error) => {
                has_all_notes = false;
                intake.skip(None, &error);
            }
        }
        inputs.finish(file);
    }
    for (name, error) in inputs.unreadable.drain(..) {
        has_all_notes = false;
        intake::note_skip(&mut intake.report, &name, None, &error);
    }
    let reads_notes = request.format.is_none_or(|format| format == ImportFormat::Notes);
    if let Some(folder) = files.first().and_then(|file| file.folder.as_ref())
        && has_all_notes
        && reads_notes
    {
        intake.add("", Sweep::new(Whole::named("folder", folder), sections))?;
    }
    if intake.report.files == 0 {
        let cause =
            intake.report.skips.first().map(|skip| format!("; {}: {}", skip.file, skip.reason));
        let message =
            format!("{} holds nothing to import{}", request.path, cause.unwrap_or_default());
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    if inputs.passed_over > 0 {
        let notice = format!("Files of other sorts were passed over: {}.", inputs.passed_over);
        intake.report.notices.push(notice);
    }
    storing::store(call, &request, intake)
}

/// `sections` gathers the parts of every note.
fn read(
    format: ImportFormat,
    text: &mut dyn BufRead,
    file: &Input,
    intake: &mut Intake,
    sections: &mut Vec<Part>,
) -> Result<()> {
    match format {
        ImportFormat::Chatgpt => chatgpt::read(text, intake),
        ImportFormat::ClaudeAi => claude_ai::read(text, intake),
        ImportFormat::ClaudeCode => claude_code::read(text, intake),
        ImportFormat::Mem0 => mem0::read(text, intake),
        ImportFormat::McpMemory => mcp_memory::read(text, file, intake),
        ImportFormat::Ics => calendar::read(text, file, intake),
        ImportFormat::Notes => notes::read(text, file, intake).map(|parts| sections.extend(parts)),
        ImportFormat::Turns => turns::read(text, intake),
    }
}

/// An id with its format's prefix. Two that masking would make alike are kept apart by a hash.
fn source_id(format: ImportFormat, own: &str) -> String {
    let id = format!("{format}:{own}");
    if id.len() <= LONGEST_ID && redact::mask(&id) == id {
        id
    } else {
        format!("{format}:{}", digest(own))
    }
}

/// A short name for a text that has no id.
fn digest(text: &str) -> String {
    format!("{:016x}", crate::text::hash_fields([Some(text)]))
}

fn unreadable(cause: std::io::Error) -> Error {
    let is_too_large = cause.kind() == std::io::ErrorKind::FileTooLarge;
    let kind = if is_too_large { ErrorKind::TooLarge } else { ErrorKind::Io };
    Error::new(kind, format!("it could not be read: {cause}"))
}

fn oversized() -> Error {
    let message =
        format!("it is larger than the limit of {} bytes", crate::limits::IMPORT_ITEM_BYTES);
    Error::new(ErrorKind::TooLarge, message)
}

fn not_utf8() -> Error {
    Error::invalid("it is not UTF-8, nor UTF-16 with a byte order mark")
}

fn cut_off() -> Error {
    Error::invalid("it is cut off")
}
