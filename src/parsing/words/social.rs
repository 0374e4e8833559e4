//! Recognises links, handles, hashtags, emoji and emoticons.
//!
//! Each function looks at the start of `text` and gives the length in bytes of what it finds there.

use unicode_properties::UnicodeEmoji;
use unicode_segmentation::UnicodeSegmentation;

use super::characters::{Class, is_alphanumeric, is_picture, prefix_len};

/// The longest name of a host or mailbox. Looking no further keeps scanning linear.
const LONGEST_NAME: usize = 64;

/// Endings that make a bare name a link. Those that are also words, as in `thanks.me`, count only before a path.
const DOMAINS: [&str; 9] = ["com", "org", "net", "edu", "gov", "info", "ph", "io", "ly"];

const FACES: [&str; 20] = [
    "\\o/",
    "\\m/",
    "^_^",
    "^-^",
    "^.^",
    "^^",
    "-_-",
    "-.-",
    ">_<",
    ">.<",
    "T_T",
    "T.T",
    "o_O",
    "O_o",
    "o_o",
    "O_O",
    "*_*",
    "@_@",
    ";_;",
    "¯\\_(ツ)_/¯",
];

/// A web or mail address.
pub(super) fn link(text: &str) -> Option<usize> {
    let name = host_name(text);
    let rest = &text[name.len()..];
    if rest.starts_with("://") {
        return Some(path_end(text, name.len() + "://".len()));
    }
    if let Some(host) = rest.strip_prefix('@').map(host_name) {
        return host.contains('.').then_some(name.len() + 1 + host.len());
    }
    let (site, domain) = name.rsplit_once('.')?;
    let is_site = !name.contains("..")
        && (site.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("www."))
            || DOMAINS.iter().any(|known| domain.eq_ignore_ascii_case(known))
            || rest.starts_with('/') && domain.len() == 2 && domain.bytes().all(|byte| byte.is_ascii_lowercase()));
    is_site.then(|| if rest.starts_with('/') { path_end(text, name.len()) } else { name.len() })
}

fn host_name(text: &str) -> &str {
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b".-_+".contains(byte);
    let len = text.bytes().take(LONGEST_NAME).take_while(in_name).count();
    text[..len].trim_end_matches(['.', '-'])
}

/// Where a link ends: before a quote or a bracket that it didn't open, and without the sentence's own punctuation.
fn path_end(text: &str, start: usize) -> usize {
    let mut end = start;
    let mut open_brackets = 0_usize;
    for (at, c) in text[start..].char_indices() {
        match c {
            '(' | '[' => open_brackets += 1,
            ')' | ']' if open_brackets > 0 => open_brackets -= 1,
            ')' | ']' | '"' | '<' | '>' => break,
            _ if c.is_ascii_graphic() || is_alphanumeric(c) => {}
            _ => break,
        }
        if !".,;:!?'([*".contains(c) {
            end = start + at + c.len_utf8();
        }
    }
    end
}

/// `@someone` or `#topic`.
pub(super) fn tag(text: &str) -> Option<usize> {
    let name = text.strip_prefix(['@', '#'])?;
    let len = prefix_len(name, |c| c == '_' || matches!(Class::of(c), Class::Letter | Class::Digit | Class::Mark));
    name[..len].contains(char::is_alphabetic).then_some(1 + len)
}

/// One whole emoji, with its skin tone and whatever is joined to it.
pub(super) fn emoji(text: &str) -> Option<usize> {
    let mut characters = text.chars();
    let first = characters.next()?;
    let is_emoji = if first.is_ascii() {
        let after = characters.as_str();
        after.strip_prefix('\u{FE0F}').unwrap_or(after).starts_with('\u{20E3}')
    } else {
        is_picture(first) || characters.next() == Some('\u{FE0F}') && first.is_emoji_char()
    };
    is_emoji.then(|| text.graphemes(true).next().map_or(0, str::len))
}

/// A face or heart made of ordinary characters. `is_attached` says that no space comes before it.
pub(super) fn emoticon(text: &str, is_attached: bool) -> Option<usize> {
    let repeats = |at: usize| at + text.as_bytes()[at..].iter().take_while(|&&b| b == text.as_bytes()[at]).count();
    let len = match text.as_bytes() {
        [b':' | b';' | b'=', b'-' | b'\'' | b'^', b')' | b'(' | b'D' | b'P' | b'p' | b'/' | b'|' | b'*', ..] => {
            repeats(2)
        }
        [b':' | b';' | b'=', b')' | b'(' | b'D' | b'P' | b'p', ..] => repeats(1),
        [b':', b'/' | b'|' | b'*' | b'3' | b'O' | b'o' | b'>' | b'<' | b']', ..] if !is_attached => repeats(1),
        [b'x' | b'X', b'D', ..] | [b'<', b'3', ..] => repeats(1),
        [b'<', b'/', b'3', ..] => repeats(2),
        [b'(', b':'] | [b'(', b':', b' ', ..] if !is_attached => 2,
        [first, second, ..] if !(first.is_ascii_alphanumeric() && second.is_ascii_alphanumeric()) => {
            FACES.iter().find(|face| text.starts_with(**face))?.len()
        }
        _ => return None,
    };
    // `Note:(a)` and `re:Pay` are not faces, but `:)thanks` is.
    let runs_on = text[len..].starts_with(is_alphanumeric) && !text[..len].ends_with(')');
    (!runs_on).then_some(len)
}
