//! The library's values as the page takes them.

use parirala::corpus::Corpus;
use parirala::corrections::Post;
use parirala::draw::Palette;
use parirala::read::InputFormat;
use parirala::write::{Format, Writer};
use parirala::{Grammar, Result, Sentence};
use serde_json::{Value, json};
use strum::{EnumMessage, VariantArray};

use crate::errors::{explained, internal};
use crate::request::name_of;

pub fn grammar(grammar: &Grammar, palette: &mut Palette) -> Value {
    let codes = grammar.languages().iter().map(|code| code.as_str()).chain(["mixed", "other"]);
    let output = |format: &Format| {
        let extension = format.extensions().first().unwrap_or(&"txt");
        json!({ "name": name_of(format), "help": format.get_documentation(), "extension": extension })
    };
    json!({
        "languages": codes.map(|code| json!({ "code": code, "colour": palette.colour(code) })).collect::<Value>(),
        "tags": grammar.tags(),
        "labels": grammar.labels(),
        "licence": grammar.card().licence(),
        "card": grammar.card().to_string(),
        "inputFormats": InputFormat::VARIANTS.iter().map(name_of).collect::<Value>(),
        "outputFormats": Format::VARIANTS.iter().map(output).collect::<Value>(),
    })
}

/// The library's JSON, with what it takes to draw it.
pub fn sentence(sentence: &Sentence, palette: &mut Palette) -> Result<Value> {
    let written = |format| {
        let mut text = String::new();
        Writer::new(format).write(sentence, &mut text).map(|()| text)
    };
    let mut view: Value = serde_json::from_str(&written(Format::Json)?).map_err(internal)?;
    view["colours"] = sentence.words.iter().map(|word| palette.word_colour(word)).collect();
    view["heads"] = sentence.phrase_heads().into();
    view["line"] = sentence.origin.place.line.into();
    view["brackets"] = written(Format::Labelled).unwrap_or_default().trim_end().into();
    Ok(view)
}

pub fn corpus(corpus: &Corpus) -> Value {
    json!({
        "format": name_of(&corpus.format),
        "length": corpus.sentences.len(),
        "sentences": corpus.sentences.iter().filter(|sentence| !sentence.words.is_empty()).count(),
        "words": corpus.words,
        "badRecords": corpus.bad_records,
        "errors": corpus.errors.iter().map(explained).collect::<Value>(),
        "misfit": corpus.coverage.check().err().as_ref().map(explained),
    })
}

pub fn post(post: &Post, palette: &mut Palette) -> Result<Value> {
    let sentences = post.sentences().iter().map(|it| sentence(it, palette)).collect::<Result<Value>>()?;
    Ok(json!({ "key": post.key(), "stored": post.to_json()?, "sentences": sentences }))
}
