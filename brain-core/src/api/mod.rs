//! Every type that crosses the public API, declared once for all languages.

mod claim;
mod declare;
mod filter;
mod json;
mod memory;
mod operations;
mod reading;
mod time;
mod upkeep;
mod writing;

pub use claim::{Attribute, Claim, EntityType, Tense};
pub(crate) use declare::{choice, record, request, setter, shorthand};
pub use filter::Filter;
pub use json::Json;
pub use memory::{Evidence, Kind, Layer, Memory, Privacy, Source, Status, TimeRange};
pub use operations::{Effect, OPERATIONS, Operation};
pub use reading::{
    Context, ContextBlock, Get, History, Hit, List, Mode, OneMemory, Page, Reason, Recall,
    Recalled, Versions,
};
pub use time::Timestamp;
pub use upkeep::{
    BrainStats, Compact, Compacted, Maintain, Maintained, Progress, Stats, StoreStats,
};
pub use writing::{Ingest, Ingested, Outcome, Reinforce, Remember, Remembered, Retract, Turn};
