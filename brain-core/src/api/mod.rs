//! Every type that crosses the public API, declared once for all languages.

mod claim;
mod declare;
mod filter;
mod graph;
mod json;
mod memory;
mod operations;
mod people;
mod policy;
mod reading;
mod review;
mod time;
mod upkeep;
mod work;
mod writing;

pub use claim::*;
pub(crate) use declare::{choice, record, request, setter, shorthand};
pub use filter::Filter;
pub use graph::*;
pub use json::Json;
pub use memory::*;
pub use operations::{Effect, OPERATIONS, Operation};
pub use people::*;
pub use policy::*;
pub use reading::*;
pub use review::*;
pub use time::Timestamp;
pub use upkeep::*;
pub use work::*;
pub use writing::*;
