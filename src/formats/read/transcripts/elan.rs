//! ELAN's annotation documents, which are XML.

use quick_xml::events::{BytesStart, Event};
use rustc_hash::{FxHashMap, FxHashSet};

use super::tier_choice::{Span, Tier};
use super::tiers::{self, MAX_TIERS, too_many_tiers};
use crate::formats::read::codes::{is_language_code, language_code};
use crate::formats::read::lines::{Lines, excerpt};
use crate::formats::read::options::Options;
use crate::{Error, Item, Name, Result};

pub(crate) fn read(lines: Lines, options: &Options) -> Result<impl Iterator<Item = Result<Item>> + use<>> {
    let (text, mut faults) = lines.whole("")?;
    let mut document = Document::default();
    faults.extend(document.fill(&text).err());
    if !document.has_root && !text.trim().is_empty() {
        return Err(Error::unsuitable("this is not an ELAN document, for it has no ANNOTATION_DOCUMENT"));
    }
    let tiers = document.into_tiers(&mut faults);
    tiers::items(tiers, faults, &options.tiers)
}

#[derive(Default)]
struct Document {
    has_root: bool,
    times: FxHashMap<Name, u64>,
    /// A slot with no time of its own gets that of the slot before it.
    last_time: u64,
    /// Each with the name of its parent.
    tiers: Vec<(Tier, Name)>,
    annotations: Vec<Annotation>,
    /// The linguistic types that have a controlled vocabulary.
    kinds_of_labels: FxHashSet<Name>,
}

struct Annotation {
    id: Name,
    tier: usize,
    line: u64,
    anchor: Anchor,
    text: String,
}

enum Anchor {
    Slots([Name; 2]),
    Annotation(Name),
}

impl Document {
    /// Reads up to the end, or to the first fault in the XML.
    fn fill(&mut self, text: &str) -> Result<()> {
        let mut xml = quick_xml::Reader::from_str(text);
        let (mut line, mut counted, mut depth, mut is_in_value) = (1, 0, 0usize, false);
        loop {
            let event = xml.read_event();
            let at = (if event.is_err() { xml.error_position() } else { xml.buffer_position() } as usize)
                .clamp(counted, text.len());
            line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..at]).count() as u64;
            counted = at;
            let fault = |cause: &dyn std::fmt::Display| Error::malformed(format!("bad XML: {cause}")).at_line(line);
            let value = self.annotations.last_mut().filter(|_| is_in_value).map(|annotation| &mut annotation.text);
            match (event.map_err(|error| fault(&error))?, value) {
                (Event::Start(tag), _) => {
                    (depth, is_in_value) = (depth + 1, tag.name().0 == "ANNOTATION_VALUE");
                    self.add(&tag, line)?;
                }
                (Event::Empty(tag), _) => self.add(&tag, line)?,
                (Event::End(_), _) => (depth, is_in_value) = (depth.saturating_sub(1), false),
                (Event::Text(text), Some(value)) => value.push_str(&text),
                (Event::CData(text), Some(value)) => value.push_str(&text),
                (Event::GeneralRef(name), Some(value)) => {
                    value.push_str(&html_escape::decode_html_entities(&format!("&{};", &*name)))
                }
                (Event::Eof, _) if depth > 0 => return Err(fault(&"the file ends before the document does")),
                (Event::Eof, _) => return Ok(()),
                _ => {}
            }
        }
    }

    fn add(&mut self, tag: &BytesStart, line: u64) -> Result<()> {
        let get = |key: &str| -> Name {
            let found = tag.attributes().with_checks(false).flatten().find(|attribute| attribute.key.0 == key);
            found.map(|attribute| html_escape::decode_html_entities(attribute.value.trim()).into()).unwrap_or_default()
        };
        let anchor = match tag.name().0 {
            "ALIGNABLE_ANNOTATION" => Anchor::Slots(["TIME_SLOT_REF1", "TIME_SLOT_REF2"].map(get)),
            "REF_ANNOTATION" => Anchor::Annotation(get("ANNOTATION_REF")),
            "TIER" if self.tiers.len() == MAX_TIERS => return Err(too_many_tiers()),
            other => {
                self.add_definition(other, get);
                return Ok(());
            }
        };
        if let Some(tier) = self.tiers.len().checked_sub(1) {
            self.annotations.push(Annotation { id: get("ANNOTATION_ID"), tier, line, anchor, text: String::new() });
        }
        Ok(())
    }

    fn add_definition(&mut self, element: &str, get: impl Fn(&str) -> Name) {
        match element {
            "ANNOTATION_DOCUMENT" => self.has_root = true,
            "TIME_SLOT" => {
                self.last_time = get("TIME_VALUE").parse().unwrap_or(self.last_time);
                self.times.insert(get("TIME_SLOT_ID"), self.last_time);
            }
            "TIER" => {
                let participant = Some(get("PARTICIPANT")).filter(|name| !name.is_empty());
                let language = Some(get("LANG_REF")).filter(|code| is_language_code(code) && code != "und");
                let (name, kind, language) =
                    (get("TIER_ID"), get("LINGUISTIC_TYPE_REF"), language.as_deref().map(language_code));
                self.tiers.push((Tier { name, kind, participant, language, ..Tier::default() }, get("PARENT_REF")));
            }
            "LINGUISTIC_TYPE" if !get("CONTROLLED_VOCABULARY_REF").is_empty() => {
                self.kinds_of_labels.insert(get("LINGUISTIC_TYPE_ID"));
            }
            _ => {}
        }
    }

    /// An annotation that refers to another gets that one's times.
    fn times(&self) -> Vec<Option<[u64; 2]>> {
        const MAX_DEPTH: usize = 20;
        let anchors: FxHashMap<&Name, &Anchor> =
            self.annotations.iter().map(|annotation| (&annotation.id, &annotation.anchor)).collect();
        let times = |annotation: &Annotation| {
            let mut anchor = &annotation.anchor;
            for _ in 0..MAX_DEPTH {
                match anchor {
                    Anchor::Slots([start, end]) => return Some([*self.times.get(start)?, *self.times.get(end)?]),
                    Anchor::Annotation(parent) => anchor = anchors.get(parent)?,
                }
            }
            None
        };
        self.annotations.iter().map(times).collect()
    }

    fn into_tiers(self, faults: &mut Vec<Error>) -> Vec<Tier> {
        let times = self.times();
        let (mut tiers, parents): (Vec<Tier>, Vec<Name>) = self.tiers.into_iter().unzip();
        for (index, parent) in parents.iter().enumerate() {
            tiers[index].parent = tiers.iter().position(|tier| !parent.is_empty() && tier.name == parent);
            tiers[index].holds_labels = self.kinds_of_labels.contains(&tiers[index].kind);
        }
        for (Annotation { id, tier, line, text, .. }, times) in self.annotations.into_iter().zip(times) {
            match times {
                _ if text.trim().is_empty() => {}
                Some([start, end]) => tiers[tier].spans.push(Span { line, start, end, text }),
                None => {
                    let cause =
                        format!("annotation {} refers to a time or an annotation that is not there", excerpt(&id));
                    faults.push(Error::malformed(cause).at_line(line));
                }
            }
        }
        tiers
    }
}
