//! A hash table of cost rows that is read in place, with no work at load.

use bytes::{Buf, BufMut, Bytes};

use crate::parsing::network::simd::prefetch;
use crate::parsing::sections::{put_part, take_part};

const KEY_BYTES: usize = 4;
/// The key of an empty slot. It is past every real key, so it ends a search.
const EMPTY: u32 = u32::MAX;
/// Far more than a table that we built needs. It keeps a damaged one from being slow.
const MOST_PROBES: usize = 512;

/// Rows of `width` costs under 32-bit hashes. The hashed strings are not kept.
///
/// Slots are in the order of their keys, each at or soon after its key's share of the table. A search therefore stops
/// at the first larger key, and a miss is as quick as a hit.
#[derive(Debug, Clone, Default)]
pub(crate) struct CostTable {
    pub width: usize,
    /// The number of slots at which a search may start.
    pub homes: u32,
    /// Each slot is a little-endian key, then its row.
    pub slots: Bytes,
}

impl CostTable {
    /// Of rows with the same key, the first is kept.
    pub(crate) fn new<Row: AsRef<[u8]>>(width: usize, rows: impl IntoIterator<Item = (u32, Row)>) -> Self {
        let mut rows: Vec<(u32, Row)> = rows.into_iter().filter(|(key, _)| *key != EMPTY).collect();
        rows.sort_by_key(|(key, _)| *key);
        rows.dedup_by_key(|(key, _)| *key);

        let mut table = Self { width, homes: (rows.len() + rows.len() / 6) as u32, slots: Bytes::new() };
        let mut slots = Vec::new();
        for (key, row) in rows {
            slots.resize(slots.len().max(table.home_offset(key)), u8::MAX);
            slots.extend(key.to_le_bytes());
            slots.extend(row.as_ref());
        }
        table.slots = slots.into();
        table
    }

    /// A copy with these rows too, in place of any that have their keys.
    pub(crate) fn with_rows<Row: AsRef<[u8]>>(&self, rows: Vec<(u32, Row)>) -> Self {
        Self::new(self.width, rows.iter().map(|(key, row)| (*key, row.as_ref())).chain(self.rows()))
    }

    /// Appends the stored form: the number of homes, then the slots as a part.
    pub(crate) fn put(&self, out: &mut Vec<u8>) {
        out.put_u32_le(self.homes);
        put_part(out, &self.slots);
    }

    /// Reads what [`Self::put`] wrote.
    pub(crate) fn take(bytes: &mut Bytes, width: usize) -> Option<Self> {
        Some(Self { width, homes: bytes.try_get_u32_le().ok()?, slots: take_part(bytes)? })
    }

    pub(crate) fn get(&self, key: u32) -> Option<&[u8]> {
        let mut rest = self.slots.get(self.home_offset(key)..)?;
        for _ in 0..MOST_PROBES {
            let (found, after_key) = rest.split_first_chunk()?;
            let (row, after_row) = after_key.split_at_checked(self.width)?;
            let found = u32::from_le_bytes(*found);
            if found >= key {
                return (found == key && key != EMPTY).then_some(row);
            }
            rest = after_row;
        }
        None
    }

    /// Brings a key's slot into the cache.
    pub(crate) fn prefetch(&self, key: u32) {
        self.slots.get(self.home_offset(key)).inspect(|byte| prefetch(byte));
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (u32, &[u8])> {
        let slots = self.slots.chunks_exact(KEY_BYTES + self.width).filter_map(<[u8]>::split_first_chunk);
        slots.map(|(key, row)| (u32::from_le_bytes(*key), row)).filter(|(key, _)| *key != EMPTY)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    fn home_offset(&self, key: u32) -> usize {
        let home = (u64::from(key) * u64::from(self.homes)) >> 32;
        (home as usize).saturating_mul(KEY_BYTES + self.width)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn holds_what_a_map_holds() {
        let mut random = fastrand::Rng::with_seed(1);
        for size in [0, 1, 2, 5000] {
            let map: BTreeMap<u32, [u8; 2]> =
                (0..size).map(|_| (random.u32(..), [random.u8(..), random.u8(..)])).collect();
            let table = CostTable::new(2, map.clone());
            for key in map.keys().flat_map(|key| [*key, key ^ 1]).chain([0, EMPTY]) {
                assert_eq!(table.get(key), map.get(&key).map(|row| &row[..]));
            }
            assert!(table.rows().eq(map.iter().map(|(key, row)| (*key, &row[..]))));
        }
    }
}
