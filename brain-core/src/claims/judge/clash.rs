//! How one claim bears on an earlier one.

use super::frame::{Frame, IDENTITY};
use super::values::{self, Measures, Overlap};
use crate::Tense;
use crate::claims::attributes::Count;
use crate::claims::lexicon::{self, SEVERAL};
use crate::claims::places;

/// In rising order of what it settles about the earlier claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bearing {
    None,
    Doubts,
    Replaces,
    /// It says all that the earlier says, and more.
    Extends,
    Repeats,
}

/// Kinds of which people commonly have, eat or play several.
const COLLECTED: &[&str] = &[
    "pet",
    "sibling",
    "child",
    "instrument",
    "sport",
    "meat",
    "fish",
    "dairy",
    "nut",
    "gluten",
    "alcohol",
    "condition",
    "medicine",
    "language",
    "occupation",
    "nationality",
    "caffeine",
];

/// Measures that pick an occasion: what holds on Fridays need not hold on Mondays.
const OCCASIONS: &[&str] = &["weekday", "daypart", "season"];

pub(super) fn bearing(old: &Frame, new: &Frame) -> Bearing {
    let direct = Pair::new(old, new).map_or(Bearing::None, |pair| pair.bearing());
    let clashes = |old: &Frame, new: &Frame| {
        let is_claim = !(old.is_negated && new.is_negated) && old.attribute == new.attribute;
        is_claim && Pair::new(old, new).is_some_and(|pair| pair.bearing() != Bearing::None)
    };
    if direct == Bearing::None
        && (old.denials().any(|denial| clashes(&denial, new))
            || new.denials().any(|denial| clashes(old, &denial)))
    {
        return Bearing::Doubts;
    }
    direct
}

/// Two claims that may be about one thing.
struct Pair<'f, 'c> {
    old: &'f Frame<'c>,
    new: &'f Frame<'c>,
    /// The subjects are surely the same.
    is_sure: bool,
    scope: Overlap,
    words: Overlap,
    measures: Measures,
}

impl<'f, 'c> Pair<'f, 'c> {
    fn new(old: &'f Frame<'c>, new: &'f Frame<'c>) -> Option<Self> {
        if matches!((&old.light_word, &new.light_word), (Some(a), Some(b)) if a != b) {
            return None;
        }
        let is_one_topic = old.topic() == new.topic();
        // "The meeting moved" may well be "the budget meeting".
        let is_shortened = new.claim.is_change
            && !new.subject.is_empty()
            && old.subject.ends_with(&new.subject)
            && !old.claim.subject.contains('\'');
        if !is_one_topic && old.subject != new.subject && !is_shortened {
            return None;
        }
        let is_one_of_several =
            old.subject.last().is_some_and(|head| lexicon::classes(head) & SEVERAL != 0);
        let is_same_text = old.claim.value.eq_ignore_ascii_case(&new.claim.value);
        Some(Self {
            old,
            new,
            is_sure: (is_one_topic || old.subject == new.subject)
                && (old.is_mine == new.is_mine || !old.topic().is_empty() && !new.is_mine)
                && !is_one_of_several,
            scope: if is_one_topic {
                Overlap::Equal
            } else {
                values::words(&old.scope.words, &new.scope.words)
            },
            words: if is_same_text
                && old.is_negated == old.claim.is_negated
                && new.is_negated == new.claim.is_negated
            {
                Overlap::Equal
            } else {
                values::words(&old.value.words, &new.value.words)
            },
            measures: values::measures(&old.value, &new.value),
        })
    }

    fn bearing(&self) -> Bearing {
        let Self { old, new, .. } = self;
        if let Some(agreement) = self.agreement() {
            return agreement;
        }
        if old.claim.tense != Tense::Present || new.claim.tense != Tense::Present {
            return self.across_time();
        }
        match (old.is_negated, new.is_negated) {
            (false, false) if old.family() == new.family() => self.difference(),
            (false, false) => self.displacement(),
            (true, true) => Bearing::None,
            _ => self.denial(),
        }
    }

    fn replaces_if(&self, is_clear: bool) -> Bearing {
        if is_clear && self.is_sure { Bearing::Replaces } else { Bearing::Doubts }
    }

    fn doubts_if(is_likely: bool) -> Bearing {
        if is_likely { Bearing::Doubts } else { Bearing::None }
    }

    fn is_one_attribute(&self) -> bool {
        let Self { old, new, .. } = self;
        let is_loose = |frame: &Frame| {
            matches!(frame.attribute, IDENTITY | "amount" | "status" | "is" | "location")
        };
        old.attribute == new.attribute
            || (old.family() == new.family() && (is_loose(old) || is_loose(new)))
    }

    fn agreement(&self) -> Option<Bearing> {
        let Self { old, new, .. } = self;
        let details = values::words(&old.details, &new.details);
        let dates = values::measures(&old.date, &new.date);
        let date_words = values::words(&old.date.words, &new.date.words);
        let parts = [self.words, self.measures.overlap, details, dates.overlap, date_words];
        let is_alike = self.is_one_attribute()
            && old.is_negated == new.is_negated
            && old.claim.tense == new.claim.tense
            && old.links == new.links
            && self.scope == Overlap::Equal
            && self.measures.differing.is_empty()
            && dates.differing.is_empty()
            && (self.is_sure || old.subject == new.subject && !old.subject.is_empty());
        // "I ran yesterday", said on two days, is two runs.
        let is_moving = (old.is_relative || new.is_relative) && old.claim.tense != Tense::Present;
        if !is_alike || is_moving {
            None
        } else if parts.iter().all(|part| *part == Overlap::Equal) {
            Some(Bearing::Repeats)
        } else {
            parts.iter().all(|part| part.keeps_old()).then_some(Bearing::Extends)
        }
    }

    /// Events and plans clash with nothing, but "I used to" says that something has ended.
    fn across_time(&self) -> Bearing {
        let Self { old, new, .. } = self;
        let has_ended = old.claim.tense == Tense::Present
            && new.claim.tense == Tense::Past
            && new.claim.is_change
            && old.is_negated == new.is_negated;
        let has_happened = old.is_negated
            && !new.is_negated
            && new.claim.tense == Tense::Past
            && old.claim.tense == Tense::Past
            && old.date.words.is_empty()
            && old.date.measures.is_empty();
        let is_same = old.attribute == new.attribute
            && self.words == Overlap::Equal
            && self.scope.adds_nothing()
            && self.measures.differing.is_empty();
        Self::doubts_if(is_same && (has_ended || has_happened))
    }

    /// One claim affirms and the other denies.
    fn denial(&self) -> Bearing {
        let Self { old, new, .. } = self;
        let (denial, affirmed) = if new.is_negated { (new, old) } else { (old, new) };
        // The denial must take in all of what is affirmed.
        let spans = |overlap: Overlap| {
            if new.is_negated { overlap.adds_nothing() } else { overlap.keeps_old() }
        };
        let is_general = denial.attribute == "does"
            || (denial.attribute == "has" && affirmed.attribute != "likes");
        let names_attribute = is_general
            && !denial.value.words.is_empty()
            && denial
                .value
                .words
                .iter()
                .all(|word| affirmed.attribute == word || affirmed.value.has_word(word));
        let is_related = old.family() == new.family()
            || (is_general && !denial.value.words.is_empty() && affirmed.family() != "likes");
        let is_disjoint = self
            .measures
            .differing
            .iter()
            .any(|dimension| *dimension != "number" || denial.attribute != "has");
        if !is_related || is_disjoint || self.scope == Overlap::Apart {
            return Bearing::None;
        }
        let is_same_head = old.value.head() == new.value.head();
        if !spans(self.words) && !names_attribute {
            let is_near = self.words != Overlap::Apart && is_same_head && denial.claim.is_change;
            return Self::doubts_if(is_near);
        }
        let is_other_link =
            !old.links.is_empty() && !new.links.is_empty() && old.links != new.links;
        let is_other_thing = self.words != Overlap::Equal
            && !is_same_head
            && affirmed.family() == "likes"
            && affirmed.value.kinds().next().is_none();
        let is_partial = !spans(self.scope)
            || (!spans(self.measures.overlap)
                && !denial.value.measures.is_empty()
                && self.measures.differing.is_empty());
        if is_other_link
            || is_other_thing
            || (is_partial && !new.claim.is_change)
            || (old.attribute == "prefers" && old.is_negated && new.attribute == "likes")
            || (new.attribute == "prefers" && new.is_negated && old.attribute == "likes")
        {
            return Bearing::None;
        }
        let is_stopped = new.is_negated && new.claim.is_change;
        let is_exact = self.words == Overlap::Equal
            || (is_stopped && (is_same_head || names_attribute || new.value.words.is_empty()));
        let is_direct = self.is_one_attribute()
            || (is_stopped
                && (affirmed.is_verb
                    || matches!(
                        affirmed.attribute,
                        "has" | "car" | "uses" | "takes" | "allergy" | "member"
                    )));
        let is_some_of_many = new.attribute != old.attribute
            && old.value.measures.iter().any(|m| m.dimension == "number" && m.size > 1.0);
        self.replaces_if(
            is_exact
                && is_direct
                && !is_partial
                && !is_some_of_many
                && (new.is_negated || self.scope == Overlap::Equal),
        )
    }

    /// "I switched to tea" after "I drink coffee".
    fn displacement(&self) -> Bearing {
        let Self { old, new, .. } = self;
        let is_tool = |frame: &Frame| matches!(frame.attribute, "uses" | "database" | IDENTITY);
        let is_rival = values::rivalry(&old.value, &new.value).is_some_and(|m| !m.is_exclusive);
        let is_switch = new.attribute == "uses" && new.claim.is_change && old.family() != "likes";
        let are_tools = is_tool(old) && is_tool(new) && self.scope == Overlap::Equal;
        Self::doubts_if(is_rival && self.scope != Overlap::Apart && (is_switch || are_tools))
    }

    /// Two values of one attribute.
    fn difference(&self) -> Bearing {
        let Self { old, new, .. } = self;
        let differing = &self.measures.differing;
        let is_change = new.claim.is_change;
        if new.is_added || old.is_added {
            return Bearing::None;
        }
        if self.scope != Overlap::Equal && !(is_change && self.scope != Overlap::Apart) {
            let is_moved = self.scope == Overlap::Apart
                && self.words == Overlap::Equal
                && old.is_verb
                && !old.is_known
                && old.scope.words.iter().any(|word| new.scope.has_word(word))
                && differing.is_empty();
            return Self::doubts_if(is_moved);
        }
        let occasions = differing.iter().filter(|dimension| OCCASIONS.contains(dimension)).count();
        let is_routine = old.is_habit || new.is_habit || old.family() != "time";
        if occasions > 0
            && is_routine
            && !is_change
            && (differing.len() > occasions || self.words == Overlap::Apart)
        {
            return Bearing::None;
        }
        if self.words != Overlap::Apart {
            return self.other_measure();
        }
        if values::are_akin(&old.value, &new.value)
            && differing.is_empty()
            && !matches!(old.attribute, "marital status" | "car" | "colour")
        {
            return Bearing::None;
        }
        match old.count {
            _ if old.is_place && new.is_place => self.other_place(),
            Count::One | Count::Usual if self.is_one_attribute() && old.family() != "is" => {
                self.other_value()
            }
            _ => self.rival_value(),
        }
    }

    /// Nothing but the value of the earlier claim would be lost with it.
    fn is_lossless(&self) -> bool {
        let Self { old, new, .. } = self;
        let is_implied = |dimension: &&str| matches!(*dimension, "currency" | "period");
        let is_history = old.date.has_measure("year") && new.date.has_measure("year");
        self.scope == Overlap::Equal
            && self.is_one_attribute()
            && self.measures.dropped.iter().all(is_implied)
            && values::words(&old.details, &new.details).keeps_old()
            && !is_history
    }

    fn is_single(&self) -> bool {
        let Self { old, new, .. } = self;
        let is_one = |frame: &Frame| {
            frame.count == Count::One || (frame.count == Count::Usual && new.claim.is_change)
        };
        let is_pets_name =
            old.attribute == "name" && old.claim.subject.contains(' ') && !new.claim.is_change;
        old.is_known && new.is_known && is_one(old) && is_one(new) && !is_pets_name
    }

    /// The same words, or more or fewer of them, with another number or time.
    fn other_measure(&self) -> Bearing {
        let Self { old, new, .. } = self;
        let differing = &self.measures.differing;
        let is_other_basis =
            differing.contains(&"period") && differing.contains(&"number") && !new.claim.is_change;
        let is_other_thing = self.words != Overlap::Equal && old.count == Count::Many;
        let is_list = matches!(old.family(), "likes" | "is") && old.attribute != "prefers";
        if is_other_basis
            || is_other_thing
            || is_list
            || old.links != new.links && !old.links.is_empty() && !new.links.is_empty()
        {
            return Bearing::None;
        }
        if differing.is_empty() {
            // "On Friday" and then "moved to 4 May", or "tomorrow".
            let is_other_form =
                self.measures.overlap == Overlap::Apart && self.measures.shared == 0;
            return Self::doubts_if(
                is_other_form && new.claim.is_change && old.count == Count::One,
            );
        }
        self.replaces_if(
            self.is_single()
                && self.is_lossless()
                && self.words.keeps_old()
                && !differing.contains(&"currency"),
        )
    }

    fn other_value(&self) -> Bearing {
        let Self { old, new, .. } = self;
        // "30 seconds" and "configurable" are not two answers to one question.
        let is_counted = |frame: &Frame| !frame.value.measures.is_empty();
        let is_loose = old.family() == IDENTITY && !old.is_declared;
        if is_loose
            && (is_counted(old) || is_counted(new))
            && self.measures.differing.is_empty()
            && self.measures.shared == 0
        {
            return Bearing::None;
        }
        if old.attribute == "occupation"
            && !new.claim.is_change
            && old.value.head() == new.value.head()
        {
            return Self::doubts_if(values::rivalry(&old.value, &new.value).is_some());
        }
        // "A bank" may be "Harlow", and "Dr Okafor" may be "Ada Okafor".
        let is_described = |frame: &Frame| {
            frame.claim.value.starts_with("a ") || frame.claim.value.starts_with("an ")
        };
        if old.attribute == "employer"
            && is_described(old) != is_described(new)
            && !new.claim.is_change
        {
            return Bearing::None;
        }
        let is_vague = old.claim.value_type.is_some()
            && old.value.head() == new.value.head()
            && old.claim.value_type == Some(crate::EntityType::Person);
        self.replaces_if(
            self.is_single()
                && self.is_lossless()
                && !is_vague
                && !(is_loose && self.measures.differing.is_empty()),
        )
    }

    fn other_place(&self) -> Bearing {
        let Self { old, new, .. } = self;
        let is_named =
            |frame: &Frame| frame.claim.value_type.is_some() || frame.value.place().is_some();
        let name = |frame: &Frame| {
            frame
                .value
                .words
                .iter()
                .find(|w| !w.is_empty())
                .map(|first| {
                    let is_list = frame.claim.value.contains(',');
                    frame.value.place().filter(|_| !is_list).unwrap_or(first).to_owned()
                })
                .unwrap_or_default()
        };
        let is_alike = old.value.head() == new.value.head()
            || values::rivalry(&old.value, &new.value).is_some();
        match (is_named(old), is_named(new)) {
            (true, true) if places::may_nest(&name(old), &name(new)) => Self::doubts_if(
                new.claim.is_change
                    && places::is_known(&name(old))
                    && !places::is_known(&name(new)),
            ),
            (true, true) => {
                // An unlisted name may be a part of a listed city.
                let is_clear = places::is_known(&name(old)) == places::is_known(&name(new))
                    || new.claim.is_change;
                self.replaces_if(self.is_single() && self.is_lossless() && is_clear)
            }
            (false, false) => {
                Self::doubts_if(is_alike || new.claim.is_change || old.attribute == "location")
            }
            _ => Self::doubts_if(is_alike || (new.claim.is_change && old.attribute == "location")),
        }
    }

    /// An attribute with many values clashes only where the values are rivals.
    fn rival_value(&self) -> Bearing {
        let Self { old, new, .. } = self;
        let rivalry = values::rivalry(&old.value, &new.value);
        let is_same_head = old.value.head() == new.value.head();
        let differs_once = |a: &Frame, b: &Frame| {
            a.value.words.iter().filter(|w| !b.value.has_word(w)).count() == 1
        };
        let is_minimal = differs_once(old, new) && differs_once(new, old);
        let is_opposite = rivalry.is_some_and(|member| member.is_exclusive) && is_minimal;
        if old.family() == "is" {
            let is_bare =
                old.value.words.len() == 1 && new.value.words.len() == 1 && old.attribute != "is";
            return match () {
                () if is_opposite => self.replaces_if(
                    is_bare
                        && old.attribute == new.attribute
                        && self.is_lossless()
                        && self.measures.differing.is_empty(),
                ),
                () => Self::doubts_if(
                    is_same_head
                        && is_minimal
                        && (new.claim.is_change || old.claim.value.starts_with("on ")),
                ),
            };
        }
        if old.links != new.links && !new.claim.is_change {
            return Self::doubts_if(
                rivalry
                    .is_some_and(|member| member.kind == "transport" || member.kind == "presence"),
            );
        }
        let is_rival =
            rivalry.is_some_and(|member| !member.is_exclusive && !COLLECTED.contains(&member.kind));
        let are_kinds_apart = rivalry.is_none()
            && old.value.kinds().next().is_some()
            && new.value.kinds().next().is_some();
        Self::doubts_if(match old.count {
            _ if old.attribute != new.attribute => new.claim.is_change && (is_rival || is_opposite),
            Count::Many if old.attribute == "has" => {
                (is_opposite && matches!(old.value.head(), Some("hair" | "eye")))
                    || (new.claim.is_change && is_rival)
            }
            Count::Many => {
                new.claim.is_change
                    && rivalry.is_some()
                    && old.attribute != "likes"
                    && !new.claim.value.is_empty()
                    && is_rival
            }
            _ if new.claim.is_change => {
                !are_kinds_apart || is_same_head || !old.scope.words.is_empty()
            }
            _ => {
                is_rival
                    || is_opposite
                    || (is_same_head
                        && is_minimal
                        && (old.attribute == "prefers" || !old.links.is_empty()))
                    || (old.attribute == "prefers" && rivalry.is_some())
            }
        })
    }
}
