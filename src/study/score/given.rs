//! What a parser is told about a gold sentence.

use crate::sentence::spaced;
use crate::{Item, Record, Sentence, Word};

/// The endings that treebanks split from the word before them.
const CLITICS: [&str; 9] = ["'y", "'t", "n't", "'s", "'m", "'re", "'ve", "'ll", "'d"];

/// How much of gold's annotation the parser starts from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::VariantArray, strum::EnumMessage)]
#[strum(serialize_all = "lowercase")]
pub enum Given {
    /// The raw text.
    #[default]
    Text,
    /// The words.
    Words,
    /// The words with their tags and languages.
    Tags,
}

impl Given {
    /// The parser's input for a `gold` sentence. The text may be that of all the sentences of a post.
    pub(super) fn input(self, gold: &[Sentence]) -> Option<Item> {
        let (first, rest) = gold.split_first()?;
        let origin = first.origin.clone();
        if self == Self::Text {
            let mut text = running_text(first);
            for (before, sentence) in gold.iter().zip(rest) {
                text.extend([if has_space_after(before) { " " } else { "" }, &running_text(sentence)]);
            }
            return Some(Item::Text(Record { origin, text }));
        }
        let word = |word: &Word| {
            let [lang, pos] = [&word.lang, &word.pos].map(|tag| tag.clone().filter(|_| self == Self::Tags));
            Word { range_char: word.range_char.clone(), lang, pos, ..Word::new(word.form.clone()) }
        };
        let words = first.words.iter().map(word).collect();
        Some(Item::Sentence(Sentence { origin, text: first.text.clone(), words, ..Sentence::default() }))
    }
}

/// Whether a space was typed after a sentence. A treebank says on its last word, or on the range that holds it.
fn has_space_after(sentence: &Sentence) -> bool {
    let last = sentence.words.len().to_string();
    let is_last = |line: &&str| line.split('\t').next().and_then(|id| id.rsplit('-').next()) == Some(&last);
    let mut lines = sentence.treebank_lines.iter().flat_map(|lines| lines.lines()).filter(is_last);
    !lines.any(|line| line.contains("SpaceAfter=No"))
}

/// The sentence as typed. Where the file has only words, as a Penn file does, split words are put back together.
fn running_text(gold: &Sentence) -> String {
    let has_text = gold.treebank_lines.as_ref().is_some_and(|lines| lines.contains("# text ="));
    if has_text || gold.text != spaced(&gold.words) {
        return gold.text.clone();
    }
    let mut text = String::new();
    for (index, word) in gold.words.iter().enumerate() {
        let form = &word.form;
        let follows_word = text.ends_with(char::is_alphanumeric);
        if let Some(letters) = word.bound_clitic().filter(|_| follows_word) {
            text.push_str(&letters[usize::from(word.shares_letter_with(&gold.words[index - 1]))..]);
            continue;
        }
        let is_clitic = follows_word && CLITICS.contains(&form.replace('’', "'").to_lowercase().as_str());
        if !text.is_empty() && !is_clitic {
            text.push(' ');
        }
        text.push_str(form);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_without_text_are_put_back_together() {
        let mut gold =
            Sentence::from_words("Siya 'y bago -ng hire ngayon -ng week , 'di ba".split(' ').map(Word::new).collect());
        assert_eq!(running_text(&gold), "Siya'y bagong hire ngayong week , 'di ba");
        gold.text = "Siya'y bagong  hire ngayong week, 'di ba".to_owned();
        assert_eq!(running_text(&gold), gold.text);
    }
}
