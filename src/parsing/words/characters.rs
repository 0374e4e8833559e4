//! The classes of character that the scanner tells apart.

use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeEmoji, UnicodeGeneralCategory};

/// What a character does in running text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Letter,
    Digit,
    /// An accent or vowel sign, which belongs to the character before it.
    Mark,
    /// White space, and invisible characters that part words.
    Space,
    /// An invisible character that may stand inside a word, such as a soft hyphen.
    Invisible,
    Punctuation,
    Currency,
    /// Any other sign, emoji included.
    Symbol,
}

impl Class {
    #[inline]
    pub(super) fn of(c: char) -> Self {
        match c {
            'a'..='z' | 'A'..='Z' => Self::Letter,
            '0'..='9' => Self::Digit,
            '\0'..=' ' | '\x7F' => Self::Space,
            '$' => Self::Currency,
            '#' | '%' | '&' | '+' | '<' | '=' | '>' | '@' | '\\' | '^' | '|' | '~' => Self::Symbol,
            '!'..='~' => Self::Punctuation,
            _ => Self::beyond_ascii(c),
        }
    }

    fn beyond_ascii(c: char) -> Self {
        match c {
            // The zero-width space, and the blanks that people paste where a site trims white space.
            '\u{200B}' | '\u{115F}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{FFA0}' => Self::Space,
            // The grapheme joiner and the variation selectors.
            '\u{34F}' | '\u{180B}'..='\u{180F}' | '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}' => {
                Self::Invisible
            }
            'ℹ' => Self::Symbol,
            _ if is_apostrophe(c) => Self::Punctuation,
            _ => match c.general_category_group() {
                GeneralCategoryGroup::Letter => Self::Letter,
                GeneralCategoryGroup::Number => Self::Digit,
                GeneralCategoryGroup::Mark => Self::Mark,
                GeneralCategoryGroup::Separator => Self::Space,
                GeneralCategoryGroup::Punctuation => Self::Punctuation,
                GeneralCategoryGroup::Symbol | GeneralCategoryGroup::Other => match c.general_category() {
                    GeneralCategory::Control => Self::Space,
                    GeneralCategory::Format => Self::Invisible,
                    GeneralCategory::CurrencySymbol => Self::Currency,
                    _ => Self::Symbol,
                },
            },
        }
    }
}

/// Whether it is a letter or a digit.
pub(super) fn is_alphanumeric(c: char) -> bool {
    matches!(Class::of(c), Class::Letter | Class::Digit)
}

/// Whether it leaves no trace on the page.
pub(super) fn is_blank(c: char) -> bool {
    matches!(Class::of(c), Class::Space | Class::Invisible)
}

/// Whether it ends a line.
pub(super) fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether it is one of the characters that people type for an apostrophe.
pub(super) fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | '`' | '´' | 'ʼ')
}

/// Whether it is a hyphen, which joins words, and not a dash.
pub(super) fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '\u{2010}' | '\u{2011}')
}

/// Whether it can end a sentence.
pub(super) fn is_stop(c: char) -> bool {
    matches!(c, '.' | '!' | '?' | '…' | '‼' | '⁉' | '。' | '！' | '？' | '؟' | '।')
}

/// Whether it is drawn as a picture even without a variation selector, unlike `©` and `↔`.
pub(super) fn is_picture(c: char) -> bool {
    c >= '\u{231A}' && c.is_emoji_char() || ('\u{1F000}'..='\u{1FAFF}').contains(&c) || matches!(c, '♡' | '☻')
}

/// The length in bytes of the longest prefix whose characters all pass.
pub(super) fn prefix_len(text: &str, passes: impl Fn(char) -> bool) -> usize {
    text.find(|c| !passes(c)).unwrap_or(text.len())
}

/// How a word uses capitals.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    Lower,
    /// It starts with a capital and has no other, as do names and the first word of a sentence.
    Title,
    /// It has a capital after its first character, as do acronyms and shouted words.
    Upper,
}

impl Case {
    pub(super) fn of(form: &str) -> Self {
        let mut characters = form.trim_start_matches(is_apostrophe).chars();
        let starts_with_capital = characters.next().is_some_and(char::is_uppercase);
        match characters.any(char::is_uppercase) {
            true => Self::Upper,
            false if starts_with_capital => Self::Title,
            false => Self::Lower,
        }
    }
}
