//! Reads of what belongs to the whole file: `settings` and `activity`.

use crate::record::LogLine;
use crate::store::{Call, check_brain_name};
use crate::{Activity, ActivityEntry, ActivityLog, ReadSettings, Result, Settings, Timestamp, limits};

pub(crate) fn settings(call: &Call, _: ReadSettings) -> Result<Settings> {
    call.file.read(|snapshot| Ok(snapshot.policy()?.into()))
}

pub(crate) fn activity(call: &Call, request: Activity) -> Result<ActivityLog> {
    let most = limits::result_count(request.limit, limits::DEFAULT_RESULTS)?;
    request.brain.as_deref().map_or(Ok(()), check_brain_name)?;
    let mut lines: Vec<_> = call.file.read(|snapshot| snapshot.log()?.rev().collect())?;
    lines.retain(|line: &LogLine| request.brain.as_ref().is_none_or(|brain| *brain == line.brain));
    let entry = |LogLine { at, brain, chore, count, memories, error }| {
        ActivityEntry { at: Timestamp::from_unix_micros(at), brain, chore, count, memories, error }
    };
    Ok(ActivityLog { entries: lines.into_iter().take(most).map(entry).collect() })
}
