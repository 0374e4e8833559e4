//! `parirala metrics`, against the papers' own programs and on the samples.

mod common;

use common::{Scratch, sample, shared};
use serde_json::{Value, json};

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn the_measures_match_guzmans_program_to_six_decimals() {
    let expected = shared("data/expected/metrics.tsv");
    let expected = std::fs::read_to_string(expected).unwrap();
    let rows: Vec<Vec<&str>> = expected.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 4);
    for row in &rows[1..] {
        let file = shared(&format!("data/{}", row[0]));
        // The program knows no documents, of which the Frisian file has 400, and reads `Lang=tr|CSID=MIXED` as `tr`.
        let mut args = vec!["metrics", &file, "--languages", row[1], "--names", "keep", "--running-text", "-f", "json"];
        args.extend(row[0].contains("turkish").then_some("--rename=mixed=tr"));
        let ours = json(&Scratch::new().run(&args).ok());
        assert_eq!(ours["words"].to_string(), row[2], "{}", row[0]);
        for (name, value) in rows[0].iter().zip(row).skip(3) {
            assert_eq!(format!("{:.6}", ours[name].as_f64().unwrap()), *value, "{name} of {}", row[0]);
        }
    }
}

/// Our results under the names that Pattichis's programs use.
fn as_pattichis(ours: &Value) -> Value {
    let way = |rates: &Value, from: &str| {
        let found = rates["directions"].as_array().unwrap().iter().find(|way| way["from"] == from);
        found.map_or(json!(0), |way| way["switches"].clone())
    };
    let apart = |r: &Value| json!({"n": r["units"], "across": r["across"], "within": r["within"], "I_across": r["i_across"], "I_within": r["i_within"]});
    let combined = |r: &Value| {
        json!({
            "M": r["m_index"], "cs": r["switches"], "I": r["i_index"], "SE": way(r, "S"), "ES": way(r, "E"),
            "across": r["across"], "within": r["within"], "n": r["units"],
        })
    };
    json!({
        "emnlp2023": {"no_L": apart(&ours["without_lone_2023"]), "with_L": apart(&ours["with_lone_2023"]), "M": ours["m_index"]},
        "cl2025": {
            "IU_multi": combined(&ours["multi_word_2025"]),
            "IU_both": combined(&ours["both_2025"]),
            "word_multi": combined(&ours["words_multi_word_2025"]),
            "word_both": combined(&ours["words_both_2025"]),
        },
    })
}

fn assert_has_every_number(ours: &Value, expected: &Value, path: &str) {
    match expected.as_object() {
        Some(fields) => {
            fields.iter().for_each(|(key, field)| assert_has_every_number(&ours[key], field, &format!("{path}.{key}")))
        }
        None => {
            assert!((ours.as_f64().unwrap() - expected.as_f64().unwrap()).abs() < 1e-9, "{path}: {ours} for {expected}")
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn intonation_units_match_pattichiss_programs() {
    let expected = shared("data/expected/intonation-units.jsonl");
    let cases: Vec<Value> = std::fs::read_to_string(expected).unwrap().lines().map(json).collect();
    let mut sheet = String::from("speaker\ttext\tunit tags\tword tags\n");
    for (speaker, case) in cases.iter().enumerate() {
        for row in 0..case["iu_tags"].as_array().unwrap().len() {
            let [end, tags, word_tags] =
                ["final_char", "iu_tags", "word_tags"].map(|key| case[key][row].as_str().unwrap());
            sheet += &format!("{speaker}\t1{end}\t{tags}\t{word_tags}\n");
        }
    }
    let args = ["metrics", "units.tsv", "--column", "text", "--units", "--by", "speaker", "--format", "json"];
    let ours = Scratch::new().write("units.tsv", sheet).run(&args).ok();
    assert_eq!((ours.lines().count(), cases.len()), (49, 49));
    for (number, (ours, case)) in ours.lines().zip(&cases).enumerate() {
        let ours = as_pattichis(&json(ours));
        ["emnlp2023", "cl2025"]
            .iter()
            .for_each(|key| assert_has_every_number(&ours[key], &case[key], &format!("{number}.{key}")));
    }
}

#[test]
fn the_sample_corpus_with_its_phrases() {
    insta::assert_snapshot!(Scratch::new().run(&["metrics", &sample("taglish.conllu"), "--phrases"]).ok());
}

fn switches(scratch: &Scratch, args: &[&str]) -> Value {
    json(&scratch.run(&[&["metrics", "--format", "json"], args].concat()).ok())["switches"].clone()
}

#[test]
fn no_switch_lies_between_two_texts() {
    let word = |form: &str, lang: &str| format!("1\t{form}\t_\tNOUN\t_\t_\t_\t_\t_\tLang={lang}\n\n");
    let scratch = Scratch::new();
    scratch
        .write("lines.txt", "Kumain na ako.\nI already left.\n")
        .write("line.txt", "Kumain na ako. I already left.\n");
    scratch.write("rows.csv", "speaker,text\nAna,Kumain na ako.\nAna,I already left.\n");
    scratch.write("documents.conllu", word("oo", "tl") + "# newdoc id = 2\n" + &word("yes", "en"));
    scratch.write("paragraphs.conllu", word("oo", "tl") + "# newpar\n" + &word("yes", "en"));
    scratch.write("a.tsv", "oo\ttl\n").write("b.tsv", "yes\ten\n");
    scratch.run(&["parse", "lines.txt", "-o", "lines.conllu"]).ok();
    scratch.run(&["parse", "lines.txt", "-o", "lines.jsonl"]).ok();
    for file in ["lines.txt", "rows.csv", "documents.conllu", "lines.conllu", "lines.jsonl"] {
        assert_eq!([switches(&scratch, &[file]), switches(&scratch, &[file, "--running-text"])], [0, 1], "{file}");
    }
    assert_eq!([switches(&scratch, &["line.txt"]), switches(&scratch, &["paragraphs.conllu"])], [1, 1]);
    assert_eq!(switches(&scratch, &["a.tsv", "b.tsv", "--running-text"]), 0);
}

const NAMED: &str = "Si\ttl\tDET\nMary\ten\tPROPN\nito\ttl\tPRON\n";

#[test]
fn a_name_makes_no_switch_unless_it_is_kept() {
    let scratch = Scratch::new();
    scratch.write("in.tsv", NAMED);
    let switches = |names| {
        json(&scratch.run(&["metrics", "in.tsv", "--names", names, "--format", "json"]).ok())["switches"].clone()
    };
    assert_eq!([switches("skip"), switches("keep")], [0, 2]);
}

#[test]
fn an_undefined_value_is_shown_as_undefined() {
    let scratch = Scratch::new();
    scratch.write("in.tsv", NAMED);
    let text = scratch.run(&["metrics", "in.tsv"]).ok();
    assert!(text.lines().any(|line| line.starts_with("Memory") && line.contains("undefined")), "{text}");
    assert_eq!(json(&scratch.run(&["metrics", "in.tsv", "--format", "json"]).ok()).get("memory"), Some(&Value::Null));
    assert_eq!(json(&scratch.run(&["metrics", "--format", "json"]).ok()).get("m_index"), Some(&Value::Null));
}

#[test]
fn groups_gather_their_records_wherever_they_are() {
    let scratch = Scratch::new();
    scratch.write("in.csv", "Speaker,text\n=Ana,salamat po\nBen,thank you very much\n=Ana,magandang umaga\n");
    let csv = scratch.run(&["metrics", "in.csv", "--by", "speaker", "--names", "keep", "--format", "csv"]).ok();
    let starts: Vec<_> = csv.lines().map(|line| line.split(',').step_by(2).take(2).collect::<Vec<_>>()).collect();
    assert_eq!(starts, [["group", "sentences"], ["'=Ana", "2"], ["Ben", "1"]]);
    assert_eq!(scratch.run(&["metrics", "in.csv", "--by", "record", "--format", "json"]).ok().lines().count(), 3);
    assert!(
        scratch
            .run(&["metrics", "in.csv", "--by", "age"])
            .fails(1)
            .contains("no column is called `age`; group by Speaker")
    );
}

#[test]
fn two_spellings_of_a_group_are_pointed_out() {
    let run = Scratch::new()
        .write("in.csv", "speaker,text\nAna,oo\nANA.,hindi\n")
        .run(&["metrics", "in.csv", "--by", "speaker"]);
    assert!(run.stderr.contains("`Ana` and `ANA.` are measured apart"), "{run:?}");
}

#[test]
fn a_mistyped_language_is_pointed_out() {
    let run = Scratch::new().write("in.tsv", NAMED).run(&["metrics", "in.tsv", "--languages", "tl,enn"]);
    assert!(run.stderr.contains("no word that counts has the language `enn`"), "{run:?}");
}

#[test]
fn switches_and_stretches_are_listed_with_their_phrases() {
    let scratch = Scratch::new();
    let words = [
        "Bumili\t_\tVERB\t_\t_\t0\troot\t_\tLang=tl",
        "ng\t_\tADP\t_\t_\t4\tcase\t_\tLang=tl",
        "new\t_\tADJ\t_\t_\t4\tamod\t_\tLang=en",
        "phone\t_\tNOUN\t_\t_\t1\tobj\t_\tLang=en",
        "kahapon\t_\tADV\t_\t_\t1\tadvmod\t_\tLang=tl",
    ];
    let lines: String = words.iter().zip(1..).map(|(word, id)| format!("{id}\t{word}\n")).collect();
    scratch.write("in.conllu", format!("# speaker = Ana\n{lines}"));
    let list = |what| scratch.run(&["metrics", "in.conllu", "--list", what, "--format", "csv"]).ok();
    insta::assert_snapshot!(list("switches") + &list("stretches"), @r"
    record,word,before,after,from,to,tag_before,tag_after,phrase,edge,is_switch,sentence,left_context,right_context,file,speaker,other_columns
    1,3,ng,new,tl,en,ADP,ADJ,PP,start,true,1,Bumili,phone kahapon,in.conllu,Ana,
    1,5,phone,kahapon,en,tl,NOUN,ADV,S,end,true,1,Bumili ng new,,in.conllu,Ana,
    record,word,text,language,length,is_constituent,label,chance,kind,chance_of_crossing,sentence,left_context,right_context,file,speaker,other_columns
    1,3,new phone,en,2,true,NP,0.25,phrase,0.75,1,Bumili ng,kahapon,in.conllu,Ana,
    ");
    let gaps = list("gaps");
    assert_eq!(
        Vec::from_iter(gaps.lines().map(|row| row.split(',').nth(10).unwrap())),
        ["is_switch", "false", "true", "false", "true"]
    );
}

#[test]
fn a_transcript_names_its_own_letters() {
    let scratch = Scratch::new();
    scratch.write("in.csv", "speaker;text;Unit Tags\nA;kumain na ako,;T\nA;sa canteen,;tl\nA;then I left.;E\nA;uh;F\n");
    assert!(scratch.run(&["metrics", "in.csv", "--units"]).stderr.contains("left out the tags F (1), T (2)"));
    assert!(scratch.run(&["metrics", "in.csv", "--units", "--languages", "tl,en"]).fails(2).contains("single letters"));
    assert!(
        scratch
            .run(&["metrics", "in.csv", "--units", "--unit-tags", "code"])
            .fails(1)
            .contains("no column is called `code`")
    );
    insta::assert_snapshot!(scratch.run(&["metrics", "in.csv", "--units", "--languages", "T,E"]).ok());
}

#[test]
fn plain_lines_are_tagged_as_units() {
    let lines = "kumain na ako kanina. Busog pa ako,\nbut I still want something sweet.\n";
    let ours = json(&Scratch::new().pipe(&["metrics", "--units", "--format", "json"], lines).ok());
    assert_eq!([&ours["multi_word_2025"]["units"], &ours["multi_word_2025"]["across"]], [2, 1]);
}
