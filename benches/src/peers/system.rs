//! The things that are compared.

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum System {
    /// Brain's encoder alone.
    Encoder,
    Onnx,
    /// Brain, with its timed turns added by `remember` in place of `ingest`.
    Remember,
    Balanced,
    Fast,
    Chroma,
    Mem0,
    Hybrid,
    Fts5,
}

impl System {
    pub const ENCODERS: [Self; 2] = [Self::Encoder, Self::Onnx];
    pub const STORES: [Self; 7] = [
        Self::Remember,
        Self::Balanced,
        Self::Fast,
        Self::Chroma,
        Self::Mem0,
        Self::Hybrid,
        Self::Fts5,
    ];

    pub fn is_brain(self) -> bool {
        matches!(self, Self::Encoder | Self::Remember | Self::Balanced | Self::Fast)
    }

    /// Its name on a worker's command line.
    pub fn key(self) -> String {
        clap::ValueEnum::to_possible_value(&self)
            .map_or_else(String::new, |value| value.get_name().to_owned())
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Encoder => "Brain",
            Self::Onnx => "ONNX Runtime int8",
            Self::Remember => "Brain, remember",
            Self::Balanced => "Brain, balanced",
            Self::Fast => "Brain, fast",
            Self::Chroma => "Chroma",
            Self::Mem0 => "mem0",
            Self::Hybrid => "FTS5 + sqlite-vec",
            Self::Fts5 => "FTS5",
        }
    }
}
