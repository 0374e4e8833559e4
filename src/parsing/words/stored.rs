//! A splitter as bytes: a format version, then sections that each start with their length.
//!
//! The first section is JSON, and is small. The others are tables that are used where they lie.

use std::collections::BTreeSet;

use bytes::{Buf, Bytes};
use serde::{Deserialize, Serialize};

use super::Splitter;
use super::conventions::Conventions;
use super::linker::Linker;
use super::novelty::Novelty;
use super::spelling::Spelling;
use super::vocabulary::Vocabulary;
use crate::error::{Error, Result};
use crate::sentence::Name;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Lists {
    conventions: Conventions,
    literal_letters: BTreeSet<(Name, Name)>,
    without_n: BTreeSet<Name>,
    whole: BTreeSet<Name>,
}

impl Splitter {
    /// The stored form, which is under 0.6 MB.
    pub fn to_bytes(&self) -> Vec<u8> {
        let lists = Lists {
            conventions: self.conventions.clone(),
            literal_letters: self.spelling.literal_letters.clone(),
            without_n: self.linker.without_n.clone(),
            whole: self.linker.whole.clone(),
        };
        let lists = serde_json::to_vec(&lists).expect("lists of strings are valid JSON");
        let mut bytes = VERSION.to_le_bytes().to_vec();
        for section in [&lists[..], &self.spelling.vocabulary.0, &self.spelling.novelty.0, &self.linker.weights] {
            bytes.extend((section.len() as u32).to_le_bytes());
            bytes.extend(section);
        }
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, without copying its tables.
    pub fn from_bytes(mut bytes: Bytes) -> Result<Self> {
        let damaged = || Error::malformed("the word splitter is damaged or cut short");
        let version = bytes.try_get_u32_le().map_err(|_| damaged())?;
        if version != VERSION {
            return Err(Error::malformed(format!("the word splitter has format version {version}, not {VERSION}")));
        }
        let mut section = || match bytes.try_get_u32_le() {
            Ok(len) if len as usize <= bytes.len() => Ok(bytes.split_to(len as usize)),
            _ => Err(damaged()),
        };
        let Lists { conventions, literal_letters, without_n, whole } =
            serde_json::from_slice(&section()?).map_err(|_| damaged())?;
        let spelling = Spelling { vocabulary: Vocabulary(section()?), novelty: Novelty(section()?), literal_letters };
        let linker = Linker { weights: section()?, without_n, whole };
        if bytes.is_empty() { Ok(Self { conventions, spelling, linker }) } else { Err(damaged()) }
    }
}
