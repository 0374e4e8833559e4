//! A word and what is known about it.

use std::ops::Range;

/// A short string, such as a word, tag or label. Up to 24 bytes need no allocation.
pub type Name = compact_str::CompactString;

/// A word, a split-off linker or clitic, a punctuation mark or an emoji.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Word {
    /// The word as typed. A bound clitic, such as the Tagalog linker, gains a hyphen: `-ng`.
    pub form: Name,
    /// The spelling used for look-up: lower case, composed, with short forms spelled out.
    /// Empty until the words stage has seen the word.
    pub normal: Name,
    /// Its dictionary form, or for Tagalog its root.
    pub lemma: Option<Name>,
    /// What the characters alone say that it is. Set together with `normal`.
    pub kind: Kind,
    /// Its language: `tl`, `en`, `mixed`, `other`, or another pair's code.
    pub lang: Option<Name>,
    /// Its part of speech.
    pub pos: Option<Name>,
    /// Its code points in its record as given.
    pub range_char: Range<u32>,
    /// The parts of a `mixed` word, in order; empty for other words.
    pub morphemes: Vec<Morpheme>,
    /// Whether raw text had a line break between it and the word before.
    pub starts_line: bool,
}

/// What a word's characters say that it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A word of some language.
    #[default]
    Letters,
    /// A number, amount, time or date.
    Number,
    /// A punctuation mark, or a run of them.
    Punctuation,
    /// A currency, mathematical or other sign.
    Symbol,
    /// An emoji or emoticon that decorates the sentence, and so takes no part in its structure.
    Emoji,
    /// An emoji that stands in for a word. Raw text gives none, but JSON may have them.
    EmojiWord,
    /// A web or mail address.
    Link,
    /// `@someone`.
    Handle,
    /// `#topic`.
    Hashtag,
}

/// A piece of a word that switches language inside.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Morpheme {
    /// The piece as typed.
    pub form: Name,
    /// Its language.
    pub lang: Name,
}

impl Word {
    /// A word with nothing known but its spelling.
    pub fn new(form: impl Into<Name>) -> Self {
        Self { form: form.into(), ..Self::default() }
    }

    /// A word with its language and part of speech.
    pub fn tagged(form: &str, lang: &str, pos: &str) -> Self {
        Self { lang: Some(lang.into()), pos: Some(pos.into()), ..Self::new(form) }
    }

    /// Whether nothing came between it and `next` in their text.
    pub(crate) fn touches(&self, next: &Self) -> bool {
        self.range_char.end == next.range_char.start && !next.range_char.is_empty()
    }

    /// The same, for two words of letters.
    pub(crate) fn is_attached_to(&self, next: &Self) -> bool {
        self.touches(next) && self.kind == Kind::Letters && next.kind == Kind::Letters
    }

    /// The letters of a bound clitic, which is a short ending that is written with a leading hyphen.
    pub(crate) fn bound_clitic(&self) -> Option<&str> {
        let letters = self.form.strip_prefix('-')?;
        (matches!(letters.len(), 1..=3) && letters.bytes().all(|byte| byte.is_ascii_alphabetic())).then_some(letters)
    }

    /// Whether it is a bound clitic whose first letter is also the last of `host`, and is typed only once, as in
    /// `noon -ng` for `noong`. Where the two touch in their text, that decides.
    pub(crate) fn shares_letter_with(&self, host: &Self) -> bool {
        self.bound_clitic().is_some_and(|letters| {
            let is_typed_in_full =
                host.range_char.end == self.range_char.start && self.range_char.len() == letters.len();
            let last = host.form.bytes().rfind(u8::is_ascii_alphanumeric);
            letters.len() > 1
                && !is_typed_in_full
                && last.is_some_and(|last| last.eq_ignore_ascii_case(&letters.as_bytes()[0]))
        })
    }

    /// Whether it is tagged as a proper name.
    pub fn is_name(&self) -> bool {
        self.pos.as_deref().is_some_and(super::tags::is_name)
    }
}

/// The words' forms, with a space between each two.
pub(crate) fn spaced(words: &[Word]) -> String {
    words.iter().map(|word| word.form.as_str()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_clitic_shares_a_letter_unless_the_text_has_it_twice() {
        let at = |form: &str, range_char| Word { range_char, ..Word::new(form) };
        assert!(at("-ng", 4..5).shares_letter_with(&at("noon", 0..4)));
        assert!(at("-NG", 5..8).shares_letter_with(&at("noon", 0..4)));
        assert!(!at("-ng", 4..6).shares_letter_with(&at("bago", 0..4)));
        assert!(!at("-ti", 3..5).shares_letter_with(&at("git", 0..3)));
        assert_eq!(
            ["-ng", "-", "-5", "-good"].map(|form| Word::new(form).bound_clitic().is_some()),
            [true, false, false, false]
        );
    }
}
