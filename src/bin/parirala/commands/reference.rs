//! `parirala tags`, `parirala completions` and `parirala man`: the program's own reference material.

use std::fmt::Write as _;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use parirala::sentence::tags::thesis_class;
use parirala::{Error, Result};

const LANGUAGES: [(&str, &str); 4] = [
    ("tl", "Tagalog"),
    ("en", "English"),
    ("mixed", "a switch inside the word: nag-drive"),
    ("other", "no language: punctuation, numbers, emoji, links, handles"),
];

const PARTS_OF_SPEECH: [(&str, &str); 17] = [
    ("ADJ", "adjective: maganda, cute"),
    ("ADP", "adposition or case marker: sa, ng, ni, for"),
    ("ADV", "adverb: hindi, lang, daw, very"),
    ("AUX", "auxiliary verb: will, is"),
    ("CCONJ", "coordinating conjunction: at, pero, or"),
    ("DET", "determiner: ang, si, mga, the"),
    ("INTJ", "interjection: naku, wow"),
    ("NOUN", "noun: bahay, office"),
    ("NUM", "numeral: dalawa, 20"),
    ("PART", "particle: the linkers -ng and na, ay, po, to"),
    ("PRON", "pronoun: ako, niya, ito, you"),
    ("PROPN", "proper name: Ana, Cebu"),
    ("PUNCT", "punctuation"),
    ("SCONJ", "subordinating conjunction: kung, dahil, because"),
    ("SYM", "symbol or emoji"),
    ("VERB", "verb: kumain, may, nag-drive"),
    ("X", "anything else, such as a fragment"),
];

const LABELS: [(&str, &str); 12] = [
    ("S", "clause: a verb, or any word with a subject, and what depends on it"),
    ("SBAR", "subordinator or linker with its clause: kung uulan"),
    ("NP", "noun phrase, with ang or si if it has one: ang bata"),
    ("VP", "the predicate after a subject; a clause that starts with its verb has none"),
    ("PP", "adposition with its phrase: sa office, ng pizza"),
    ("ADJP", "adjective phrase: bago -ng"),
    ("ADVP", "adverb phrase: hindi pa"),
    ("CONJP", "conjunction of several words"),
    ("INTJ", "interjection of several words"),
    ("PRT", "particle of several words"),
    ("TOP", "the sentences of a line that is kept as one tree"),
    ("X", "a phrase with no label, from the table-only methods"),
];

/// List the Taglish model's languages, tags and labels, with their meanings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala tags | grep SBAR")]
pub struct Tags {}

/// Print a script that completes commands and flags in your shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala completions bash > ~/.local/share/bash-completion/completions/parirala")]
pub struct Completions {
    /// Your shell
    shell: clap_complete::Shell,
}

/// Print the manual page, or write a page for each command
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  parirala man | man -l -\n  parirala man ~/.local/share/man/man1")]
pub struct Man {
    /// Write all the pages into this folder
    folder: Option<PathBuf>,
}

impl Tags {
    pub fn run(self) -> Result<ExitCode> {
        let mut text = String::new();
        for (heading, entries, has_classes) in [
            ("Languages", LANGUAGES.as_slice(), false),
            ("\nParts of speech (UPOS), with their classes in the thesis", &PARTS_OF_SPEECH, true),
            ("\nPhrase labels", &LABELS, false),
        ] {
            let _ = writeln!(text, "{heading}");
            for (name, meaning) in entries {
                let class =
                    if has_classes { format!("{:<6}", thesis_class(name).unwrap_or("")) } else { String::new() };
                let _ = writeln!(text, "  {name:<7}{class}{meaning}");
            }
        }
        print(text.as_bytes())
    }
}

impl Completions {
    pub fn run(self, mut program: clap::Command) -> Result<ExitCode> {
        // The generator panics if it can't write, and a closed pipe must be no error.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "parirala", &mut script);
        print(&script)
    }
}

impl Man {
    pub fn run(self, program: clap::Command) -> Result<ExitCode> {
        match self.folder {
            None => clap_mangen::Man::new(program).render(&mut std::io::stdout())?,
            Some(folder) => std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(program, &folder))
                .map_err(|error| Error::from(error).in_file(folder.display()))?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn print(bytes: &[u8]) -> Result<ExitCode> {
    std::io::stdout().write_all(bytes)?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everything_that_the_builtin_model_predicts_is_explained() {
        let grammar = parirala::Grammar::builtin().unwrap();
        let explains = |entries: &[(&str, &str)], name: &str| entries.iter().any(|entry| entry.0 == name);
        assert!(grammar.languages().iter().all(|language| explains(&LANGUAGES, language)));
        assert!(grammar.tags().iter().all(|tag| explains(&PARTS_OF_SPEECH, tag)));
        assert!(grammar.labels().iter().all(|label| explains(&LABELS, label)));
    }
}
