//! `parirala convert`, and with it the run that all commands share.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::{Scratch, sample, shared};

#[test]
fn the_sample_treebank_gives_the_sample_trees_and_tags() {
    for (format, file) in [("ptb", "taglish.ptb"), ("tagged", "taglish.tsv"), ("conllu", "taglish.conllu")] {
        let converted = Scratch::new().run(&["convert", &sample("taglish.conllu"), "--format", format]).ok();
        assert_eq!(converted.trim_end(), std::fs::read_to_string(sample(file)).unwrap().trim_end());
    }
}

#[test]
fn standard_input_is_known_by_its_first_line() {
    let scratch = Scratch::new();
    let convert = |format| scratch.run(&["convert", &sample("taglish.conllu"), "--format", format]).ok();
    for format in ["brackets", "labelled", "ptb", "json", "conllu", "tagged"] {
        assert_eq!(
            scratch.pipe(&["convert", "--format", "tokens"], convert(format)).ok(),
            convert("tokens"),
            "{format}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn natural_stories_reads_whole_and_round_trips() {
    let path = shared("data/penn/natural-stories.ptb");
    let scratch = Scratch::new();
    let trees = scratch.run(&["convert", &path, "--format", "ptb"]).ok();
    assert_eq!(trees.lines().count(), 485);
    for format in ["ptb", "json", "conllu"] {
        let other = scratch.pipe(&["convert", "--format", format], &trees).ok();
        assert!(scratch.pipe(&["convert", "--format", "ptb"], other).ok() == trees, "{format}");
    }
    let verbatim = scratch.run(&["convert", &path, "--format", "ptb", "--verbatim"]).ok();
    let unspaced = |text: &str| text.replace(char::is_whitespace, "");
    assert!(unspaced(&verbatim) == unspaced(&std::fs::read_to_string(path).unwrap()));
}

#[test]
fn a_bad_record_is_reported_and_the_run_goes_on() {
    let scratch = Scratch::new();
    let run = scratch.write("t.ptb", "(S (V a))\n(S (V b)\n(S (V c))\n").run(&["convert", "t.ptb", "-o", "out.txt"]);
    insta::assert_snapshot!(run.fails(1), @r"
    parirala: t.ptb:2:1: this `(` is never closed
    parirala: 1 bad record left out; 2 sentences done
    ");
    assert_eq!(scratch.read("out.txt"), "[a]\n[c]\n");
}

#[test]
fn input_that_cannot_give_the_format_gets_one_message() {
    let scratch = Scratch::new();
    scratch.write("t.tsv", "a\ttl\n\nb\ten\n").write("t.txt", "Tara na\nSige\n");
    let message = |file| scratch.run(&["convert", file, "--format", "ptb"]).fails(1);
    insta::assert_snapshot!(["t.tsv", "t.txt", "."].map(message).concat(), @r"
    parirala: t.tsv:1: the sentence has no tree; `parse` gives it one
    parirala: t.txt:1: this is raw text with no annotation; `parse` gives it some
    parirala: .: this is a folder; name the files in it
    ");
}

#[test]
fn threads_change_nothing() {
    let scratch = Scratch::new();
    let tree = |number| if number % 997 == 0 { "(S\n".to_owned() } else { format!("(S (N {number}) (V b))\n") };
    scratch.write("t.ptb", (1..6000).map(tree).collect::<String>());
    for format in ["json", "csv"] {
        let run = |threads| scratch.run(&["convert", "t.ptb", "--format", format, "--threads", threads]);
        let (one, five) = (run("1"), run("5"));
        assert!(one.stdout == five.stdout && one.stdout.contains("5999"));
        assert_eq!(one.fails(1), five.fails(1));
    }
}

#[test]
fn another_program_can_converse_through_pipes() {
    let scratch = Scratch::new();
    for threads in ["1", "3"] {
        let mut command = scratch.command(&["convert", "--threads", threads]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut questions, answers) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut answers = BufReader::new(answers).lines();
        for word in ["isa", "dalawa", "tatlo"] {
            writeln!(questions, "(S (N {word}))").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), format!("[{word}]"));
        }
        drop(questions);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_run_that_fails_does_not_wait_for_more_input() {
    let scratch = Scratch::new();
    let mut command = scratch.command(&["convert", "--threads", "3"]);
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut still_open = child.stdin.take().unwrap();
    writeln!(still_open, "raw text").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_closed_pipe_is_success() {
    let scratch = Scratch::new();
    scratch.write("t.ptb", "(S (N a) (V b))\n".repeat(20_000));
    let mut command = scratch.command(&["convert", "t.ptb", "--format", "json", "--threads", "2"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
