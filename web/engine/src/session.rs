//! The grammar and the file that are open, and the call that each request makes on them.

mod file;

use std::io::Cursor;
use std::sync::Arc;

use parirala::corpus::Loader;
use parirala::corrections::{self, Post};
use parirala::draw::Palette;
use parirala::read::{self, Reader};
use parirala::{Error, Grammar, Item, Need, Options, Parser, Record, Result};
use serde_json::{Value, json};

use self::file::OpenFile;
use crate::request::{PostSource, Reading, Request, named};
use crate::views;

/// A word takes about 300 bytes, and a phone's browser allows a page little more than this comes to.
const MOST_WORDS: usize = 2_000_000;

/// It holds no corrections, so that nothing which happens to it can lose one.
#[derive(Default)]
pub struct Session {
    parser: Option<Parser>,
    palette: Palette,
    /// It takes the place of `file` only once it has been read to its end.
    loading: Option<(String, Loader)>,
    file: Option<OpenFile>,
}

impl Session {
    pub fn answer(&mut self, request: Request, bytes: Vec<u8>) -> Result<Value> {
        Ok(match request {
            Request::Grammar => self.use_grammar(bytes)?,
            Request::Parse { text } => self.parse(text)?,
            Request::Columns { name, reading } => json!(read::columns(Cursor::new(bytes), &name, &reading.options()?)),
            Request::Open { name, reading } => self.open(bytes, name, &reading)?.into(),
            Request::Load => self.load()?,
            Request::Abandon => {
                self.loading = None;
                Value::Null
            }
            Request::Find { pattern, from } => self.file()?.find(&pattern, from)?,
            Request::Sentences { indices, pattern } => {
                self.file.as_ref().ok_or_else(no_file)?.sentences(&indices, &pattern, &mut self.palette)?
            }
            Request::Write { format, indices, first, last } => {
                self.file()?.write(named(&format)?, &indices, first, last)
            }
            Request::Matches { pattern } => {
                let parser = self.parser()?.clone();
                self.file()?.matches(&pattern, parser)?.into()
            }
            Request::Study { from } => self.file()?.study(from)?.into(),
            Request::HeatMap { measure, tags } => self.file()?.heat_map(named(&measure)?, named(&tags)?)?,
            Request::Examples { left, right, most } => self.file()?.examples(&left, &right, most)?,
            Request::Measures => self.file()?.report.measures().iter().map(|sheet| sheet.to_shown()).collect(),
            Request::Report { title } => self.file()?.report.page(&title)?.html.into(),
            Request::Queue => json!(corrections::least_certain_first(&self.file()?.corpus.sentences)),
            Request::Post { of } => views::post(&self.post(of)?, &mut self.palette)?,
            Request::Edit { stored, sentence, edit } => {
                let mut post = Post::from_json(&stored)?;
                post.edit(sentence, &edit)?;
                views::post(&post, &mut self.palette)?
            }
            Request::Score { stored } => corrections::score(&posts(&stored)?, self.parser()?)?.to_json(),
            Request::Corrections { stored } => corrections::to_conllu(&posts(&stored)?)?.into(),
        })
    }

    fn parser(&self) -> Result<&Parser> {
        self.parser.as_ref().ok_or_else(|| Error::usage("no grammar is open"))
    }

    fn file(&mut self) -> Result<&mut OpenFile> {
        self.file.as_mut().ok_or_else(no_file)
    }

    fn use_grammar(&mut self, bytes: Vec<u8>) -> Result<Value> {
        let grammar = Some(Arc::new(Grammar::from_bytes(bytes)?));
        let parser = self.parser.insert(Parser::new(Options { grammar, ..Options::default() })?);
        self.palette = Palette::default();
        Ok(views::grammar(parser.grammar(), &mut self.palette))
    }

    fn parse(&mut self, text: String) -> Result<Value> {
        let (parser, item) = (self.parser()?, Item::Text(Record { text, ..Record::default() }));
        let explained = parser.worker().with_heads(true).with_lemmas(true).explain_item(item, parser.usual_need())?;
        let worded = explained.iter().filter(|(sentence, _)| !sentence.words.is_empty());
        worded
            .map(|(sentence, trace)| {
                let merges = trace.steps(&sentence.words);
                Ok(json!({ "sentence": views::sentence(sentence, &mut self.palette)?, "merges": merges }))
            })
            .collect()
    }

    fn open(&mut self, bytes: Vec<u8>, name: String, reading: &Reading) -> Result<()> {
        let parser = self.parser()?.clone().one_per_line(reading.one_per_line);
        let options = read::Options { grammar_languages: parser.grammar().languages().into(), ..reading.options()? };
        let need = if reading.reparse { Need::NewTree } else { parser.usual_need() };
        let loader = Loader::new(Reader::from_bytes(bytes, &name, &options)?, &parser, need, MOST_WORDS);
        self.loading = Some((name, loader));
        Ok(())
    }

    fn load(&mut self) -> Result<Value> {
        let (name, mut loader) = self.loading.take().ok_or_else(no_file)?;
        if loader.step().map_err(|error| error.in_file(&name))? {
            let progress = json!({ "share": loader.share_read(), "words": loader.corpus().words });
            self.loading = Some((name, loader));
            return Ok(progress);
        }
        let file = self.file.insert(OpenFile::new(loader.finish().map_err(|error| error.in_file(&name))?));
        Ok(json!({ "corpus": views::corpus(&file.corpus) }))
    }

    fn post(&mut self, source: PostSource) -> Result<Post> {
        match source {
            PostSource::Stored(stored) => Post::from_json(&stored),
            PostSource::Text(text) => Post::new(&self.parser()?.parse(&text)?),
            PostSource::Sentence(index) => {
                let sentences = &self.file()?.corpus.sentences;
                Post::new(&sentences[corrections::posts(sentences).find(|post| post.contains(&index)).unwrap_or(0..0)])
            }
        }
    }
}

fn posts(stored: &[String]) -> Result<Vec<Post>> {
    stored.iter().map(|post| Post::from_json(post)).collect()
}

fn no_file() -> Error {
    Error::usage("no file is open")
}
