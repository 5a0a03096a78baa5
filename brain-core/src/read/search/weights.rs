//! The ranker's weights, in log odds. `brain-bench fit` writes this file.
#![allow(clippy::approx_constant)]

use super::features::Feature::{self, *};

/// With words alone, with vectors, and with token vectors too.
pub(super) const WEIGHTS: &[(Feature, [f32; 3])] = &[
    (Bm25, [2.95, 0.16, 0.40]),
    (Bm25ForFacts, [2.43, 3.74, 2.63]),
    (Coverage, [1.67, 1.48, -0.46]),
    (Pairs, [2.05, 1.83, 1.88]),
    (WordsNear, [2.87, 2.27, 1.33]),
    (WordsAsked, [1.67, 0.91, 0.88]),
    (WordsNext, [0.42, 0.11, 0.14]),
    (Session, [2.42, 1.86, 1.46]),
    (Role, [1.08, 0.95, 0.88]),
    (Assistant, [-0.34, -0.75, -0.74]),
    (AssistantForAdvice, [-0.90, -0.68, -0.58]),
    (NamedFirst, [1.36, 1.35, 1.42]),
    (NamedOnly, [1.17, 1.51, 1.27]),
    (Date, [3.51, 3.40, 3.52]),
    (DateSpoken, [0.59, 0.83, 0.63]),
    (Later, [-4.96, -5.08, -5.29]),
    (When, [1.58, 1.58, 1.49]),
    (Personal, [0.47, 0.46, 0.43]),
    (Name, [0.94, 1.00, 1.01]),
    (Opens, [0.68, 0.73, 0.71]),
    (Substance, [0.39, 0.60, 0.18]),
    (LengthForAdvice, [-0.14, -0.55, -0.70]),
    (Passages, [-0.51, -0.38, -0.49]),
    (Position, [-0.26, -0.35, -0.25]),
    (Cosine, [0.00, 4.80, 2.62]),
    (CosineForAdvice, [0.00, 4.03, 4.80]),
    (Centred, [0.00, 2.37, 1.65]),
    (Theme, [0.00, 4.92, 4.53]),
    (MeaningNear, [0.00, 4.27, 3.49]),
    (MeaningAsked, [0.00, 0.98, 1.04]),
    (Tokens, [0.00, 0.00, 18.54]),
    (TokensForAdvice, [0.00, 0.00, -10.55]),
    (TokensNear, [0.00, 0.00, 12.93]),
];

/// For each logit of the reranker.
pub(super) const RERANKER: f32 = 0.18;
