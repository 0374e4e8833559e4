//! Penn trees, square brackets and JSON, as people have them.

use parirala::read::Options;
use parirala::write::Format;

use super::helpers::{outcomes, read_as, sentences};

fn penn(content: &str) -> Vec<String> {
    read_as(Format::Ptb, "t.ptb", content)
}

fn brackets(content: &str) -> Vec<String> {
    read_as(Format::Labelled, "t.brackets", content)
}

#[test]
fn trees_over_many_lines_in_any_layout() {
    for layout in [
        "(S\n  (VERB Kain)\n  (NP\n    (PRON ka)))",
        "(S\n(VERB Kain)\n(NP\n(PRON ka)))",
        "(S (VERB Kain)\n(NP (PRON ka)))",
        "(S\n  (VERB Kain)\n(NP (PRON ka)\n  )\n)",
        "  (S\n\n    (VERB\n      Kain) (NP (PRON ka)))",
        "(S(VERB Kain)(NP(PRON ka)))",
    ] {
        for gap in ["\n", "\n\n", " "] {
            let file = format!("{layout}{gap}{layout}\n");
            assert_eq!(penn(&file), ["(S (VERB Kain) (NP (PRON ka)))"; 2], "{file}");
        }
    }
}

#[test]
fn a_wrapper_goes_only_when_it_has_one_child() {
    for wrapped in ["( (S (V a) (N b)) )", "(ROOT (S (V a) (N b)))", "(TOP (ROOT (S (V a) (N b))))"] {
        assert_eq!(penn(wrapped), ["(S (V a) (N b))"]);
    }
    assert_eq!(penn("(ROOT (S (V a)) (S (V b)))"), ["(ROOT (S (V a)) (S (V b)))"]);
    assert_eq!(penn("( (S (V a)) (. .))"), ["( (S (V a)) (. .))"]);
}

#[test]
fn leaves_with_no_tag() {
    let labelled = |tree| read_as(Format::Labelled, "t.ptb", tree);
    assert_eq!(
        labelled("(S (NP Ana) (VP ran (PP to (NP the store))) .)"),
        ["[S [NP Ana] [VP ran [PP to [NP the store]]] .]"]
    );
    assert_eq!(labelled("(S (NP Ana) (VP ran))"), ["[S [NP Ana] [VP ran]]"]);
    assert_eq!(penn("(S (NP (DET ang) bata) (VP tulog))"), ["(S (NP (DET ang) (XX bata)) (VP (XX tulog)))"]);
}

#[test]
fn traces_and_function_tags_count_nowhere() {
    assert_eq!(penn("(S (NP-SBJ (-NONE- *)) (VP (VERB I-send) (PRON mo)))"), ["(S (VP (VERB I-send) (PRON mo)))"]);
    let tree = "(S (NP-SBJ=1 (N a)) (NP=2 (-LRB- -LRB-) (N b)))";
    assert_eq!(penn(tree), ["(S (NP (N a)) (NP (-LRB- -LRB-) (N b)))"]);
    assert_eq!(sentences("t.ptb", tree)[0].text, "a ( b");
}

#[test]
fn untagged_traces_and_ids_go_and_escapes_are_undone() {
    let tree = "( (IP (NP-SBJ *pro*) (C 0) (NP *T*-1) (NP *) (VB ran) (SYM *) (NUM 0) (N *sigh*)) (ID TEXT,1))";
    assert_eq!(penn(tree), ["(IP (VB ran) (SYM *) (NUM 0) (N *sigh*))"]);
    assert_eq!(penn("(ROOT (S (NP *EXP*=1) (V a) (N b)) (ID TEXT,1))"), ["(S (V a) (N b))"]);
    assert_eq!(sentences("t.ptb", r"(S (X -LCB-) (X a\/b) (X -RSB-) (X \*) (X \o/))")[0].text, r"{ a/b ] * \o/");
}

#[test]
fn function_tags_and_the_root_stay_on_request() {
    let options = Options { function_tags: true, ..Options::default() };
    let file = "(ROOT (S (NP-SBJ (N a)) (NP (-NONE- *)) (V b)))\n( (S (V c)))";
    assert_eq!(outcomes("t.ptb", file, &options, Format::Ptb), ["(ROOT (S (NP-SBJ (N a)) (V b)))", "(S (V c))"]);
}

#[test]
fn a_mistyped_label_is_an_error_at_its_place() {
    for token in ["Np", "NPbagong", "Npbagong", "NNP", "ADJ", "N", "SBR"] {
        let message =
            format!("t.brackets:1:9: `{token}` is no label; correct it, or if it is a word, put a space before it");
        assert_eq!(brackets(&format!("[S may [{token} bus]]")), [message]);
    }
    assert!(brackets("[S oo]\n[s hindi]")[1].starts_with("t.brackets:2:2: `s` is no label"));
    for file in ["[s may [NP bagong bus]]", "[S oo]\n[may [NP bagong bus]]"] {
        assert!(brackets(file).last().unwrap().contains("the tree starts with no label, but has `NP`"), "{file}");
    }
    assert_eq!(brackets("[S may [ NPA daw] [Siya raw]]"), ["[S may [X NPA daw] [X Siya raw]]"]);
}

#[test]
fn verbatim_keeps_everything_and_takes_a_line_as_a_sentence() {
    let options = Options { verbatim: true, ..Options::default() };
    let file = "( (S (NP-SBJ (-NONE- *)) (V a)))\n\n(V a) (N b)\n";
    assert_eq!(
        outcomes("t.ptb", file, &options, Format::Ptb),
        ["( (S (NP-SBJ (-NONE- *)) (V a)))", "", "(X (V a) (N b))"]
    );
}

#[test]
fn two_words_under_one_tag_are_both_kept() {
    assert_eq!(penn("(PP (ADP sa) (PROPN Quezon City))"), ["(PP (ADP sa) (PROPN Quezon) (PROPN City))"]);
    assert_eq!(penn("(PROPN Quezon City)"), ["(X (PROPN Quezon) (PROPN City))"]);
}

#[test]
fn a_lone_word_has_a_tag_and_no_label() {
    let sentence = &sentences("t.ptb", "(INTJ Hala)")[0];
    assert_eq!(sentence.words[0].pos.as_deref(), Some("INTJ"));
    assert_eq!(sentence.tree.as_ref().unwrap().phrases()[0].label, None);
}

#[test]
fn a_broken_tree_is_placed_and_spoils_no_other() {
    let good = "(S (V a) (N b))";
    for (broken, message) in [
        ("(S (V ñ) (NP (N b))", "1: this `(` is never closed"),
        ("(NP (V ñ", "5: this `(` is never closed"),
        ("(S (V ñ)) (N b))", "16: this `)` closes nothing"),
        ("(S (V ñ) (N))", "10: `N` has no word under it"),
        ("oops (S (V a))", "1: `oops` is outside any tree"),
    ] {
        assert_eq!(penn(&format!("{good}\n{broken}\n{good}\n")), [good, &format!("t.ptb:2:{message}"), good]);
        assert_eq!(penn(&format!("{broken}\n{good}\n")), [&format!("t.ptb:1:{message}"), good]);
    }
}

#[test]
fn a_missing_and_an_extra_bracket_do_not_cancel_out() {
    let outcomes = penn("(S (V a) (N b)\n(S (V c))\n(S (V d)))\n");
    assert_eq!(outcomes, ["t.ptb:1:1: this `(` is never closed", "(S (V c))", "t.ptb:3:10: this `)` closes nothing"]);
}

#[test]
fn a_broken_tree_over_many_lines_is_one_error() {
    let good = "(S\n  (V a)\n  (N b))\n";
    for (broken, message) in [
        ("(S\n  (V a)\n  (NP (N b))\n", "t.ptb:4:1: this `(` is never closed"),
        ("(NP\n  (V a)\n  (NP (N b))\n", "t.ptb:4:1: this `(` is never closed"),
        ("(S\n  (V a))\n  (N b))\n", "t.ptb:6:8: this `)` closes nothing"),
    ] {
        assert_eq!(penn(&format!("{good}{broken}{good}")), ["(S (V a) (N b))", message, "(S (V a) (N b))"]);
    }
}

#[test]
fn brackets_corrected_by_hand() {
    assert_eq!(brackets("  [ kain[sa  labas ]tayo]  "), ["[X kain [X sa labas] tayo]"]);
    assert_eq!(brackets("[kain tayo] [sa labas]"), ["[X [X kain tayo] [X sa labas]]"]);
    assert_eq!(brackets("[S kain [NP tayo] [sa labas]]"), ["[S kain [NP tayo] [X sa labas]]"]);
    assert_eq!(brackets("[kain [Lugar: sa labas]]"), ["[X kain [Lugar: sa labas]]"]);
    assert_eq!(brackets(r"[pasado \o/]"), [r"[X pasado \o/]"]);
}

#[test]
fn a_word_that_looks_like_a_label_stays_a_word() {
    assert_eq!(sentences("t.brackets", "[dumating [VP Leni]]")[0].text, "dumating VP Leni");
    assert_eq!(
        sentences("t.brackets", "[ VP Leni]\n[VP]").iter().map(|s| &s.text).collect::<Vec<_>>(),
        ["VP Leni", "VP"]
    );
}

#[test]
fn broken_brackets_are_placed() {
    let expected = [
        "t.brackets:1:1: this `[` is never closed",
        "t.brackets:2:6: this `]` closes nothing",
        "t.brackets:4:4: these brackets hold no word",
        "[X a]",
    ];
    assert_eq!(brackets("[a [b c]\n[ñ b]]\n\n[a []]\n[a]"), expected);
}

#[test]
fn json_with_impossible_spans_is_reported() {
    let line = |spans: &[&str]| {
        let tree: Vec<String> = spans.iter().map(|span| format!(r#"{{"span":[{span}]}}"#)).collect();
        format!(r#"{{"words":[{{"form":"a"}},{{"form":"b"}},{{"form":"c"}}],"tree":[{}]}}"#, tree.join(",")) + "\n"
    };
    let file = [&["1,3", "0,3"][..], &["0,3", "0,2", "1,3"], &["0,4"], &["0,2"]].map(line).concat() + "{\"words\":";
    insta::assert_snapshot!(read_as(Format::Brackets, "t.json", file).join("\n"), @r"
    [a [b c]]
    t.json:2: the span [1, 3] is empty or crosses another
    t.json:3: the span [0, 4] goes past the 3 words
    t.json:4: no phrase covers the whole sentence
    t.json:5:9: bad JSON: EOF while parsing a value; each line must be one whole object
    ");
}

#[test]
fn json_of_a_later_version_is_refused() {
    let outcomes = read_as(Format::Json, "t.json", r#"{"version":2,"words":[],"tree":null}"#);
    assert_eq!(outcomes, ["t.json:1: the sentence has format version 2; this program reads 1"]);
}
