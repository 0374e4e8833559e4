//! The identifier as sections of a grammar file. Its large tables are used where they lie.
//!
//! A dictionary starts with the number of its languages, as 4 little-endian bytes, and the rest is parts and tables.

use std::sync::Arc;

use bytes::{Buf, BufMut, Bytes};
use unicode_script::Script;

use super::context::Context;
use super::cost_table::CostTable;
use super::dictionary::{Dictionary, MOST_LANGUAGES};
use super::foreign::Detector;
use super::identifier::Identifier;
use super::spelling::Spelling;
use crate::parsing::profile::Profile;
use crate::parsing::sections::{Sections, put_part, take_part};
use crate::{Error, Name, Result};

impl Identifier {
    /// Adds its sections. The same sources always give the same bytes.
    pub(crate) fn store(&self, sections: &mut Sections) {
        let Context { starts, moves, loans, .. } = &self.context;
        sections.put("identifier", to_bytes(&self.dictionary, &[starts, moves, loans]));
        if let Some(Detector { scripts, relatives }) = &self.foreign {
            sections.put_json("scripts", &scripts.iter().map(|script| script.short_name()).collect::<Vec<_>>());
            sections.put("relatives", to_bytes(relatives, &[]));
        }
    }

    /// Reads what [`Self::store`] wrote. Other bytes give an error or wrong languages, and never a panic.
    pub(crate) fn load(sections: &Sections, profile: &Arc<Profile>) -> Result<Self> {
        let damaged = || Error::malformed("the language identifier is damaged or cut short");
        let (dictionary, [starts, moves, loans]) =
            from_bytes(sections.get("identifier"), Context::<u8>::lengths).ok_or_else(damaged)?;
        let context = Context { languages: dictionary.languages.len(), starts, moves, loans };
        let mut foreign = None;
        if let Some(scripts) = sections.optional_json::<Vec<Name>>("scripts")? {
            let relatives = from_bytes(sections.get("relatives"), |_| []).filter(|(found, _)| found.mixed() <= 1);
            let scripts = scripts.iter().filter_map(|name| Script::from_short_name(name)).collect();
            foreign = Some(Detector { scripts, relatives: relatives.ok_or_else(damaged)?.0 });
        }
        Ok(Self { dictionary: dictionary.with_profile(profile), context, foreign })
    }
}

/// A dictionary, with the lists of costs in `context` after its languages.
fn to_bytes(dictionary: &Dictionary, context: &[&Vec<u8>]) -> Vec<u8> {
    let mut out = Vec::new();
    out.put_u32_le(dictionary.languages.len() as u32);
    if !dictionary.languages.is_empty() {
        dictionary.languages.iter().for_each(|language| put_part(&mut out, language.as_bytes()));
        context.iter().chain([&&dictionary.novelty]).for_each(|costs| put_part(&mut out, costs));
        dictionary.known.put(&mut out);
        dictionary.spellings.iter().for_each(|spelling| spelling.0.put(&mut out));
    }
    out
}

/// `lengths` gives those of the context's lists, for a number of languages.
fn from_bytes<const N: usize>(
    mut bytes: Bytes,
    lengths: fn(usize) -> [usize; N],
) -> Option<(Dictionary, [Vec<u8>; N])> {
    let count = bytes.try_get_u32_le().ok().map(|count| count as usize).filter(|count| *count <= MOST_LANGUAGES)?;
    if count == 0 {
        return Some((Dictionary::default(), [const { Vec::new() }; N]));
    }
    let languages = (0..count).map(|_| Name::from_utf8(take_part(&mut bytes)?).ok()).collect::<Option<_>>()?;
    let mut take_costs = |length| take_part(&mut bytes).filter(|part| part.len() == length).map(Vec::from);
    let context = lengths(count).into_iter().map(&mut take_costs).collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let novelty = take_costs(count + 1)?;
    let known = CostTable::take(&mut bytes, count + 1)?;
    let spellings = (0..=count).map(|_| CostTable::take(&mut bytes, Spelling::ROW_WIDTH).map(Spelling));
    let dictionary = Dictionary::new(languages, known, novelty, spellings.collect::<Option<_>>()?);
    bytes.is_empty().then_some((dictionary, context))
}
