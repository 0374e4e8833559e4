//! What a parser is told about a gold sentence.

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
    /// The parser's input for `gold`. Text is one sentence, so parse it with `one_per_line`.
    pub(super) fn input(self, gold: &Sentence) -> Item {
        let origin = gold.origin.clone();
        let word = |word: &Word| match self {
            Self::Tags => word.clone(),
            _ => Word { range_char: word.range_char.clone(), ..Word::new(word.form.clone()) },
        };
        if self == Self::Text {
            return Item::Text(Record { origin, text: running_text(gold) });
        }
        let words = gold.words.iter().map(word).collect();
        Item::Sentence(Sentence { origin, text: gold.text.clone(), words, ..Sentence::default() })
    }
}

/// The sentence as typed. Where the file has only words, as a Penn file does, split words are put back together.
fn running_text(gold: &Sentence) -> String {
    let forms: Vec<&str> = gold.words.iter().map(|word| word.form.as_str()).collect();
    if gold.text != forms.join(" ") {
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
