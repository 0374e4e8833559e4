//! Tree patterns, through the library and `parirala search`.

mod common;

use common::{Scratch, sample};
use parirala::Sentence;
use parirala::read::{Options, Reader};
use parirala::search::{Match, Pattern, Searcher};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const TREE: &str = "(S (VERB Nag-book) (NP (PRON ako)) (PP (ADP ng) (NP (ADJ cheap) (PUNCT ,) (NOUN flight))) \
                    (PP (ADP kay) (NP (PROPN Mary))) (PUNCT .))";
const LANGUAGES: &str = "mixed tl tl en other en tl en other";

fn read(tree: String) -> Sentence {
    Reader::new(std::io::Cursor::new(tree), "tree.ptb", &Options::default())
        .unwrap()
        .sentences()
        .next()
        .unwrap()
        .unwrap()
}

fn sentence() -> Sentence {
    let mut sentence = read(TREE.to_owned());
    sentence.words.iter_mut().zip(LANGUAGES.split(' ')).for_each(|(word, language)| word.lang = Some(language.into()));
    sentence
}

/// Each match as its label and the index of its first word.
fn found(pattern: &str) -> String {
    let (pattern, sentence) = (pattern.parse().unwrap_or_else(|error| panic!("{error}")), sentence());
    let mut searcher = Searcher::new(&pattern);
    searcher.find(&sentence).map(|found| format!("{}{}", found.label, found.words.start)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (pattern, expected) in cases {
        assert_eq!(found(pattern), *expected, "{pattern}");
    }
}

#[test]
fn nodes_are_phrases_tags_and_words() {
    check(&[
        ("NP", "NP1 NP3 NP7"),
        ("ako|PRON|S", "S0 PRON1 ako1"),
        ("Nag-book", "Nag-book0"),
        ("/^AD/", "ADP2 ADJ3 ADP6"),
        ("/(?i)^MAR/", "Mary7"),
        (r#""."|",""#, ",4 .8"),
        ("@PP", "PP2 PP6"),
        ("__ !> __", "S0"),
        ("!NP|PP|PUNCT > S", "VERB0"),
    ]);
}

#[test]
fn dominance() {
    check(&[
        ("PP < NP", "PP2 PP6"),
        ("NP > S", "NP1"),
        ("__ << flight", "S0 PP2 NP3 NOUN5"),
        ("PUNCT >> PP", "PUNCT4"),
        ("__ <, ADJ", "NP3"),
        ("__ >, PP", "ADP2 ADP6"),
        ("__ <- NOUN", "NP3"),
        ("__ >- S", "PUNCT8"),
        ("__ >3 S", "PP2"),
        ("__ >-2 S", "PP6"),
        ("__ <2 PUNCT", "NP3"),
        ("__ <-3 ADJ", "NP3"),
        ("NP <: __", "NP1 NP7"),
        ("__ >: NP", "PRON1 PROPN7"),
        ("__ <<, ng", "PP2 ADP2"),
        ("__ >>, S", "VERB0 Nag-book0"),
        ("__ <<- flight", "PP2 NP3 NOUN5"),
        ("__ >>- (PP << Mary)", "NP7 PROPN7 Mary7"),
        ("__ <<: Mary", "NP7 PROPN7"),
        ("__ >>: (NP > S)", "PRON1 ako1"),
        ("S <+(PP) ADP", "S0"),
        ("S <+(PP) NOUN", ""),
        ("NOUN|PRON >+(NP) S", "PRON1"),
    ]);
}

#[test]
fn sisters_and_precedence() {
    check(&[
        ("__ $ ADJ", "PUNCT4 NOUN5"),
        ("NP $ NP", ""),
        ("__ $+ PP", "NP1 PP2"),
        ("__ $- PP", "PP6 PUNCT8"),
        ("__ $++ NP", "VERB0 ADP2 ADP6"),
        ("PP $-- VERB", "PP2 PP6"),
        ("__ . kay", "PP2 NP3 NOUN5 flight5"),
        ("__ , ako", "PP2 ADP2 ng2"),
        ("NP .. ADP", "NP1 NP3"),
        ("NP ,, ADP", "NP3 NP7"),
        ("/P$/ == (__ < NP)", "PP2 PP6"),
    ]);
}

#[test]
fn relations_combine_as_in_tregex() {
    check(&[
        ("S < PP < ADP", ""),
        ("S < (PP < ADP)", "S0"),
        ("NP !< PRON & !< NOUN", "NP7"),
        ("NP < !PRON|PROPN", "NP3"),
        ("NP < PRON | < NOUN > PP", "NP1 NP3"),
        ("NP [< PRON | < NOUN] > PP", "NP3"),
        ("NP ![< PRON | < NOUN]", "NP7"),
        ("NP (< PRON | !> PP)", "NP1"),
        ("(NP < PRON) | (PP << kay)", "NP1 PP6"),
        ("PP<(NP<NOUN)", "PP2"),
        ("PP < ADP | NP < PRON", "NP1 PP2 PP6"),
        ("NP < PRON | < NOUN | VERB", "VERB0 NP1 NP3"),
        ("__ > S < (PRON | ADP)", "NP1 PP2 PP6"),
        ("NP < [PRON | NOUN]", "NP1 NP3"),
        ("NP [< PRON | NOUN | < PROPN]", "NP1 NP3 NP7"),
        ("NP ?< NOUN", "NP1 NP3 NP7"),
    ]);
}

#[test]
fn languages() {
    check(&[
        ("NP{en}", "NP3 NP7"),
        ("NP{!en}", "NP1"),
        ("PP{tl}", ""),
        ("NP{en} > PP{own tl}", "NP3 NP7"),
        ("S|PP{has mixed}", "S0"),
        ("/^[SP]P?$/{tl|EN}", "PP2 PP6"),
        ("{other} > S", "PUNCT8"),
        // Neither a name nor a mixed word makes a switch.
        ("{switch}", "S0 PP2"),
        ("PP{has en}{!switch}", "PP6"),
    ]);
    let needs = |pattern: &str| pattern.parse::<Pattern>().unwrap().needs_languages();
    assert!(needs("S !< (NP <+(__{en}) X)") && !needs("en < tl"));
}

#[test]
fn a_bad_pattern_gets_a_caret_at_the_fault() {
    let long = format!("{} < > NP", "word|".repeat(40) + "word");
    let patterns = [
        "",
        "NP <",
        "NP PP",
        "NP < (PP < NP",
        "NP < PP)",
        "NP [< A | B",
        "/(NP/",
        "NP < /x",
        "NP{}",
        "NP{en",
        "NP <0 A",
        "NP=a < NP=a",
        "NP !< DET=a",
        "NP < =a",
        "NP{lemma}",
        "好好 < ?",
        "A <<+(B) C",
        &long,
    ];
    let errors = patterns.map(|pattern| pattern.parse::<Pattern>().unwrap_err().to_string());
    insta::assert_snapshot!(errors.join("\n"));
    assert!(Scratch::new().run(&["search", "NP <", "missing.ptb"]).fails(2).contains('^'));
}

#[test]
fn deep_trees_and_long_patterns_take_no_stack_and_no_backtracking() {
    let deep = read("(S ".repeat(50_000) + "(X a)" + &")".repeat(50_000));
    let count = |pattern: String| Searcher::new(&pattern.parse().unwrap()).find(&deep).count();
    assert_eq!(count("S << (".repeat(10) + "S" + &")".repeat(10)), 50_000 - 10);
    assert_eq!(count("S << (".repeat(10) + "missing" + &")".repeat(10)), 0);
    assert_eq!(found(&("NP".to_owned() + &" > S".repeat(5000))), "NP1");
    for open in ["(", "A [", "A < (", "A !(", "A <+("] {
        assert!(open.repeat(20_000).parse::<Pattern>().is_err());
    }
    assert!(
        ("(".repeat(51) + "A" + &")".repeat(51)).parse::<Pattern>().unwrap_err().to_string().contains("at most 50")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_a_pattern_or_a_fault(text in r#"(NP|__|é|en|lemma |=a|[#^?<>$.,+:=!|&@(){}\[\]/"\\ 0-2-]){0,10}"#) {
        match text.parse::<Pattern>() {
            Ok(pattern) => {
                let sentence = sentence();
                prop_assert!(Searcher::new(&pattern).find_named(&sentence).iter().flatten().all(|found| !found.words.is_empty()));
            }
            Err(error) => prop_assert!(error.to_string().ends_with('^')),
        }
    }
}

#[test]
fn matches_are_shown_in_context() {
    let scratch = Scratch::new();
    scratch.write("trees.ptb", format!("(INTJ (X Uy))\n{TREE}\n"));
    insta::assert_snapshot!(scratch.run(&["search", "NP|flight", "trees.ptb", "--context", "2"]).ok(), @r"
    trees.ptb:2: Nag-book [NP ako] ng cheap …
    trees.ptb:2: … ako ng [NP cheap , flight] kay Mary …
    trees.ptb:2: … cheap , [flight] kay Mary …
    trees.ptb:2: … flight kay [NP Mary] .
    ");
    assert_eq!(scratch.run(&["search", "NP|flight", "trees.ptb", "--count"]).ok(), "4\n");
    assert_eq!(scratch.run(&["search", "VP", "trees.ptb"]).ok(), "");
    let counts = scratch.run(&["search", "NP|PP|S", "trees.ptb", "--count-by", "label", "--format", "csv"]).ok();
    assert_eq!(counts, "matches,label\n3,NP\n2,PP\n1,S\n");
}

#[test]
fn rows_have_the_text_as_typed_and_its_offsets() {
    let scratch = Scratch::new();
    scratch.write("all.conllu", std::fs::read(sample("taglish.conllu")).unwrap());
    scratch.run(&["search", "NP{switch} > PP{own tl}", "all.conllu", "-o", "found.csv"]).ok();
    insta::assert_snapshot!(scratch.read("found.csv").lines().take(2).collect::<Vec<_>>().join("\n"), @r"
    file,line,record,label,languages,first_word,last_word,start,end,before,text,after,sentence,annotation,sent_id,other_columns
    all.conllu,1,1,NP,en+tl,5,7,26,39,Nag-drive siya papunta sa,bagong office,kahapon.,1,model-labelled,chat-1,
    ");
}

#[test]
fn raw_text_is_searched_as_its_parse_would_be() {
    let scratch = Scratch::new();
    scratch.write("text.txt", "Nag-order ako ng new phone. Ang bilis ng delivery!\n\nSalamat sa seller\n");
    scratch.run(&["parse", "text.txt", "-o", "parse.json"]).ok();
    let count = |file: &str, threads| {
        scratch.run(&["search", "{switch}", file, "--count-by", "text", "--threads", threads]).ok()
    };
    assert!(count("text.txt", "1").lines().count() > 3);
    assert_eq!(count("text.txt", "1"), count("parse.json", "3"));
}

#[test]
fn a_broken_tree_is_reported_and_the_rest_are_searched() {
    let run = Scratch::new().write("trees.ptb", format!("{TREE}\n(S (X a)\n{TREE}\n")).run(&[
        "search",
        "S",
        "trees.ptb",
        "-c",
    ]);
    assert_eq!(run.stdout, "2\n");
    assert!(run.fails(1).contains("trees.ptb:2:1: "));
}

#[test]
fn trees_without_dependencies_have_collinss_heads() {
    check(&[
        ("__ ># S", "VERB0"),
        ("PP <# ADP", "PP2 PP6"),
        ("__ <<# flight", "NP3 NOUN5"),
        ("__ >># S", "VERB0 Nag-book0"),
        ("NP{lemma mary|/^fl/}", "NP3 NP7"),
    ]);
    let run = Scratch::new().write("trees.ptb", TREE).run(&["search", "NP{rel obj}", "trees.ptb", "-c"]);
    assert!(run.fails(1).contains("trees.ptb: the trees have no heads and relations"));
}

/// Each way to match, as the label and first word of the match and of each named node.
fn named(pattern: &str, sentence: &Sentence) -> Vec<String> {
    let shown = |node: &Match| format!("{}{}", node.label, node.words.start);
    let row = |found: &Match| {
        let captures = found.captures.iter().map(|node| node.as_ref().map_or("-".to_owned(), shown));
        [shown(found)].into_iter().chain(captures).collect::<Vec<_>>().join(" ")
    };
    Searcher::new(&pattern.parse().unwrap()).find_named(sentence).unwrap().iter().map(row).collect()
}

#[test]
fn a_match_comes_once_for_each_way_to_fill_its_names() {
    let sentence = sentence();
    assert_eq!(named("S < (PP < ADP=p < NP=n)", &sentence), ["S0 ADP2 NP3", "S0 ADP6 NP7"]);
    assert_eq!(named("S < PP << PRON=p", &sentence), ["S0 PRON1"]);
    assert_eq!(named("NP=n{en} ?< ADJ=a", &sentence), ["NP3 NP3 ADJ3", "NP7 NP7 -"]);
    assert_eq!(named("NP [< PRON=h | < NOUN=h] | VERB=v", &sentence), ["VERB0 - VERB0", "NP1 PRON1 -", "NP3 NOUN5 -"]);
}

#[test]
fn every_relation_names_the_nodes_that_it_would_match_alone() {
    let sentence = read("(S0 (A1 a2) (B3 (C4 (D5 d6)) (E7 (F8 f9) (G10 g11) (H12 h13))) (I14 (J15 j16)))".to_owned());
    let labels: Vec<_> = named("__", &sentence).iter().map(|node| node[..node.len() - 1].to_owned()).collect();
    let relations = "< << <, <- <: <2 <-2 <<, <<- <<: <# <<# <+(B3|E7) $ $+ $++ $- $-- . .. , ,, ==";
    for relation in relations.split(' ').flat_map(|symbol| [symbol.to_owned(), symbol.replace('<', ">")]) {
        let mut expected = Vec::new();
        for (label, target) in labels.iter().zip(named("__", &sentence)) {
            expected
                .extend(named(&format!("__ {relation} {label}"), &sentence).iter().map(|it| format!("{it} {target}")));
        }
        let mut found = named(&format!("__ {relation} __=b"), &sentence);
        expected.sort();
        found.sort();
        assert!(!found.is_empty() && found == expected, "{relation}: {found:?} {expected:?}");
    }
}

#[test]
fn names_that_match_in_too_many_ways_are_refused() {
    let deep = read("(S ".repeat(20_000) + "(X a)" + &")".repeat(20_000));
    assert_eq!(named("S < S=child", &deep).len(), 19_999);
    let error = Searcher::new(&"S << S=a".parse().unwrap()).find_named(&deep).unwrap_err();
    assert!(error.to_string().contains("too many ways"), "{error}");
}

#[test]
fn function_tags_and_roots_are_there_to_be_found() {
    let scratch = Scratch::new();
    scratch.write("t.ptb", "(ROOT (S (NP-SBJ (NN rain)) (VP (VBD hit) (NP (NN nag-iisa)))))\n(A (B (C 1)) (C 2))");
    for (pattern, count) in
        [("S > ROOT", 1), ("NP-SBJ", 1), ("/-SBJ/", 1), ("NP", 2), ("/^NP$/", 1), ("nag", 0), ("A < B | B < C", 2)]
    {
        assert_eq!(scratch.run(&["search", pattern, "t.ptb", "-c"]).ok(), format!("{count}\n"), "{pattern}");
    }
}

/// CoNLL-U from a speaker and `form/lemma/TAG/head/relation` words.
fn conllu(sentences: &[(&str, &str)]) -> String {
    let row = |(word, id): (&str, usize)| {
        let [form, lemma, tag, head, relation] = word.split('/').collect::<Vec<_>>()[..] else { panic!("{word}") };
        format!("{id}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{relation}\t_\tLang=tl\n")
    };
    let block = |(speaker, words): &(&str, &str)| {
        format!("# speaker = {speaker}\n{}\n", words.split(' ').zip(1..).map(row).collect::<String>())
    };
    sentences.iter().map(block).collect()
}

fn reviews() -> Scratch {
    let scratch = Scratch::new();
    let sentences = [
        ("ana", "maganda/ganda/ADJ/0/root yung/iyon/DET/3/det tela/tela/NOUN/1/nsubj nito/ito/PRON/3/nmod:poss"),
        ("ben", "hindi/hindi/ADV/2/advmod maganda/ganda/ADJ/0/root ang/ang/DET/4/det quality/quality/NOUN/2/nsubj"),
        ("ana", "ang/ang/DET/2/det ganda/ganda/ADJ/0/root ng/ng/ADP/4/case tela/tela/NOUN/2/nmod"),
        ("ben", "good/good/ADJ/2/amod quality/quality/NOUN/0/root"),
        ("ben", "not/not/PART/3/advmod good/good/ADJ/3/amod zipper/zipper/NOUN/0/root"),
    ];
    scratch.write("reviews.conllu", conllu(&sentences));
    scratch
}

#[test]
fn heads_lemmas_and_relations_come_from_dependencies() {
    let count = |pattern, by| reviews().run(&["search", pattern, "reviews.conllu", "--count-by", by, "-f", "csv"]).ok();
    assert_eq!(count("PP <# __=child", "child.label,head"), "matches,child.label,head\n1,NP,tela\n");
    assert_eq!(count("NP{rel nmod}", "relation"), "matches,relation\n1,nmod\n1,nmod:poss\n");
    assert_eq!(count("NP{rel nmod:poss}", "lemma"), "matches,lemma\n1,ito\n");
    assert_eq!(count("ADJ{lemma GANDA} <^ {rel nsubj}=s", "s"), "matches,s\n1,ang quality\n1,yung tela nito\n");
    assert_eq!(count("DET >^ (NOUN >^ ADJ)", "text"), "matches,text\n1,ang\n1,yung\n");
}

#[test]
fn the_manuals_command_says_what_is_said_of_what() {
    let page = include_str!("../docs/search.md");
    let command = page.split("$ parirala search ").last().unwrap().split("```").next().unwrap().replace("'\\\n'", "");
    let (pattern, flags) = command[1..].split_once("' \\\n").unwrap();
    let flags = flags.split_whitespace().skip_while(|&flag| flag != "--count-by");
    let command: Vec<_> = ["search", pattern, "reviews.conllu"].into_iter().chain(flags).collect();
    insta::assert_snapshot!(reviews().run(&command).ok(), @r"
    matches  thing.lemma  said.lemma  negated.lemma
          2  tela         ganda
          1  quality      ganda       hindi
          1  quality      good
          1  zipper       good        not
    ");
}

#[test]
fn matches_are_counted_by_the_inputs_columns_and_carry_them() {
    let search =
        |flags: &[&str]| reviews().run(&[&["search", "NOUN=text ?$ ADJ=adjective", "reviews.conllu"], flags].concat());
    assert_eq!(search(&["--count-by", "Speaker", "-f", "csv"]).ok(), "matches,Speaker\n3,ben\n2,ana\n");
    let by_speaker = search(&["--by", "speaker", "--count-by", "text", "--top", "1", "-f", "json"]).ok();
    assert_eq!(by_speaker, "{\"matches\":2,\"speaker\":\"ana\",\"text\":\"tela\"}\n");
    assert!(search(&["--count-by", "speeker"]).fails(2).contains("the input has speaker"));
    assert!(search(&["--count-by", "adjective.size"]).fails(2).contains("lemma"));

    let csv = search(&["-f", "csv"]).ok();
    let rows: Vec<_> = csv.lines().map(|row| row.splitn(10, ',').last().unwrap()).collect();
    assert_eq!(rows[0], "before,text,after,sentence,node_text,adjective,speaker,other_columns");
    assert_eq!(rows[3..5], ["ang ganda ng,tela,,3,tela,,ana,", "good,quality,,4,quality,good,ben,"]);
    assert!(search(&["-f", "json"]).ok().ends_with("\"adjective\":\"good\",\"columns\":{\"speaker\":\"ben\"}}\n"));
    assert!(search(&[]).ok().ends_with(": ben: not good [NOUN zipper]  text=zipper  adjective=good\n"));
}

#[test]
fn sentences_are_numbered_across_batches() {
    let scratch = Scratch::new();
    scratch.write("t.ptb", "(S (X a) (X b))\n".repeat(3000) + "(S (X c))");
    let row = scratch.run(&["search", "c", "t.ptb", "-f", "json", "--threads", "3"]).ok();
    assert!(row.contains("\"sentence\":3001"), "{row}");
}

#[test]
fn a_switch_is_what_it_is_in_metrics() {
    let scratch = Scratch::new();
    scratch.write("t.tsv", "siya\ttl\tPRON\nnag-drive\tmixed\tVERB\n\nkay\ttl\tADP\nJohn\ten\tPROPN\n");
    for (flags, count) in
        [(&[][..], "0\n"), (&["--names", "keep"], "1\n"), (&["--mixed", "keep"], "1\n"), (&["--mixed", "split"], "1\n")]
    {
        assert_eq!(
            scratch.run(&[&["search", "{switch} !> __", "t.tsv", "-c"], flags].concat()).ok(),
            count,
            "{flags:?}"
        );
    }
}

#[test]
fn escape_codes_stay_text() {
    let scratch = Scratch::new();
    scratch.write("\x1b[1m.conllu", conllu(&[("\x1b[2J", "a\x1b[3m/a/NOUN/0/root")]));
    for flags in [&[][..], &["--count-by", "file,speaker,n"]] {
        let shown = scratch.run(&[&["search", "NOUN=n", "\x1b[1m.conllu"], flags].concat()).ok();
        assert!(shown.contains("[3m") && !shown.contains('\x1b'), "{shown:?}");
    }
}

#[test]
fn a_grammar_without_heads_says_so() {
    let grammar = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/v1/sample.grammar");
    let search =
        |pattern| Scratch::new().run(&["search", pattern, "--text", "Kumain ang bata", "--grammar", grammar, "-c"]);
    assert!(search("__{rel nsubj}").fails(1).contains("the grammar has no heads"));
    let by_rules = search("__ <<# __ !> __");
    assert!(by_rules.stderr.contains("the grammar has no heads"), "{}", by_rules.stderr);
    assert_eq!(by_rules.ok(), "1\n");
}

#[test]
fn a_language_goes_by_either_of_its_codes_and_signs_by_none() {
    let mut sentence = sentence();
    for (word, code) in [(1, "und"), (3, "eng"), (4, "univ")] {
        sentence.words[word].lang = Some(code.into());
    }
    assert_eq!(named("NP{en}", &sentence), ["NP3", "NP7"]);
    assert_eq!(named("PP{own tgl}", &sentence), ["PP2", "PP6"]);
    assert!(named("S{en|tl|mixed}", &sentence).is_empty());
}
