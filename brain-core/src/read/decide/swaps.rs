//! Whether each person takes a substitute for what cannot be had.

use super::task::Task;
use crate::read::view::View;
use crate::read::work::first;
use crate::record::Detail;
use crate::storage::ALL_RANKS;
use crate::write::{SUBSTITUTION_KEY, key_lookup_of};
use crate::{Result, Shortage, Substitution, Swap};

/// A mode that is not on record, or not for the caller to read, is `exact`.
pub(super) fn swaps(view: &View, task: &Task) -> Result<Vec<Swap>> {
    let swap = |Shortage { item, person, substitute }: &Shortage| {
        let set = view.within(person, |view| {
            let versions =
                view.listed(key_lookup_of(SUBSTITUTION_KEY, None, false), ALL_RANKS).rev();
            Ok(first(versions, 1, |it| it.is_in_line() && it.holds_at(view.scope.now))?.pop())
        })?;
        let mode = match set.as_ref().map(|entry| &entry.body.detail) {
            Some(Detail::Substitution(mode)) => *mode,
            _ => Substitution::Exact,
        };
        Ok(Swap {
            item: item.clone(),
            person: person.clone(),
            mode,
            substitute: substitute.clone().filter(|_| mode == Substitution::Any),
            evidence: set.map(|entry| entry.body.id),
        })
    };
    task.shortages.iter().map(swap).collect()
}
