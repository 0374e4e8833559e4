//! The grammar file. Numbers are little-endian.
//!
//! | Bytes | Content |
//! |---|---|
//! | 16 | `parirala grammar` |
//! | 4 | the format version |
//! | 8 | the XXH3 checksum of all that follows |
//! | 7 × 5, and 1 | the length of each section, and a zero |
//! | the rest | the sections: weights, header (JSON), splitter, identifier, and as JSON the table, rules and babbler |
//!
//! That puts the weights 64 bytes in, on a cache line.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use bytes::{Buf, BufMut, Bytes};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Card, Grammar};
use crate::parsing::language::Identifier;
use crate::parsing::network::Network;
use crate::parsing::network::weights::{Shape, Weights};
use crate::parsing::table::Table;
use crate::parsing::words::Splitter;
use crate::{Error, Result};

const MAGIC: &[u8; 16] = b"parirala grammar";
const VERSION: u32 = 1;
const SECTIONS: usize = 7;
const LENGTH_BYTES: usize = 5;
const PREAMBLE_BYTES: usize = MAGIC.len() + 4 + 8 + SECTIONS * LENGTH_BYTES + 1;

#[derive(Serialize, Deserialize)]
struct Header {
    card: Card,
    table_weight: f32,
    network: Shape,
}

#[derive(PartialEq)]
pub enum Checksum {
    Verify,
    Trust,
}

pub fn write(grammar: &Grammar) -> Vec<u8> {
    let weights = grammar.network.weights();
    let header =
        Header { card: grammar.card.clone(), table_weight: grammar.table_weight, network: weights.shape.clone() };
    let sections: [Vec<u8>; SECTIONS] = [
        weights.to_bytes(),
        serde_json::to_vec(&header).expect("the header has only strings and numbers"),
        grammar.splitter.to_bytes(),
        grammar.identifier.to_bytes(),
        // A grammar from word lists alone has counted nothing, which no table file may say.
        if grammar.table.total().count == 0 { Vec::new() } else { grammar.table.to_json().into() },
        grammar.rules.to_vec(),
        grammar.babbler.to_vec(),
    ];
    let mut body = Vec::new();
    sections.iter().for_each(|section| body.put_uint_le(section.len() as u64, LENGTH_BYTES));
    body.put_u8(0);
    sections.iter().for_each(|section| body.put_slice(section));
    [MAGIC.as_slice(), &VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
}

/// The file's bytes. Of a file that is no grammar, only the start is read, because it may be a huge corpus.
pub fn load(path: &Path) -> Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub fn read(mut bytes: Bytes, checksum: Checksum) -> Result<Grammar> {
    let cut_short = || Error::malformed("the grammar file is cut short; copy or learn it again");
    if !bytes.starts_with(MAGIC) {
        return Err(Error::malformed("not a parirala grammar; `parirala learn` makes one"));
    }
    if bytes.len() < PREAMBLE_BYTES {
        return Err(cut_short());
    }
    bytes.advance(MAGIC.len());
    let (version, stated_checksum) = (bytes.get_u32_le(), bytes.get_u64_le());
    if version != VERSION {
        let message = format!("the grammar has format version {version}, and this parirala reads version {VERSION}");
        return Err(Error::unsuitable(message));
    }
    let body = bytes.clone();
    let lengths = [(); SECTIONS].map(|()| bytes.get_uint_le(LENGTH_BYTES));
    bytes.advance(1);
    if lengths.iter().sum::<u64>() > bytes.len() as u64 {
        return Err(cut_short());
    }
    if checksum == Checksum::Verify && xxh3_64(&body) != stated_checksum {
        return Err(Error::malformed("the grammar file is damaged: its checksum doesn't match"));
    }
    let [weights, header, splitter, identifier, table, rules, babbler] =
        lengths.map(|length| bytes.split_to(length as usize));
    let header: Header =
        serde_json::from_slice(&header).map_err(|error| Error::malformed(format!("the grammar's header: {error}")))?;
    Ok(Grammar {
        card: header.card,
        splitter: Splitter::from_bytes(splitter)?,
        identifier: Identifier::from_bytes(identifier)?,
        table: if table.is_empty() { Table::default() } else { Table::from_json(&table)? },
        table_weight: header.table_weight,
        network: Network::new(Weights::from_bytes(header.network, weights)?),
        rules,
        babbler,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_builtin_file_has_its_checksum_and_is_written_back_unchanged() {
        let bytes = parirala_taglish::FILE;
        assert!(bytes.len() < 9_000_000);
        let written = Grammar::from_bytes(bytes).unwrap().to_bytes();
        assert_eq!(written[..PREAMBLE_BYTES], bytes[..PREAMBLE_BYTES]);
        assert!(written == bytes);
    }
}
