//! The ranker's weights, in log odds. `brain-bench fit` writes this file.
#![allow(clippy::approx_constant)]

use super::features::Feature::{self, *};

/// With words alone, with vectors, and with token vectors too.
pub(super) const WEIGHTS: &[(Feature, [f32; 3])] = &[
    (Bm25, [2.88, 0.17, 0.41]),
    (Bm25ForFacts, [2.47, 3.72, 2.68]),
    (Coverage, [1.71, 1.49, -0.50]),
    (Pairs, [2.04, 1.83, 1.87]),
    (WordsNear, [2.92, 2.32, 1.30]),
    (WordsAsked, [1.66, 0.90, 0.87]),
    (WordsNext, [0.43, 0.12, 0.14]),
    (Session, [2.41, 1.86, 1.51]),
    (Role, [1.11, 0.94, 0.90]),
    (Assistant, [-0.27, -0.80, -0.74]),
    (AssistantForAdvice, [-1.08, -0.81, -0.70]),
    (NamedFirst, [1.36, 1.21, 1.39]),
    (NamedOnly, [1.17, 1.66, 1.31]),
    (Date, [3.50, 3.40, 3.49]),
    (DateSpoken, [0.60, 0.81, 0.64]),
    (Later, [-4.96, -5.09, -5.30]),
    (When, [1.58, 1.56, 1.49]),
    (Personal, [0.48, 0.45, 0.42]),
    (Name, [0.94, 1.00, 0.99]),
    (Opens, [0.69, 0.75, 0.69]),
    (Substance, [0.40, 0.63, 0.23]),
    (LengthForAdvice, [-0.21, -0.45, -0.69]),
    (Passages, [-0.54, -0.36, -0.48]),
    (Position, [-0.29, -0.35, -0.21]),
    (Cosine, [0.00, 4.90, 2.68]),
    (CosineForAdvice, [0.00, 4.14, 4.69]),
    (Centred, [0.00, 2.27, 1.65]),
    (Theme, [0.00, 4.74, 4.48]),
    (MeaningNear, [0.00, 4.23, 3.41]),
    (MeaningAsked, [0.00, 1.02, 1.04]),
    (Tokens, [0.00, 0.00, 18.38]),
    (TokensForAdvice, [0.00, 0.00, -10.46]),
    (TokensNear, [0.00, 0.00, 13.16]),
];

/// For each logit of the reranker.
pub(super) const RERANKER: f32 = 0.30;
