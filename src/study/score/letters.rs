//! The letters and digits of a word, on which spans are measured.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

/// Appends the letters and digits of `form` as UTF-8, in NFKC and case folded.
#[inline]
pub(super) fn push_letters(form: &str, letters: &mut Vec<u8>) {
    let start = letters.len();
    for byte in form.bytes() {
        if byte.is_ascii_alphanumeric() {
            letters.push(byte.to_ascii_lowercase());
        } else if !byte.is_ascii() || (byte == b'-' && form.contains("RB-")) {
            letters.truncate(start);
            return push_any_letters(form, letters);
        }
    }
}

fn push_any_letters(form: &str, letters: &mut Vec<u8>) {
    let unescaped = form.contains("RB-").then(|| form.replace("-LRB-", "").replace("-RRB-", ""));
    for letter in unescaped.as_deref().unwrap_or(form).nfkc().flat_map(fold_case).filter(|&c| is_letter_or_digit(c)) {
        letters.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

/// Unicode's case folding. Going through upper case joins `ß` with `ss` and `ς` with `σ`, but would also join
/// Turkish `ı` with `i`, which folding keeps apart.
fn fold_case(letter: char) -> impl Iterator<Item = char> {
    let folded = letter.to_lowercase().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    folded.map(move |folded| if letter == 'ı' { letter } else { folded })
}

/// `char::is_alphanumeric` is quick, but lets some combining marks and symbols through.
fn is_letter_or_digit(c: char) -> bool {
    use GeneralCategoryGroup::{Letter, Number};
    c.is_ascii_alphanumeric() || (c.is_alphanumeric() && matches!(c.general_category_group(), Letter | Number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_folded_letters_and_digits() {
        for (form, expected) in [
            ("Nag-drive", "nagdrive"),
            ("P1,500.50", "p150050"),
            ("friend-LRB-s-RRB-", "friends"),
            ("Bin\u{303}an", "biñan"),
            ("kulu\u{AD}ngan", "kulungan"),
            ("STRAẞE", "strasse"),
            ("İşçı", "işçı"),
            ("ﬁ²", "fi2"),
            ("कि", "क"),
            ("😂…", ""),
        ] {
            let mut letters = b"x".to_vec();
            push_letters(form, &mut letters);
            assert_eq!(String::from_utf8(letters).unwrap(), format!("x{expected}"));
        }
    }
}
