mod claim;
mod detail;
mod entry;
mod event;
mod file_wide;
mod head;
mod shown;
mod stored;

pub(crate) use claim::{Claim, Reading};
pub(crate) use detail::{Detail, Errand, Meeting};
pub(crate) use entry::{Entry, Step};
pub(crate) use event::{Change, Event, Question, Saying};
pub(crate) use file_wide::{LogLine, Policy};
pub(crate) use head::{Head, Partition, SegmentInfo};
pub(crate) use stored::{Address, Body, Counters, Link, Passage, Period, Quote};
