//! CHAT, the format of TalkBank. Its main tiers give words with the transcriber's languages.

mod main_tier;

use rustc_hash::FxHashMap;
use serde_json::Value;

use self::main_tier::MainTier;
use super::speech::Utterance;
use crate::formats::read::codes::language_code;
use crate::formats::read::lines::{Lines, excerpt};
use crate::formats::read::options::Options;
use crate::sentence::Opening;
use crate::{Error, Item, Name, Result, Sentence};

pub(crate) fn read(mut lines: Lines, options: &Options) -> impl Iterator<Item = Result<Item>> + use<> {
    let mut headers = Headers { keeps_retracings: options.retracings, ..Headers::default() };
    std::iter::from_fn(move || {
        loop {
            let entry =
                lines.entry(|line| line.starts_with(['\t', ' ']) && !line.trim_start().starts_with(['*', '%', '@']))?;
            let item =
                entry.and_then(|(line, text)| headers.take(text.trim(), line).map_err(|error| error.at_line(line)));
            if let Some(item) = item.transpose() {
                return Some(item);
            }
        }
    })
}

/// What the headers have said so far.
#[derive(Default)]
struct Headers {
    keeps_retracings: bool,
    languages: Vec<Name>,
    /// The role, age and sex of each speaker.
    participants: FxHashMap<Name, [Value; 3]>,
    has_speech: bool,
    opens: Opening,
}

impl Headers {
    /// Takes a header or a tier, with its continuation lines.
    fn take(&mut self, entry: &str, line: u64) -> Result<Option<Item>> {
        let (name, value) = entry.split_once(':').unwrap_or((entry, ""));
        match name {
            // Joined files each begin again.
            "@Begin" if self.has_speech => {
                *self = Self { keeps_retracings: self.keeps_retracings, opens: Opening::Document, ..Self::default() };
            }
            "@Languages" => {
                self.languages =
                    value.split([',', ' ', '\t']).filter(|code| !code.is_empty()).map(language_code).collect();
            }
            "@Participants" => {
                for mut parts in value.split(',').map(str::split_whitespace) {
                    self.describe(parts.next(), [parts.next_back(), None, None]);
                }
            }
            "@ID" => {
                let field = |at| value.split('|').nth(at);
                self.describe(field(2), [field(7), field(3).map(|age| age.trim_end_matches([';', '.'])), field(4)]);
            }
            _ if name.starts_with(['@', '%']) => {}
            _ => {
                let speaker = name
                    .strip_prefix('*')
                    .filter(|code| name != entry && !code.trim_end().contains(char::is_whitespace));
                let fault = || Error::malformed(format!("expected a tier such as `*ANA:`, not {}", excerpt(entry)));
                return self.utterance(speaker.ok_or_else(fault)?.trim_end(), value, line).map(Some);
            }
        }
        Ok(None)
    }

    fn describe(&mut self, speaker: Option<&str>, facts: [Option<&str>; 3]) {
        let known = self.participants.entry(speaker.unwrap_or_default().trim().into()).or_default();
        for (known, fact) in known.iter_mut().zip(facts) {
            if let Some(fact) = fact.map(str::trim).filter(|fact| !fact.is_empty()) {
                *known = fact.into();
            }
        }
    }

    fn utterance(&mut self, speaker: &str, text: &str, line: u64) -> Result<Item> {
        self.has_speech = true;
        let MainTier { words, start, end, .. } = MainTier::parse(text, &self.languages, self.keeps_retracings)?;
        let [role, age, sex] = self.participants.get(speaker).cloned().unwrap_or_default();
        let utterance = Utterance { line, speaker: Some(speaker.into()), start, end, text: String::new() };
        let origin = utterance.origin(&[("role".into(), role), ("age".into(), age), ("sex".into(), sex)]);
        Ok(Item::Sentence(Sentence { origin, opens: std::mem::take(&mut self.opens), ..Sentence::from_words(words) }))
    }
}
