//! What every release keeps: calls answer as they did, and stored files open.

mod formats;
mod scenarios;
mod steps;
