//! A splitter as sections of a grammar file. One is JSON, and is small. The others are tables that are used where
//! they lie.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Splitter;
use super::conventions::Conventions;
use super::linker::Linker;
use super::novelty::Novelty;
use super::spelling::Spelling;
use super::vocabulary::Vocabulary;
use crate::error::Result;
use crate::parsing::sections::Sections;
use crate::sentence::Name;

#[derive(Serialize, Deserialize)]
struct Lists {
    conventions: Conventions,
    literal_letters: BTreeSet<(Name, Name)>,
    without_n: BTreeSet<Name>,
    whole: BTreeSet<Name>,
}

impl Splitter {
    pub(crate) fn store(&self, sections: &mut Sections) {
        let lists = Lists {
            conventions: self.conventions.clone(),
            literal_letters: self.spelling.literal_letters.clone(),
            without_n: self.linker.without_n.clone(),
            whole: self.linker.whole.clone(),
        };
        sections.put_json("words", &lists);
        sections.put("vocabulary", self.spelling.vocabulary.0.clone());
        sections.put("novelty", self.spelling.novelty.0.clone());
        sections.put("linker", self.linker.weights.clone());
    }

    pub(crate) fn load(sections: &Sections) -> Result<Self> {
        let Lists { conventions, literal_letters, without_n, whole } = sections.json("words")?;
        let (vocabulary, novelty) = (Vocabulary(sections.get("vocabulary")), Novelty(sections.get("novelty")));
        let spelling = Spelling { vocabulary, novelty, literal_letters };
        Ok(Self { conventions, spelling, linker: Linker { weights: sections.get("linker"), without_n, whole } })
    }
}
