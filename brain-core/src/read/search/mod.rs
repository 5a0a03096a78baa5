//! One search of the index: gather about a hundred candidates, measure each, and rank them.

mod best;
mod corpus;
mod features;
mod gather;
mod hits;
#[cfg(feature = "tuning")]
mod inspect;
mod mask;
mod meaning;
mod relevance;
mod rerank;
mod standing;
mod weights;
mod words;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use corpus::{Conversations, Corpus, Spot};
#[cfg(feature = "tuning")]
pub(super) use features::FEATURES;
use features::{Feature, Features, Reading, Setting, Yardstick};
use gather::Verdict;
use mask::Mask;
use meaning::Meaning;
pub(super) use rerank::blend;
use words::Words;

use super::query::Query;
use super::view::View;
use crate::index::{Maker, Row};
use crate::models::Encoding;
use crate::record::Address;
use crate::{Hit, Result, Timestamp};

/// The turns around this many of the best candidates become candidates too.
const EXPANDED: usize = 15;
const EXPANSION: usize = 2;
/// How many of the best candidates make the theme.
const THEMED: usize = 10;

pub(super) struct Search<'s> {
    corpus: &'s Corpus<'s>,
    query: &'s Query,
    words: Words<'s>,
    meaning: Option<Meaning<'s>>,
    mask: Mask,
    weights: Features,
    /// The latest time that the query is about.
    horizon: i64,
    best_bm25: f32,
    /// The best BM25 in each conversation, by brain and session.
    session_bests: HashMap<(u32, u64), f32>,
    conversations: Conversations,
    verdicts: HashMap<Address, Verdict>,
    readings: HashMap<Spot, Rc<Reading>>,
}

struct Candidate {
    spot: Spot,
    features: Features,
    relevance: f32,
    is_relevant: bool,
    has_vector: bool,
}

impl Candidate {
    fn order(&self, other: &Self) -> std::cmp::Ordering {
        best::order(&(self.relevance, self.spot), &(other.relevance, other.spot))
    }
}

impl Search<'_> {
    pub(super) fn with<T>(
        view: &View,
        query: &Query,
        encoded: Option<&(Maker, Encoding)>,
        work: impl FnOnce(&mut Search) -> Result<T>,
    ) -> Result<T> {
        let corpus = &Corpus::new(view)?;
        let words = Words::new(corpus, query)?;
        let meaning =
            encoded.map(|encoded| Meaning::new(corpus, query, &words, encoded)).transpose()?;
        // The columns of the table: words alone, with vectors, and with token vectors too.
        let column =
            meaning.as_ref().map_or(0, |meaning| 1 + usize::from(!meaning.tokens.is_empty()));
        let mut weights = [0.0; features::FEATURES.len()];
        for (feature, columns) in weights::WEIGHTS {
            weights[*feature as usize] = columns[column];
        }
        // A day's grace, since the asker's clock and the writer's may differ.
        let asked = view.scope.as_of.unwrap_or(view.scope.now + Timestamp::DAY);
        work(&mut Search {
            horizon: query.dates.iter().map(|date| date.days.end).fold(asked, i64::max),
            mask: Mask::of_scope(corpus)?,
            corpus,
            query,
            words,
            meaning,
            weights,
            best_bm25: 0.0,
            session_bests: HashMap::new(),
            conversations: Conversations::default(),
            verdicts: HashMap::with_capacity(256),
            readings: HashMap::with_capacity(512),
        })
    }

    pub(super) fn hits(&mut self, wanted: usize) -> Result<Vec<Hit>> {
        let candidates = self.candidates(wanted)?;
        self.rank(&candidates, wanted)?.iter().map(|found| self.show(found)).collect()
    }

    /// The most relevant first.
    fn candidates(&mut self, wanted: usize) -> Result<Vec<Candidate>> {
        let spots = self.gather(wanted)?;
        let mut candidates = self.scored(Vec::new(), &spots)?;

        // An answer may share nothing with the query but the turn before it.
        let (mut known, mut neighbours): (HashSet<_>, _) =
            (spots.into_iter().collect(), Vec::new());
        for candidate in candidates.iter().take(EXPANDED.max(wanted / 2)) {
            let window = self.conversations.window(self.corpus, candidate.spot);
            for &spot in
                window.before.iter().take(EXPANSION).chain(window.after.iter().take(EXPANSION))
            {
                if known.insert(spot)
                    && self.mask.allows(spot)
                    && self.verdict(spot)? == Verdict::Admitted
                {
                    neighbours.push(spot);
                }
            }
        }
        candidates = self.scored(candidates, &neighbours)?;
        self.add_theme(&mut candidates)?;
        Ok(candidates)
    }

    /// A request for advice says little of the preferences that bear on it. Its best matches say
    /// more: "where shall we eat?" finds restaurants, and restaurants lead to the allergy.
    fn add_theme(&self, candidates: &mut [Candidate]) -> Result<()> {
        let Some(meaning) = self.meaning.as_ref().filter(|_| self.query.intent.wants_advice) else {
            return Ok(());
        };
        let best: Vec<_> = candidates.iter().take(THEMED).map(|best| best.spot).collect();
        let theme = meaning.theme(self.corpus, &best)?;
        for candidate in candidates.iter_mut() {
            let value = meaning.along(self.corpus, candidate.spot, &theme)?;
            candidate.features[Feature::Theme as usize] = value;
            candidate.relevance += value * self.weights[Feature::Theme as usize];
        }
        candidates.sort_by(Candidate::order);
        Ok(())
    }

    /// Adds `spots` to `candidates`, and sorts them.
    fn scored(&mut self, mut candidates: Vec<Candidate>, spots: &[Spot]) -> Result<Vec<Candidate>> {
        for &spot in spots {
            let setting = self.setting(spot)?;
            let yardstick = Yardstick {
                query: self.query,
                words: &self.words,
                meaning: self.meaning.as_ref(),
                best_bm25: self.best_bm25,
                horizon: self.horizon,
                passages: self.corpus.passages(),
            };
            let features = yardstick.measure(&setting);
            candidates.push(Candidate {
                spot,
                relevance: features
                    .iter()
                    .zip(self.weights)
                    .map(|(value, weight)| value * weight)
                    .sum(),
                is_relevant: yardstick.is_relevant(&setting),
                has_vector: setting.own.likeness.is_some(),
                features,
            });
        }
        candidates.sort_by(Candidate::order);
        Ok(candidates)
    }

    fn setting(&mut self, spot: Spot) -> Result<Setting> {
        let window = self.conversations.window(self.corpus, spot);
        let mut read = |spots: &[Spot]| {
            spots.iter().map(|spot| self.reading(*spot)).collect::<Result<Vec<_>>>()
        };
        Ok(Setting {
            before: read(&window.before)?,
            after: read(&window.after)?,
            own: self.reading(spot)?,
            pair_score: self.words.pair_score(spot),
            session_best: self.session_bests.get(&self.session_of(spot)).copied().unwrap_or(0.0),
        })
    }

    fn reading(&mut self, spot: Spot) -> Result<Rc<Reading>> {
        if let Some(reading) = self.readings.get(&spot) {
            return Ok(Rc::clone(reading));
        }
        let likeness = self
            .meaning
            .as_ref()
            .map_or(Ok(None), |meaning| meaning.likeness(self.corpus, spot))?;
        let reading = Rc::new(Reading {
            row: self.corpus.row(spot),
            terms: self.words.term_scores(spot),
            likeness,
        });
        self.readings.insert(spot, Rc::clone(&reading));
        Ok(reading)
    }

    fn note_best_words(&mut self, spots: &[Spot]) -> Result<()> {
        for &spot in spots {
            let (bm25, session) = (self.reading(spot)?.bm25(), self.session_of(spot));
            self.best_bm25 = self.best_bm25.max(bm25);
            if session.1 != Row::STANDALONE {
                let best = self.session_bests.entry(session).or_default();
                *best = best.max(bm25);
            }
        }
        Ok(())
    }

    fn session_of(&self, spot: Spot) -> (u32, u64) {
        (self.corpus.parts[spot.part].head.number, self.corpus.row(spot).session)
    }
}
