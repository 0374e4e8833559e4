//! The named parts of a grammar file.
//!
//! Each is a heading of 64 bytes, its content, and zeros up to a multiple of 64, which keeps all content on a cache
//! line. A heading is the name, padded with zeros, and the content's length as 8 little-endian bytes.

use bytes::{Buf, BufMut, Bytes};
use indexmap::IndexMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Name, Result};

/// What every section's place and size are a multiple of.
pub(crate) const BLOCK: usize = 64;
const NAME_BYTES: usize = BLOCK - size_of::<u64>();

/// Sections by name, in the order of the file. A reader asks for those that it knows, and so ignores any others.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Sections(IndexMap<Name, Bytes>);

impl Sections {
    /// Adds a section, unless it is empty.
    pub(crate) fn put(&mut self, name: &str, content: impl Into<Bytes>) {
        let content = content.into();
        if !content.is_empty() {
            self.0.insert(name.into(), content);
        }
    }

    pub(crate) fn put_json(&mut self, name: &str, value: &impl Serialize) {
        self.put(name, serde_json::to_vec(value).expect("a grammar's parts have only strings and numbers"));
    }

    /// A section's content, which is not copied. It is empty where the file has no such section.
    pub(crate) fn get(&self, name: &str) -> Bytes {
        self.0.get(name).cloned().unwrap_or_default()
    }

    /// The value of a section that every grammar has.
    pub(crate) fn json<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.optional_json(name)?.ok_or_else(|| Error::malformed(format!("the grammar has no `{name}` section")))
    }

    /// The value of a section that a grammar may lack.
    pub(crate) fn optional_json<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let value = self.0.get(name).map(|content| serde_json::from_slice(content)).transpose();
        value.map_err(|error| Error::malformed(format!("the grammar's `{name}` section: {error}")))
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (name, content) in &self.0 {
            bytes.put_slice(name.as_bytes());
            bytes.put_bytes(0, NAME_BYTES - name.len());
            bytes.put_u64_le(content.len() as u64);
            bytes.put_slice(content);
            bytes.resize(bytes.len().next_multiple_of(BLOCK), 0);
        }
        bytes
    }

    /// Reads what [`Self::to_bytes`] wrote, unless a section is cut short.
    pub(crate) fn from_bytes(mut bytes: Bytes) -> Option<Self> {
        let mut sections = Self::default();
        while !bytes.is_empty() {
            let name = take(&mut bytes, NAME_BYTES as u64)?;
            let length = bytes.try_get_u64_le().ok()?;
            let padded = take(&mut bytes, length.checked_next_multiple_of(BLOCK as u64)?)?;
            sections.put(String::from_utf8_lossy(&name).trim_end_matches('\0'), padded.slice(..length as usize));
        }
        Some(sections)
    }
}

/// Moves the first `length` bytes out of `bytes`, if it has as many.
pub(crate) fn take(bytes: &mut Bytes, length: u64) -> Option<Bytes> {
    (length <= bytes.len() as u64).then(|| bytes.split_to(length as usize))
}

/// Appends a part of a section, after its length as 4 little-endian bytes.
pub(crate) fn put_part(out: &mut Vec<u8>, part: &[u8]) {
    out.put_u32_le(part.len() as u32);
    out.put_slice(part);
}

/// Reads what [`put_part`] wrote.
pub(crate) fn take_part(bytes: &mut Bytes) -> Option<Bytes> {
    let length = bytes.try_get_u32_le().ok()?;
    take(bytes, length.into())
}
