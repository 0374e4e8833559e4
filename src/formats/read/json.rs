//! The JSON Lines that we write, read back.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::lines::{Line, Lines, sentence_at};
use crate::sentence::{Dependencies, Dependency, Kind, Morpheme, Opening, check_length, check_phrases};
use crate::{Error, Item, Name, Phrase, Result, Sentence, Tree, Word};

/// The version of the layout. It goes up when a key changes its meaning.
pub(crate) const VERSION: u32 = 1;

/// The `kind` of each word that is not plain letters.
pub(crate) const KINDS: [(Kind, &str); 8] = [
    (Kind::Number, "number"),
    (Kind::Punctuation, "punctuation"),
    (Kind::Symbol, "symbol"),
    (Kind::Emoji, "emoji"),
    (Kind::EmojiWord, "emoji_word"),
    (Kind::Link, "link"),
    (Kind::Handle, "handle"),
    (Kind::Hashtag, "hashtag"),
];

#[derive(Deserialize)]
struct JsonSentence {
    version: Option<u32>,
    #[serde(default)]
    record: u64,
    #[serde(default)]
    new_text: bool,
    text: Option<String>,
    words: Vec<JsonWord>,
    tree: Option<Vec<JsonPhrase>>,
    columns: Option<IndexMap<Name, Value>>,
}

#[derive(Deserialize)]
struct JsonWord {
    form: Name,
    normal: Option<Name>,
    lemma: Option<Name>,
    kind: Option<Name>,
    lang: Option<Name>,
    pos: Option<Name>,
    start: Option<u32>,
    end: Option<u32>,
    #[serde(default)]
    morphemes: Vec<JsonMorpheme>,
    head: Option<u32>,
    relation: Option<Name>,
}

#[derive(Deserialize)]
struct JsonMorpheme {
    form: Name,
    lang: Name,
}

#[derive(Deserialize)]
struct JsonPhrase {
    label: Option<Name>,
    span: (u32, u32),
    confidence: Option<f32>,
}

pub(crate) fn read(lines: Lines) -> impl Iterator<Item = Result<Item>> {
    lines.filter_map(|line: Line| (!line.is_blank()).then(|| sentence_at(line.number, parse(line.text))))
}

/// Whether a line is one of our sentences, not a row of somebody's table.
pub(crate) fn is_ours(line: &str) -> bool {
    let keys = serde_json::from_str::<IndexMap<Name, IgnoredAny>>(line);
    keys.is_ok_and(|keys| keys.contains_key("words") && keys.contains_key("tree"))
}

/// The error for one line of JSON, with the column in code points.
pub(crate) fn malformed(error: &serde_json::Error, line: &str) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    if line.contains('\n') {
        return Error::malformed(format!("bad JSON in the object that starts here: {cause}"));
    }
    let column = line.char_indices().take_while(|(offset, _)| *offset < error.column()).count().max(1);
    Error::malformed(format!("bad JSON: {cause}; each line must be one whole object")).at_column(column as u32)
}

fn parse(line: &str) -> Result<Sentence> {
    let json: JsonSentence = serde_json::from_str(line).map_err(|error| malformed(&error, line))?;
    if let Some(version) = json.version.filter(|&version| version != VERSION) {
        return Err(Error::unsuitable(format!(
            "the sentence has format version {version}; this program reads {VERSION}"
        )));
    }
    check_length(json.words.len())?;
    let has_offsets = json.words.iter().all(|word| word.start.zip(word.end).is_some_and(|(start, end)| start <= end));
    let dependencies = dependencies(&json.words)?;
    let words = json.words.into_iter().map(word).collect::<Result<Vec<Word>>>()?;
    let tree = json.tree.filter(|phrases| !phrases.is_empty()).map(|phrases| tree(phrases, words.len())).transpose()?;
    let mut sentence = match json.text {
        Some(text) if has_offsets => Sentence { text, words, ..Sentence::default() },
        _ => Sentence::from_words(words),
    };
    sentence.origin.record = json.record;
    sentence.opens = if json.new_text { Opening::Document } else { Opening::Sentence };
    sentence.origin.columns = json.columns.map(|columns| columns.into_iter().collect());
    Ok(Sentence { tree, dependencies, ..sentence })
}

fn word(json: JsonWord) -> Result<Word> {
    if json.form.trim_start().is_empty() {
        return Err(Error::malformed("a word is empty"));
    }
    let kind = KINDS.iter().find(|(_, name)| json.kind.as_deref() == Some(name));
    Ok(Word {
        lemma: json.lemma.filter(|lemma| !lemma.is_empty()),
        starts_line: false,
        form: json.form,
        normal: json.normal.unwrap_or_default(),
        kind: kind.map_or(Kind::Letters, |&(kind, _)| kind),
        lang: json.lang.filter(|lang| !lang.is_empty()),
        pos: json.pos.filter(|pos| !pos.is_empty()),
        range_char: json.start.unwrap_or(0)..json.end.unwrap_or(0),
        morphemes: json.morphemes.into_iter().map(|JsonMorpheme { form, lang }| Morpheme { form, lang }).collect(),
    })
}

fn dependencies(words: &[JsonWord]) -> Result<Option<Dependencies>> {
    let arcs = words.iter().map(|word| Some(Dependency { head: word.head, relation: word.relation.clone()? }));
    let Some(arcs) = arcs.collect::<Option<Vec<_>>>().filter(|arcs| !arcs.is_empty()) else { return Ok(None) };
    let dependencies = Dependencies { arcs };
    dependencies.fault().map_or(Ok(Some(dependencies)), |(_, fault)| Err(fault))
}

fn tree(phrases: Vec<JsonPhrase>, words: usize) -> Result<Tree> {
    check_phrases(phrases.len())?;
    let phrases = phrases.into_iter().map(|JsonPhrase { label, span: (start, end), confidence }| Phrase {
        start,
        end,
        label: label.filter(|label| !label.is_empty()),
        confidence,
    });
    let tree = Tree::new(phrases.collect())?;
    let covered = tree.phrases()[0].end as usize;
    if covered > words {
        return Err(Error::malformed(format!("the span [0, {covered}] goes past the {words} words")));
    } else if covered < words {
        return Err(Error::malformed("no phrase covers the whole sentence"));
    }
    Ok(tree)
}
