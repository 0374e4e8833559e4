//! CSV with a phrase a row.

use compact_str::ToCompactString;
use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value};

use super::json::push_probability;
use super::surface::push_text;
use super::trees::{parents, tree_of};
use crate::formats::columns::cell_text;
use crate::formats::escape::{csv_row, push_json};
use crate::sentence::tags::OTHER;
use crate::{Error, Name, Remedy, Result, Sentence, Tree, Word};

const HEADINGS: [&str; 11] =
    ["record", "sentence", "phrase", "parent", "label", "languages", "words", "start", "end", "confidence", "text"];
/// The last column. It holds, as JSON, any carried column that the first sentence didn't have.
const LEFTOVERS: &str = "other_columns";
/// The most bytes in one sentence's rows. Each row repeats its phrase's text, so a deep tree grows with the square.
const MAX_ROWS_BYTES: usize = 64 << 20;

/// The columns of a file, and how many sentences it has.
#[derive(Debug, Default)]
pub struct PhraseRows {
    carried: IndexSet<Name>,
    sentences: u64,
}

impl PhraseRows {
    /// Writes the header, once, with the columns that `first` carries.
    pub fn start(&mut self, first: &Sentence, out: &mut String) {
        if self.sentences > 0 {
            return;
        }
        let columns = first.origin.columns.as_deref().unwrap_or_default();
        self.carried = columns.iter().map(|(name, _)| name.clone()).collect();
        let is_ours = |name: &str| HEADINGS.iter().chain([&LEFTOVERS]).any(|ours| ours.eq_ignore_ascii_case(name));
        let carried = self.carried.iter().map(|given| {
            let mut name = given.clone();
            while is_ours(&name) || (name != given && self.carried.contains(&name)) {
                name.insert_str(0, "input_");
            }
            name
        });
        csv_row(HEADINGS.map(Name::from).into_iter().chain(carried).chain([LEFTOVERS.into()]), out);
    }

    pub fn add(&mut self, sentence: &Sentence, out: &mut String) -> Result<()> {
        let tree = tree_of(sentence)?;
        check_size(sentence, tree)?;
        self.start(sentence, out);
        self.sentences += 1;

        let numbers = [sentence.origin.record, self.sentences].map(|number| number.to_compact_string());
        let carried = self.carried_cells(sentence);
        if sentence.words.is_empty() {
            // A blank record still gets a row, so that every input row can be joined back.
            let blanks = std::iter::repeat_n("", HEADINGS.len() - numbers.len());
            csv_row(numbers.iter().map(Name::as_str).chain(blanks).chain(carried.iter().map(Name::as_str)), out);
        }
        let (mut confidence, mut text) = (String::new(), String::new());
        for ((phrase, parent), number) in tree.phrases().iter().zip(parents(tree)).zip(1usize..) {
            let words = &sentence.words[phrase.words()];
            confidence.clear();
            phrase.confidence.inspect(|&probability| push_probability(probability, &mut confidence));
            text.clear();
            push_text(words, &mut text);
            let cells = [
                number.to_compact_string(),
                parent.map_or(Name::default(), |parent| (parent + 1).to_compact_string()),
                phrase.label.clone().unwrap_or_default(),
                languages(words),
                words.len().to_compact_string(),
                words[0].range_char.start.to_compact_string(),
                words[words.len() - 1].range_char.end.to_compact_string(),
            ];
            let own = numbers.iter().chain(&cells).map(Name::as_str).chain([&*confidence, &*text]);
            csv_row(own.chain(carried.iter().map(Name::as_str)), out);
        }
        Ok(())
    }

    fn carried_cells(&self, sentence: &Sentence) -> Vec<Name> {
        let columns = sentence.origin.columns.as_deref().unwrap_or_default();
        let mut values: IndexMap<&Name, &Value> = columns.iter().map(|(name, value)| (name, value)).collect();
        let cell = |name| values.swap_remove(name).map_or(Name::default(), |value| cell_text(value).into());
        let mut cells: Vec<Name> = self.carried.iter().map(cell).collect();
        let leftovers: Map<String, Value> =
            values.into_iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
        let mut json = String::new();
        if !leftovers.is_empty() {
            push_json(&leftovers.into(), &mut json);
        }
        cells.push(json.into());
        cells
    }
}

fn check_size(sentence: &Sentence, tree: &Tree) -> Result<()> {
    let mut offsets = vec![0];
    sentence.words.iter().for_each(|word| offsets.push(offsets[offsets.len() - 1] + word.form.len() + 1));
    let carried = sentence.origin.carried_bytes();
    let rows =
        tree.phrases().iter().map(|phrase| offsets[phrase.words().end] - offsets[phrase.words().start] + carried);
    if rows.sum::<usize>() > MAX_ROWS_BYTES {
        let cause = format!("the sentence's rows take more than {} MiB", MAX_ROWS_BYTES >> 20);
        return Err(Error::too_large(cause).at(&sentence.origin.place).remedied_by(Remedy::OutputFormat("json")));
    }
    Ok(())
}

/// The words' languages in alphabetical order, as `en+tl`. `other` is given only where it is alone.
pub fn languages(words: &[Word]) -> Name {
    let mut languages: Vec<&str> = words.iter().filter_map(|word| word.lang.as_deref()).collect();
    languages.sort_unstable();
    languages.dedup();
    if languages.len() > 1 {
        languages.retain(|&language| language != OTHER);
    }
    languages.join("+").into()
}
