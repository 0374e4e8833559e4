//! `parirala score --evalb`.

mod common;

use common::{Run, Scratch, shared};

fn evalb(parameters: &str, gold: &str, test: &str) -> Run {
    let scratch = Scratch::new();
    scratch.write("rules.prm", parameters).write("gold", gold).write("test", test);
    scratch.run(&["score", "gold", "test", "--evalb", "rules.prm"])
}

/// The first sentence's row, with one space between its columns.
fn first_row(parameters: &str, gold: &str, test: &str) -> String {
    evalb(parameters, gold, test).ok().lines().nth(3).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs ../shared"]
fn the_reports_are_evalbs_to_the_byte() {
    for names in [
        ["data/penn/sample.gld", "data/penn/sample.tst", "data/penn/sample.prm", "data/expected/evalb-sample.txt"],
        [
            "data/penn/sample.gld",
            "data/penn/sample.tst",
            "data/penn/COLLINS.prm",
            "data/expected/evalb-sample-collins.txt",
        ],
        ["data/taglish/dev.ptb", "peers/udpipe-dev.ptb", "data/penn/upos.prm", "data/expected/evalb-udpipe-dev.txt"],
    ] {
        let [gold, test, parameters, expected] = names.map(shared);
        let report = Scratch::new().run(&["score", &gold, &test, "--evalb", &parameters]).ok();
        assert_eq!(report, std::fs::read_to_string(expected).unwrap());
    }
}

#[test]
fn error_and_skipped_sentences_leave_the_totals() {
    let gold = "(TOP (S (NP-SBJ (-NONE- *)) (VERB Uwi) (NP (DET ang) (NOUN bata)) (PUNCT !)))\n".repeat(4);
    let test = "(S (VP (VERB Uwi) (ADP ang)) (NOUN bata))\n\n(S (VERB Uwi))\n(S (VERB Uwi) (DET ang) (NOUN aso))\n";
    let parameters =
        "# Rules\r\nDELETE_LABEL TOP\r\nDELETE_LABEL -NONE-\r\n\r\nDELETE_LABEL\tPUNCT\r\nCUTOFF_LEN 4\r\n";
    let run = evalb(parameters, &gold, test);
    assert_eq!(run.stderr, "3 : Length unmatch (3|1)\n4 : Words unmatch (bata|aso)\n");
    insta::assert_snapshot!(run.ok());
}

#[test]
fn parameters_decide_what_is_equal() {
    let (gold, test) = ("(S (V Uwi) (PRT (R na) (R po)))", "(S (VB uwi) (ADVP (R na) (R po)))");
    assert_eq!(first_row("EQ_WORD uwi Uwi", gold, test), "1 3 0 50.00 50.00 1 2 2 0 3 2 66.67");
    assert_eq!(first_row("# Old Mac\rEQ_WORD uwi Uwi\rLABELED 0", gold, test), "1 3 0 100.00 100.00 2 2 2 0 3 2 66.67");
    let equal = "EQ_WORD uwi Uwi\nEQ_LABEL ADVP PRT\nEQ_LABEL V VB\nDELETE_LABEL_FOR_LENGTH R";
    assert_eq!(first_row(equal, gold, test), "1 1 0 100.00 100.00 2 2 2 0 3 3 100.00");
}

#[test]
fn a_possessive_taken_for_a_quotation_mark_can_be_kept() {
    let (gold, test) = ("(NP (NP (NNS kids) (POS ')) (NN menu))", "(NP (NP (NNS kids) ('' ')) (NN menu))");
    assert!(first_row("DELETE_LABEL ''", gold, test).starts_with("1 3 1 "));
    let kept = first_row("DELETE_LABEL ''\nQUOTE_LABEL ''\nQUOTE_LABEL POS", gold, test);
    assert_eq!(kept, "1 3 0 100.00 100.00 2 2 2 0 3 2 66.67");
}

#[test]
fn sentences_may_be_longer_than_evalb_allows() {
    let tree = format!("(S {})", "(NP (N a) (N b)) ".repeat(500));
    assert_eq!(first_row("", &tree, &tree), "1 1000 0 100.00 100.00 501 501 501 0 1000 1000 100.00");
}

#[test]
fn faults_are_named() {
    let tree = "(S (N a) (N b))\n";
    assert!(evalb("LABELED 1\nDELET_LABEL TOP", tree, tree).fails(1).contains("rules.prm:2: \"DELET_LABEL\" is not"));
    assert!(evalb("CUTOFF_LEN forty", tree, tree).fails(1).contains("rules.prm:1: CUTOFF_LEN needs a whole number"));
    assert!(evalb("MAX_ERROR 1", &tree.repeat(3), &"(S (N a))\n".repeat(3)).fails(1).contains("MAX_ERROR is 1"));
    assert!(evalb("", tree, "[a b]").fails(1).contains("test: EVALB's rules need Penn trees"));
    assert!(evalb("", &tree.repeat(2), tree).fails(1).contains("fewer trees than gold"));
}

#[test]
fn what_evalb_lets_pass_gets_a_full_report() {
    let tree = "(S (NP (N a)) (N b))\n";
    let (whole, padded) = (evalb("", tree, tree).ok(), format!("{tree}\n\n"));
    assert_eq!(evalb("", &padded, tree).ok(), whole);
    assert_eq!(evalb("", tree, &padded).ok(), whole);
    assert_eq!(evalb("", tree, "(S (NP) (NP (N a) (PP )) (N b))").ok(), whole);
    assert_eq!(evalb("", tree, "(S (NP##head## (N##lem=x|n=s## a)) (N b))").ok(), whole);
    assert_eq!(first_row("", tree, "(TOP)"), "1 2 2 0.00 0.00 0 0 0 0 0 0 0.00");
}

#[test]
fn the_rows_before_max_error_are_printed() {
    let run = evalb("MAX_ERROR 0", &"(S (N a) (N b))\n".repeat(4), "(S (N a) (N b))\n(S (N a))\n(S (N a))\n(S (N a))");
    let numbers: Vec<_> = run.stdout.lines().skip(3).map(|row| row.split_whitespace().next().unwrap()).collect();
    assert_eq!(numbers, ["1", "2"]);
    assert!(run.fails(1).contains("MAX_ERROR is 0"));
}

#[test]
fn evalbs_own_flag_names_the_parameters() {
    let (scratch, gold, test) = (Scratch::new(), "(S (NP (N a)) (N b))", "(S (VP (N a)) (N b))");
    scratch.write("rules.prm", "LABELED 0").write("gold", gold).write("test", test);
    let expected = evalb("LABELED 0", gold, test).ok();
    assert_eq!(scratch.run(&["score", "-p", "rules.prm", "gold", "test"]).ok(), expected);
    assert_eq!(scratch.run(&["score", "--evalb", "-p", "rules.prm", "gold", "test"]).ok(), expected);
    assert_eq!(scratch.run(&["score", "gold", "test", "--evalb"]).ok(), evalb("", gold, test).ok());
}

#[test]
fn escape_codes_in_a_word_stay_text() {
    let message = evalb("", "(S (N a) (N b))", "(S (N a) (N \x1b[2Jb))").stderr;
    assert!(message.starts_with("1 : Words unmatch") && !message.contains('\x1b'), "{message:?}");
}
