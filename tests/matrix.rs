//! `parirala matrix`, against the authors' answers and on the samples.

mod common;

use common::{Scratch, sample, shared};
use serde_json::Value;

#[test]
#[ignore = "needs ../shared"]
fn the_singleton_principle_matches_the_authors_apart_from_their_slip() {
    let expected = shared("data/expected/singleton-principle.tsv");
    let expected = std::fs::read_to_string(expected).unwrap().to_lowercase();
    let cases: Vec<Vec<&str>> = expected.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    let sentence =
        |case: &Vec<&str>| case[0].split(' ').map(|language| format!("w\t{language}\tNOUN\n")).collect::<String>();
    let tagged = cases.iter().map(sentence).collect::<Vec<_>>().join("\n");

    let ours = Scratch::new().write("in.tsv", tagged).run(&["matrix", "in.tsv", "--list"]).ok();
    let ours: Vec<Vec<&str>> = ours.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!((ours.len(), cases.len()), (510, 510));
    let mut differences = Vec::new();
    for (case, row) in cases.iter().zip(&ours) {
        assert_eq!(row[4], case[2], "word majority of {}", case[0]);
        differences.extend((row[2] != case[1]).then_some((case[0], row[2])));
    }
    assert_eq!(differences, [("en es en", "en"), ("es en es", "es")]);
}

#[test]
#[ignore = "needs ../shared"]
fn miami_gives_the_documented_coverage_and_agreement() {
    let miami = shared("data/other-pairs/miami-mixed.tsv");
    let ours =
        Scratch::new().run(&["matrix", &miami, "--names", "keep", "--discover", "--predict", "--format", "json"]).ok();
    let ours: Value = serde_json::from_str(&ours).unwrap();
    let (conventional, best) = (&ours["agreement"]["singleton~system_morpheme"], &ours["discovery"]["best"]);
    let printed = |figure: &Value| format!("{:.2}", figure.as_f64().unwrap());
    let coverages = [&ours["methods"]["singleton"], &ours["methods"]["system_morpheme"], best];
    assert_eq!(coverages.map(|method| printed(&method["coverage"])), ["0.47", "0.49", "0.48"]);
    let agreements = [conventional, best, &ours["prediction"]];
    assert_eq!(agreements.map(|method| printed(&method["mcc"])), ["0.54", "0.56", "0.38"]);
    assert_eq!(agreements.map(|method| printed(&method["mcc_where_both_decide"])), ["0.96", "0.96", "0.88"]);
    assert_eq!([&ours["mixed"], &best["top"]], [2976, 5]);
}

#[test]
fn the_sample_corpus_by_clause() {
    insta::assert_snapshot!(Scratch::new().run(&["matrix", &sample("taglish.conllu"), "--clauses", "--discover"]).ok());
}

#[test]
fn the_decision_tree_is_seeded() {
    let run = |seed| Scratch::new().run(&["matrix", &sample("taglish.tsv"), "--predict", "--seed", seed]).ok();
    assert!(run("1").contains("Its most important features"));
    assert_eq!(run("1"), run("1"));
    assert_ne!(run("1"), run("2"));
}

#[test]
fn frequencies_can_come_from_other_text() {
    let scratch = Scratch::new();
    scratch.write("other.tsv", "na\ttl\tPART\nna\ttl\tPART\nang\ttl\tDET\n");
    let args = ["matrix", &sample("taglish.tsv"), "--discover", "--frequencies", "other.tsv", "--format", "json"];
    let ours: Value = serde_json::from_str(&scratch.run(&args).ok()).unwrap();
    let ranking = ours["discovery"]["rankings"]["tl"].as_array().unwrap();
    assert_eq!(ranking.iter().map(|class| &class["tag"]).collect::<Vec<_>>(), ["PART", "DET"]);
}

#[test]
fn another_tag_set_needs_its_own_classes() {
    let scratch = Scratch::new();
    scratch.write("in.tsv", "the\ten\tDT\ncasa\tes\tNC\n");
    assert!(scratch.run(&["matrix", "in.tsv"]).stderr.contains("--classes"));
    assert!(
        scratch
            .run(&["matrix", "in.tsv", "--classes", "DT", "--list"])
            .ok()
            .contains("\n1\ttrue\t-\ten\t-\tthe casa\t")
    );
}

#[test]
fn the_tree_can_learn_from_parallel_text() {
    let pair = |n| {
        format!(
            "My sister sold {n} cars to a friend .\tMi hermana vendió {n} coches a un amigo .\t0-0 1-1 2-2 3-3 4-4 5-5 6-6 7-7 8-8\n"
        )
    };
    let scratch = Scratch::new();
    scratch.write("aligned.tsv", (10..50).map(pair).collect::<String>());
    let parallel = ["--predict", "--parallel", "aligned.tsv", "--languages", "en,es", "--format", "json"];
    let ours: Value =
        serde_json::from_str(&scratch.run(&[&["matrix", &sample("taglish.tsv")][..], &parallel].concat()).ok())
            .unwrap();
    assert_eq!(ours["prediction"]["simulated"], 40);
    assert!(ours["prediction"]["features"].as_array().unwrap().iter().any(|feature| feature["language"] == "es"));
}
