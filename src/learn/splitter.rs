//! Learns word splitting and spelling from the material.

use super::paragraphs::is_same_file;
use super::{Material, word_counts};
use crate::parsing::profile::Profile;
use crate::parsing::words::{Corpus, Sources, Splitter};
use crate::{Grammar, Item, Result, Sentence};

pub(super) fn learn_splitter(material: &Material) -> Result<Splitter> {
    let gold = [corpora(&material.main, true), corpora(&material.extra, false)].concat();
    let word_counts = word_counts::count(material, &Splitter::default())?.all;
    let sources = Sources { gold: &gold, text: &material.typed, word_counts: &word_counts };
    Ok(Splitter::learn(&sources, profile(&sources)?))
}

/// The profile for the grammar's languages. Material that names none gets those of the built-in model.
fn profile(sources: &Sources) -> Result<Profile> {
    let words = sources.gold.iter().flat_map(|corpus| &corpus.sentences).flat_map(|sentence| &sentence.words);
    let listed = sources.word_counts.iter().map(|(language, _)| language.as_str());
    let mut languages: Vec<&str> = words.clone().filter_map(|word| word.lang.as_deref()).chain(listed).collect();
    languages.dedup();
    Ok(match languages.is_empty() {
        true => Profile::clone(Grammar::builtin()?.splitter.profile()),
        false => Profile::choose(&languages, words),
    })
}

/// The annotated sentences of each file.
fn corpora(items: &[Item], is_main: bool) -> Vec<Corpus<'_>> {
    let sentences: Vec<&Sentence> = items
        .iter()
        .filter_map(|item| if let Item::Sentence(sentence) = item { Some(sentence) } else { None })
        .collect();
    sentences.chunk_by(|a, b| is_same_file(a, b)).map(|file| Corpus { sentences: file.to_vec(), is_main }).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    use super::*;
    use crate::Record;
    use crate::formats::read::Options;
    use crate::sentence::Kind;

    fn learned_from(path: &Path) -> impl Fn(&str) -> Vec<Sentence> + use<> {
        let mut material = Material::default();
        material.add(crate::learn::Part::Main, path, &Options::default()).unwrap();
        let splitter = learn_splitter(&material).unwrap();
        move |text| {
            splitter.split(&mut Default::default(), Record { text: text.into(), ..Record::default() }, false).unwrap()
        }
    }

    #[test]
    fn multiword_tokens_and_correct_forms_are_learned_from_conllu() {
        let line = |id, form, misc| format!("{id}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n");
        let lines =
            [("1-2", "del", "_"), ("1", "de", "_"), ("2", "el", "_"), ("3", "tmb", "CorrectForm=también|Lang=es")];
        let file = tempfile::NamedTempFile::with_suffix(".conllu").unwrap();
        std::fs::write(&file, lines.map(|(id, form, misc)| line(id, form, misc)).concat()).unwrap();
        let words = learned_from(file.path())("tmb del").remove(0).words;
        assert_eq!(words.iter().map(|word| word.normal.as_str()).collect::<Vec<_>>(), ["también", "de", "el"]);
        assert_eq!(
            learned_from(file.path())("P20")[0].words[0].kind,
            Kind::Letters,
            "only Tagalog's profile reads it as money"
        );
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn rules_find_sentence_ends_in_joined_news() {
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/taglish");
        let split = learned_from(&data.join("train.conllu"));
        let (mut right, mut all) = (0, 0);
        for lines in std::fs::read_to_string(data.join("dev.txt")).unwrap().lines().collect::<Vec<_>>().chunks(10) {
            let starts: BTreeSet<u32> =
                (1..lines.len()).map(|n| lines[..n].join(" ").chars().count() as u32 + 1).collect();
            let sentences = split(&lines.join(" "));
            right +=
                sentences[1..].iter().filter(|sentence| starts.contains(&sentence.words[0].range_char.start)).count();
            all += starts.len() + sentences.len() - 1;
        }
        let f1 = 200.0 * right as f64 / all as f64;
        assert!(f1 >= 93.0, "{f1}");
    }
}
