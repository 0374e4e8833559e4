//! The grammar file. Numbers are little-endian.
//!
//! | Bytes | Content |
//! |---|---|
//! | 16 | `parirala grammar` |
//! | 4 | the format version |
//! | 8 | the XXH3 checksum of all that follows |
//! | 8, and 28 | the length of the whole file, and zeros |
//! | the rest | named [`Sections`] |
//!
//! A new section needs no new version, if a grammar works without it.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use bytes::{Buf, BufMut, Bytes};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Card, Grammar, version_1};
use crate::parsing::language::Identifier;
use crate::parsing::lemma::Lemmatiser;
use crate::parsing::network::Network;
use crate::parsing::network::weights::{Shape, Weights};
use crate::parsing::sections::{BLOCK, Sections};
use crate::parsing::table::Table;
use crate::parsing::words::Splitter;
use crate::{Error, Result};

const MAGIC: &[u8; 16] = b"parirala grammar";
const VERSION: u32 = 2;
const CHECKSUM: Range<usize> = 20..28;

#[derive(Serialize, Deserialize)]
struct Header {
    card: Card,
    table_weight: f32,
    network: Shape,
}

#[derive(PartialEq)]
pub(super) enum Checksum {
    Verify,
    Trust,
}

fn to_sections(grammar: &Grammar) -> Sections {
    let weights = grammar.network.weights();
    let header =
        Header { card: grammar.card.clone(), table_weight: grammar.table_weight, network: weights.shape.clone() };
    let mut sections = Sections::default();
    sections.put("weights", weights.to_bytes());
    sections.put_json("header", &header);
    grammar.splitter.store(&mut sections);
    grammar.identifier.store(&mut sections);
    sections.put("lemmas", grammar.lemmatiser.as_ref().map(Lemmatiser::to_bytes).unwrap_or_default());
    // A grammar from word lists alone has counted nothing, which no table file may say.
    if grammar.table.total().count > 0 {
        sections.put("table", grammar.table.to_json());
    }
    sections.put("rules", grammar.rules.clone());
    sections.put("babbler", grammar.trigrams.clone());
    sections
}

fn from_sections(sections: &Sections) -> Result<Grammar> {
    let header: Header = sections.json("header")?;
    let (table, splitter) = (sections.get("table"), Splitter::load(sections)?);
    Ok(Grammar {
        card: header.card,
        identifier: Identifier::load(sections, splitter.profile())?,
        splitter,
        lemmatiser: Lemmatiser::from_bytes(sections.get("lemmas"))?,
        table: if table.is_empty() { Table::default() } else { Table::from_json(&table)? },
        table_weight: header.table_weight,
        network: Network::new(Weights::from_bytes(header.network, sections.get("weights"))?),
        rules: sections.get("rules"),
        trigrams: sections.get("babbler"),
    })
}

pub(super) fn write(grammar: &Grammar) -> Vec<u8> {
    pack(&to_sections(grammar))
}

pub(super) fn read(bytes: Bytes, checksum: Checksum) -> Result<Grammar> {
    from_sections(&unpack(bytes, checksum)?)
}

/// The file's bytes. Of a file that is no grammar, only the start is read, because it may be a huge corpus.
pub(super) fn load(path: &Path) -> Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn pack(sections: &Sections) -> Vec<u8> {
    let body = sections.to_bytes();
    let mut bytes = MAGIC.to_vec();
    bytes.put_u32_le(VERSION);
    bytes.resize(CHECKSUM.end, 0);
    bytes.put_u64_le((BLOCK + body.len()) as u64);
    bytes.resize(BLOCK, 0);
    bytes.extend(body);
    let checksum = xxh3_64(&bytes[CHECKSUM.end..]);
    bytes[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

fn unpack(bytes: Bytes, checksum: Checksum) -> Result<Sections> {
    let cut_short = || Error::malformed("the grammar file is cut short; copy or learn it again");
    let damaged = || Error::malformed("the grammar file is damaged: its checksum doesn't match");
    if !bytes.starts_with(MAGIC) {
        return Err(Error::malformed("not a parirala grammar; `parirala learn` makes one"));
    }
    let mut preamble = bytes.get(MAGIC.len()..BLOCK).ok_or_else(cut_short)?;
    let (version, stated_checksum, length) = (preamble.get_u32_le(), preamble.get_u64_le(), preamble.get_u64_le());
    let sections = match version {
        1 => version_1::sections(bytes.slice(CHECKSUM.end..)).ok_or_else(cut_short)?,
        VERSION if length > bytes.len() as u64 => return Err(cut_short()),
        VERSION => Sections::from_bytes(bytes.slice(BLOCK..)).ok_or_else(damaged)?,
        _ => {
            return Err(Error::unsuitable(format!(
                "the grammar has format version {version}, and this parirala reads versions 1 to {VERSION}"
            )));
        }
    };
    if checksum == Checksum::Verify && xxh3_64(&bytes[CHECKSUM.end..]) != stated_checksum {
        return Err(damaged());
    }
    Ok(sections)
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &[u8] = include_bytes!("../../../tests/stored/v1/sample.grammar");

    fn sample() -> Sections {
        to_sections(&Grammar::from_bytes(VERSION_1).unwrap())
    }

    #[test]
    fn each_builtin_file_has_its_checksum_and_its_weights_on_a_cache_line() {
        for bytes in [parirala_taglish::FILE, parirala_es_en::FILE] {
            assert!(bytes.len() < 10_000_000, "a crate may be no larger");
            let weights = unpack(bytes.into(), Checksum::Verify).unwrap().get("weights");
            assert!(bytes.as_ptr_range().contains(&weights.as_ptr()));
            assert!((weights.as_ptr().addr() - bytes.as_ptr().addr()).is_multiple_of(BLOCK));
        }
    }

    #[test]
    fn a_version_1_grammar_is_written_as_version_2_and_loses_nothing() {
        let bytes = Bytes::from(pack(&sample()));
        assert_eq!(bytes[MAGIC.len()], 2);
        assert!(Grammar::from_bytes(bytes.clone()).unwrap().to_bytes() == bytes);
        let (old, new) = (unpack(VERSION_1.into(), Checksum::Verify), unpack(bytes.clone(), Checksum::Verify));
        let (old, new) = (old.unwrap(), new.unwrap());
        for name in ["weights", "vocabulary", "linker", "identifier", "rules", "babbler"] {
            assert!(old.get(name) == new.get(name), "{name}");
            assert!((new.get(name).as_ptr().addr() - bytes.as_ptr().addr()).is_multiple_of(BLOCK), "{name}");
        }
    }

    #[test]
    fn an_unknown_section_is_ignored_and_a_needed_one_is_missed() {
        let mut sections = sample();
        sections.put("prosody", "from a later release");
        assert!(Grammar::from_bytes(pack(&sections)).unwrap().to_bytes() == pack(&sample()));
        let error = Grammar::from_bytes(pack(&Sections::default())).err().unwrap();
        assert_eq!(error.to_string(), "the grammar has no `header` section");
    }

    #[test]
    fn a_file_of_either_version_is_refused_wherever_it_is_cut() {
        for bytes in [Bytes::from(VERSION_1), pack(&sample()).into()] {
            for length in (MAGIC.len()..200).chain((BLOCK..bytes.len()).step_by(BLOCK)) {
                let error = unpack(bytes.slice(..length), Checksum::Trust).unwrap_err();
                assert!(error.to_string().contains("cut short"), "{length}");
            }
        }
    }
}
