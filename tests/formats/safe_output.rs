//! `-o` never leaves half a file, and never harms an input.

#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use crate::common::Scratch;

const TREE: &str = "(S (V Kain) (N tayo))\n";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("in.ptb", TREE).write("out", "old");
    scratch
}

fn file_count(scratch: &Scratch) -> usize {
    fs::read_dir(scratch.path("")).unwrap().count()
}

#[track_caller]
fn assert_untouched(scratch: &Scratch) {
    assert_eq!((scratch.read("out").as_str(), file_count(scratch)), ("old", 2));
}

#[test]
fn an_input_is_never_the_output() {
    let scratch = scratch();
    symlink("in.ptb", scratch.path("soft")).unwrap();
    fs::hard_link(scratch.path("in.ptb"), scratch.path("hard")).unwrap();
    for output in ["./in.ptb", "soft", "hard"] {
        assert!(scratch.run(&["convert", "in.ptb", "-o", output]).fails(2).contains("also the output"));
    }
    let open = || File::options().read(true).append(true).open(scratch.path("in.ptb")).unwrap();
    assert_eq!(scratch.command(&["convert", "-o", "in.ptb"]).stdin(open()).output().unwrap().status.code(), Some(2));
    assert_eq!(scratch.command(&["convert", "in.ptb"]).stdout(open()).output().unwrap().status.code(), Some(2));
    assert_eq!(scratch.read("in.ptb"), TREE);
}

#[test]
fn a_failed_run_leaves_the_old_file() {
    let scratch = scratch();
    let message = scratch.pipe(&["convert", "in.ptb", "-", "-o", "out"], [0; 8]).fails(1);
    assert!(message.contains("<stdin>: this is not UTF-8"), "{message}");
    assert_untouched(&scratch);
}

#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file() {
    let scratch = scratch();
    scratch.write("in.ptb", TREE.repeat(2000));
    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" convert in.ptb -o out";
    let output = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_parirala")])
        .current_dir(scratch.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("parirala: out: File too large"));
    assert_untouched(&scratch);
}

#[test]
fn a_run_that_is_stopped_leaves_the_old_file() {
    let scratch = scratch();
    for signal in ["TERM", "KILL"] {
        let mut child = scratch.command(&["convert", "-o", "out"]).stdin(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        // More than a pipe holds, so the program is at work by the time this returns.
        stdin.write_all(TREE.repeat(10_000).as_bytes()).unwrap();

        Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_untouched(&scratch);
    }
}

#[test]
fn links_and_permissions_stay() {
    let scratch = scratch();
    let mode = |name| fs::metadata(scratch.path(name)).unwrap().permissions().mode() & 0o777;
    fs::set_permissions(scratch.path("out"), Permissions::from_mode(0o640)).unwrap();
    for (link, target) in [("link", "out"), ("dangling", "new")] {
        symlink(target, scratch.path(link)).unwrap();
        scratch.run(&["convert", "in.ptb", "-o", link]).ok();
        assert!(scratch.path(link).is_symlink());
        assert_eq!(scratch.read(target), "[Kain tayo]\n");
    }
    assert_eq!((mode("out"), mode("new")), (0o640, mode("in.ptb")));
}

#[test]
fn standard_output_can_be_named() {
    let scratch = scratch();
    assert_eq!(scratch.run(&["convert", "in.ptb", "-o", "-"]).ok(), "[Kain tayo]\n");
    let appended = File::options().append(true).open(scratch.path("out")).unwrap();
    assert!(scratch.command(&["convert", "in.ptb", "-o", "/dev/stdout"]).stdout(appended).status().unwrap().success());
    assert_eq!(scratch.read("out"), "old[Kain tayo]\n");
}

#[test]
fn the_extension_gives_the_format_unless_a_flag_does() {
    let scratch = scratch();
    scratch.run(&["convert", "in.ptb", "-o", "a.ptb"]).ok();
    scratch.run(&["convert", "in.ptb", "-o", "b.ptb", "--format", "tokens"]).ok();
    assert_eq!([scratch.read("a.ptb"), scratch.read("b.ptb")], [TREE, "Kain tayo\n"]);
}

#[test]
fn a_run_of_only_bad_records_leaves_the_old_file() {
    let scratch = scratch();
    assert!(scratch.pipe(&["parse", "-o", "out"], b"\xFFa\n\n\xFFb\n").fails(1).contains("2 bad records left out"));
    assert_untouched(&scratch);
}

#[test]
fn a_name_gets_its_format_or_is_refused_before_any_work() {
    let scratch = scratch();
    for command in [
        "convert in.ptb -o x.xlsx",
        "convert in.ptb -f csv -o x.xlsx",
        "convert in.ptb -o x.html",
        "report in.ptb -o x.pdf",
        "report in.ptb -o x.csv",
        "table show -o x.png",
        "metrics in.ptb -o x.tsv",
        "search S in.ptb -o x.svg",
        "score in.ptb in.ptb --evalb -o x.jsonl",
    ] {
        assert!(scratch.run(&command.split(' ').collect::<Vec<_>>()).fails(2).contains("writes no ."), "{command}");
        assert_untouched(&scratch);
    }
    scratch.run(&["convert", "in.ptb", "-o", "x.JSONL.gz"]).ok();
    let unpacked = flate2::read::GzDecoder::new(File::open(scratch.path("x.JSONL.gz")).unwrap());
    assert_eq!(serde_json::from_reader::<_, serde_json::Value>(unpacked).unwrap()["text"], "Kain tayo");
    for command in [&["score", "in.ptb", "in.ptb"][..], &["table", "show"]] {
        scratch.run(&[command, &["-o", "x.jsonl"]].concat()).ok();
        assert!(scratch.read("x.jsonl").starts_with('{') && scratch.read("x.jsonl").lines().count() == 1);
    }
}
