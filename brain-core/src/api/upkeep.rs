//! Requests about the store as a whole, and their answers.

use std::collections::HashMap;

use super::{record, request};

request! {
    /// A request for counts.
    pub struct Stats {
        required {}
        optional {
            /// Count only this brain. The default is all of them.
            brain: String,
        }
    }
}

record! {
    /// Counts for one brain.
    pub struct BrainStats {
        /// The brain's name.
        pub name: String,
        /// Its memories, of every status.
        pub memories: u32,
        /// Those that have no vector yet.
        pub pending_vectors: u32,
        /// The identity of the embedder that made its vectors.
        pub embedder: Option<String>,
    }
}

record! {
    /// The answer to `stats`.
    pub struct StoreStats {
        /// Memories, of every status.
        pub memories: u32,
        /// Those that have no vector yet.
        pub pending_vectors: u32,
        /// Memories by kind.
        pub kinds: HashMap<String, u32>,
        /// Memories by layer.
        pub layers: HashMap<String, u32>,
        /// Memories by status.
        pub statuses: HashMap<String, u32>,
        /// Each brain, by name.
        pub brains: Vec<BrainStats>,
        /// The version of the file's format.
        pub format_version: u32,
        /// The file's size.
        pub file_bytes: i64,
    }
}

request! {
    /// A request to finish pending work.
    pub struct Maintain {
        required {}
        optional {
            /// Maintain only this brain. The default is all of them.
            brain: String,
            /// Let the default model replace vectors that another embedder made.
            reembed: bool,
        }
    }
}

record! {
    /// The answer to `maintain`.
    pub struct Maintained {
        /// Memories that were given vectors.
        pub embedded: u32,
        /// Memories that still have none.
        pub pending_vectors: u32,
        /// Anything the caller should know, such as that no model was available.
        pub notices: Vec<String>,
    }
}

request! {
    /// A request to give the file's unused space back.
    pub struct Compact {
        required {}
        optional {}
    }
}

record! {
    /// The answer to `compact`.
    pub struct Compacted {
        /// The file's size before.
        pub bytes_before: i64,
        /// The file's size after.
        pub bytes_after: i64,
    }
}

record! {
    /// How far a long piece of work has come.
    pub struct Progress {
        /// What is being done, such as `embedding` or `downloading model.safetensors`.
        pub task: String,
        /// The units finished: bytes of a download, or memories.
        pub done: i64,
        /// The units in all.
        pub total: i64,
    }
}
