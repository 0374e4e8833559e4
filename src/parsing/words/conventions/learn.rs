//! Learns abbreviations, clitics and units by setting a treebank's text beside its words.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Conventions, LONGEST, beside_number};
use crate::parsing::profile::Profile;
use crate::parsing::words::gold::Corpus;
use crate::parsing::words::{fold, scan};
use crate::sentence::{Kind, Name};

/// How often a token occurs in a treebank's text, and what the annotators made of it.
#[derive(Default)]
struct Uses {
    seen: u32,
    with_period: u32,
    /// The second word, for each time that it was split in two.
    tails: Vec<Name>,
}

impl Conventions {
    pub(in crate::parsing::words) fn learn(gold: &[Corpus], profile: Profile) -> Self {
        let tallies = tally(gold.iter());
        let clitics = clitics(&tallies);
        let is_unsplit = |(token, uses): &(&Name, &Uses)| {
            uses.seen >= 3 + 4 * uses.tails.len() as u32
                && clitics.iter().any(|clitic| token.ends_with(clitic.as_str()))
        };
        let casual = tally(gold.iter().filter(|corpus| corpus.is_casual()));
        let unsplit = casual.iter().filter(is_unsplit).map(|(token, _)| token.clone()).collect();
        let is_abbreviation = |uses: &Uses| uses.with_period >= 2 && 2 * uses.with_period > uses.seen;
        let abbreviations = tallies.into_iter().filter(|(token, uses)| token.len() > 1 && is_abbreviation(uses));
        let abbreviations = abbreviations.map(|(token, _)| token).collect();
        Self { profile: Arc::new(profile), abbreviations, clitics, unsplit, units: units(gold), ..Self::default() }
    }
}

/// Sets each sentence's tokens, as scanned from its text, beside its words.
fn tally<'a>(gold: impl Iterator<Item = &'a Corpus<'a>>) -> BTreeMap<Name, Uses> {
    let plain = Conventions::default();
    let mut tallies: FxHashMap<Name, Uses> = FxHashMap::default();
    for sentence in gold.flat_map(|corpus| &corpus.sentences) {
        let mut tokens = FxHashSet::default();
        for token in scan::tokens(&sentence.text, &plain).filter(|token| token.kind == Kind::Letters) {
            let folded = fold::letters(&sentence.text[token.range_byte]);
            tallies.entry(folded.clone()).or_default().seen += 1;
            tokens.insert(folded);
        }
        for pair in sentence.words.windows(2) {
            let (head, tail) = (fold::letters(&pair[0].form), fold::letters(&pair[1].form));
            if pair[0].form.ends_with('.') && head.len() <= LONGEST && tokens.contains(&head) {
                tallies.entry(head.clone()).or_default().with_period += 1;
            }
            let joined = head.clone() + &tail;
            if !head.is_empty() && tail.contains(char::is_alphabetic) && tokens.contains(&joined) {
                tallies.entry(joined).or_default().tails.push(tail);
            }
        }
    }
    tallies.into_iter().collect()
}

/// The endings with an apostrophe that are split off a fair share of the time. Annotators miss many.
fn clitics(tallies: &BTreeMap<Name, Uses>) -> Vec<Name> {
    let tails: BTreeSet<&Name> = tallies.values().flat_map(|tally| &tally.tails).collect();
    let mut endings: Vec<&Name> = tails
        .into_iter()
        .filter(|tail| tail.contains('\'') && !tail.contains(char::is_numeric) && tail.len() <= LONGEST)
        .collect();
    endings.sort_by_key(|ending| std::cmp::Reverse(ending.len()));
    let mut split_and_seen = vec![(0, 0); endings.len()];
    for (token, tally) in tallies {
        if let Some(longest) = endings.iter().position(|ending| token.ends_with(ending.as_str())) {
            split_and_seen[longest].0 += tally.tails.len();
            split_and_seen[longest].1 += tally.seen as usize;
        }
    }
    let is_usual = |(split, seen): (usize, usize)| 4 * split >= seen;
    endings
        .into_iter()
        .zip(split_and_seen)
        .filter(|(_, counts)| is_usual(*counts))
        .map(|(ending, _)| ending.clone())
        .collect()
}

/// The letters that main corpora mostly part from a number. Casual ones overrule the others.
fn units(gold: &[Corpus]) -> BTreeSet<Name> {
    let mut margins: BTreeMap<Name, [i32; 2]> = BTreeMap::new();
    for corpus in gold.iter().filter(|corpus| corpus.is_main) {
        let rank = usize::from(!corpus.is_casual());
        let mut vote = |form: &str, cut: Option<usize>, votes: i32| {
            if let Some((_, unit)) = beside_number(form).filter(|(at, _)| cut.is_none_or(|cut| cut == *at)) {
                margins.entry(unit).or_default()[rank] += votes;
            }
        };
        for words in corpus.sentences.iter().map(|sentence| &sentence.words) {
            words.iter().for_each(|word| vote(&word.form, None, -1));
            for pair in words.windows(2).filter(|pair| pair[0].range_char.end == pair[1].range_char.start) {
                vote(&(pair[0].form.clone() + &pair[1].form), Some(pair[0].form.len()), 1);
            }
        }
    }
    // One or two letters are often a code or a model's name, so they need more than one vote.
    let is_parted = |unit: &Name, [casual, other]: [i32; 2]| {
        (if casual != 0 { casual } else { other }) > i32::from(unit.len() <= 3)
    };
    margins.into_iter().filter(|(unit, margins)| is_parted(unit, *margins)).map(|(unit, _)| unit).collect()
}
