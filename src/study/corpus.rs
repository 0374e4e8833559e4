//! A corpus that is held in memory, for a front end in which a person moves about in it.

use crate::formats::read::{InputFormat, Progress, Reader};
use crate::parsing::stream::{Batch, batches};
use crate::study::switching::{Coverage, Selection};
use crate::{Error, Need, Parser, Result, Sentence, Worker};

/// Of more bad records than this, only the number is kept.
const MOST_ERRORS: usize = 100;

/// The sentences of a file, with all that a parser can give them.
pub struct Corpus {
    /// The format that the file was read as.
    pub format: InputFormat,
    /// In order. A blank record is one with no words.
    pub sentences: Vec<Sentence>,
    /// How many words they have.
    pub words: usize,
    /// How many records were bad, and left out.
    pub bad_records: usize,
    /// What was wrong with the first of those.
    pub errors: Vec<Error>,
    /// How many of its words are in no language.
    pub coverage: Coverage,
}

/// Reads and parses a [`Corpus`] a batch at a time, so that its caller can show progress, or give up.
pub struct Loader {
    batches: Box<dyn Iterator<Item = Batch>>,
    progress: Progress,
    worker: Worker,
    need: Need,
    most_words: usize,
    corpus: Corpus,
}

impl Loader {
    /// Refuses a file of more than `most_words`, in which a blank or bad record counts as a word.
    pub fn new(reader: Reader, parser: &Parser, need: Need, most_words: usize) -> Self {
        let (format, progress, coverage) = (reader.format(), reader.progress(), Coverage::default());
        let corpus = Corpus { format, sentences: Vec::new(), words: 0, bad_records: 0, errors: Vec::new(), coverage };
        let worker = parser.worker().always_normalising(true).with_heads(true).with_lemmas(true);
        Self { batches: Box::new(batches(reader)), progress, worker, need, most_words, corpus }
    }

    /// Takes in the next few thousand words, and tells whether there were any.
    pub fn step(&mut self) -> Result<bool> {
        let Some(batch) = self.batches.next() else { return Ok(false) };
        for outcome in self.worker.complete(batch, self.need) {
            self.corpus.add(outcome)?;
        }
        let Corpus { words, sentences, bad_records, .. } = &self.corpus;
        if *words.max(&(sentences.len() + bad_records)) > self.most_words {
            return Err(Error::too_large(format!("it has more than {} words, which is the limit", self.most_words)));
        }
        Ok(true)
    }

    /// The share of the file's bytes that have been read. Some formats are read whole before their first sentence.
    pub fn share_read(&self) -> Option<f64> {
        let (read, total) = self.progress.bytes();
        total.filter(|&total| total > 0).map(|total| read as f64 / total as f64)
    }

    /// What has been taken in so far.
    pub fn corpus(&self) -> &Corpus {
        &self.corpus
    }

    /// The corpus. One with no words is an error, which is that of its first bad record if it had any.
    pub fn finish(self) -> Result<Corpus> {
        if self.corpus.words > 0 {
            return Ok(self.corpus);
        }
        Err(self.corpus.errors.into_iter().next().unwrap_or_else(|| Error::unsuitable("there are no words in it")))
    }
}

impl Corpus {
    fn add(&mut self, outcome: Result<Sentence>) -> Result<()> {
        match outcome {
            Ok(mut sentence) => {
                self.coverage.unify_codes(&mut sentence, &Selection::default());
                self.coverage.add(&sentence, &Selection::default());
                self.words += sentence.words.len();
                self.sentences.push(sentence);
            }
            Err(error) if error.ends_the_run() => return Err(error),
            Err(error) => {
                self.bad_records += 1;
                self.errors.extend((self.bad_records <= MOST_ERRORS).then_some(error));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::read::Options;

    fn load(file: &str, name: &str, most_words: usize) -> Result<Corpus> {
        let reader = Reader::from_bytes(file.into(), name, &Options::default())?;
        let mut loader = Loader::new(reader, &Parser::builtin()?, Need::Tree, most_words);
        while loader.step()? {}
        assert_eq!(loader.share_read(), Some(1.0));
        loader.finish()
    }

    #[test]
    fn a_bad_record_is_counted_and_the_rest_are_kept() {
        let corpus = load("[S tara na]\n[S [NP sige\n[S kain tayo]\n", "a.brackets", 100).unwrap();
        assert_eq!((corpus.sentences.len(), corpus.words, corpus.bad_records), (2, 4, 1));
        assert_eq!(corpus.errors[0].place.line, Some(2));
    }

    #[test]
    fn a_file_with_too_much_or_nothing_is_refused() {
        let cause = |file, name| load(file, name, 3).err().unwrap().to_string();
        assert_eq!(cause("Tara na sa mall\n", "a.txt"), "it has more than 3 words, which is the limit");
        assert_eq!(cause("\n", "a.txt"), "there are no words in it");
        assert!(cause("[S [NP sige\n", "a.brackets").starts_with("a.brackets:1"));
    }
}
