//! The stages that one passage goes through, before the network and after it.

use super::plan::{Need, Plan};
use super::sentence_ends;
use super::setup::Parser;
use crate::parsing::bracket::{Bracketer, SpanScorer, Trace};
use crate::parsing::heads::HeadFinder;
use crate::parsing::network::Reading;
use crate::parsing::table::is_structural;
use crate::parsing::{language, lemma, words};
use crate::sentence::{self, Dependencies, Dependency};
use crate::{Cause, Phrase, Result, Sentence, Tree};

/// A parser with the scratch space of every stage but the network.
pub(super) struct Stages {
    pub parser: Parser,
    identifying: language::Scratch,
    lemmas: lemma::Cache,
    bracketer: Bracketer,
    head_finder: HeadFinder,
    /// Where each tree's merges are recorded, if anywhere.
    pub traces: Option<Vec<Trace>>,
}

impl Stages {
    pub(super) fn new(parser: Parser) -> Self {
        Self {
            identifying: Default::default(),
            lemmas: Default::default(),
            bracketer: Bracketer::new(parser.grammar.splitter.profile().clone()),
            head_finder: Default::default(),
            traces: None,
            parser,
        }
    }

    pub(super) fn before_network(&mut self, passage: &mut Sentence, plan: &mut Plan, need: Need) {
        let Parser { grammar, options, .. } = &self.parser;
        if plan.spellings && passage.words.iter().any(|word| word.normal.is_empty()) {
            grammar.splitter.describe(&mut words::Scratch::default(), &mut passage.words);
        }
        if let Some(lexicon) =
            options.lexicon.as_ref().filter(|_| plan.spellings && (need >= Need::Languages || plan.network))
        {
            lexicon.apply(&mut passage.words);
        }
        if plan.cleaning {
            words::clean(passage);
        }
        if let Some(given) = &mut plan.given_languages {
            given.extend((0..passage.words.len()).filter(|&word| passage.words[word].lang.is_some()));
        }
        if plan.languages {
            grammar.identifier.identify(&mut self.identifying, &mut passage.words);
        }
    }

    /// Finishes a passage, and adds its sentences to `out`. There is a `reading` if the plan has the network.
    pub(super) fn after_network(
        &mut self,
        mut passage: Sentence,
        reading: Option<Reading>,
        plan: &Plan,
        need: Need,
        out: &mut Vec<Result<Sentence>>,
    ) {
        let mut starts = Vec::new();
        if let Some(reading) = reading {
            if plan.languages_in_context {
                self.parser.grammar.identifier.identify_by(&mut self.identifying, &mut passage.words, reading);
            }
            if plan.tags {
                reading.tag(&mut passage.words);
            }
            if plan.sentence_ends {
                starts = sentence_ends::starts(&passage.words, |word| reading.starts_sentence(word));
                starts = sentence_ends::sparing_foreign(&passage.words, &starts, |words| {
                    self.parser.grammar.identifier.is_foreign(words)
                });
            }
        }
        let line = (self.parser.options.one_per_line && !starts.is_empty()).then(|| passage.text.clone());
        let sentences =
            passage.cut(&starts).into_iter().zip([0].into_iter().chain(starts)).map(|(mut sentence, start)| {
                let reading = reading.map(|reading| reading.part(start..start + sentence.words.len()));
                self.finish(&mut sentence, start, reading, plan, need)
                    .map_err(|error| error.at(&sentence.origin.place))?;
                Ok(sentence)
            });
        match line {
            Some(text) => {
                out.push(sentences.collect::<Result<_>>().map(|all| Sentence { text, ..Sentence::joined(all) }))
            }
            None => out.extend(sentences),
        }
    }

    /// The stages that take one sentence at a time. It starts at word `start` of its passage.
    fn finish(
        &mut self,
        sentence: &mut Sentence,
        start: usize,
        mut reading: Option<Reading>,
        plan: &Plan,
        need: Need,
    ) -> Result<()> {
        let Parser { grammar, strengths, method, options } = &self.parser;
        sentence::check_length(sentence.words.len())?;
        let trace = self.traces.as_mut().and_then(|traces| {
            traces.push(Trace::default());
            traces.last_mut()
        });
        if plan.tree {
            let scorer = reading.as_mut().map(|reading| reading as &mut dyn SpanScorer);
            match self.bracketer.bracket(&sentence.words, strengths, *method, scorer, trace) {
                Ok(tree) => sentence.tree = Some(tree),
                Err(_) if need == Need::TreeIfFit => {}
                Err(mut error) => {
                    if let (Cause::Unsuitable(cause), None) = (&mut error.cause, &options.table) {
                        *cause += &grammar.suggestion_for(&sentence.words);
                    }
                    return Err(error);
                }
            }
            if grammar.has_heads() {
                label_lone_word(sentence)?;
            }
        }
        if let (true, Some(reading), Some(tree)) = (plan.heads, reading, &sentence.tree) {
            let (arc, relation) =
                (|word, head| reading.arc(word, head), |word, head| reading.relation(word, head).clone());
            sentence.dependencies = Some(self.head_finder.find(&sentence.words, tree, arc, relation));
        }
        // The tree is the better for having been made with each word's nearest language.
        if let Some(given) = &plan.given_languages {
            grammar.identifier.mark_foreign(&mut sentence.words, |word| given.binary_search(&(start + word)).is_ok());
        }
        if options.morphemes && need >= Need::Tree && self.traces.is_none() {
            language::bracket_morphemes(sentence);
        }
        if let Some(lemmatiser) = grammar.lemmatiser.as_ref().filter(|_| plan.lemmas) {
            lemmatiser.fill(&grammar.identifier, &mut self.lemmas, &mut sentence.words);
        }
        Ok(())
    }
}

/// Labels a sentence of one word as the training trees were, so that its label and its tag can't disagree.
fn label_lone_word(Sentence { words, tree, .. }: &mut Sentence) -> Result<()> {
    let mut structural = words.iter().filter(|word| is_structural(word));
    if let (Some(word), None, Some([top, ..])) =
        (structural.next(), structural.next(), tree.as_ref().map(Tree::phrases))
        && top.label.is_some()
    {
        let root = Dependencies { arcs: vec![Dependency { head: None, relation: "root".into() }] };
        let label = root.to_tree(std::slice::from_ref(word))?.phrases()[0].label.clone();
        *tree = Some(Tree::new_unchecked(vec![Phrase { label, ..top.clone() }]));
    }
    Ok(())
}
