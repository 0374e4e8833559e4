//! From tiers to utterances in the order of time, with any languages that the transcriber gave.

use super::speech::{Utterance, split, spoken};
use super::tier_choice::{Span, Tier, choose};
use crate::formats::read::codes::{is_language_code, language_code};
use crate::formats::read::lines::{MAX_TEXT_BYTES, excerpt, too_large};
use crate::sentence::tags::OTHER;
use crate::{Error, Item, Name, Record, Result};

/// Tiers are compared with one another, and no transcript has nearly so many.
pub(super) const MAX_TIERS: usize = 1000;
/// The silence that ends an utterance in a tier of words.
const PAUSE_MS: u64 = 300;
/// What aligners write for a silence or a noise.
const SILENCES: [&str; 3] = ["sil", "sp", "spn"];

pub(super) fn too_many_tiers() -> Error {
    Error::too_large(format!("the file has more than {MAX_TIERS} tiers, which is the limit"))
}

/// The file's `faults`, then its utterances.
pub(super) fn items(
    mut tiers: Vec<Tier>,
    faults: Vec<Error>,
    wanted: &[String],
) -> Result<impl Iterator<Item = Result<Item>> + use<>> {
    tiers.iter_mut().for_each(|tier| tier.spans.sort_by_key(|span| span.start));
    let chosen = match choose(&tiers, wanted) {
        Ok(chosen) => chosen,
        // A fault may be why no speech was found.
        Err(unclear) => return Err(faults.into_iter().next().unwrap_or(unclear)),
    };
    // One declared language says nothing of the switches in a tier. A tier for each language does.
    let declared = || chosen.iter().filter_map(|&index| tiers[index].language.as_ref());
    let is_by_language = declared().any(|language| Some(language) != declared().next());
    let mut all = Vec::new();
    for &index in &chosen {
        let (codes, language) =
            (language_tier(&tiers, index), tiers[index].language.clone().filter(|_| is_by_language));
        all.extend(utterances(&tiers[index]).into_iter().map(|utterance| (utterance, codes, language.clone())));
    }
    all.sort_by_key(|(utterance, ..)| utterance.start);
    let item = move |(utterance, codes, language): (Utterance, Option<usize>, Option<Name>)| {
        let line = utterance.line;
        let codes = codes.map(|index| codes_during(&tiers[index].spans, &utterance)).filter(|codes| !codes.is_empty());
        let item = match codes.or_else(|| language.as_deref().map(|code| vec![code])) {
            _ if utterance.text.len() > MAX_TEXT_BYTES => Err(too_large(MAX_TEXT_BYTES)),
            Some(codes) => with_languages(utterance, &codes),
            None => Ok(utterance.into_item()),
        };
        item.map_err(|error| error.at_line(line))
    };
    Ok(faults.into_iter().map(Err).chain(all.into_iter().map(item)))
}

fn utterances(tier: &Tier) -> Vec<Utterance> {
    let (speaker, holds_words) = (tier.speaker().unwrap_or(tier.name.clone()), tier.holds_words());
    let mut utterances: Vec<Utterance> = Vec::new();
    for span in tier.spans.iter().filter(|span| !SILENCES.contains(&span.text.trim())) {
        let (text, end) = (spoken(&span.text), Some(span.end));
        match utterances.last_mut() {
            _ if holds_words && text.is_empty() => {}
            Some(open) if holds_words && open.end.is_some_and(|last| span.start.saturating_sub(last) < PAUSE_MS) => {
                open.extend(&text);
                open.end = end;
            }
            _ => utterances.push(Utterance {
                line: span.line,
                speaker: Some(speaker.clone()),
                start: Some(span.start),
                end,
                text,
            }),
        }
    }
    utterances
}

/// The tier of language codes that hangs under a tier of speech, or has its speaker, or is for all speakers.
fn language_tier(tiers: &[Tier], speech: usize) -> Option<usize> {
    const MAX_DEPTH: usize = 10;
    let root = |index| std::iter::successors(Some(index), |&index: &usize| tiers[index].parent).take(MAX_DEPTH).last();
    (0..tiers.len()).filter(|&index| index != speech && tiers[index].holds_languages()).find(|&index| {
        match tiers[index].parent {
            Some(_) => root(index) == root(speech),
            None => tiers[index].speaker().is_none_or(|speaker| Some(speaker) == tiers[speech].speaker()),
        }
    })
}

/// The codes in the spans whose middles lie within an utterance, or else in the one that covers it.
fn codes_during<'s>(spans: &'s [Span], utterance: &Utterance) -> Vec<&'s str> {
    let (start, end) = (utterance.start.unwrap_or(0), utterance.end.unwrap_or(0));
    let middle = |span: &Span| span.start.midpoint(span.end);
    let first = spans.partition_point(|span| middle(span) < start);
    let mut found = &spans[first..first + spans[first..].partition_point(|span| middle(span) <= end)];
    if found.is_empty() {
        let next = spans.partition_point(|span| span.start <= start.midpoint(end));
        found = &spans[next.saturating_sub(1)..next];
    }
    let overlapping = found.iter().take(utterance.text.len()).filter(|span| span.end > start || span.start == start);
    overlapping
        .flat_map(|span| span.text.split([' ', ',', '\t', '\n']))
        .filter(|code| !code.is_empty())
        .take(utterance.text.len())
        .collect()
}

/// There is one code for the utterance, or one for each word.
fn with_languages(utterance: Utterance, codes: &[&str]) -> Result<Item> {
    if let Some(code) = codes.iter().find(|code| !is_language_code(code)) {
        return Err(Error::malformed(format!("{} in the tier of languages is not a language code", excerpt(code))));
    }
    let mut sentence = split(Record { origin: utterance.origin(&[]), text: utterance.text })?;
    let words = sentence.words.iter().filter(|word| word.form.contains(char::is_alphanumeric)).count();
    if codes.len() != words && codes.iter().any(|code| *code != codes[0]) {
        return Err(Error::malformed(format!(
            "the tier of languages has {} codes for these {words} words",
            codes.len()
        )));
    }
    let mut codes = codes.iter().cycle();
    for word in &mut sentence.words {
        let code = if word.form.contains(char::is_alphanumeric) { codes.next() } else { None };
        word.lang = Some(language_code(code.unwrap_or(&OTHER)));
    }
    Ok(Item::Sentence(sentence))
}
