//! Hiding what could identify someone, since a report is made to be passed on.

use crate::sentence::Kind;
use crate::{Name, Word};

/// A year has fewer. A telephone, card or order number has more, though it may be typed in groups.
const FEWEST_DIGITS: usize = 5;
const USUAL_DOMAINS: [&str; 5] = [".com", ".net", ".org", ".gov", ".edu"];

/// Replaces handles, links, mail addresses and long numbers with what they are, such as `[link]`.
pub(super) fn mask(words: &mut [Word]) {
    let mut masks: Vec<_> = words.iter().map(|word| mask_of(&word.form, word.kind)).collect();
    // Another program may have split an address or a number into several words.
    for at in (0..words.len()).filter(|&at| words[at].form == "@") {
        let is_mail = words.get(at + 1).is_some_and(|next| next.form.contains('.'));
        let parts = if is_mail { at.saturating_sub(1) } else { at + 1 }..words.len().min(at + 2);
        masks[parts].fill(Some(if is_mail { "[e-mail]" } else { "[handle]" }));
    }
    let mut start = 0;
    let is_numeric = |word: &Word| digits(&word.form) > 0 || !word.form.contains(char::is_alphabetic);
    for run in words.chunk_by(|left, right| is_numeric(left) && is_numeric(right)) {
        if run.iter().map(|word| digits(&word.form)).sum::<usize>() >= FEWEST_DIGITS {
            let numbers = masks[start..].iter_mut().zip(run).filter(|(_, word)| digits(&word.form) > 0);
            numbers.for_each(|(mask, _)| _ = mask.get_or_insert("[number]"));
        }
        start += run.len();
    }
    for (word, mask) in words.iter_mut().zip(masks) {
        word.form = mask.map_or_else(|| word.form.clone(), Name::from);
    }
}

/// The name of a speaker or other group, which may itself be a handle. Its `number` keeps it apart from the others.
pub(super) fn masked_name(name: &str, number: usize) -> String {
    let mask = name.split_whitespace().find_map(|part| mask_of(part, Kind::Letters));
    let mask = mask.or((digits(name) >= FEWEST_DIGITS).then_some("[number]"));
    mask.map_or_else(|| name.to_owned(), |mask| format!("{mask} {number}"))
}

fn mask_of(form: &str, kind: Kind) -> Option<&'static str> {
    let lower = form.to_lowercase();
    let is_site = |host: &str| host.rsplit_once('.').is_some_and(|(name, end)| !name.is_empty() && end.len() > 1);
    let is_link = lower.contains("://")
        || lower.starts_with("www.")
        || lower.split_once('/').is_some_and(|(host, _)| is_site(host))
        || USUAL_DOMAINS.iter().any(|domain| lower.contains(domain));
    match form.split_once(['@', '＠']) {
        Some((user, host)) if is_site(host) && !user.is_empty() && !user.contains('/') => Some("[e-mail]"),
        Some((_, name)) if !name.is_empty() && !lower.contains('/') => Some("[handle]"),
        _ if kind == Kind::Handle => Some("[handle]"),
        _ => (is_link || kind == Kind::Link).then_some("[link]"),
    }
}

fn digits(text: &str) -> usize {
    text.chars().filter(|c| c.is_numeric()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_could_identify_someone_is_masked_however_it_is_split() {
        for (typed, shown) in [
            ("text 09171234567 o 0917-123-4567", "text [number] o [number]"),
            ("+63 ( 917 ) 123 4567 po", "[number] ( [number] ) [number] [number] po"),
            ("@ana_cruz at @ ben", "[handle] at @ [handle]"),
            ("ana@mail.ph o ana @ mail.ph", "[e-mail] o [e-mail] [e-mail] [e-mail]"),
            ("https://a.ph/x bit.ly/abc WWW.a.ph shop.com", "[link] [link] [link] [link]"),
            ("2 lang sa 2024 , and/or 3.5 e.g. #sale", "2 lang sa 2024 , and/or 3.5 e.g. #sale"),
        ] {
            let mut words: Vec<_> = typed.split(' ').map(Word::new).collect();
            mask(&mut words);
            assert_eq!(crate::Sentence::from_words(words).text, shown);
        }
        assert_eq!([masked_name("@ana", 2), masked_name("Ana", 2)], ["[handle] 2", "Ana"]);
    }
}
