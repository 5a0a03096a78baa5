//! Weights.

use super::features::Feature::{self, *};

pub(super) const WEIGHTS: &[(Feature, [f32; 3])] = &[
    (Bm25, [3.60, 0.45, 0.45]),
    (Bm25ForFacts, [2.43, 3.06, 3.06]),
    (Coverage, [2.22, 0.00, 0.00]),
    (Pairs, [1.50, 1.59, 1.59]),
    (WordsNear, [2.03, 0.41, 0.41]),
    (WordsAsked, [1.25, 0.41, 0.41]),
    (WordsNext, [0.56, 0.11, 0.11]),
    (Session, [3.06, 1.84, 1.84]),
    (Role, [1.34, 1.32, 1.32]),
    (NamedFirst, [1.29, 1.33, 1.33]),
    (NamedOnly, [1.49, 1.71, 1.71]),
    (Date, [4.27, 4.26, 4.26]),
    (Later, [-4.10, -4.09, -4.09]),
    (When, [1.59, 1.46, 1.46]),
    (Personal, [0.43, 0.36, 0.36]),
    (Name, [0.61, 0.58, 0.58]),
    (Opens, [0.42, 0.44, 0.44]),
    (Substance, [0.31, 0.27, 0.27]),
    (LengthForAdvice, [-0.95, -1.15, -1.15]),
    (Passages, [-0.38, -0.39, -0.39]),
    (Position, [-1.06, -0.53, -0.53]),
    (Cosine, [0.00, 2.45, 2.45]),
    (Centred, [0.00, 4.21, 4.21]),
    (CosineForAdvice, [0.00, 5.49, 5.49]),
    (MeaningNear, [0.00, 1.83, 1.83]),
    (MeaningAsked, [0.00, 1.74, 1.74]),
    (Tokens, [0.00, 11.33, 11.33]),
    (TokensNear, [0.00, 7.36, 7.36]),
];

pub(super) const RERANKER: f32 = 0.3;
