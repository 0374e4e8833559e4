//! Finds the short forms in running text, with no list of answers.
//!
//! `nmn` is short for `naman` because it is rare in edited text, is an easy way to type that common word, and keeps
//! the same company.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::FOREIGN_COST;
use super::counts::{Counts, Side};
use crate::parsing::profile::Profile;
use crate::parsing::words::cost::{Cost, cost};
use crate::parsing::words::novelty::Novelty;
use crate::parsing::words::shorthand;
use crate::parsing::words::vocabulary::FOREIGN;
use crate::sentence::Name;

/// A word's neighbours count as no more than this many independent witnesses.
const MOST_WITNESSES: f64 = 16.0;
/// A spelling seen this often is judged by its neighbours, and not by its looks.
const FREQUENT: f64 = 20.0;
/// No spelling that is harder than this to reach is considered.
const MOST_TYPING_COST: Cost = 72;

type ShortForms<'a> = BTreeMap<&'a str, &'a str>;

/// Each word of the running text that is better read as another word.
pub(super) fn short_forms<'a>(
    counts: &'a Counts,
    novelty: &Novelty,
    profile: &Profile,
    is_settled: impl Fn(&str) -> bool,
) -> ShortForms<'a> {
    let mut by_skeleton: FxHashMap<u32, Vec<&str>> = FxHashMap::default();
    for word in counts.words.keys() {
        by_skeleton.entry(shorthand::skeleton(word.as_bytes())).or_default().push(word);
    }
    let mut found = ShortForms::new();
    for (word, count) in &counts.words {
        if count.casual == 0.0
            || count.as_acronym > count.casual / 2.0
            || counts.is_dictionary_word(word)
            || is_settled(word)
        {
            continue;
        }
        let as_itself = cost(count.edited / counts.total.edited.max(1.0)).min(novelty.cost(word));
        let readings = by_skeleton[&shorthand::skeleton(word.as_bytes())].iter().filter_map(|&full_form| {
            let full_count = counts.of(full_form);
            // Going only to commoner words rules out cycles.
            if full_count.weighted() <= count.weighted() {
                return None;
            }
            let typing = shorthand::typing_cost(word.as_bytes(), full_form.as_bytes(), MOST_TYPING_COST, profile)?;
            let language = if full_count.foreignness(&counts.total) > FOREIGN { FOREIGN_COST } else { 0 };
            let doubt = if count.casual < FREQUENT { novelty.doubt(word, full_form) } else { 0 };
            let company = company_cost(counts, word, full_form);
            Some((full_count.rarity(&counts.total) + typing + language + company + doubt, full_form))
        });
        if let Some((as_short_form, full_form)) = readings.min()
            && as_short_form < as_itself
        {
            found.insert(word, full_form);
        }
    }
    let last_in_chain =
        |word| std::iter::successors(Some(word), |word| found.get(word).copied()).last().unwrap_or(word);
    found.keys().map(|&word| (word, last_in_chain(word))).collect()
}

/// How much worse the neighbours of `word` suit `full_form` than any word at all. Negative where they suit it better.
fn company_cost(counts: &Counts, word: &str, full_form: &str) -> Cost {
    let Some(neighbours) = counts.neighbours.get(word) else { return 0 };
    let full_count = counts.of(full_form).casual;
    // The rarer the full form, the less its own neighbours say.
    let trust = 0.8 * full_count / (full_count + 20.0);
    let (mut sum, mut witnesses) = (0, 0.0);
    for (neighbour, &times) in neighbours {
        let beside_any = counts.of(&neighbour.1).casual.max(1.0) / counts.total.casual;
        let beside_full_form = counts.beside(full_form, neighbour) / full_count.max(1.0);
        sum += i64::from(times) * i64::from(cost(trust * beside_full_form / beside_any + 1.0 - trust));
        witnesses += f64::from(times);
    }
    (sum as f64 * (MOST_WITNESSES / witnesses).min(1.0) / 2.0) as Cost
}

/// The words after which a one-letter short form is far commoner than its full form would explain.
pub(super) fn literal_letters(counts: &Counts, short_forms: &ShortForms) -> BTreeSet<(Name, Name)> {
    let mut pairs = BTreeSet::new();
    for (&letter, &full_form) in short_forms.iter().filter(|(word, _)| word.len() == 1) {
        let usual_ratio = counts.of(letter).casual / counts.of(full_form).casual.max(1.0);
        for (neighbour @ (side, before), &times) in counts.neighbours.get(letter).into_iter().flatten() {
            let expected = usual_ratio * counts.beside(full_form, neighbour);
            let is_literal = f64::from(times) > 3.0 + 4.0 * expected;
            if *side == Side::Before && is_literal && !short_forms.contains_key(before.as_str()) {
                pairs.insert((before.clone(), letter.into()));
            }
        }
    }
    pairs
}
