//! Matches counted.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use strum::VariantNames;

use super::condition::Needs;
use super::marker::{lemma, relation};
use super::searcher::Match;
use crate::formats::columns::carried;
use crate::formats::escape::{printable, push_json};
use crate::formats::sheet::{Cell, Sheet};
use crate::formats::write::{ResultFormat, languages, push_text};
use crate::{Error, Name, Result, Sentence};

/// Longer matches are told apart by this many words, which keeps a deep tree from filling memory.
const MOST_WORDS: usize = 100;

/// Something about a node.
#[derive(Debug, Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Field {
    Label,
    Text,
    #[strum(serialize = "language", serialize = "languages")]
    Languages,
    Head,
    Lemma,
    Relation,
}

/// One of the things that matches are counted by.
#[derive(Debug, Clone)]
pub(super) struct Key {
    heading: Name,
    source: Source,
}

#[derive(Debug, Clone, PartialEq)]
enum Source {
    /// Of the named node with this index, or else of the match.
    Node(Option<usize>, Field),
    File,
    Record,
    Column,
}

impl Key {
    /// `lemma`, `thing`, `thing.lemma` or `file`, where `thing` is among `names`. Anything else is a column.
    pub(super) fn new(text: &str, names: &[Name]) -> Result<Self> {
        let (node, field) = text.split_once('.').unwrap_or((text, "text"));
        if let Some(name) = names.iter().position(|name| name == node) {
            let unknown = |_| Error::usage(format!("a node has no `{field}`, but {}", Field::VARIANTS.join(", ")));
            return Ok(Self {
                heading: text.into(),
                source: Source::Node(Some(name), field.parse().map_err(unknown)?),
            });
        }
        let heading = Name::from(text).to_lowercase();
        Ok(match (text.parse::<Field>(), heading.as_str()) {
            (Ok(field), _) => {
                Self { heading: Field::VARIANTS[field as usize].into(), source: Source::Node(None, field) }
            }
            (_, "file") => Self { heading, source: Source::File },
            (_, "record") => Self { heading, source: Source::Record },
            _ => Self::column(text),
        })
    }

    pub(super) fn column(name: &str) -> Self {
        Self { heading: name.into(), source: Source::Column }
    }

    pub(super) fn add_needs(&self, needs: &mut Needs) {
        match self.source {
            Source::Node(_, Field::Languages) => needs.languages = true,
            Source::Node(_, Field::Head) => needs.heads = true,
            Source::Node(_, Field::Lemma) => needs.lemmas = true,
            Source::Node(_, Field::Relation) => needs.relations = true,
            _ => {}
        }
    }

    fn value(&self, sentence: &Sentence, found: &Match, head: impl Fn(&Match) -> usize) -> Name {
        let (node, field) = match self.source {
            Source::Node(name, field) => (name.map_or(Some(found), |name| found.captures[name].as_ref()), field),
            Source::File => return sentence.origin.place.file.as_deref().unwrap_or_default().into(),
            Source::Record => return sentence.origin.record.to_string().into(),
            Source::Column => return carried(&sentence.origin, &self.heading).unwrap_or_default().trim().into(),
        };
        let Some(node) = node else { return Name::default() };
        let words = &sentence.words[node.words.clone()];
        match field {
            Field::Label => node.label.into(),
            Field::Languages => languages(words),
            Field::Head => sentence.words[head(node)].form.to_lowercase(),
            Field::Lemma => lemma(&sentence.words[head(node)]),
            Field::Relation => relation(sentence, head(node)).into(),
            Field::Text => {
                let mut text = String::new();
                push_text(&words[..words.len().min(MOST_WORDS)], &mut text);
                (text.to_lowercase() + if words.len() > MOST_WORDS { " …" } else { "" }).into()
            }
        }
    }
}

/// The number of matches in each group. Counts of parts of a corpus can be merged.
#[derive(Debug, Default)]
pub(super) struct Counts {
    groups: FxHashMap<Vec<Name>, u64>,
    /// The indices of the keys whose column some sentence has had.
    found_columns: Vec<usize>,
    /// The first columns seen, for the message when one is missing.
    columns: Vec<Name>,
}

impl Counts {
    pub(super) fn add(&mut self, keys: &[Key], sentence: &Sentence, matches: &[Match]) {
        for (index, key) in keys.iter().enumerate().filter(|(_, key)| key.source == Source::Column) {
            if !self.found_columns.contains(&index) && carried(&sentence.origin, &key.heading).is_some() {
                self.found_columns.push(index);
            }
        }
        if self.columns.is_empty() {
            self.columns
                .extend(sentence.origin.columns.iter().flat_map(|all| all.iter()).map(|(name, _)| name.clone()));
        }
        let heads = OnceCell::new();
        let head =
            |node: &Match| node.phrase.map_or(node.words.start, |at| heads.get_or_init(|| sentence.phrase_heads())[at]);
        for found in matches {
            *self.groups.entry(keys.iter().map(|key| key.value(sentence, found, head)).collect()).or_default() += 1;
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.groups.into_iter().for_each(|(group, count)| *self.groups.entry(group).or_default() += count);
        self.found_columns.extend(other.found_columns);
        self.found_columns.sort_unstable();
        self.found_columns.dedup();
        if self.columns.is_empty() {
            self.columns = other.columns;
        }
    }

    /// Refuses a key that is neither ours nor a column of any sentence.
    pub(super) fn check_columns(&self, keys: &[Key]) -> Result<()> {
        let is_missing =
            |(index, key): &(usize, &Key)| key.source == Source::Column && !self.found_columns.contains(index);
        let Some((_, Key { heading, .. })) = keys.iter().enumerate().find(is_missing) else { return Ok(()) };
        let columns = if self.columns.is_empty() { "no columns".to_owned() } else { self.columns.join(", ") };
        let ours = Field::VARIANTS.join(", ");
        Err(Error::usage(format!(
            "nothing is called `{heading}`; matches have {ours}, file, record and their named nodes, and the input has {columns}"
        )))
    }

    /// Appends the total, or a row for each of the `top` groups, the commonest first.
    pub(super) fn write(self, keys: &[Key], top: usize, format: ResultFormat, out: &mut String) {
        let mut groups: Vec<_> = self.groups.into_iter().collect();
        groups.extend((keys.is_empty() && groups.is_empty()).then(Default::default));
        groups.sort_unstable_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
        if format == ResultFormat::Text && keys.is_empty() {
            return out.push_str(&format!("{}\n", groups[0].1));
        }
        let mut headings = vec!["matches".to_owned()];
        for key in keys {
            let is_taken = headings.contains(&key.heading.to_string());
            headings.push(format!("{}{}", if is_taken { "input_" } else { "" }, printable(&key.heading)));
        }
        let mut sheet = Sheet::new(&headings.iter().map(String::as_str).collect::<Vec<_>>());
        for (group, count) in groups.into_iter().take(top) {
            sheet.push([Cell::Count(count)].into_iter().chain(group.iter().map(Cell::text)));
        }
        match format {
            ResultFormat::Json => {
                for row in sheet.to_json().as_array().into_iter().flatten() {
                    push_json(row, out);
                    out.push('\n');
                }
            }
            _ => out.push_str(&sheet.written(format)),
        }
    }
}
