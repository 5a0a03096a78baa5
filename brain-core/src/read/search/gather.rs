//! Gathers the candidates: the best by words, by meaning and by date, of those the scope admits.

use std::collections::HashMap;

use super::Search;
use super::best::{self, Best};
use super::corpus::Spot;
use super::features::{closeness, speaker_fit};
use super::mask::Mask;
use crate::index::Flag;
use crate::record::Address;
use crate::{Result, Status};

const FROM_EACH_LIST: usize = 50;
const DATED: usize = 12;
/// So that one long document cannot fill a list.
const PASSAGES_PER_MEMORY: usize = 2;
/// A list is read this much deeper than is wanted, since the speaker reorders it.
const SURPLUS: usize = 3;
const WIDENING: usize = 8;
/// What the right speaker adds in a list, as a share of its best score.
const SPEAKER_BONUS: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Admitted,
    /// It is superseded, but what it matches speaks for its successor.
    Donor,
    Refused,
}

impl Search<'_> {
    /// Also notes the best scores by words, which later ones are measured against.
    pub(super) fn gather(&mut self, hits: usize) -> Result<Vec<Spot>> {
        let (wanted, mask) = (FROM_EACH_LIST.max(hits * 3 / 2), self.mask.clone());
        let mut spots = self.by_words(&mask, wanted)?;
        self.note_best_words(&spots)?;
        spots.extend(self.by_meaning(&mask, wanted)?);
        if !self.query.dates.is_empty() {
            spots.extend(self.by_date(mask, DATED.max(hits))?);
        }
        spots.sort_unstable();
        spots.dedup();
        Ok(spots)
    }

    fn by_words(&mut self, mask: &Mask, wanted: usize) -> Result<Vec<Spot>> {
        self.shortlist(wanted, |search, depth| Ok(search.words.best(search.corpus, mask, depth)))
    }

    fn by_meaning(&mut self, mask: &Mask, wanted: usize) -> Result<Vec<Spot>> {
        self.shortlist(wanted, |search, depth| match &search.meaning {
            Some(meaning) => meaning.best(search.corpus, mask, depth),
            None => Ok(Vec::new()),
        })
    }

    fn by_date(&mut self, mut mask: Mask, wanted: usize) -> Result<Vec<Spot>> {
        let (corpus, dates) = (self.corpus, &self.query.dates);
        mask.keep(corpus, |row| dates.iter().any(|date| date.is_near(row)));
        let mut spots = self.by_words(&mask, wanted)?;
        spots.extend(self.by_meaning(&mask, wanted)?);
        if spots.len() < wanted {
            // "What happened yesterday?" has no words to go by.
            spots.extend(self.shortlist(wanted, |_, depth| {
                let mut best = Best::new(depth);
                for spot in mask.spots(corpus) {
                    let row = corpus.row(spot);
                    best.offer(
                        closeness(&row, dates) + f32::from(row.length.min(20)) / 100.0,
                        spot,
                    );
                }
                Ok(best.sorted())
            })?);
        }
        Ok(spots)
    }

    /// The first `wanted` of a list that the scope admits. The list is read deeper until there are
    /// that many, so a filter applies before the cut.
    fn shortlist(
        &mut self,
        wanted: usize,
        list: impl Fn(&Self, usize) -> Result<Vec<(f32, Spot)>>,
    ) -> Result<Vec<Spot>> {
        let mut depth = wanted * SURPLUS;
        loop {
            let mut found = list(self, depth)?;
            let bonus = SPEAKER_BONUS * found.first().map_or(0.0, |(best, _)| best.abs());
            for (score, spot) in &mut found {
                *score +=
                    bonus * speaker_fit(&self.corpus.row(*spot), &self.words, self.query.intent);
            }
            found.sort_unstable_by(best::order);

            let (mut admitted, mut donors) = (Vec::new(), Vec::new());
            let mut passages = HashMap::<Address, usize>::new();
            for &(_, spot) in &found {
                let count = passages.entry(self.corpus.address(spot)).or_default();
                *count += 1;
                if admitted.len() == wanted {
                    break;
                } else if *count <= PASSAGES_PER_MEMORY {
                    match self.verdict(spot)? {
                        Verdict::Admitted => admitted.push(spot),
                        Verdict::Donor if donors.len() < wanted / 4 => donors.push(spot),
                        _ => {}
                    }
                }
            }
            if admitted.len() == wanted || found.len() < depth {
                return Ok([admitted, donors].concat());
            }
            depth = depth.saturating_mul(WIDENING);
        }
    }

    pub(super) fn verdict(&mut self, spot: Spot) -> Result<Verdict> {
        let (view, address) = (self.corpus.view, self.corpus.address(spot));
        if let Some(verdict) = self.verdicts.get(&address) {
            return Ok(*verdict);
        }
        let needs_no_look = view.scope.admits_untouched()
            && !self.corpus.row(spot).has(Flag::Expires)
            && view.snapshot.events(address)?.is_empty();
        let verdict = match needs_no_look {
            true => Verdict::Admitted,
            false => match view.entry(address)? {
                entry if entry.is_retracted || !view.scope.knows(&entry) => Verdict::Refused,
                entry if view.scope.admits(&entry) => Verdict::Admitted,
                entry if view.scope.status(&entry) == Status::Superseded => Verdict::Donor,
                _ => Verdict::Refused,
            },
        };
        self.verdicts.insert(address, verdict);
        Ok(verdict)
    }
}
