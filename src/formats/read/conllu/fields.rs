//! One line of CoNLL-U. The writer reads lines too, to fill in a treebank's gaps.

use std::ops::Range;

use crate::formats::read::codes::{is_language_code, language_code};
use crate::formats::read::lines::{excerpt, separated};
use crate::sentence::Dependency;
use crate::sentence::tags::MIXED;
use crate::{Error, Name, Result};

/// The comment that holds a sentence's phrases, as Stanza names it.
pub(crate) const TREE_COMMENT: &str = "constituency";
/// What a field holds when it has no value.
pub(crate) const UNSET: &str = "_";

const FORM: usize = 1;
pub(crate) const LEMMA: usize = 2;
pub(crate) const UPOS: usize = 3;
pub(crate) const XPOS: usize = 4;
pub(crate) const HEAD: usize = 6;
pub(crate) const RELATION: usize = 7;
pub(crate) const MISC: usize = 9;

/// What a line is about. Word indices count from 0.
pub(crate) enum Id {
    Word(usize),
    Range(Range<usize>),
    EmptyNode,
}

/// The ten fields of a line.
pub(crate) struct Fields<'t>(pub [&'t str; 10]);

impl<'t> Fields<'t> {
    pub(crate) fn parse(line: &'t str) -> Result<Self> {
        let mut fields = [""; 10];
        let mut count = 0;
        for field in separated(line.trim_ascii_end(), b'\t') {
            if let Some(slot) = fields.get_mut(count) {
                *slot = field;
            }
            count += 1;
        }
        if count != fields.len() {
            return Err(Error::malformed(format!("expected 10 columns with tabs between them, found {count}")));
        }
        if fields[FORM].trim_start().is_empty() {
            return Err(Error::malformed("the word is empty"));
        }
        Ok(Self(fields))
    }

    pub(crate) fn id(&self) -> Result<Id> {
        let id = self.0[0];
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let range = || {
            let (first, last) = id.split_once('-')?;
            Some(index(first)?..index(last)? + 1).filter(|words| !words.is_empty()).map(Id::Range)
        };
        let empty_node = || {
            let (after, number) = id.split_once('.')?;
            after.parse::<usize>().ok().and(index(number)).map(|_| Id::EmptyNode)
        };
        let parsed = index(id).map(Id::Word).or_else(range).or_else(empty_node);
        parsed.ok_or_else(|| Error::malformed(format!("{} is not a word number or range", excerpt(id))))
    }

    pub(crate) fn form(&self) -> &'t str {
        self.0[FORM]
    }

    pub(crate) fn lemma(&self) -> Option<&'t str> {
        Some(self.0[LEMMA]).filter(|&lemma| !matches!(lemma, UNSET | ""))
    }

    /// The universal tag, or failing that the treebank's own.
    pub(crate) fn tag(&self) -> Option<&'t str> {
        [self.0[UPOS], self.0[XPOS]].into_iter().find(|&tag| !matches!(tag, UNSET | ""))
    }

    pub(crate) fn dependency(&self) -> Result<Option<Dependency>> {
        let head = self.0[HEAD];
        if head == UNSET {
            return Ok(None);
        }
        let head: u32 =
            head.parse().map_err(|_| Error::malformed(format!("the head {} is not a word number", excerpt(head))))?;
        Ok(Some(Dependency { head: head.checked_sub(1), relation: self.0[RELATION].into() }))
    }

    pub(crate) fn has_space_after(&self) -> bool {
        self.0[MISC] == UNSET || !self.0[MISC].split('|').any(|item| item == "SpaceAfter=No")
    }

    /// The language in MISC. `CSID=MIXED` wins, and then `Lang=`.
    pub(crate) fn language(&self) -> Option<Name> {
        self.0[MISC].split('|').filter_map(language_mark).min().map(|(_, code)| language_code(code))
    }
}

/// The code in an item of MISC that marks a language, after its rank among the ways to do that.
pub(crate) fn language_mark(item: &str) -> Option<(u8, &str)> {
    let Some((key, code)) = item.split_once('=') else { return is_bare_code(item).then_some((4, item)) };
    let rank = match ["Lang", "CSID", "LangO"].iter().position(|known| known.eq_ignore_ascii_case(key))? {
        1 if code.eq_ignore_ascii_case(MIXED) => 0,
        rank => rank as u8 + 1,
    };
    is_language_code(code).then_some((rank, code))
}

/// Treebanks leave other things in MISC without a key too, such as the features `PxSg3`, `Acc` and `N`.
fn is_bare_code(item: &str) -> bool {
    let is_iso = matches!(item.len(), 2 | 3) && item.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_in_capitals = item.len() == 2 && item.bytes().all(|byte| byte.is_ascii_uppercase());
    is_iso
        || is_in_capitals
        || matches!(item, "E" | "T" | "univ" | "acro" | "undef" | "mixed" | "other" | "lang1" | "lang2")
}
