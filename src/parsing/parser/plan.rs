//! What a job needs, and so which stages some words must go through.

use super::setup::Parser;
use crate::parsing::bracket::Method;
use crate::sentence::codes;
use crate::sentence::switch::is_language;
use crate::{Error, Remedy, Result, Sentence};

/// How much annotation a job needs. Each includes those above it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// Sentences and words.
    Words,
    /// A language for each word.
    Languages,
    /// Parts of speech too, which mark names, where the input had no languages. Other input passes untouched.
    Names,
    /// A part of speech for each word.
    Tags,
    /// A tree, unless the sentence's languages or tags don't fit the grammar.
    TreeIfFit,
    /// A tree. One that the input had is kept.
    Tree,
    /// A tree of our own, in place of any that the input had.
    NewTree,
}

/// What is wanted beyond a [`Need`].
#[derive(Clone, Copy, Default)]
pub(super) struct Extras {
    pub normal_forms: bool,
    pub heads: bool,
    pub lemmas: bool,
}

/// The stages that a passage still needs.
#[derive(Default)]
pub(super) struct Plan {
    /// Normal forms, and the lexicon.
    pub spellings: bool,
    pub cleaning: bool,
    /// Languages from the dictionary and its context model.
    pub languages: bool,
    /// Languages from the dictionary and the network.
    pub languages_in_context: bool,
    pub network: bool,
    pub sentence_ends: bool,
    pub tags: bool,
    pub tree: bool,
    pub heads: bool,
    pub lemmas: bool,
    /// If any language is ours to choose, the indices of the words whose language is not.
    pub given_languages: Option<Vec<usize>>,
}

impl Plan {
    /// `is_raw` says that the words come from raw text, whose sentences nobody has marked.
    pub(super) fn new(parser: &Parser, passage: &Sentence, is_raw: bool, need: Need, extras: Extras) -> Result<Self> {
        let Parser { grammar, options, method, .. } = parser;
        let (words, shape) = (&passage.words, grammar.network.shape());
        let can_do_without = matches!(need, Need::Names | Need::TreeIfFit);
        let need = if can_do_without && !grammar.has_tagger() { Need::Languages } else { need };
        let uses_grammar = matches!(method, Method::Grammar { .. });
        let cleaning = options.clean && need >= Need::Tree;
        let wants_tags = need >= Need::Tags || (need == Need::Names && words.iter().all(|word| word.lang.is_none()));
        let lacks_tags = wants_tags && words.iter().any(|word| word.pos.is_none());
        let lacks_languages = need >= Need::Languages && words.iter().any(|word| word.lang.is_none());
        let tree = need == Need::NewTree || cleaning || (need >= Need::TreeIfFit && passage.tree.is_none());

        // A tagger for other languages would give tags that look as good as any, and mean nothing.
        let given = words.iter().filter_map(|word| word.lang.as_ref()).filter(|lang| is_language(lang));
        let foreign: Vec<_> = given.filter(|lang| codes::position(grammar.languages(), lang).is_none()).collect();
        let is_foreign = 2 * foreign.len() > words.len();
        if lacks_tags && is_foreign && need != Need::TreeIfFit {
            let (language, known) = (foreign[0], grammar.languages().join(" and "));
            let other = grammar.suggestion_for(words);
            let cause = format!("the grammar can't tag words in `{language}`, because it knows only {known}{other}");
            return Err(Error::unsuitable(cause).remedied_by(Remedy::OtherGrammar));
        }

        let lacks_heads = extras.heads && need >= Need::TreeIfFit && (cleaning || passage.dependencies.is_none());
        let heads = lacks_heads && uses_grammar && grammar.has_heads() && !is_foreign;
        // A line that stays one tree has its sentences as phrases, which the table's methods know nothing of.
        let sentence_ends =
            is_raw && shape.finds_sentences && (!options.one_per_line || tree && uses_grammar && !cleaning);
        let languages_in_context = lacks_languages && grammar.identifier.agrees_with(&shape.languages);
        let tags = lacks_tags || cleaning;
        let network = tags || heads || sentence_ends || languages_in_context || (tree && uses_grammar);
        if network && !grammar.has_tagger() {
            let cause = "this needs tags or trees, and the grammar has no tagger: it gives only languages";
            return Err(Error::unsuitable(cause).remedied_by(Remedy::BorrowTagger));
        }
        let spellings = network || lacks_languages || options.morphemes || extras.normal_forms || extras.lemmas;
        if spellings && need == Need::TreeIfFit && !foreign.is_empty() {
            return Ok(Self::default());
        }
        let languages = spellings && need >= Need::Languages && !languages_in_context;
        Ok(Self {
            spellings,
            cleaning,
            languages,
            languages_in_context,
            network,
            sentence_ends,
            tags,
            tree,
            heads,
            lemmas: extras.lemmas,
            given_languages: lacks_languages.then(Vec::new),
        })
    }
}
