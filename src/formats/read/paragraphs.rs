//! Prose whose lines were broken to fit a width. A paragraph is a record.

use rustc_hash::FxHashSet;

use super::lines::{Line, Lines, MAX_TEXT_BYTES};
use crate::{Error, Item, Record, Remedy, Result};

/// The widths at which editors and mailers wrap.
const WIDTHS: std::ops::RangeInclusive<usize> = 35..=132;

pub fn read(mut lines: Lines) -> impl Iterator<Item = Result<Item>> {
    let preview = lines.preview(|_| true);
    // Without blank lines, only a line with room left shows where a paragraph ends.
    let width = (!has_blank_lines(&preview)).then(|| width(&preview));
    std::iter::from_fn(move || {
        let mut record = Record::default();
        while let Some(line) = lines.next() {
            let last = record.text.rsplit('\n').next().unwrap_or_default();
            match line {
                Ok(line) if record.text.is_empty() && line.is_blank() => {}
                Ok(line) if line.is_blank() => break,
                Ok(line) if record.text.is_empty() => {
                    record.origin.place.line = Some(line.number);
                    record.text.push_str(line.text);
                }
                Ok(line)
                    if width.is_none_or(|width| is_full(last, line.text, width))
                        && record.text.len() < MAX_TEXT_BYTES =>
                {
                    record.text.extend(["\n", line.text]);
                }
                Err(error) if record.text.is_empty() => return Some(Err(error)),
                next => {
                    let next = next.map(|line| (line.number, line.text.to_owned()));
                    lines.hand_back(next);
                    break;
                }
            }
        }
        (!record.text.is_empty()).then_some(Ok(Item::Text(record)))
    })
}

/// Whether these first lines are wrapped: those that stop in mid-sentence are nearly all as long as they could be.
///
/// # Errors
/// If they are, but neither blank lines nor punctuation confirm it.
pub fn fits(preview: &[Line]) -> Result<bool> {
    let width = width(preview);
    let pairs = preview.array_windows().filter(|[line, next]| line.number + 1 == next.number);
    let broken: Vec<_> =
        pairs.filter(|[line, _]| !ends_sentence(line.text)).map(|[line, next]| (line.text, next.text)).collect();
    let full = broken.iter().filter(|(line, next)| is_full(line, next, width)).count();
    // Lines made from a template are all of a length too, but start alike.
    let starts: FxHashSet<_> = broken.iter().map(|(_, next)| next.split_whitespace().next()).collect();
    let is_shaped = WIDTHS.contains(&width)
        && full >= 2
        && full * 100 >= broken.len() * 85
        && full * 5 >= preview.len()
        && starts.len() * 3 > broken.len()
        && !preview.iter().any(|line| line.text.trim_start().contains('\t'));
    if !is_shaped {
        return Ok(false);
    }
    let run_on = broken.iter().filter(|(_, next)| next.trim_start().starts_with(char::is_lowercase)).count();
    let has_sentences = preview.iter().any(|line| ends_sentence(line.text) || line.text.contains(". "));
    let has_capitals = preview[0].text.contains(char::is_uppercase);
    match full {
        _ if run_on * 3 >= broken.len() && has_sentences && (has_capitals || full >= 5) => Ok(true),
        5.. if has_blank_lines(preview) => Ok(true),
        15.. => Err(Error::unsuitable(format!("the lines may be prose that was wrapped at {width} columns"))
            .remedied_by(Remedy::Paragraphs)),
        _ => Ok(false),
    }
}

fn has_blank_lines(preview: &[Line]) -> bool {
    preview.array_windows().any(|[line, next]| line.number + 1 < next.number)
}

/// The longest line that could have been broken. A link may stick out.
fn width(preview: &[Line]) -> usize {
    let lengths = preview.iter().map(|line| line.text.trim_end()).filter(|text| text.trim_start().contains(' '));
    lengths.map(|text| text.chars().count()).max().unwrap_or(0)
}

/// Whether the next line's first word would hardly have fitted. Some programs leave room to even out their lines.
fn is_full(line: &str, next: &str, width: usize) -> bool {
    let word = next.split_whitespace().next().unwrap_or_default();
    let slack = if ends_sentence(line) { 0 } else { width / 8 };
    line.trim_end().chars().count() + 1 + word.chars().count() + slack > width
}

fn ends_sentence(line: &str) -> bool {
    line.trim_end().trim_end_matches(['"', '”', '’', '\'', ')']).ends_with(['.', '?', '!', '…'])
}
