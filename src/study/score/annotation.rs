//! What is said of each word: its tag, head, relation, lemma and language.

use super::layout::Layout;
use super::totals::{Overlap, Totals};
use crate::Sentence;
use crate::sentence::codes::short_code;
use crate::sentence::switch::is_speech;
use crate::sentence::tags::{MIXED, OTHER};

/// Counts the annotation of two sentences. `found` has the indices of each word that both have.
pub(super) fn count(sentences: [&Sentence; 2], layouts: [&Layout; 2], found: &[[usize; 2]], counts: &mut Totals) {
    let [gold, test] = sentences;
    let words = [0, 1].map(|side| layouts[side].words.iter().map(move |word| &sentences[side].words[word.index]));
    let right = |is_right: &dyn Fn(usize, usize) -> bool| found.iter().filter(|&&[g, t]| is_right(g, t)).count() as u64;
    // Where a side has such annotation, all its words count. The test's count only where gold could confirm them.
    let overlap = |[in_gold, in_test]: [bool; 2], is_right: &dyn Fn(usize, usize) -> bool| Overlap {
        found: if in_gold && in_test { right(is_right) } else { 0 },
        gold: if in_gold { counts.words.gold } else { 0 },
        test: if in_gold && in_test { counts.words.test } else { 0 },
    };

    let arc = |side: usize, word: usize| {
        let arc = sentences[side].dependencies.as_ref()?.arcs.get(word)?;
        Some((arc.head.map(|head| layouts[side].place_of(head as usize)), arc.relation.split(':').next()))
    };
    let has_heads = sentences.map(|sentence| sentence.dependencies.is_some());
    let heads = overlap(has_heads, &|g, t| arc(0, g).map(|(head, _)| head) == arc(1, t).map(|(head, _)| head));
    let relations = overlap(has_heads, &|g, t| arc(0, g) == arc(1, t));
    let has_lemmas = words.clone().map(|mut words| words.any(|word| word.lemma.is_some()));
    let lemma = |sentence: &Sentence, word: usize| sentence.words[word].lemma.as_ref().map(|it| it.to_lowercase());
    let lemmas = overlap(has_lemmas, &|g, t| lemma(gold, g) == lemma(test, t));
    (counts.heads, counts.relations, counts.lemmas) = (heads, relations, lemmas);

    let [gold_tags, test_tags] = words.map(|words| words.filter(|word| word.pos.is_some()).count() as u64);
    let right_tags = right(&|g, t| gold.words[g].pos.is_some() && gold.words[g].pos == test.words[t].pos);
    counts.tags = Overlap { found: right_tags, gold: gold_tags, test: test_tags };
    for [in_gold, in_test] in languages(sentences, found) {
        counts.languages += Overlap { found: u64::from(in_gold == in_test), gold: 1, test: 1 };
        counts.mixed.count_one(in_gold == MIXED, in_test == MIXED);
    }
}

/// Gold's language and the test's for each word that both have. Gold's names and signs are in no language.
pub(super) fn languages<'s>(
    [gold, test]: [&'s Sentence; 2],
    found: &[[usize; 2]],
) -> impl Iterator<Item = [&'s str; 2]> {
    let has_languages = test.words.iter().any(|word| word.lang.is_some());
    found.iter().filter(move |&&[g, _]| has_languages && !gold.words[g].is_name()).filter_map(|&[g, t]| {
        let in_gold = gold.words[g].lang.as_deref().filter(|language| is_speech(language))?;
        Some([in_gold, test.words[t].lang.as_deref().unwrap_or(OTHER)].map(short_code))
    })
}
