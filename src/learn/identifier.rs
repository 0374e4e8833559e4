//! Learns the languages of words from the material.

use super::split::split;
use super::{Material, Settings, word_counts};
use crate::parsing::language::{self, Identifier};
use crate::parsing::words::Splitter;
use crate::{Grammar, Item, Result, Sentence};

pub(super) fn learn_identifier(
    material: &Material,
    splitter: &Splitter,
    sentences: &[Sentence],
    settings: &Settings,
    note: &mut dyn FnMut(&str),
) -> Result<Identifier> {
    let word_counts = word_counts::count(material, splitter)?;
    let sources = language::Sources {
        sentences,
        word_counts: &word_counts.all,
        lower_case: &word_counts.lower_case,
        profile: Some(splitter.profile()),
    };
    let mut identifier = match &settings.from {
        Some(from) => from.identifier.refined(&sources),
        None if sources.labelled().next().is_none() && word_counts.all.is_empty() => {
            note("No word had a language, so Tagalog and English are told apart as the built-in model does it.");
            Ok(Grammar::builtin()?.identifier.clone())
        }
        None => Identifier::learn(&sources),
    }?;
    identifier.learn_foreign(&split(splitter, material.foreign.iter().cloned().map(Item::Text).collect())?);
    Ok(identifier)
}
