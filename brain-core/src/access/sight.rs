//! What can be seen of one brain by a reader and all who are listening.
//!
//! Nearly all of it is settled by a memory's partition, so that a search can leave out whole
//! segments. The rest, single releases and inherited constraints, is a short list of rows.

use super::Rights;
use crate::record::{Entry, Partition};
use crate::{Disclosure, Form, Layer, Privacy};

pub(crate) struct Sight {
    /// Everyone who is not a keeper. The most restricted decides.
    pub(super) hearers: Vec<Hearer>,
    /// What the person's disclosure dial allows them.
    pub(super) ceiling: Disclosure,
    pub(super) is_dissolved: bool,
    /// Set when the brain is seen only through one that inherits from it.
    pub(super) heir: Option<Heir>,
}

pub(super) struct Hearer {
    pub(super) rights: Rights,
    /// A listener needs no grant to hear what is public.
    pub(super) is_listener: bool,
}

pub(super) struct Heir {
    /// `None` among them stands for every domain.
    pub(super) domains: Vec<Option<String>>,
    /// That of the inheriting brain, which its readers are held to as well.
    pub(super) sight: std::rc::Rc<Sight>,
}

impl Sight {
    /// Whether it hides nothing.
    pub(crate) fn is_total(&self) -> bool {
        self.hearers.is_empty() && !self.is_dissolved && self.heir.is_none()
    }

    /// Whether the one who asks has any right to.
    pub(crate) fn may_ask(&self) -> bool {
        self.heir.is_some() || self.hearers.iter().all(|it| it.is_listener || it.rights.may_ask())
    }

    pub(crate) fn is_inherited(&self) -> bool {
        self.heir.is_some()
    }

    fn level_of(&self, hearer: &Hearer, partition: &Partition) -> Disclosure {
        match partition.privacy {
            Privacy::Public if hearer.is_listener => Disclosure::Full,
            Privacy::Public => hearer.rights.level(partition.domain.as_deref()),
            _ => hearer.rights.level(partition.domain.as_deref()).min(self.ceiling),
        }
    }

    /// What the grants allow, with no regard to releases.
    fn level(&self, partition: &Partition) -> Disclosure {
        let inherited = self.heir.as_ref().map(|heir| {
            let is_named = heir.domains.iter().any(|it| it.is_none() || *it == partition.domain);
            if is_named { heir.sight.level(partition) } else { Disclosure::None }
        });
        let own = self.hearers.iter().map(|hearer| self.level_of(hearer, partition));
        own.chain(inherited).min().unwrap_or(Disclosure::Full)
    }

    fn is_open_to(&self, hearer: &Hearer, partition: &Partition) -> bool {
        self.level_of(hearer, partition) == Disclosure::Full
            && match partition.privacy {
                Privacy::Public | Privacy::Private => true,
                Privacy::Sensitive => hearer.rights.has_release_of(partition.domain.as_deref()),
                Privacy::Secret => false,
            }
    }

    fn is_open(&self, partition: &Partition) -> bool {
        self.level(partition) == Disclosure::Full
            && self.hearers.iter().all(|hearer| self.is_open_to(hearer, partition))
    }

    /// Whether a partition is put forward. A stand-in is, only where its source cannot be.
    pub(crate) fn offers(&self, partition: &Partition) -> bool {
        match partition.source() {
            Some(source) => self.level(&source) >= Disclosure::Summary && !self.is_open(&source),
            None => self.is_open(partition),
        }
    }

    /// Whether a memory that is seen is also offered unasked, which a stand-in is not beside its source.
    pub(crate) fn puts_forward(&self, entry: &Entry) -> bool {
        let partition = Partition::of(&entry.body);
        partition.source().is_none() || self.offers(&partition)
    }

    /// The rows that may have been released one by one.
    pub(crate) fn released_rows(&self) -> Vec<u32> {
        let consents = self.hearers.iter().flat_map(|hearer| &hearer.rights.consents);
        let mut rows: Vec<_> =
            consents.filter_map(|given| Some(given.memory.as_ref()?.row)).collect();
        rows.sort_unstable();
        rows.dedup();
        rows
    }

    pub(crate) fn sees(&self, entry: &Entry) -> bool {
        if self.is_total() {
            return true;
        }
        let (body, partition) = (&entry.body, Partition::of(&entry.body));
        if self.is_dissolved && body.layer == Layer::Now {
            return false;
        }
        if let Some(heir) = &self.heir {
            let is_constraint = entry.layer == Layer::Told
                && entry.is_in_line()
                && matches!(
                    body.form(),
                    Form::Statement
                        | Form::Instruction
                        | Form::Procedure
                        | Form::Agreement
                        | Form::StandIn
                        | Form::Lesson
                );
            let needed =
                if partition.source().is_some() { Disclosure::Summary } else { Disclosure::Full };
            let is_named = heir.domains.iter().any(|it| it.is_none() || *it == partition.domain);
            if !is_constraint || !is_named || heir.sight.level(&partition) < needed {
                return false;
            }
        }
        let may_hear = |hearer: &Hearer| match partition.source() {
            Some(source) => {
                let is_approved = entry.is_in_line() && entry.successor.is_none();
                is_approved && self.level_of(hearer, &source) >= Disclosure::Summary
            }
            None => self.is_open_to(hearer, &partition) || self.is_released(hearer, entry),
        };
        self.hearers.iter().all(may_hear)
    }

    fn is_released(&self, hearer: &Hearer, entry: &Entry) -> bool {
        let mut released = hearer.rights.consents.iter().flat_map(|consent| &consent.memory);
        self.ceiling == Disclosure::Full
            && entry.body.privacy != Privacy::Secret
            && released.any(|link| link.id == entry.body.id)
    }

    /// Whether any memory may be shown only as a stretch of time.
    pub(crate) fn may_glimpse(&self) -> bool {
        !self.hearers.is_empty() && self.heir.is_none()
    }

    /// Whether a memory that is not seen may be shown as a stretch of time.
    pub(crate) fn glimpses(&self, entry: &Entry) -> bool {
        let partition = Partition::of(&entry.body);
        let may_know = |hearer: &Hearer| {
            let is_guarded = partition.privacy >= Privacy::Sensitive
                && (partition.privacy == Privacy::Secret
                    || !hearer.rights.has_release_of(partition.domain.as_deref()));
            !is_guarded && self.level_of(hearer, &partition) >= Disclosure::Existence
        };
        self.may_glimpse() && entry.is_in_line() && self.hearers.iter().all(may_know)
    }
}
