//! Reads the HTML that exports and scrapers leave in posts as what it stands for.

use std::borrow::Cow;
use std::ops::Range;

use crate::sentence::code_points;

/// Tags that start a new line, and tags that only style their text. Any other, such as `<user>`, may be what was meant.
const BLOCKS: [&str; 19] = [
    "br",
    "p",
    "div",
    "li",
    "ul",
    "ol",
    "hr",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "blockquote",
    "pre",
    "table",
    "tr",
    "td",
    "img",
];
const STYLES: [&str; 16] =
    ["a", "b", "i", "u", "s", "em", "strong", "span", "font", "small", "big", "sub", "sup", "mark", "code", "wbr"];
/// Looking no further for the end of an entity or tag keeps reading linear.
const LONGEST_ENTITY: usize = 32;
const LONGEST_TAG: usize = 1000;

/// A text with its entities and tags replaced.
pub(super) struct Plain<'a> {
    pub(super) text: Cow<'a, str>,
    replacements: Vec<Replacement>,
}

/// Where something stands in the plain text, and where it stood in the text as given, in code points.
struct Replacement {
    plain: Range<u32>,
    given: Range<u32>,
}

impl<'a> Plain<'a> {
    pub(super) fn new(given: &'a str) -> Self {
        let (mut text, mut replacements) = (String::new(), Vec::new());
        let (mut copied, mut plain_end, mut given_end) = (0, 0, 0);
        for at in memchr::memchr2_iter(b'&', b'<', given.as_bytes()) {
            let rest = &given[at..];
            let Some((len, meaning)) = (at >= copied).then(|| entity(rest).or_else(|| tag(rest))).flatten() else {
                continue;
            };
            let before = &given[copied..at];
            text.extend([before, &meaning]);
            let (plain_start, given_start) = (plain_end + code_points(before), given_end + code_points(before));
            (plain_end, given_end) = (plain_start + code_points(&meaning), given_start + code_points(&rest[..len]));
            replacements.push(Replacement { plain: plain_start..plain_end, given: given_start..given_end });
            copied = at + len;
        }
        Self { text: if copied == 0 { given.into() } else { (text + &given[copied..]).into() }, replacements }
    }

    pub(super) fn is_as_given(&self) -> bool {
        self.replacements.is_empty()
    }

    /// Where some code points of the plain text are in the text as given. Tags around them are left out.
    pub(super) fn as_given(&self, range: &Range<u32>) -> Range<u32> {
        let place = |at: u32, before: usize| match self.replacements[..before].last() {
            Some(last) => last.given.end + at.saturating_sub(last.plain.end),
            None => at,
        };
        let start = place(range.start, self.replacements.partition_point(|it| it.plain.end <= range.start));
        start..place(range.end, self.replacements.partition_point(|it| it.plain.start < range.end))
    }
}

/// The length of the entity that starts `text`, and its one character. It may be escaped again: `&amp;#39;`.
fn entity(text: &str) -> Option<(usize, Cow<'static, str>)> {
    let named = |name: &str| {
        let len = name.bytes().take(LONGEST_ENTITY).position(|byte| !byte.is_ascii_alphanumeric() && byte != b'#')?;
        let escaped = format!("&{};", name[..len + usize::from(name[len..].starts_with(';'))].strip_suffix(';')?);
        let meaning = html_escape::decode_html_entities(&escaped);
        (code_points(&meaning) == 1).then(|| (text.len() - name.len() + len + 1, meaning.into_owned().into()))
    };
    let name = text.strip_prefix('&')?;
    let bare = name.trim_start_matches("amp;");
    named(bare).or_else(|| (bare.len() < name.len()).then(|| (text.len() - bare.len(), "&".into())))
}

/// The length of the tag that starts `text`, and the white space that it stands for.
fn tag(text: &str) -> Option<(usize, Cow<'static, str>)> {
    let rest = text.strip_prefix('<')?;
    let end = rest.bytes().take(LONGEST_TAG).position(|byte| matches!(byte, b'<' | b'>'))?;
    let inside = rest[..=end].strip_suffix('>')?.trim_matches('/');
    let (name, attributes) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
    let is_among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    // `a<b and c>d` has no tag.
    let is_tag = (attributes.trim().is_empty() || attributes.contains('=')) && (is_among(&BLOCKS) || is_among(&STYLES));
    is_tag.then(|| (end + "<>".len(), if is_among(&BLOCKS) { "\n" } else { "" }.into()))
}
