//! Posts that a person has corrected, and the file in which `learn` and `score` take them.

use std::ops::Range;

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::formats::read::{InputFormat, Options, Reader};
use crate::formats::write::{Format, Writer};
use crate::parsing::parser::certainty;
use crate::sentence::{Edit, Opening, Origin};
use crate::study::score::{Settings, Summary, Trees, evaluate};
use crate::{Error, Parser, Result, Sentence};

/// A longer record is corrected in parts, since a person vouches for a whole post at once.
const MOST_SENTENCES: usize = 8;

/// The sentences of one record, with only what a person checks: their ends, brackets, tags and languages.
#[derive(Debug, Clone, PartialEq)]
pub struct Post(Vec<Sentence>);

impl Post {
    /// Heads, lemmas and normal forms are dropped, so that a parser's guesses never pass for gold.
    pub fn new(sentences: &[Sentence]) -> Result<Self> {
        let bare = |sentence: &Sentence| {
            let mut words = sentence.words.clone();
            words.iter_mut().for_each(|word| (word.lemma, word.normal) = Default::default());
            let tree = Some(sentence.tree_or_flat().into_owned());
            Sentence { text: sentence.text.clone(), words, tree, ..Sentence::default() }
        };
        let sentences: Vec<_> = sentences.iter().filter(|sentence| !sentence.words.is_empty()).map(bare).collect();
        if sentences.is_empty() { Err(Error::unsuitable("there are no words to correct")) } else { Ok(Self(sentences)) }
    }

    /// Reads what [`Post::to_json`] wrote.
    pub fn from_json(lines: &str) -> Result<Self> {
        Self::new(&read(lines.into(), InputFormat::Json)?.sentences().collect::<Result<Vec<_>>>()?)
    }

    /// JSON Lines, to store it by.
    pub fn to_json(&self) -> Result<String> {
        written(self.0.iter().cloned(), Format::Json)
    }

    /// Its sentences, each with a tree.
    pub fn sentences(&self) -> &[Sentence] {
        &self.0
    }

    /// A name that posts with the same text share, and that no edit changes.
    pub fn key(&self) -> String {
        key(&self.0)
    }

    /// Changes the sentence with this index.
    pub fn edit(&mut self, sentence: usize, edit: &Edit) -> Result<()> {
        edit.apply(&mut self.0, sentence)
    }
}

fn key(sentences: &[Sentence]) -> String {
    let letters: String = sentences.iter().flat_map(|sentence| sentence.text.split_whitespace()).collect();
    format!("{:016x}", xxh3_64(letters.as_bytes()))
}

/// Where each post lies among the sentences of a corpus: each record, or each paragraph of a treebank that has them.
pub fn posts(sentences: &[Sentence]) -> impl Iterator<Item = Range<usize>> {
    let has_paragraphs = sentences.iter().any(|it| it.treebank_lines.is_some() && it.opens_a_paragraph());
    let records = sentences
        .chunk_by(move |a, b| a.origin.record == b.origin.record || has_paragraphs && b.opens == Opening::Sentence);
    records.flat_map(|record| record.chunks(MOST_SENTENCES)).scan(0, |end, post| {
        *end += post.len();
        Some(*end - post.len()..*end)
    })
}

/// The [key](Post::key) and first sentence of each post, in the order of their least certain sentences. Blank
/// posts and repeats are left out.
pub fn least_certain_first(sentences: &[Sentence]) -> Vec<(String, usize)> {
    let rank = |post: &Range<usize>| sentences[post.clone()].iter().map(certainty).fold(f32::MAX, f32::min);
    let worded = posts(sentences).filter(|post| !sentences[post.start].words.is_empty());
    let mut ranked: Vec<_> = worded.map(|post| (rank(&post), post)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut seen = FxHashSet::default();
    let keyed = ranked.into_iter().map(|(_, post)| (key(&sentences[post.clone()]), post.start));
    keyed.filter(|(key, _)| seen.insert(key.clone())).collect()
}

/// The posts as CoNLL-U, with a `# newpar` before each and the trees in comments.
pub fn to_conllu(posts: &[Post]) -> Result<String> {
    let sentences = posts.iter().flat_map(|post| post.0.iter().enumerate());
    let numbered = sentences.zip(1..).map(|((at, sentence), record)| Sentence {
        origin: Origin { record, ..Origin::default() },
        opens: if at == 0 { Opening::Paragraph } else { Opening::Sentence },
        ..sentence.clone()
    });
    written(numbered, Format::Conllu)
}

/// What `score` says of a parser, given the file of these posts.
pub fn score(posts: &[Post], parser: &Parser) -> Result<Summary> {
    let gold = Trees::new("corrections", read(to_conllu(posts)?, InputFormat::Conllu)?.sentences());
    evaluate(gold, None, None, &Settings { parser: Some(parser.clone()), ..Settings::default() }, |_| Ok(()))
}

fn read(text: String, format: InputFormat) -> Result<Reader> {
    Reader::from_bytes(text.into(), "corrections", &Options { format: Some(format), ..Options::default() })
}

fn written(mut sentences: impl Iterator<Item = Sentence>, format: Format) -> Result<String> {
    let (mut writer, mut text) = (Writer::new(format), String::new());
    sentences.try_for_each(|sentence| writer.write(&sentence, &mut text))?;
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sentence::testing::sentence;
    use crate::{Phrase, Tree};

    fn parsed(text: &str) -> Post {
        Post::new(&Parser::builtin().unwrap().parse(text).unwrap()).unwrap()
    }

    #[test]
    fn a_post_keeps_its_key_through_edits_and_storage() {
        let mut post = parsed("Kain tayo (sa labas) mamaya 😂");
        let key = post.key();
        post.edit(0, &Edit::Split { word: 1 }).unwrap();
        let stored = Post::from_json(&post.to_json().unwrap()).unwrap();
        assert_eq!((stored.key(), stored.to_json().unwrap()), (key, post.to_json().unwrap()));
        assert_ne!(stored.key(), parsed("Kain tayo bukas").key());
    }

    #[test]
    fn the_file_has_the_corrections_and_none_of_the_guesses() {
        let mut post = parsed("Bumili ako ng bagong phone kahapon");
        post.edit(0, &Edit::Bracket { words: 1..3, label: "VP".into() }).unwrap();
        let file = to_conllu(&[parsed("Tara na"), post]).unwrap();
        assert_eq!(file.matches("# newpar").count(), 2);
        let back = read(file, InputFormat::Conllu).unwrap().sentences().nth(1).unwrap().unwrap();
        assert!(back.tree.unwrap().phrases().contains(&Phrase::new(1..3, Some("VP".into()))));
        assert!(back.dependencies.is_none() && back.words.iter().all(|word| word.lemma.is_none()));
    }

    #[test]
    fn the_file_has_the_same_posts_when_it_is_opened() {
        let saved = [parsed("Tara na. Late na tayo sa bagong gym!"), parsed("Sige po")];
        let file = read(to_conllu(&saved).unwrap(), InputFormat::Conllu).unwrap();
        let sentences: Vec<_> = file.sentences().map(Result::unwrap).collect();
        let keys: Vec<_> = posts(&sentences).map(|post| key(&sentences[post])).collect();
        assert_eq!(keys, saved.map(|post| post.key()));
    }

    #[test]
    fn the_parser_scores_in_full_until_it_is_corrected() {
        let mut posts = [parsed("Bumili ako ng bagong phone sa mall. Ang ganda ng camera!")];
        let f1 = |posts: &[Post]| score(posts, &Parser::builtin().unwrap()).unwrap().to_json()["labelled_f1"].as_f64();
        assert_eq!(f1(&posts), Some(100.0));
        posts[0].edit(0, &Edit::Bracket { words: 1..3, label: "QP".into() }).unwrap();
        assert!(f1(&posts).unwrap() < 100.0);
    }

    #[test]
    fn a_post_ranks_by_its_least_certain_sentence_and_comes_once() {
        let scored = |(record, text, confidence): (u64, &str, f32)| {
            let mut sentence = sentence(text);
            let top = Phrase { confidence: Some(confidence), ..Phrase::new(0..sentence.words.len(), None) };
            (sentence.origin.record, sentence.tree) = (record, Tree::new(vec![top]).ok());
            sentence
        };
        let (a, b, c) = ("late na naman siya", "kain tayo sa labas", "ang init sa loob");
        let corpus = [(1, a, 0.7), (2, "", 0.0), (3, b, 0.9), (3, c, 0.6), (4, a, 0.7)].map(scored);
        assert_eq!(least_certain_first(&corpus).iter().map(|(_, first)| *first).collect::<Vec<_>>(), [2, 0]);
    }
}
