//! Gives the sections of a version 1 file, which were known by their places, today's names.

use bytes::{Buf, Bytes};
use serde_json::Value;

use crate::parsing::profile::Profile;
use crate::parsing::sections::{Sections, take};

/// The sections in `body`, which is all that follows the checksum, unless it is cut short.
pub(super) fn sections(mut body: Bytes) -> Option<Sections> {
    // Seven lengths of five bytes, and a zero.
    let mut lengths = take(&mut body, 7 * 5 + 1)?;
    let mut sections = Sections::default();
    for name in ["weights", "header", "splitter", "identifier", "table", "rules", "babbler"] {
        let mut content = take(&mut body, lengths.get_uint_le(5))?;
        if matches!(name, "splitter" | "identifier") {
            // Each had a version number of its own, which was always 1.
            content.try_get_u32_le().ok()?;
        }
        if name != "splitter" {
            sections.put(name, content);
            continue;
        }
        for part in ["words", "vocabulary", "novelty", "linker"] {
            let length = content.try_get_u32_le().ok()?;
            sections.put(part, take(&mut content, length.into())?);
        }
    }
    sections.put_json("profile", &profile(&sections));
    Some(sections)
}

/// Version 1 had Tagalog's rules built in, and turned some of them off where the treebank had no linker.
fn profile(sections: &Sections) -> Profile {
    let words: Value = sections.json("words").unwrap_or_default();
    let tagalog = Profile::of("tl");
    match words["conventions"]["is_taglish"] {
        Value::Bool(true) => tagalog,
        _ => Profile { linker: None, titles: Vec::new(), elisions: Vec::new(), doubler: None, ..tagalog },
    }
}
