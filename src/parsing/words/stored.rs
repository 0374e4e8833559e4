//! A splitter as sections of a grammar file. One is JSON, and is small. The others are tables that are used where
//! they lie.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::classifier::Classifier;
use super::conventions::Conventions;
use super::guesser::Guesser;
use super::linker::Linker;
use super::novelty::Novelty;
use super::spelling::Spelling;
use super::splitter::Splitter;
use super::vocabulary::Vocabulary;
use crate::error::{Error, Result};
use crate::parsing::profile::Profile;
use crate::parsing::sections::Sections;
use crate::sentence::Name;

#[derive(Serialize, Deserialize)]
struct Lists {
    conventions: Conventions,
    literal_letters: BTreeSet<(Name, Name)>,
    #[serde(alias = "without_n")]
    unshared: BTreeSet<Name>,
    whole: BTreeSet<Name>,
    #[serde(default)]
    enclitics: Vec<Name>,
}

impl Splitter {
    pub(crate) fn store(&self, sections: &mut Sections) {
        let Self { conventions, spelling, linker: Linker { classifier, unshared, whole } } = self.clone();
        let Spelling { vocabulary, novelty, literal_letters, contexts, guesser } = spelling;
        if *conventions.profile != Profile::default() {
            sections.put_json("profile", &*conventions.profile);
        }
        sections
            .put_json("words", &Lists { conventions, literal_letters, unshared, whole, enclitics: guesser.enclitics });
        sections.put("vocabulary", vocabulary.0);
        sections.put("novelty", novelty.0);
        sections.put("readings", contexts.0);
        sections.put("parting", guesser.parting.0);
        sections.put("respelling", guesser.respelling.0);
        sections.put("linker", classifier.0);
    }

    pub(crate) fn load(sections: &Sections) -> Result<Self> {
        let Lists { mut conventions, literal_letters, unshared, whole, enclitics } = sections.json("words")?;
        conventions.profile = Arc::new(sections.optional_json("profile")?.unwrap_or_default());
        if !conventions.profile.is_sound() {
            return Err(Error::malformed("the grammar's language profile has a bad linker or cost"));
        }
        let classifier = |name| Classifier(sections.get(name));
        let spelling = Spelling {
            vocabulary: Vocabulary(sections.get("vocabulary")),
            novelty: Novelty(sections.get("novelty")),
            literal_letters,
            contexts: classifier("readings"),
            guesser: Guesser { enclitics, parting: classifier("parting"), respelling: classifier("respelling") },
        };
        Ok(Self { conventions, spelling, linker: Linker { classifier: classifier("linker"), unshared, whole } })
    }
}
