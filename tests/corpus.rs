//! What `metrics`, `matrix`, `switches`, `report` and `table` do alike: the words that count, groups and listings.

mod common;

use common::{Scratch, sample};
use serde_json::{Value, json};

/// A sentence of CoNLL-U from words such as `oo/INTJ/tl`, with no tree.
fn said(speaker: &str, words: &str) -> String {
    let line = |(word, id): (&str, u32)| {
        let [form, tag, lang] = word.split('/').collect::<Vec<_>>()[..] else { panic!("{word}") };
        format!("{id}\t{form}\t_\t{tag}\t_\t_\t_\t_\t_\tLang={lang}\n")
    };
    format!("# speaker = {speaker}\n{}\n", words.split(' ').zip(1..).map(line).collect::<String>())
}

fn run(scratch: &Scratch, command: &str) -> common::Run {
    scratch.run(&command.split(' ').collect::<Vec<_>>())
}

fn rows(scratch: &Scratch, command: &str) -> Vec<Value> {
    run(scratch, &format!("{command} -f json")).ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

const COMMANDS: [&str; 6] = ["metrics", "metrics --list gaps", "matrix", "switches --folds 2", "report", "table build"];

#[test]
fn und_is_left_out_and_counted_and_a_file_of_it_is_refused() {
    let scratch = Scratch::new();
    let mixed = said("Ana", "ang/DET/tl salamat/NOUN/und phone/NOUN/en mo/PRON/tl Bea/NOUN/ne").repeat(4);
    scratch.write("some.conllu", &mixed).write("most.conllu", said("Ana", "la/X/und casa/X/und mo/PRON/tl"));
    for command in COMMANDS {
        let kept = run(&scratch, &format!("{command} some.conllu"));
        assert!(kept.stderr.contains("no language: und 4, ne 4"), "{command}: {}", kept.stderr);
        assert_eq!(kept.status, Some(0), "{command}");
        let refusal = run(&scratch, &format!("{command} some.conllu most.conllu -o never")).fails(1);
        assert!(refusal.contains("most.conllu: 2 of 3 words are `und`") && refusal.contains("--grammar"), "{refusal}");
        assert!(!scratch.path("never").exists());
        run(&scratch, &format!("{command} some.conllu most.conllu --allow-und")).ok();
    }
    let measures = &rows(&scratch, "metrics some.conllu")[0];
    assert_eq!([&measures["words"], &measures["switches"], &measures["und_words"]], [12, 8, 4]);
    assert_eq!(measures["left_out"], json!({ "ne": 4, "und": 4 }));
    assert!(!run(&scratch, "table build some.conllu").ok().contains("\"und\""));
}

#[test]
fn a_sheet_of_unit_tags_needs_no_grammar_for_its_text() {
    let scratch = Scratch::new();
    let row = "y entonces fuimos todos a la casa de mis abuelos para cenar,SL\n";
    scratch.write("in.csv", format!("text,unit tags\n{row}{row}"));
    assert_eq!(rows(&scratch, "metrics in.csv --units")[0]["with_lone_2023"]["across"], 1);
    assert_eq!(rows(&scratch, "metrics in.csv in.csv --units")[0]["with_lone_2023"]["i_across"], 1.0);
}

#[test]
fn two_codes_for_one_language_are_one_language() {
    let scratch = Scratch::new();
    scratch.write("long.tsv", "oo\ttgl\nyes\teng\n").write("short.tsv", "oo\ttl\nyes\ten\n");
    for files in ["long.tsv short.tsv", "long.tsv --languages en,tl"] {
        let measures = &rows(&scratch, &format!("metrics {files}"))[0];
        assert_eq!(
            (measures["languages"].as_array().unwrap().len(), &measures["m_index"]),
            (2, &json!(1.0)),
            "{files}"
        );
    }
}

#[test]
fn the_indices_count_only_the_gaps_inside_texts() {
    let scratch = Scratch::new();
    let text = format!("# newdoc\n{}", said("Ana", "a/X/tl b/X/tl c/X/en"));
    let measures = &rows(scratch.write("in.conllu", text.repeat(3)), "metrics in.conllu")[0];
    assert_eq!([&measures["texts"], &measures["switches"]], [3, 3]);
    assert_eq!([&measures["i_index"], &measures["memory"]], [&json!(0.5), &Value::Null]);
}

#[test]
fn tables_and_measures_agree_on_what_a_switch_is() {
    let scratch = Scratch::new();
    scratch.write("in.conllu", said("Ana", "siya/PRON/tl nag-drive/VERB/mixed kay/ADP/tl John/PROPN/en daw/PART/tl"));
    run(&scratch, "table build in.conllu -o t.json").ok();
    for (flags, switches) in [("--names skip", 0), ("--names keep", 2), ("--mixed keep", 2)] {
        assert_eq!(rows(&scratch, &format!("metrics in.conllu {flags}"))[0]["switches"], switches);
        for tags in ["upos", "thesis"] {
            let pairs = run(&scratch, &format!("table show t.json --switches --tags {tags} {flags} -f csv")).ok();
            assert_eq!(pairs.lines().count() - 1, switches, "{flags} {tags}");
        }
    }
}

fn conversation() -> Scratch {
    let scratch = Scratch::new();
    let (ana, ben) = ("ang/DET/tl bago/ADJ/tl phone/NOUN/en", "the/DET/en old/ADJ/en relo/NOUN/tl");
    let turns = (said("Ana", ana) + &said("../Ben", ben)).repeat(3) + &said("Cy", "oo/INTJ/tl");
    scratch.write("in.conllu", turns);
    scratch
}

#[test]
fn matrix_and_switches_take_each_speaker_apart() {
    let scratch = conversation();
    let matrix = rows(&scratch, "matrix in.conllu --by speaker");
    let answers =
        Vec::from_iter(matrix.iter().map(|row| json!([row["group"], row["methods"]["singleton"]["languages"]])));
    assert_eq!(answers, [json!(["Ana", { "tl": 3 }]), json!(["../Ben", { "en": 3 }]), json!(["Cy", {}])]);
    for by in ["speaker", "sentence"] {
        let csv = run(&scratch, &format!("matrix in.conllu --by {by} -f csv")).ok();
        let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().collect::<Result<_, _>>().unwrap();
        assert_eq!(rows.len(), if by == "speaker" { 3 } else { 7 });
        assert!(csv.contains("methods.singleton.languages.en") && csv.contains("methods.singleton.languages.tl"));
    }
    let switches = rows(&scratch, "switches in.conllu --by speaker --folds 3");
    assert_eq!([&switches[0]["switches"], &switches[1]["switches"]], [3, 3]);
    assert!(switches[2]["error"].as_str().unwrap().contains("no sentence switches"));
    assert!(run(&scratch, "switches in.conllu --by speaker").fails(1).contains("10 folds"));
}

#[test]
fn each_speaker_gets_a_table_and_they_merge_into_the_whole() {
    let scratch = conversation();
    assert!(run(&scratch, "table build in.conllu --by speaker -o t.json").fails(2).contains("name a folder"));
    assert!(run(&scratch, "table build in.conllu --by speaker -o tables").stderr.contains("\"Cy\" has no pair"));
    let pairs = |command| serde_json::from_str::<Value>(&run(&scratch, command).ok()).unwrap()["pairs"].clone();
    assert_eq!(pairs("table merge tables/Ana.table.json tables/___Ben.table.json"), pairs("table build in.conllu"));
}

#[test]
fn the_report_compares_the_speakers() {
    let scratch = conversation();
    let page = run(&scratch, "report in.conllu").ok();
    assert!(page.contains("Measures by speaker") && page.contains("id=\"languages-by-group\""));
    assert!(page.contains("<td>Ana</td><td class=\"number\">9</td>"));
    assert!(run(&scratch, "report in.conllu --by age").fails(1).contains("no column is called `age`"));
}

#[test]
fn every_listing_carries_the_other_columns_and_the_sentences_number() {
    let scratch = conversation();
    let listings = [
        "metrics in.conllu --list gaps",
        "metrics in.conllu --list switches",
        "metrics in.conllu --list stretches",
        "matrix in.conllu --list",
        "switches predict --train in.conllu in.conllu",
        "table examples :en NOUN:tl in.conllu",
    ];
    for listing in listings {
        let rows = rows(&scratch, listing);
        let row = rows.iter().find(|row| row["sentence"] == 2).unwrap();
        assert_eq!(row["columns"]["speaker"], "../Ben", "{listing}");
        assert!(run(&scratch, &format!("{listing} -f csv")).ok().contains(",../Ben,"), "{listing}");
    }
}

#[test]
fn languages_that_no_grammar_knows_get_all_that_needs_only_languages() {
    let scratch = Scratch::new();
    scratch.write("in.tsv", "mae\tcy\no\tcy\nlovely\ten\n\n".repeat(10));
    assert_eq!(rows(&scratch, "metrics in.tsv")[0]["switches"], 19);
    let gap = &rows(&scratch, "metrics in.tsv --list gaps")[1];
    assert_eq!([&gap["after"], &gap["is_switch"], &gap["phrase"]], [&json!("lovely"), &json!(true), &Value::Null]);
    let methods = &rows(&scratch, "matrix in.tsv")[0]["methods"];
    assert_eq!(
        [&methods["singleton"]["languages"]["cy"], &methods["system_morpheme"]["coverage"]],
        [&json!(10), &Value::Null]
    );
    assert_eq!(rows(&scratch, "switches in.tsv")[0]["switches"], 10);

    // A few sentences that the grammar can take don't stand for the rest.
    scratch.write("in.tsv", "it\ten\nis\ten\n\n".to_owned() + &scratch.read("in.tsv"));
    for command in ["metrics in.tsv --phrases", "matrix in.tsv --discover", "table build in.tsv"] {
        let refused = run(&scratch, command);
        assert!(refused.stdout.is_empty() && refused.fails(1).matches("--grammar").count() == 1, "{command}");
    }
}

#[test]
fn intervals_draw_whole_texts_or_speakers() {
    // Of 400 texts of two words, half have a switch: 0.5 ± 1.96 × 0.025.
    let text =
        |n: usize| format!("# newdoc\n{}", said(["Ana", "Ben"][n % 2], ["a/X/tl b/X/en", "a/X/tl b/X/tl"][n % 2]));
    let scratch = Scratch::new();
    scratch.write("in.conllu", (0..400).map(text).collect::<String>());
    let interval = |flags: &str| {
        let found = &rows(&scratch, &format!("metrics in.conllu --intervals {flags}"))[0]["intervals"]["i_index"];
        ["low", "high"].map(|end| found[end].as_f64().unwrap())
    };
    let [low, high] = interval("--seed 1");
    assert!((low - 0.451).abs() < 0.008 && (high - 0.549).abs() < 0.008, "{low} {high}");
    assert_eq!(interval("--seed 1"), [low, high]);
    assert_ne!(interval("--seed 2 --samples 100"), interval("--seed 3 --samples 100"));
    assert_eq!(interval("--resample speaker"), [0.0, 1.0]);
    assert!(run(&scratch, "metrics in.conllu --intervals --running-text").fails(1).contains("--resample speaker"));
}

#[test]
fn escape_codes_stay_text() {
    let scratch = Scratch::new();
    let code = "\x1b[2J\u{9b}";
    scratch.write("in.conllu", said(code, &format!("a{code}/NOUN/tl b/NOUN/en c/N{code}/en d/NOUN/tl")).repeat(2));
    run(&scratch, "table build in.conllu -o t.json").ok();
    let commands = [
        "metrics in.conllu --by speaker --phrases",
        "metrics in.conllu --list gaps",
        "matrix in.conllu --list",
        "matrix in.conllu --discover --by speaker",
        "table show t.json",
        "table compare t.json t.json",
        "table examples :tl :en in.conllu",
    ];
    let formats =
        commands.iter().flat_map(|command| ["text", "csv", "json"].map(|format| format!("{command} -f {format}")));
    for command in
        formats.chain(["table build in.conllu", "table show t.json -f svg", "report in.conllu"].map(String::from))
    {
        let printed = run(&scratch, &command).ok();
        assert!(printed.contains("[2J") && !printed.contains(['\x1b', '\u{9b}']), "{command}");
    }
}

#[test]
fn the_report_masks_what_could_identify_someone() {
    let scratch = Scratch::new();
    let words = "Tawagan/VERB/tl mo/PRON/tl ang/DET/tl office/NOUN/en 09171234567/NUM/other @ana_cruz/X/other";
    scratch.write("in.conllu", said("@bea_99", words) + &said("Ben", "oo/INTJ/tl"));
    let page = run(&scratch, "report in.conllu").ok();
    assert!(page.contains("id=\"tree-1\"") && page.contains("[number]") && page.contains("[handle]"));
    assert!(["09171234567", "ana_cruz", "bea_99"].iter().all(|secret| !page.contains(secret)));
}

#[test]
fn a_second_report_leaves_only_its_own_figures_and_other_files() {
    let scratch = Scratch::new();
    scratch.write("in.conllu", said("Ana", "oo/INTJ/tl po/PART/tl"));
    scratch.run(&["report", &sample("taglish.conllu"), "--plots", "plots"]).ok();
    scratch.write("plots/tree-2.svg", "<svg>mine</svg>").write("plots/kept.svg", scratch.read("plots/tree-1.svg"));
    run(&scratch, "report in.conllu --plots plots").ok();
    let exists = |name| scratch.path(&format!("plots/{name}.svg")).exists();
    assert_eq!(["tree-1", "switches-by-tags", "tree-2", "kept", "bands"].map(exists), [false, false, true, true, true]);
}

#[test]
fn a_heat_map_of_very_many_tags_keeps_to_those_that_can_be_read() {
    let scratch = Scratch::new();
    scratch.write("in.tsv", (0..1900).map(|tag| format!("w\ttl\tT{tag}\n")).collect::<String>());
    run(&scratch, "table build in.tsv -o t.json").ok();
    let svg = run(&scratch, "table show t.json -f svg").ok();
    assert!(svg.contains("cells are left out") && svg.len() < 500_000, "{}", svg.len());
}
