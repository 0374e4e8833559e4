//! One pass over gold, with the test and the rival in step.
//!
//! Sentences are scored one by one unless a system ends some sentence of a post elsewhere than gold does. That can
//! show at any point, so from gold's first post on, both ways of scoring are kept up until it does.

use super::evaluation::Evaluation;
use super::files::{Listener, Notice, Trees, unless_broken};
use super::parses::parse_each;
use super::post::{Passage, Strays, Unit, joined, passages};
use super::recut::{Parse, letters, take_post};
use super::{Given, Settings, Summary, Totals};
use crate::sentence::switch::Selection;
use crate::study::search::Switches;
use crate::{Error, Item, Need, Parser, Result, Sentence, Worker};

/// Scores `test` against `gold`, or with no test the parser's own trees for gold's text. A `rival` is scored beside it.
///
/// Either side may be tagged words with no trees. Then brackets are not scored.
///
/// # Errors
/// If the files don't hold the same text, or gold holds none.
pub fn evaluate(
    gold: Trees,
    test: Option<Trees>,
    rival: Option<Trees>,
    settings: &Settings,
    mut listener: impl FnMut(Notice) -> Result<()>,
) -> Result<Summary> {
    let parser = || settings.parser.clone().map_or_else(Parser::builtin, Ok);
    let needs_languages = settings.breakdowns.iter().any(|breakdown| breakdown.needs_languages());
    let (name, parses, mut files) = (gold.name.clone(), test.is_none(), [test, rival]);
    let scores_trees = files.iter_mut().flatten().all(Trees::has_trees);
    let gold = gold.map(|gold| gold.map(|gold| if scores_trees { gold } else { Sentence { tree: None, ..gold } }));
    let mut passages = passages(gold, !settings.one_per_line && (!parses || settings.given == Given::Text));
    let mut run = Run {
        by_sentence: Some(Evaluation::new(settings)),
        by_post: None,
        files,
        sentences: 0,
        identifier: needs_languages.then(parser).transpose()?.map(|parser| parser.worker().always_normalising(true)),
        selection: &settings.selection,
        listener: &mut listener,
    };
    if parses {
        parse_each(passages, (&parser()?, settings.given, settings.threads), |gold, parse| run.add(gold, Some(parse)))?;
    } else {
        passages.try_for_each(|gold| run.add(gold, None))?;
    }
    run.finish().map_err(|error| error.in_file(name))
}

struct Run<'a> {
    /// None once a system's sentences have differed from gold's.
    by_sentence: Option<Evaluation<'a>>,
    /// None until gold's first post.
    by_post: Option<Evaluation<'a>>,
    /// The test file, unless the parses are our own, and the rival's.
    files: [Option<Trees>; 2],
    sentences: u64,
    /// Where a breakdown goes by gold's switches.
    identifier: Option<Worker>,
    selection: &'a Selection,
    listener: Listener<'a>,
}

impl Run<'_> {
    /// Scores gold's next passage. `own` is our own parse of it, where there is no test file.
    fn add(&mut self, gold: Passage, own: Option<Parse>) -> Result<()> {
        match gold {
            Passage::Single(gold) => self.add_single(*gold, own)?,
            Passage::Post(gold) => self.add_post(&gold, own)?,
        }
        match (&mut self.by_sentence, &mut self.by_post) {
            (Some(only), None) | (None, Some(only)) => (self.listener)(Notice::Output(&only.take_rows())),
            _ => Ok(()),
        }
    }

    fn add_single(&mut self, gold: Result<Sentence>, own: Option<Parse>) -> Result<()> {
        self.sentences += 1;
        let gold = unless_broken(gold, self.listener)?;
        let switches = gold.as_ref().map(|gold| self.switches(gold)).transpose()?;
        for (system, own) in [own, None].into_iter().enumerate() {
            let from_file = self.files[system].as_mut().map(|file| file.next_for(gold.as_ref())).transpose()?;
            let Some(test) = from_file.or_else(|| own?.sentences.pop()) else { continue };
            let test = unless_broken(test, self.listener)?;
            let Some((gold, switches)) = gold.as_ref().zip(switches.as_ref()) else { continue };
            let mut counts = Totals::default();
            for evaluation in self.by_sentence.iter_mut().chain(&mut self.by_post) {
                counts = evaluation.add(system, self.sentences, gold.into(), test.as_ref().map(Unit::from), switches);
            }
            self.note(system, self.sentences, &counts, gold, test.as_ref());
        }
        Ok(())
    }

    fn add_post(&mut self, gold: &[Sentence], own: Option<Parse>) -> Result<()> {
        let first = self.sentences + 1;
        self.sentences += gold.len() as u64;
        self.by_post = self.by_post.take().or_else(|| self.by_sentence.clone());
        let (post, joints) = joined(gold, Strays::default());
        let switches = self.switches(&post)?;
        for (system, own) in [own, None].into_iter().enumerate() {
            let from_file = self.files[system].as_mut().map(|file| take_post(file, gold)).transpose()?;
            let Some(Parse { sentences, is_recut, strays }) = from_file.or(own) else { continue };
            let tests =
                sentences.into_iter().map(|test| unless_broken(test, self.listener)).collect::<Result<Vec<_>>>()?;
            self.by_sentence.take_if(|_| is_recut);
            for (number, (gold, test)) in (first..).zip(gold.iter().zip(&tests)) {
                let switches = self.switches(gold)?;
                let Some(evaluation) = &mut self.by_sentence else { break };
                let counts = evaluation.add(system, number, gold.into(), test.as_ref().map(Unit::from), &switches);
                self.note(system, number, &counts, gold, test.as_ref());
            }
            let (test, test_joints) = joined(tests.iter().flatten(), strays);
            let [gold, unit] =
                [(&post, &joints), (&test, &test_joints)].map(|(sentence, it)| Unit { sentence, joints: Some(it) });
            let counts =
                self.by_post.as_mut().map(|evaluation| evaluation.add(system, first, gold, Some(unit), &switches));
            self.note(
                system,
                first,
                &counts.unwrap_or_default(),
                &post,
                tests.iter().all(Option::is_some).then_some(&test),
            );
        }
        Ok(())
    }

    /// Remembers a pair whose letters differ, unless the test was broken, which has been told already.
    fn note(&mut self, system: usize, number: u64, counts: &Totals, gold: &Sentence, test: Option<&Sentence>) {
        if let Some((file, test)) = self.files[system].as_mut().zip(test).filter(|_| counts.text_changed > 0) {
            file.note_difference(number, gold, test);
        }
    }

    /// Languages that gold lacks are predicted for this alone, so that they are never scored as gold's.
    fn switches(&mut self, gold: &Sentence) -> Result<Switches> {
        let Some(identifier) = &mut self.identifier else { return Ok(Switches::default()) };
        let words = Sentence { words: gold.words.clone(), origin: gold.origin.clone(), ..Sentence::default() };
        let words = identifier.complete(vec![Ok(Item::Sentence(words))], Need::Names).remove(0)?.words;
        Ok(Switches::of(&words, self.selection))
    }

    fn finish(self) -> Result<Summary> {
        let has_posts = self.by_post.is_some();
        let mut evaluation = match (self.by_sentence, self.by_post) {
            (Some(by_sentence), Some(by_post)) => by_sentence.with_sentence_ends_of(&by_post),
            (Some(only), None) | (None, Some(only)) if self.sentences > 0 => only,
            _ => return Err(Error::unsuitable("it has no trees to score against")),
        };
        let mut differences = Vec::new();
        for mut file in self.files.into_iter().flatten() {
            // The last post may end in emoji, which one side makes a sentence of.
            file.pass_over(|sentence| has_posts && letters(sentence).is_empty());
            differences.extend(file.finish()?);
        }
        (self.listener)(Notice::Output(&evaluation.take_rows()))?;
        for first in differences {
            let cause = format!("a tree whose letters differ from gold's scores nothing; the first is {first}");
            (self.listener)(Notice::Mismatch(cause))?;
        }
        Ok(evaluation.finish())
    }
}
