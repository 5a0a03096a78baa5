//! The public API, on real files. One binary, because linking is most of a test's cost.

mod context;
mod embedders;
mod files;
mod filters;
mod limits;
#[cfg(feature = "models")]
mod real_model;
mod recall;
mod rules;
mod supersession;
mod support;
mod writing;
