//! A word and what is known about it.

use std::ops::Range;

/// A short string, such as a word, tag or label. Up to 24 bytes need no allocation.
pub type Name = compact_str::CompactString;

/// A word, a split-off linker or clitic, a punctuation mark or an emoji.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Word {
    /// The word as typed. A split linker is `-ng`.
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
    /// An emoji that stands in for a word, as in `😍 na 😍 siya`.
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

    /// Whether it is tagged as a proper name.
    pub fn is_name(&self) -> bool {
        matches!(self.pos.as_deref(), Some("PROPN" | "NNP" | "NNPS"))
    }
}
