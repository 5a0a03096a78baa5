//! Commands for the person. Anyone may list, and a change needs a terminal or `--owner`.

pub(super) mod agree;
pub(super) mod brains;
pub(super) mod grants;
pub(super) mod graph;
pub(super) mod loops;
pub(super) mod review;
