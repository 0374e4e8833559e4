//! Transcripts with a label before each turn: `Ana: Kain tayo`.

use super::speech::{Utterance, labelled, spoken};
use crate::formats::read::lines::{Line, Lines, excerpt};
use crate::{Error, Item, Result};

/// Labels that only a transcript has. They may have a number.
#[rustfmt::skip]
const ROLES: &[&str] = &[
    "interviewer", "interviewee", "respondent", "participant", "speaker", "moderator", "facilitator", "researcher",
    "informant", "teacher", "student", "host", "int", "spk", "tagapanayam", "kalahok",
];
/// What a transcript says about itself, above the first turn.
#[rustfmt::skip]
const DETAILS: &[&str] = &[
    "date", "time", "duration", "location", "place", "setting", "title", "file", "transcriber", "transcript",
    "participants", "speakers", "topic", "recorded", "interview",
];
/// What reviews, forms, headlines and mail put before a colon.
#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "quality", "price", "colour", "color", "size", "material", "appearance", "performance", "feature", "features",
    "delivery", "shipping", "packaging", "product", "item", "rating", "review", "value", "money", "taste", "texture",
    "effectiveness", "fragrance", "durability", "fit", "pros", "cons", "overall", "note", "update", "edit", "ps",
    "look", "watch", "breaking", "read", "source", "kalidad", "presyo",
    "subject", "email", "from", "to", "re",
];

pub(crate) fn read(mut lines: Lines) -> impl Iterator<Item = Result<Item>> {
    let is_turn = |line: &&Line| labelled(line.text).is_some_and(|(turn, _)| !is_among(&turn, DETAILS));
    let first_turn = lines.preview(|_| true).iter().find(is_turn).map_or(0, |line| line.number);
    std::iter::from_fn(move || {
        loop {
            return Some(match lines.entry(|line| labelled(line).is_none())? {
                Ok((line, _)) if line < first_turn => continue,
                entry => entry.and_then(|(line, text)| turn(line, &text)),
            });
        }
    })
}

fn turn(line: u64, text: &str) -> Result<Item> {
    let fault = || Error::malformed(format!("expected a speaker and a colon, not {}", excerpt(text))).at_line(line);
    let (turn, said) = labelled(text).ok_or_else(fault)?;
    Ok(Utterance { line, text: spoken(said), ..turn }.into_item())
}

/// Whether these first lines are turns in a conversation, and not the fields of reviews or forms.
pub(crate) fn fits(preview: &[Line]) -> bool {
    let labels = preview.iter().filter_map(|line| labelled(line.text));
    let turns: Vec<(Utterance, &str)> = labels.skip_while(|(turn, _)| is_among(turn, DETAILS)).collect();
    let count = |list: &[&str]| turns.iter().filter(|(turn, _)| is_among(turn, list)).count();
    if count(ROLES) > 0 && count(ROLES) * 4 >= turns.len() && turns.len() * 8 >= preview.len() {
        return true;
    }
    let speakers: rustc_hash::FxHashSet<_> = turns.iter().map(|(turn, _)| &turn.speaker).collect();
    let words: usize = turns.iter().map(|(_, said)| said.split_whitespace().count()).sum();
    let recur = speakers.len() * 2 <= turns.len();
    let is_all_turns = turns.len() == preview.len();
    turns.len() >= 2
        && count(FIELDS) * 5 < turns.len()
        && words >= turns.len() * 2
        && ((recur && turns.len() * 3 >= preview.len()) || (is_all_turns && speakers.len() <= 4))
}

fn is_among(turn: &Utterance, list: &[&str]) -> bool {
    let mut parts = turn.speaker.as_deref().unwrap_or_default().split(|c: char| !c.is_alphabetic());
    parts.any(|part| list.iter().any(|listed| listed.eq_ignore_ascii_case(part)))
}
