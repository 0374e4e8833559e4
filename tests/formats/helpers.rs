//! Reading from and writing to strings.

use std::io::Cursor;

use parirala::read::{Options, Reader};
use parirala::write::{Format, Writer};
use parirala::{Item, Result, Sentence};

pub fn open(name: &str, content: impl AsRef<[u8]>, options: &Options) -> Result<Reader> {
    Reader::new(Cursor::new(content.as_ref().to_vec()), name, options)
}

/// The message for a file that is refused whole.
#[track_caller]
pub fn refusal(name: &str, content: impl AsRef<[u8]>, options: &Options) -> String {
    open(name, content, options).err().map(told).expect("the file should be refused")
}

/// An error's message, and its remedy.
pub fn told(error: parirala::Error) -> String {
    error.remedy.map_or(error.to_string(), |remedy| format!("{error} ({remedy:?})"))
}

#[track_caller]
pub fn sentences(name: &str, content: impl AsRef<[u8]>) -> Vec<Sentence> {
    open(name, content, &Options::default()).unwrap().sentences().map(Result::unwrap).collect()
}

pub fn written(sentences: &[Sentence], format: Format) -> String {
    let (mut writer, mut text) = (Writer::new(format), String::new());
    sentences.iter().for_each(|sentence| writer.write(sentence, &mut text).unwrap());
    writer.finish(&mut text);
    text
}

/// Each record's text, each sentence in `format`, and each error's message.
#[track_caller]
pub fn outcomes(name: &str, content: impl AsRef<[u8]>, options: &Options, format: Format) -> Vec<String> {
    let show = |item| match item {
        Ok(Item::Text(record)) => record.text,
        Ok(Item::Sentence(sentence)) => written(&[sentence], format).trim_end().to_owned(),
        Err::<_, parirala::Error>(error) => told(error),
    };
    open(name, content, options).unwrap().map(show).collect()
}

#[track_caller]
pub fn read_as(format: Format, name: &str, content: impl AsRef<[u8]>) -> Vec<String> {
    outcomes(name, content, &Options::default(), format)
}

/// CoNLL-U from `form tag head relation` items with commas between them.
pub fn conllu(words: &str) -> String {
    let line = |(word, id): (&str, usize)| {
        let [form, tag, head, relation] = word.split(' ').collect::<Vec<_>>()[..] else { panic!("bad word {word}") };
        format!("{id}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n")
    };
    words.split(", ").zip(1..).map(line).collect::<String>() + "\n"
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
