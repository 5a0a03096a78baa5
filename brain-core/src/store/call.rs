//! One authorised call: its time, and the conventions that all operations share.

use std::ops::Deref;
use std::sync::Arc;

use jiff::ZonedDateTime;
use jiff::tz::{Offset, TimeZone};

use super::Engine;
use crate::record::{Counters, Entry, Head};
use crate::storage::Snapshot;
use crate::{Error, ErrorKind, Memory, Result, Timestamp, limits, redact};

pub(crate) const DEFAULT_BRAIN: &str = "self";

pub(crate) struct Call<'e> {
    pub(crate) engine: &'e Arc<Engine>,
    /// The clock is read once, so that everything in one call agrees.
    pub(crate) now: i64,
}

impl Deref for Call<'_> {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        self.engine
    }
}

impl<'e> Call<'e> {
    pub(crate) fn new(engine: &'e Arc<Engine>) -> Self {
        Self { engine, now: (engine.options.clock)().unix_micros() }
    }

    /// When something was said, on the speaker's own calendar.
    pub(crate) fn local_time(
        &self,
        at: Option<Timestamp>,
        zone: Option<&str>,
    ) -> Result<ZonedDateTime> {
        let offset = at.map(Timestamp::offset).filter(|offset| *offset != Offset::UTC);
        let zone = match (zone, offset, &self.zone) {
            (Some(name), _, _) => zone_named(name)?,
            (None, Some(offset), _) => TimeZone::fixed(offset),
            (None, None, Some(zone)) => zone.clone(),
            // What is said now is said here. A stated time may have come from anywhere.
            (None, None, None) if at.is_none() => TimeZone::system(),
            (None, None, None) => TimeZone::UTC,
        };
        Ok(at.unwrap_or(Timestamp::from_unix_micros(self.now)).instant().to_zoned_datetime(zone))
    }

    /// The memory with this id, and its brain.
    pub(crate) fn find(&self, snapshot: &Snapshot, id: &str) -> Result<(Head, Entry)> {
        limits::check("an id", id.len(), limits::LABEL_BYTES, "bytes")?;
        let (head, address) = snapshot.locate(id)?.ok_or_else(|| Self::not_found(id))?;
        Ok((head, snapshot.entry(address)?))
    }

    pub(crate) fn not_found(id: &str) -> Error {
        Error::new(ErrorKind::NotFound, format!("no memory has the id {id:?}"))
    }

    pub(crate) fn no_entity(name: &str) -> Error {
        Error::new(ErrorKind::NotFound, format!("no current memory speaks of {name:?}"))
    }

    /// A memory as a reader sees it at `time`.
    pub(crate) fn show(
        &self,
        snapshot: &Snapshot,
        brain: &str,
        entry: Entry,
        time: i64,
    ) -> Result<Memory> {
        let counters = self.counters(snapshot, &entry)?;
        Ok(entry.into_memory(brain, counters, time))
    }

    pub(crate) fn counters(&self, snapshot: &Snapshot, entry: &Entry) -> Result<Counters> {
        Ok(self.accesses.added_to(&entry.body.id, snapshot.counters(entry.address)?))
    }
}

pub(super) fn zone_named(name: &str) -> Result<TimeZone> {
    TimeZone::get(name).map_err(|_| {
        Error::invalid(format!("{name:?} is not a time zone; use a name such as \"Asia/Tokyo\""))
    })
}

pub(crate) fn check_brain_name(name: &str) -> Result<()> {
    limits::check("a brain's name", name.len(), limits::BRAIN_NAME_BYTES, "bytes")?;
    if name.trim().is_empty() || name.contains(char::is_control) {
        return Err(Error::invalid("a brain's name cannot be blank or hold control characters"));
    }
    // Masking it instead would merge the brains of everyone named by a token.
    if redact::mask(name) != name {
        return Err(Error::invalid("a brain's name cannot hold a credential"));
    }
    Ok(())
}
