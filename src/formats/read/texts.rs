//! Where one text ends and the next begins, by the rules of [`Origin::text`](crate::sentence::Origin::text).

use super::options::{InputFormat, Options};
use crate::Item;
use crate::sentence::Opening;

/// Follows the items of one file.
pub(super) struct Texts {
    format: InputFormat,
    is_one_text: bool,
    /// Whether the format can't show where a text ends, so that any sentence may be a stranger's.
    hides_ends: bool,
    start: Option<u64>,
}

impl Texts {
    pub(super) fn new(format: InputFormat, options: &Options) -> Self {
        // A treebank that is only converted, scored or learned from gains no documents.
        let is_trees = matches!(format, InputFormat::Ptb | InputFormat::Brackets) && !options.annotated;
        Self {
            format,
            is_one_text: options.running_text,
            hides_ends: is_trees || format == InputFormat::Tokens,
            start: None,
        }
    }

    /// Gives a numbered item its text.
    pub(super) fn mark(&mut self, item: &mut Item) {
        let (origin, stands_alone, opens) = match item {
            Item::Text(record) => (&mut record.origin, !self.format.is_transcript(), None),
            Item::Sentence(sentence) => {
                let is_new = self.hides_ends || sentence.opens == Opening::Document;
                (&mut sentence.origin, is_new, Some(&mut sentence.opens))
            }
        };
        if self.start.is_none() || (stands_alone && !self.is_one_text) {
            self.start = Some(origin.record);
            if let Some(opens) = opens.filter(|_| origin.record > 1) {
                *opens = Opening::Document;
            }
        }
        origin.text_start = self.start;
    }
}
