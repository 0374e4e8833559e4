//! Turns learning material into sentences of words.

use crate::parsing::words::{self, Splitter};
use crate::{Item, Result, Sentence};

/// The sentences that have words, each word with its normal form.
pub(super) fn split(splitter: &Splitter, items: Vec<Item>) -> Result<Vec<Sentence>> {
    let (mut sentences, mut scratch) = (Vec::with_capacity(items.len()), words::Scratch::default());
    for item in items {
        match item {
            Item::Text(record) => sentences.extend(splitter.split(&mut scratch, record, false)?),
            Item::Sentence(mut sentence) => {
                splitter.describe(&mut scratch, &mut sentence.words);
                sentences.push(sentence);
            }
        }
    }
    sentences.retain(|sentence| !sentence.words.is_empty());
    Ok(sentences)
}
