//! The one column finder: what people call the columns of their tables.

use std::borrow::Cow;

use serde_json::Value;

use crate::sentence::Origin;

/// The last of our own columns in a table of words. It changes where a [text](Origin::text) ends.
pub(crate) const TEXT_NUMBER: &str = "text_number";

/// What a column may hold.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Column {
    Text,
    Word,
    Language,
    Tag,
    Normal,
    Count,
    Lemma,
    Speaker,
    Utterance,
    Conversation,
    Start,
    End,
    UnitTags,
    WordTags,
}

impl Column {
    /// Its usual headings, the surest first.
    #[rustfmt::skip]
    fn headings(self) -> &'static [&'static str] {
        match self {
            Self::Text => &[
                "text", "full text", "tweet", "tweet text", "review", "review text", "sentence", "utterance", "comment",
                "message", "content", "body",
            ],
            Self::Word => &["form", "token", "word", "words", "tokens", "term", "salita"],
            Self::Language => &["language", "lang", "lid", "lang id", "language id", "language code", "wika"],
            Self::Tag => &["upos", "pos", "pos tag", "part of speech", "part of speech (pos)", "tag"],
            Self::Normal => &["normal", "normal form", "normalised", "normalized", "correct form"],
            Self::Count => &["count", "counts", "frequency", "freq", "occurrences"],
            Self::Lemma => &["lemma"],
            Self::Utterance => &[
                "utt id", "utterance id", "utterance number", "utterance no", "utt", "sentence id", "sent id",
                "sentence number", "utterance", "sentence", "turn id", "turn",
            ],
            Self::Conversation => &[
                TEXT_NUMBER, "conv id", "conversation id", "conversation", "doc id", "document", "file", "file name",
            ],
            Self::Speaker => &["speaker", "speaker id", "speaker name", "spk", "participant"],
            // Our own CSV calls a time `input_start`, since `start` is a place in the text there.
            Self::Start => &["input start", "time start", "start time", "start ms", "begin time", "onset", "start"],
            Self::End => &["input end", "time end", "end time", "end ms", "offset", "end"],
            Self::UnitTags => &["unit tags", "unit tag", "IU tags", "IU tag", "lang tags", "lang tag", "tags"],
            Self::WordTags => &["word tags", "word tag", "words lang tag", "word lang tags"],
        }
    }

    pub(crate) fn is_headed(self, heading: &str) -> bool {
        self.find(&[heading]).is_some()
    }

    /// Its place in a header.
    pub(crate) fn find(self, header: &[impl AsRef<str>]) -> Option<usize> {
        self.headings().iter().find_map(|heading| position(header.iter().map(AsRef::as_ref), heading))
    }

    /// Its value among the columns that a record carries.
    pub(crate) fn carried(self, origin: &Origin) -> Option<Cow<'_, str>> {
        self.headings().iter().find_map(|heading| carried(origin, heading))
    }
}

/// The place of the heading that a user means by `wanted`. An exact match wins.
pub(crate) fn position<'h>(mut header: impl Iterator<Item = &'h str> + Clone, wanted: &str) -> Option<usize> {
    header.clone().position(|name| name == wanted).or_else(|| header.position(|name| same_name(name, wanted)))
}

/// A record's value in the column that a user means by `wanted`.
pub(crate) fn carried<'o>(origin: &'o Origin, wanted: &str) -> Option<Cow<'o, str>> {
    let columns = origin.columns.as_deref()?;
    position(columns.iter().map(|(name, _)| name.as_str()), wanted).map(|at| cell_text(&columns[at].1))
}

/// Whether two names differ only in letter case, spacing or underscores.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|&c| !c.is_whitespace() && c != '_').flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}

/// A value as a person would type it: no quotes around a string, and nothing for null.
pub(crate) fn cell_text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}
