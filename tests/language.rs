//! Language identification and mixed words.

mod common;

use common::{Scratch, sample, shared};
use parirala::read::{Options, Reader};
use parirala::{Parser, Sentence, Word};

fn treebank(path: &str) -> Vec<Sentence> {
    Reader::open(path, &Options::default()).unwrap().sentences().map(Result::unwrap).collect()
}

fn codes(words: &[Word]) -> String {
    words.iter().map(|word| word.lang.as_deref().unwrap_or("_")).collect::<Vec<_>>().join(" ")
}

fn morphemes(word: &Word) -> String {
    word.morphemes.iter().map(|piece| format!("{}/{}", piece.form, piece.lang)).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_built_in_model_reads_words_in_context() {
    let parser = Parser::builtin().unwrap().one_per_line(true);
    for (text, expected) in [
        ("May meeting at may exam ako", "tl en tl tl en tl"),
        ("You may sit at the back", "en en en en en en"),
        ("Ako’y nag-drive, don't worry", "tl tl mixed other en en en"),
        ("nakakamiss magdradrive finollow i-send nag download", "mixed mixed mixed mixed tl en"),
        ("bagong phone 😂 @ana 24", "tl tl en other other other"),
        ("grabeeee GRABE d2 n aq", "tl tl tl tl tl"),
        ("mabait ang may-ari ng ilaw sa ilog", "tl tl tl tl tl tl tl"),
        ("Thank you po sa video", "en en tl tl en"),
    ] {
        assert_eq!(codes(&parser.parse(text).unwrap()[0].words), expected, "{text}");
    }
}

#[test]
fn the_built_in_model_finds_the_stem_among_the_affixes() {
    let parser = Parser::builtin().unwrap();
    for expected in [
        "nakaka/tl miss/en",
        "mag/tl dra/tl drive/en",
        "f/en in/tl ollow/en",
        "I-/tl send/en",
        "nag/tl te-/tl text/en",
        "chini/tl check/en",
        "k/en in/tl onfirm/en",
        "ch/en um/tl eck/en",
        "pinag/tl meeting/en an/tl",
        "nag/tl ko/tl compute/en",
        "mag-/tl check-in/en",
    ] {
        let word: String = expected.split(' ').map(|piece| &piece[..piece.len() - 3]).collect();
        assert_eq!(morphemes(&parser.parse(&format!("{word} ko na")).unwrap()[0].words[0]), expected);
    }
}

#[test]
fn the_lexicon_overrules_the_built_in_model() {
    let scratch = Scratch::new();
    scratch.write("mine.csv", "office,tl,PROPN\n");
    let run = scratch.run(&["parse", "--lexicon", "mine.csv", "--format", "tagged", "--text", "Nasa office ako"]);
    assert!(run.ok().contains("office\ttl\tPROPN\n"));
}

#[test]
fn the_sample_files_hold_the_same_sentences() {
    let convert = |format| Scratch::new().run(&["convert", &sample("taglish.conllu"), "--format", format]).ok();
    let file = |name| std::fs::read_to_string(sample(name)).unwrap();
    assert_eq!(convert("ptb"), file("taglish.ptb"));
    assert_eq!(convert("tagged"), file("taglish.tsv"));
    let texts: String = treebank(&sample("taglish.conllu")).into_iter().map(|sentence| sentence.text + "\n").collect();
    assert_eq!(texts, file("taglish.txt"));
}

#[test]
fn the_linker_is_not_split_from_another_languages_sample() {
    let scratch = Scratch::new();
    scratch.write("en.txt", "They were dating all summer.\n".repeat(200)).write("tl.txt", "Dati siyang guro dito.\n");
    let samples = ["--sample", "en=en.txt", "--sample", "tl=tl.txt"];
    scratch.run(&[&["learn", &sample("taglish.conllu"), "--passes", "1", "-o", "g"], &samples[..]].concat()).ok();
    assert!(scratch.run(&["parse", "--grammar", "g", "-f", "tagged", "--text", "dati"]).ok().starts_with("dati\ttl"));
}

#[test]
fn english_words_that_are_commoner_in_taglish_are_still_english() {
    let parsed = Parser::builtin().unwrap().parse("Okay naman ang bubble wrap ni Moreno").unwrap();
    assert_eq!(codes(&parsed[0].words), "en tl tl en en tl tl");
}

const SPANISH: &str = "Quiero comprar una casa grande.\nLa casa de mi madre es bonita.\n";
const ENGLISH: &str = "We walk through the weekend market.\nThe weather was worth the wait.\n";

/// A folder with the grammar `g`, which is learned from samples of Spanish and English.
fn spanglish(flags: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    scratch
        .write("es.txt", SPANISH.repeat(9))
        .write("en.txt", ENGLISH.repeat(9))
        .write("in.txt", "Quiero una weekend market\n");
    scratch.run(&[&["learn", "--sample", "es=es.txt", "--sample", "en=en.txt", "-o", "g"], flags].concat()).ok();
    scratch
}

/// One column of tagged output.
fn column(tagged: &str, index: usize) -> String {
    tagged.lines().filter_map(|line| line.split('\t').nth(index)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_grammar_from_samples_gives_languages_and_says_that_it_has_no_tagger() {
    let scratch = spanglish(&[]);
    let run = |args: &[&str]| scratch.run(&[args, &["--grammar", "g", "in.txt"]].concat());
    assert_eq!(run(&["parse", "-f", "tagged"]).ok(), "Quiero\tes\nuna\tes\nweekend\ten\nmarket\ten\n\n");
    assert!(run(&["metrics", "-f", "json"]).ok().contains(r#""m_index":1.0"#));
    for job in
        [&["matrix", "--clauses"][..], &["parse"], &["search", "NP"], &["metrics", "--phrases"], &["table", "build"]]
    {
        let message = run(job).fails(1);
        assert!(message.contains("no tagger") && message.contains("--borrow-tagger"), "{message}");
    }
    scratch.run(&["learn", "--from", "g", "--sample", "es=in.txt", "-o", "more"]).ok();
    let refused = scratch.run(&["learn", "--from", "g", &sample("taglish.conllu"), "-o", "more"]).fails(1);
    assert!(refused.contains("no tagger to refine"), "{refused}");
}

#[test]
fn words_with_languages_but_no_tags_teach_no_tagger() {
    let scratch = Scratch::new();
    scratch.write("in.tsv", "quiero\tes\nuna\tes\nweekend\ten\n\n".repeat(12));
    assert!(scratch.run(&["learn", "in.tsv", "-o", "g"]).stderr.contains("no tags or trees"));
    assert_eq!(scratch.run(&["parse", "--grammar", "g", "-f", "tagged", "--text", "una"]).ok(), "una\tes\n\n");
}

#[test]
fn a_tagger_is_borrowed_on_request() {
    let tagged = spanglish(&["--borrow-tagger"]).run(&["parse", "--grammar", "g", "-f", "tagged", "in.txt"]).ok();
    assert_eq!((column(&tagged, 1).as_str(), column(&tagged, 2).split(' ').count()), ("es es en en", 4));
}

#[test]
fn a_sample_of_a_related_language_is_set_aside_but_not_against_the_lexicon() {
    let relative = Scratch::new();
    relative.write("pt.txt", "Eu quero comprar uma casa nova.\n".repeat(9));
    let scratch = spanglish(&["--sample", &format!("und={}", relative.path("pt.txt").display())]);
    scratch.write("mine.csv", "nova,gl\n");
    let args = ["parse", "--grammar", "g", "-f", "tagged", "--lexicon", "mine.csv", "--text"];
    let languages = |text| column(&scratch.run(&[&args[..], &[text]].concat()).ok(), 1);
    assert_eq!(languages("Eu quero uma casa nova. The weather was 寒い"), "und und und und gl other en en en und");
}

/// CoNLL-U for sentences of tagged words, where `word/code` has a language.
fn partly_marked(sentences: &[&str]) -> String {
    let line = |(word, id): (&str, usize)| {
        let (form, misc) =
            word.split_once('/').map_or((word, "_".into()), |(form, code)| (form, format!("Lang={code}")));
        format!("{id}\t{form}\t_\tNOUN\t_\t_\t_\t_\t_\t{misc}\n")
    };
    sentences.iter().map(|sentence| sentence.split(' ').zip(1..).map(line).collect::<String>() + "\n").collect()
}

#[test]
fn a_file_with_another_language_is_never_filled_in() {
    let scratch = Scratch::new();
    scratch.write("komi.conllu", partly_marked(&["ме локті .", "тэ школа/ru"]));
    scratch.write("taglish.conllu", partly_marked(&["kumain ako office/eng the meeting"]));
    let counted = |args: &[&str]| {
        let json = scratch.run(&[&["metrics", "-f", "json"], args].concat()).ok();
        ["unmarked", "kpv", "ru", "en", "eng", "tl"]
            .into_iter()
            .filter(|code| json.contains(&format!("\"{code}\"")))
            .collect::<Vec<_>>()
    };
    assert_eq!(counted(&["komi.conllu"]), ["unmarked", "ru"]);
    assert_eq!(counted(&["komi.conllu", "--rename", "_=kpv"]), ["kpv", "ru"]);
    assert_eq!(counted(&["taglish.conllu"]), ["en", "tl"]);
    assert_eq!(counted(&["komi.conllu", "taglish.conllu"]), ["unmarked", "ru", "en", "tl"]);

    let late = scratch.pipe(&["parse", "--input-format", "conllu"], partly_marked(&["ako", "школа/ru"])).fails(1);
    assert!(late.contains("lacks `ru`") && late.contains("--rename"), "{late}");
}

#[test]
fn three_letter_codes_are_the_grammars_own_and_are_kept() {
    let parse = |tagalog: &str, english: &str, format: &str| {
        let words = format!("Pumunta\t{tagalog}\nako\t{tagalog}\nsa\t{tagalog}\nnew\t{english}\noffice\t{english}\n");
        Scratch::new().pipe(&["parse", "--input-format", "tagged", "-f", format], words).ok()
    };
    assert_eq!(parse("tgl", "eng", "ptb"), parse("tl", "en", "ptb"));
    assert_eq!(column(&parse("tgl", "eng", "tagged"), 1), "tgl tgl tgl eng eng");
}

/// The percentage of a file's sentences of eight words or more that the built-in model calls `und`.
fn undetermined(name: &str) -> f64 {
    let text = std::fs::read_to_string(shared(name)).unwrap();
    let lines = text
        .lines()
        .filter_map(|line| if name.ends_with(".txt") { Some(line) } else { line.strip_prefix("# text = ") });
    let (parser, mut counts) = (Parser::builtin().unwrap(), [0.0; 2]);
    for sentence in lines.flat_map(|line| parser.parse(line).unwrap()) {
        let languages: Vec<_> =
            sentence.words.iter().filter_map(|word| word.lang.as_deref()).filter(|code| *code != "other").collect();
        if languages.len() >= 8 {
            counts[usize::from(languages.iter().all(|code| *code == "und"))] += 1.0;
        }
    }
    100.0 * counts[1] / (counts[0] + counts[1])
}

#[test]
#[ignore = "needs ../shared"]
fn the_built_in_model_sets_other_languages_aside_and_keeps_its_own() {
    for name in ["data/turkish-german/dev.txt", "data/spanish-english/spanish-pud.conllu"] {
        assert!(undetermined(name) >= 95.0, "{name}");
    }
    for name in
        ["data/social/dev.txt", "data/taglish/dev.txt", "data/taglish/dev-textspeak.txt", "data/english/dev.txt"]
    {
        assert!(undetermined(name) <= 0.5, "{name}");
    }
    let cebuano = Parser::builtin().unwrap().parse("Wala ko kabalo kung asa siya moadto ugma sa buntag").unwrap();
    assert_eq!(codes(&cebuano[0].words), ["und"; 10].join(" "));
}

#[test]
fn the_built_in_model_gives_roots_stems_and_lemmas() {
    let parsed = Parser::builtin().unwrap().parse("Nagustuhan ko ang mga items na nadeliver").unwrap();
    let lemmas: Vec<_> = parsed[0].words.iter().filter_map(|word| word.lemma.as_deref()).collect();
    assert_eq!(lemmas, ["gusto", "ko", "ang", "mga", "item", "na", "deliver"]);
}

#[test]
fn a_treebank_teaches_lemmas_and_an_undetermined_sentence_still_gets_a_tree() {
    let sentence = |root: &str| {
        format!(
            "1\tnag{root}\t{root}\tVERB\t_\t_\t0\troot\t_\tLang=tl\n2\tako\tako\tPRON\t_\t_\t1\tnsubj\t_\tLang=tl\n\n"
        )
    };
    let roots = "sulat basa lakad dala hanap linis tanim sayaw bigay luto".split(' ');
    let scratch = Scratch::new();
    scratch.write("in.conllu", roots.map(sentence).collect::<String>().repeat(3));
    scratch.run(&["learn", "in.conllu", "--passes", "1", "-o", "g"]).ok();
    let grammar = parirala::Grammar::find(scratch.path("g")).unwrap();
    assert!(grammar.has_lemmas());
    let parser = Parser::new(parirala::Options { grammar: Some(grammar), ..Default::default() }).unwrap();
    assert_eq!(parser.parse("Naglaba ako").unwrap()[0].words[0].lemma.as_deref(), Some("laba"));

    let foreign = &parser.parse("wir fahren morgen früh zurück").unwrap()[0];
    assert_eq!(codes(&foreign.words), "und und und und und");
    assert!(foreign.tree.is_some() && foreign.words.iter().all(|word| word.pos.is_some()));
}
