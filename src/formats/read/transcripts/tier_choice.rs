//! The tiers of ELAN and Praat, and which of them are speech.

use std::cmp::Reverse;

use indexmap::IndexMap;

use crate::formats::columns::{Column, position};
use crate::formats::read::lines::excerpt;
use crate::{Error, Name, Remedy, Result};

#[rustfmt::skip]
const SPEECH: &[&str] = &[
    "text", "tx", "txt", "transcription", "transcript", "trs", "utterance", "utterances", "utt", "speech", "phrase",
    "phrases", "sentence", "sentences", "orthography", "ortho", "ort", "iu",
];
const WORDS: &[&str] = &["word", "words", "wd", "token", "tokens"];
#[rustfmt::skip]
const NOT_SPEECH: &[&str] = &[
    "translation", "translations", "transl", "ft", "fte", "free", "gloss", "glosses", "gls", "ge", "mb", "morph",
    "morpheme", "morphemes", "pos", "ps", "phone", "phones", "phoneme", "phonemes", "phon", "phonetic", "ipa", "mau",
    "kan", "syllable", "syllables", "tone", "tones", "pitch", "breaks", "gesture", "gestures", "gest", "gaze", "note",
    "notes", "nt", "comment", "comments", "event", "events", "noise", "silences", "ref", "segnum", "title", "topic",
    "misc", "tags", "code", "codes", "coding",
];

#[derive(Default)]
pub(super) struct Tier {
    pub name: Name,
    /// ELAN's linguistic type.
    pub kind: Name,
    pub participant: Option<Name>,
    pub parent: Option<usize>,
    /// The language that the whole tier is declared to be in.
    pub language: Option<Name>,
    /// Whether it holds points in time, or labels from a fixed list.
    pub holds_labels: bool,
    /// Only those with text.
    pub spans: Vec<Span>,
}

pub(super) struct Span {
    pub line: u64,
    pub start: u64,
    pub end: u64,
    pub text: String,
}

impl Tier {
    fn is_called(&self, is_listed: impl Fn(&str) -> bool) -> bool {
        [&self.name, &self.kind].iter().flat_map(|name| name.split(|c: char| !c.is_alphabetic())).any(is_listed)
    }

    pub(super) fn holds_languages(&self) -> bool {
        self.is_called(|part| Column::Language.is_headed(part))
    }

    /// Whether each span is one word, as forced aligners write them.
    pub(super) fn holds_words(&self) -> bool {
        self.is_called(|part| is_in(WORDS, part))
    }

    /// Its participant, or else what its name has besides the kind of tier: `Ana` in `tx@Ana` or `Ana - words`.
    pub(super) fn speaker(&self) -> Option<Name> {
        let is_kind = |part: &str| is_in(SPEECH, part) || is_in(WORDS, part) || Column::Language.is_headed(part);
        let parts: Vec<&str> = self.name.split([' ', '-', '_', '@']).filter(|part| !part.is_empty()).collect();
        let own: Vec<&str> = parts.iter().copied().filter(|part| !is_kind(part)).collect();
        let name = if own.len() == parts.len() { self.name.clone() } else { own.join(" ").into() };
        self.participant.clone().or(Some(name).filter(|name| !name.is_empty()))
    }

    fn could_be_speech(&self) -> bool {
        let is_something_else =
            self.holds_labels || self.holds_languages() || self.is_called(|part| is_in(NOT_SPEECH, part));
        !self.spans.is_empty() && !is_something_else
    }

    /// Of one speaker's tiers, that with the lowest rank is read.
    fn rank(&self) -> u8 {
        if self.holds_words() { 2 } else { u8::from(!self.is_called(|part| is_in(SPEECH, part))) }
    }
}

fn is_in(list: &[&str], part: &str) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(part))
}

/// The indices of the tiers that are `wanted`, or else of those that are plainly speech.
pub(super) fn choose(tiers: &[Tier], wanted: &[String]) -> Result<Vec<usize>> {
    let fault = |cause: &str| {
        let names: Vec<String> = tiers.iter().map(|tier| excerpt(&tier.name)).collect();
        Error::unsuitable(format!("{cause}; the tiers are {}", names.join(", "))).remedied_by(Remedy::Tier)
    };
    if wanted.is_empty() {
        return plainly_speech(tiers).ok_or_else(|| fault("it is unclear which tiers are speech"));
    }
    // The files of a folder have different speakers, so each needs only some of the tiers.
    let mut found: Vec<usize> =
        wanted.iter().filter_map(|name| position(tiers.iter().map(|tier| tier.name.as_str()), name)).collect();
    found.sort_unstable();
    found.dedup();
    if found.is_empty() {
        return Err(fault(&format!("no tier is called `{}`", wanted.join("` or `"))));
    }
    Ok(found)
}

fn plainly_speech(tiers: &[Tier]) -> Option<Vec<usize>> {
    // From Toolbox and FLEx, the speech hangs under a tier of reference numbers.
    let stands_alone =
        |tier: &Tier| tier.parent.is_none_or(|parent| tier.rank() == 0 && !tiers[parent].could_be_speech());
    let mut by_speaker: IndexMap<Option<Name>, Vec<usize>> = IndexMap::new();
    for (index, tier) in tiers.iter().enumerate().filter(|(_, tier)| tier.could_be_speech() && stands_alone(tier)) {
        by_speaker.entry(tier.speaker()).or_default().push(index);
    }
    let mut chosen = Vec::new();
    for own in by_speaker.values() {
        let best = own.iter().map(|&index| tiers[index].rank()).min()?;
        chosen.extend(own.iter().filter(|&&index| tiers[index].rank() == best));
    }
    let is_one_each =
        chosen.len() == by_speaker.len() && chosen.iter().all(|&index: &usize| tiers[index].participant.is_some());
    let is_blank = tiers.iter().all(|tier| tier.spans.is_empty());
    (is_blank || (!chosen.is_empty() && (is_one_each || take_turns(tiers, &chosen)))).then_some(chosen)
}

/// Whether no tier lies mostly within the spans of others, as a translation or a division into words would.
fn take_turns(tiers: &[Tier], chosen: &[usize]) -> bool {
    const SLACK_MS: u64 = 50;
    let spans = chosen
        .iter()
        .flat_map(|&index| tiers[index].spans.iter().map(move |span| (span.start, Reverse(span.end), index)));
    let mut spans: Vec<_> = spans.collect();
    spans.sort_unstable();
    let (mut covered, mut furthest) = (vec![0; tiers.len()], None::<(u64, usize)>);
    for (start, Reverse(end), index) in spans {
        let covers =
            |(reach, other): (u64, usize)| other != index && start < reach && end <= reach.saturating_add(SLACK_MS);
        covered[index] += usize::from(furthest.is_some_and(covers));
        furthest = furthest.max(Some((end, index)));
    }
    chosen.iter().all(|&index| covered[index] * 2 <= tiers[index].spans.len())
}
