//! The ranker's weights, in log odds. `brain-bench fit` writes this file.
#![allow(clippy::approx_constant)]

use super::features::Feature::{self, *};

/// With words alone, with vectors, and with token vectors too.
pub(super) const WEIGHTS: &[(Feature, [f32; 3])] = &[
    (Bm25, [3.22, 0.20, 0.44]),
    (Bm25ForFacts, [2.64, 3.95, 2.70]),
    (Coverage, [1.63, 1.34, -0.60]),
    (Pairs, [1.94, 1.76, 1.83]),
    (WordsNear, [3.08, 2.53, 1.49]),
    (WordsAsked, [1.64, 0.87, 0.83]),
    (WordsNext, [0.56, 0.10, 0.12]),
    (Session, [2.59, 1.85, 1.40]),
    (Role, [1.31, 1.14, 1.01]),
    (Assistant, [-0.29, -0.67, -0.60]),
    (AssistantForAdvice, [-0.53, -0.77, -0.85]),
    (NamedFirst, [1.31, 1.29, 1.32]),
    (NamedOnly, [1.29, 1.51, 1.34]),
    (Date, [3.58, 3.39, 3.55]),
    (DateSpoken, [0.82, 0.83, 0.68]),
    (Later, [-5.09, -5.29, -5.57]),
    (When, [1.70, 1.53, 1.42]),
    (Personal, [0.49, 0.43, 0.39]),
    (Name, [1.00, 1.01, 0.91]),
    (Opens, [0.66, 0.84, 0.80]),
    (Substance, [0.35, 0.58, 0.18]),
    (LengthForAdvice, [-0.39, -0.52, -0.66]),
    (Passages, [-0.49, -0.41, -0.52]),
    (Position, [-0.21, -0.34, -0.08]),
    (Cosine, [0.00, 4.93, 2.61]),
    (CosineForAdvice, [0.00, 4.05, 5.06]),
    (Centred, [0.00, 2.64, 1.92]),
    (Theme, [0.00, 5.22, 4.83]),
    (MeaningNear, [0.00, 4.39, 3.55]),
    (MeaningAsked, [0.00, 0.99, 0.99]),
    (Tokens, [0.00, 0.00, 18.88]),
    (TokensForAdvice, [0.00, 0.00, -10.73]),
    (TokensNear, [0.00, 0.00, 13.20]),
];

/// For each logit of the reranker.
pub(super) const RERANKER: f32 = 0.24;
