//! The two ways to count switches over a sequence of intonation units.

use std::collections::BTreeMap;

use super::measures::{CombinedRates, UnitDirection, UnitRates, WordRates};
use crate::Name;
use crate::study::switching::formulas::{m_index, ratio};

/// The tag of a word, or of a stretch of an intonation unit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum UnitTag {
    /// Speech in this language.
    Language(Name),
    /// A lone item, with its language where that is known.
    Lone(Option<Name>),
}

/// The 2023 way: any two neighbouring tags that differ make a switch.
#[derive(Debug, Clone, Default)]
pub(super) struct Adjacent {
    pub last: Option<UnitTag>,
    /// The boundaries between two units of one text.
    boundaries: u64,
    units: u64,
    across: u64,
    within: u64,
}

impl Adjacent {
    pub(super) fn add(&mut self, tags: &[UnitTag]) {
        let Some(first) = tags.first() else { return };
        self.units += 1;
        self.boundaries += u64::from(self.last.is_some());
        self.across += u64::from(self.last.as_ref().is_some_and(|last| differ(last, first)));
        self.within += u64::from(tags.iter().any(|tag| differ(tag, first)));
        self.last = tags.last().cloned();
    }

    pub(super) fn rates(&self) -> UnitRates {
        UnitRates::new(self.units, self.boundaries, self.across, self.within)
    }
}

/// Lone items are one symbol, whatever their languages.
fn differ(left: &UnitTag, right: &UnitTag) -> bool {
    !matches!((left, right), (UnitTag::Lone(_), UnitTag::Lone(_))) && left != right
}

/// The 2025 way: a lone item leaves the language before it in force.
#[derive(Debug, Clone, Default)]
pub(super) struct Hosted {
    host: Option<Name>,
    after_lone: bool,
    languages: BTreeMap<Name, u64>,
    units: u64,
    tags: u64,
    texts: u64,
    multi_word: Switches,
    both: Switches,
}

#[derive(Debug, Clone, Default)]
struct Switches {
    all: u64,
    across: u64,
    within: u64,
    /// The number of the last unit that `within` counted, so that a unit counts once.
    last_unit_within: Option<u64>,
    directions: BTreeMap<(Name, Name), u64>,
}

/// Where a switch falls.
#[derive(Clone, Copy)]
enum Position {
    BetweenSentences,
    BetweenUnits,
    WithinUnit(u64),
}

impl Hosted {
    pub(super) fn host(&self) -> Option<&Name> {
        self.host.as_ref()
    }

    pub(super) fn end_text(&mut self) {
        (self.host, self.after_lone) = (None, false);
    }

    /// Counts tags for the M-index.
    pub(super) fn count_languages<'t>(&mut self, tags: impl IntoIterator<Item = &'t UnitTag>) {
        for tag in tags {
            if let UnitTag::Language(language) = tag {
                *self.languages.entry(language.clone()).or_default() += 1;
            }
        }
    }

    pub(super) fn add(&mut self, tags: &[UnitTag], after_sentence_end: bool, languages: &[Name]) {
        let mut position = if after_sentence_end { Position::BetweenSentences } else { Position::BetweenUnits };
        let tags_before = self.tags;
        for tag in tags {
            match (tag, &self.host) {
                (UnitTag::Language(language), host) => {
                    if let Some(host) = host.as_ref().filter(|host| *host != language) {
                        self.multi_word.add(host, language, position);
                    }
                    // `S L E` has entered English already, by way of the lone item.
                    if let Some(host) = host.as_ref().filter(|host| *host != language && !self.after_lone) {
                        self.both.add(host, language, position);
                    }
                    self.texts += u64::from(self.host.replace(language.clone()).is_none());
                }
                (UnitTag::Lone(language), Some(host)) if !self.after_lone => {
                    self.both.add(
                        host,
                        language.as_deref().unwrap_or_else(|| other_language(host, languages)),
                        position,
                    );
                }
                // With no language right before it to take, Pattichis's program drops a lone item.
                (UnitTag::Lone(_), _) => continue,
            }
            self.after_lone = matches!(tag, UnitTag::Lone(_));
            self.tags += 1;
            position = Position::WithinUnit(self.units);
        }
        self.units += u64::from(self.tags > tags_before);
    }

    pub(super) fn over_units(&self, with_lone: bool) -> CombinedRates {
        let found = if with_lone { &self.both } else { &self.multi_word };
        let (across, within) = (found.across as f64, found.within as f64);
        let switches = ratio(across * within, self.units).map(|both| across + within - both);
        CombinedRates {
            rates: UnitRates::new(self.units, self.units - self.texts, found.across, found.within),
            m_index: m_index(self.languages.values().copied()),
            switches,
            i_index: switches.and_then(|switches| ratio(switches, self.units)),
            directions: found.directions(),
        }
    }

    pub(super) fn over_words(&self, with_lone: bool) -> WordRates {
        let found = if with_lone { &self.both } else { &self.multi_word };
        WordRates {
            words: self.tags,
            m_index: m_index(self.languages.values().copied()),
            switches: found.all,
            i_index: ratio(found.all as f64, self.tags - self.texts),
            directions: found.directions(),
        }
    }
}

fn other_language<'l>(host: &str, languages: &'l [Name]) -> &'l str {
    match languages {
        [one, other] | [other, one] if one == host => other,
        _ => "L",
    }
}

impl Switches {
    fn add(&mut self, from: &str, to: &str, position: Position) {
        self.all += 1;
        match position {
            Position::BetweenSentences | Position::BetweenUnits => self.across += 1,
            Position::WithinUnit(unit) => self.within += u64::from(self.last_unit_within.replace(unit) != Some(unit)),
        }
        if !matches!(position, Position::BetweenSentences) {
            *self.directions.entry((from.into(), to.into())).or_default() += 1;
        }
    }

    fn directions(&self) -> Vec<UnitDirection> {
        let directions = self.directions.clone().into_iter();
        directions.map(|((from, to), switches)| UnitDirection { from, to, switches }).collect()
    }
}
