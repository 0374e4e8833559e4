//! Learns a splitter, each step from the output of those before it.

use super::conventions::Conventions;
use super::gold::{Passages, Sources};
use super::linker::Linker;
use super::spelling::Spelling;
use super::splitter::Splitter;
use crate::parsing::profile::Profile;

impl Splitter {
    /// Learns how words are split and spelled.
    pub(crate) fn learn(sources: &Sources, profile: Profile) -> Self {
        let conventions = Conventions::learn(sources.gold, profile);
        let passages = Passages::new(sources.gold, &conventions);
        let spelling = Spelling::learn(sources, &passages, &conventions);
        let mut splitter = Self { conventions: conventions.clone(), spelling, linker: Linker::default() };
        if let Some(rules) = &splitter.profile().linker {
            let passages = passages.iter().map(|mut passage| {
                splitter.spelling.respell(&mut passage.words, &conventions);
                passage
            });
            let texts = sources.text.iter().map(|text| splitter.respelled(text));
            splitter.linker = Linker::learn(passages, texts, rules, &splitter.spelling.vocabulary);
        }
        splitter
    }
}
