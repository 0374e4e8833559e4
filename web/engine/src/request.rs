//! What the page can ask for.

use parirala::read;
use parirala::sentence::Edit;
use parirala::{Error, Result};
use serde::Deserialize;
use strum::{EnumMessage, VariantArray};

/// `calls.ts` explains each.
#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "camelCase")]
pub enum Request {
    Grammar,
    Parse { text: String },
    Columns { name: String, reading: Reading },
    Open { name: String, reading: Reading },
    Load,
    Abandon,
    Find { pattern: String, from: usize },
    Sentences { indices: Vec<usize>, pattern: String },
    Write { format: String, indices: Vec<usize>, first: bool, last: bool },
    Matches { pattern: String },
    Study { from: usize },
    HeatMap { measure: String, tags: String },
    Examples { left: String, right: String, most: usize },
    Measures,
    Report { title: String },
    Queue,
    Post { of: PostSource },
    Edit { stored: String, sentence: usize, edit: Edit },
    Score { stored: Vec<String> },
    Corrections { stored: Vec<String> },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PostSource {
    Sentence(usize),
    Text(String),
    Stored(String),
}

/// How to read a file. An empty field leaves the choice to the library.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    format: String,
    column: String,
    sheet: String,
    tiers: String,
    encoding: String,
    no_header: bool,
    pub one_per_line: bool,
    pub reparse: bool,
}

impl Reading {
    pub fn options(&self) -> Result<read::Options> {
        let given = |field: &str| Some(field.trim().to_owned()).filter(|field| !field.is_empty());
        Ok(read::Options {
            format: given(&self.format).map(|name| named(&name)).transpose()?,
            column: given(&self.column),
            sheet: given(&self.sheet),
            tiers: self.tiers.split(',').filter_map(given).collect(),
            encoding: given(&self.encoding).map(|name| read::encoding_named(&name)).transpose()?,
            no_header: self.no_header,
            one_per_line: self.one_per_line,
            skip_trees: self.reparse,
            ..read::Options::default()
        })
    }
}

/// A choice's own name is the last of its spellings.
pub fn name_of(choice: &impl EnumMessage) -> &'static str {
    choice.get_serializations().last().copied().unwrap_or_default()
}

pub fn named<T: VariantArray + EnumMessage + Copy>(name: &str) -> Result<T> {
    let choice = T::VARIANTS.iter().find(|choice| name_of(*choice) == name);
    choice.copied().ok_or_else(|| Error::usage(format!("`{name}` is not one of the choices")))
}
