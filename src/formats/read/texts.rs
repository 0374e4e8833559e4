//! Where one text ends and the next begins, by the rules of [`Origin::text`](crate::sentence::Origin::text).

use super::options::InputFormat;
use crate::Item;
use crate::sentence::Opening;

/// Follows the items of one file.
pub(super) struct Texts {
    is_one_text: bool,
    start: Option<u64>,
}

impl Texts {
    pub(super) fn new(is_one_text: bool) -> Self {
        Self { is_one_text, start: None }
    }

    /// Gives a numbered item its text.
    pub(super) fn mark(&mut self, item: &mut Item, format: InputFormat) {
        let (origin, stands_alone, opens) = match item {
            Item::Text(record) => (&mut record.origin, !format.is_transcript(), None),
            Item::Sentence(sentence) => {
                let is_new = format == InputFormat::Tokens || sentence.opens == Opening::Document;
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
