//! The identifier as bytes. Its large tables are used where they lie.
//!
//! After the number of languages, each part is a length and that many bytes; all numbers are 32 bits,
//! little-endian. A table is its number of homes, then its slots as such a part.

use bytes::{Buf, BufMut, Bytes};

use super::context::Context;
use super::cost_table::CostTable;
use super::dictionary::Dictionary;
use super::identifier::{Identifier, MOST_LANGUAGES};
use super::spelling::Spelling;
use crate::{Error, Name, Result};

impl Identifier {
    /// The stored form. The same sources always give the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { dictionary, context } = self;
        let mut out = Vec::new();
        out.put_u32_le(dictionary.languages.len() as u32);
        if dictionary.languages.is_empty() {
            return out;
        }
        for language in &dictionary.languages {
            put_part(&mut out, language.as_bytes());
        }
        for costs in [&context.starts, &context.moves, &context.loans, &dictionary.novelty] {
            put_part(&mut out, costs);
        }
        for table in [&dictionary.known].into_iter().chain(dictionary.spellings.iter().map(|spelling| &spelling.0)) {
            out.put_u32_le(table.homes);
            put_part(&mut out, &table.slots);
        }
        out
    }

    /// Reads what [`Self::to_bytes`] wrote. Other bytes give an error or wrong languages, and never a panic.
    pub fn from_bytes(mut bytes: Bytes) -> Result<Self> {
        let damaged = || Error::malformed("the language identifier is damaged or cut short");
        take_identifier(&mut bytes).filter(|_| bytes.is_empty()).ok_or_else(damaged)
    }
}

fn put_part(out: &mut Vec<u8>, part: &[u8]) {
    out.put_u32_le(part.len() as u32);
    out.put_slice(part);
}

fn take_identifier(bytes: &mut Bytes) -> Option<Identifier> {
    let count = bytes.try_get_u32_le().ok().map(|count| count as usize).filter(|count| *count <= MOST_LANGUAGES)?;
    if count == 0 {
        return Some(Identifier::default());
    }
    let languages = (0..count).map(|_| Name::from_utf8(take_part(bytes)?).ok()).collect::<Option<_>>()?;
    let columns = count + 1;

    let mut take_costs = |length| take_part(bytes).filter(|part| part.len() == length).map(Vec::from);
    let [starts, moves, loans] = Context::<u8>::lengths(count).map(&mut take_costs);
    let context = Context { languages: count, starts: starts?, moves: moves?, loans: loans? };
    let novelty = take_costs(columns)?;

    let known = take_table(bytes, columns)?;
    let spellings =
        (0..columns).map(|_| take_table(bytes, Spelling::ROW_WIDTH).map(Spelling)).collect::<Option<_>>()?;
    Some(Identifier { dictionary: Dictionary::new(languages, known, novelty, spellings), context })
}

fn take_table(bytes: &mut Bytes, width: usize) -> Option<CostTable> {
    Some(CostTable { width, homes: bytes.try_get_u32_le().ok()?, slots: take_part(bytes)? })
}

fn take_part(bytes: &mut Bytes) -> Option<Bytes> {
    let length = bytes.try_get_u32_le().ok()? as usize;
    (length <= bytes.len()).then(|| bytes.split_to(length))
}
