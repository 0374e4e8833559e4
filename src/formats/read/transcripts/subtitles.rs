//! SubRip and WebVTT subtitles. Cues are joined until a sentence ends, since recognisers cut them by length.

use std::collections::VecDeque;

use super::speech::{Utterance, clock, labelled, spoken};
use crate::formats::read::lines::{Lines, MAX_TEXT_BYTES, excerpt, too_large};
use crate::{Error, Item, Name, Result};

/// A silence that ends an utterance, whatever its punctuation.
const PAUSE_MS: u64 = 2000;
/// Where a recogniser writes no punctuation and the speaker never pauses, an utterance ends at a cue of this size.
const LONG_BYTES: usize = 1000;

pub(crate) fn read(mut lines: Lines) -> impl Iterator<Item = Result<Item>> {
    let (mut cues, mut block) = (Cues::default(), String::new());
    std::iter::from_fn(move || {
        while cues.ready.is_empty() {
            block.clear();
            let first = lines.block(|line| {
                block.extend([line.text, "\n"]);
                if block.len() > MAX_TEXT_BYTES { Err(too_large(MAX_TEXT_BYTES)) } else { Ok(true) }
            });
            let Some(first) = first else {
                cues.close();
                break;
            };
            if let Err(error) = first.and_then(|first| cues.add_block(&block, first)) {
                cues.close();
                cues.ready.push_back(Err(error));
            }
        }
        cues.ready.pop_front()
    })
}

/// The times in a line such as `00:00:01,000 --> 00:00:02,500 align:start`.
pub(crate) fn timing(line: &str) -> Option<(u64, u64)> {
    let (start, rest) = line.split_once("-->")?;
    Some((clock(start.trim())?, clock(rest.split_whitespace().next()?)?))
}

#[derive(Default)]
struct Cues {
    ready: VecDeque<Result<Item>>,
    open: Option<Utterance>,
    speaker: Option<Name>,
    /// The times of a cue that has had no text yet.
    waiting: Option<(u64, u64)>,
    /// Whether each word has its time, as in captions that roll up and so show every line twice.
    rolls: bool,
    last_line: String,
}

impl Cues {
    fn add_block(&mut self, block: &str, first: u64) -> Result<()> {
        let lines: Vec<&str> = block.lines().collect();
        let is_heading = ["WEBVTT", "NOTE", "STYLE", "REGION"].contains(&block.split_whitespace().next().unwrap_or(""));
        // Rolling captions put a line of one space between a cue's times and its text.
        let mut times = self.waiting.take();
        let mut starts_cue = true;
        for (index, &line) in lines.iter().enumerate() {
            let number = first + index as u64;
            let is_identifier = lines.get(index + 1).is_some_and(|next| next.contains("-->"))
                && (index == 0 || line.trim().parse::<u64>().is_ok());
            let fault = || {
                let cause = format!("expected times such as 00:00:01,000 --> 00:00:02,500, not {}", excerpt(line));
                Error::malformed(cause).at_line(number)
            };
            if line.contains("-->") {
                times = Some(timing(line).ok_or_else(fault)?);
                (self.waiting, starts_cue) = (times, true);
            } else if !(is_identifier
                || (is_heading && times.is_none())
                || (index == 0 && line.trim().parse::<u64>().is_ok()))
            {
                self.add_line(line, number, times.ok_or_else(fault)?, std::mem::take(&mut starts_cue));
                self.waiting = None;
            }
        }
        Ok(())
    }

    fn add_line(&mut self, line: &str, number: u64, (start, end): (u64, u64), starts_cue: bool) {
        self.rolls |= line.contains("><c>");
        let plain = without_markup(line);
        if self.rolls
            && std::mem::replace(&mut self.last_line, plain.clone()).trim() == plain.trim()
            && !line.contains("><c>")
        {
            return;
        }
        let said = self.take_speaker(line, plain.trim());
        let is_over = |open: &Utterance| {
            let has_paused = open.end.is_some_and(|last| start > last + PAUSE_MS);
            ends_sentence(&open.text) || has_paused || open.text.len() > LONG_BYTES
        };
        if starts_cue && self.open.as_ref().is_some_and(is_over) {
            self.close();
        }
        let words = spoken(said);
        if !words.is_empty() {
            let new = || Utterance {
                line: number,
                speaker: self.speaker.clone(),
                start: Some(start),
                ..Utterance::default()
            };
            let open = self.open.get_or_insert_with(new);
            open.end = Some(end);
            open.extend(&words);
        }
    }

    /// Notes a change of speaker: a voice tag, a label, or the dash or `>>` of one who has no name.
    fn take_speaker<'t>(&mut self, line: &str, plain: &'t str) -> &'t str {
        let unmarked = plain.strip_prefix(">>").or_else(|| plain.strip_prefix(['-', '–']));
        let said = unmarked.unwrap_or(plain);
        let voice = ["<v ", "<v."].iter().find_map(|tag| line[line.find(tag)?..].split('>').next()?.split_once(' '));
        let voice = voice.map(|(_, name)| Name::from(html_escape::decode_html_entities(name.trim())));
        // A line can start in mid-sentence, where a word before a colon is speech.
        let label = labelled(said).filter(|(label, _)| {
            voice.is_none() && !label.speaker.as_deref().unwrap_or("").starts_with(char::is_lowercase)
        });
        let (label, said) = label.map_or((None, said), |(label, said)| (label.speaker, said));
        let speaker = voice.or(label);
        if unmarked.is_some() || (speaker.is_some() && speaker != self.speaker) {
            self.close();
            self.speaker = speaker;
        }
        said
    }

    fn close(&mut self) {
        self.ready.extend(self.open.take().map(|utterance| Ok(utterance.into_item())));
    }
}

/// A line without tags such as `<i>` and `{\an8}`, and without notes of music.
fn without_markup(mut line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    while let Some(at) = line.find(['<', '{']) {
        let closer = if line.as_bytes()[at] == b'<' { '>' } else { '}' };
        let Some(length) = line[at..].find(closer) else { break };
        plain.push_str(&line[..at]);
        line = &line[at + length + 1..];
    }
    plain.push_str(line);
    html_escape::decode_html_entities(&plain).replace("\\N", " ").replace(['♪', '♫'], " ")
}

/// Subtitlers end a cue with `...` where the sentence goes on.
fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '”', '\'', '’']).ends_with(['.', '?', '!', '。']) && !text.ends_with("...")
}
