//! Prose whose lines were broken to fit a width. A paragraph is a record.

use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::lines::{Line, Lines, MAX_TEXT_BYTES};
use crate::{Error, Item, Record, Remedy, Result};

/// The widths at which editors and mailers wrap.
const WIDTHS: std::ops::RangeInclusive<usize> = 35..=132;
/// A short text with longer lines is more likely a few posts.
const MAX_SHORT_WIDTH: usize = 100;

pub(super) fn read(mut lines: Lines) -> impl Iterator<Item = Result<Item>> {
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
                    let next = next.map(Line::owned);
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
/// If many lines are of that length, but neither blank lines nor punctuation confirm it.
pub(super) fn fits(preview: &[Line]) -> Result<bool> {
    let width = width(preview);
    let pairs =
        preview.array_windows().filter(|[line, next]| line.number + 1 == next.number && !ends_sentence(line.text));
    let broken: Vec<(&str, &str)> = pairs.map(|[line, next]| (line.text, next.text)).collect();
    let has_tabs = preview.iter().any(|line| line.text.trim_start().contains('\t'));
    if !WIDTHS.contains(&width) || has_tabs || !are_varied(&broken) {
        return Ok(false);
    }
    let count = |fits: &dyn Fn(&str, &str) -> bool| broken.iter().filter(|(line, next)| fits(line, next)).count();
    let full = count(&|line, next| is_full(line, next, width));
    let running_on = count(&|_, next| next.trim_start().starts_with(char::is_lowercase));
    let has_sentences = preview.iter().any(|line| ends_sentence(line.text) || line.text.contains(". "));
    let brimful = count(&|line, next| length_with_word(line, next) > width);
    // A few posts can be of a length by chance, so a short text must look like prose in every way.
    let is_short_prose = (2..6).contains(&full)
        && full == broken.len()
        && running_on == full
        && width <= MAX_SHORT_WIDTH
        && is_closed_prose(preview);
    let is_confirmed = match full {
        0..6 => is_short_prose && brimful == full,
        _ => (has_sentences && running_on * 3 >= broken.len()) || has_blank_lines(preview),
    };
    if is_confirmed && full * 100 >= broken.len() * 85 && full * 5 >= preview.len() {
        return Ok(true);
    }
    if (is_short_prose && full * 2 >= preview.len()) || brimful >= (preview.len() * 2 / 5).max(15) {
        let cause = format!("the lines may be prose that was wrapped at {width} columns");
        return Err(Error::unsuitable(cause).remedied_by(Remedy::Paragraphs));
    }
    Ok(false)
}

/// Whether the lines start and end as sentences do, with no handle, hashtag or link.
fn is_closed_prose(preview: &[Line]) -> bool {
    let is_of_post = |word: &str| word.starts_with(['@', '#']) || word.contains("://");
    preview[0].text.contains(char::is_uppercase)
        && ends_sentence(preview[preview.len() - 1].text)
        && !preview.iter().flat_map(|line| line.text.split_whitespace()).any(is_of_post)
}

/// Lines made from a template are all of a length too, but they start or end alike.
fn are_varied(broken: &[(&str, &str)]) -> bool {
    let words = |line| str::split(line, |c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let starts: FxHashSet<_> = broken.iter().map(|&(_, next)| words(next).next()).collect();
    let ends: FxHashSet<_> = broken.iter().map(|&(line, _)| words(line).next_back()).collect();
    starts.len().min(ends.len()) * 2 > broken.len()
}

fn has_blank_lines(preview: &[Line]) -> bool {
    preview.array_windows().any(|[line, next]| line.number + 1 < next.number)
}

/// The longest line that could have been broken. A link may stick out.
fn width(preview: &[Line]) -> usize {
    let lengths = preview.iter().map(|line| line.text.trim_end()).filter(|text| text.trim_start().contains(' '));
    lengths.map(str::width).max().unwrap_or(0)
}

/// Whether the next line's first word would hardly have fitted. Some programs leave room to even out their lines.
fn is_full(line: &str, next: &str, width: usize) -> bool {
    length_with_word(line, next) + if ends_sentence(line) { 0 } else { width / 8 } > width
}

fn length_with_word(line: &str, next: &str) -> usize {
    line.trim_end().width() + 1 + next.split_whitespace().next().unwrap_or_default().width()
}

fn ends_sentence(line: &str) -> bool {
    line.trim_end().trim_end_matches(['"', '”', '’', '\'', ')']).ends_with(['.', '?', '!', '…'])
}
