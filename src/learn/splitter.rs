//! Learns word splitting and spelling from the material.

use super::{Material, word_counts};
use crate::parsing::words::{self, Splitter};
use crate::{Item, Result, Sentence};

pub fn learn_splitter(material: &Material) -> Result<Splitter> {
    let gold: Vec<Sentence> = (material.main.iter().chain(&material.extra))
        .filter_map(|item| if let Item::Sentence(sentence) = item { Some(sentence.clone()) } else { None })
        .collect();
    let word_counts = word_counts::count(material, &Splitter::default())?.all;
    Ok(Splitter::learn(&words::Sources { gold: &gold, text: &material.typed, word_counts: &word_counts }))
}
