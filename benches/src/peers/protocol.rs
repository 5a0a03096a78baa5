//! What the driver and a worker say to each other, one JSON line each.

use brain_core::{Timestamp, Turn};
use serde::{Deserialize, Serialize};

/// Each item of a request is one call, which the worker times itself.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Encode(Vec<String>),
    /// Batches of turns.
    Add(Vec<Vec<Said>>),
    Recall {
        queries: Vec<String>,
        now: Option<Timestamp>,
    },
}

#[derive(Default, Deserialize, Serialize)]
pub struct Answer {
    pub seconds: Vec<f64>,
    /// For each call, the ids of the turns that it found.
    pub found: Vec<Vec<String>>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Said {
    pub id: String,
    pub session: Option<String>,
    pub speaker: Option<String>,
    pub at: Option<Timestamp>,
    pub text: String,
}

impl From<Said> for Turn {
    fn from(said: Said) -> Self {
        let mut turn = Self::new(said.text).id(said.id);
        (turn.session, turn.speaker, turn.at) = (said.session, said.speaker, said.at);
        turn
    }
}
