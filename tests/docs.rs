//! Runs every `console` block of the README and the manual, and compares what it prints.
//!
//! A line `$ command` is run by `sh` in a folder that holds a copy of `corpora/`; the blocks of a page share it.
//! The lines after it are its output, where `...` stands for any lines. With none, the command must only succeed.

#![cfg(unix)]

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::Scratch;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let manual = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let others = ["README.md", "grammars/README.md", "corpora/README.md", "python/README.md"]
        .map(|page| Path::new(ROOT).join(page));
    manual.filter(|path| path.extension().is_some_and(|extension| extension == "md")).chain(others).collect()
}

/// Each command of a page, with the lines that it should print.
fn examples(page: &str) -> Vec<(String, Vec<&str>)> {
    let mut examples: Vec<(String, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1).filter_map(|rest| rest.split("\n```").next()) {
        for line in block.lines() {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some(command), _) => examples.push((command.into(), Vec::new())),
                (None, Some((command, _))) if command.ends_with('\\') => *command += &format!("\n{line}"),
                (None, Some((_, output))) => output.push(line.trim_end()),
                (None, None) => panic!("a console block starts with output: {line}"),
            }
        }
    }
    examples
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected {
        [] => printed.iter().all(|line| line.is_empty()),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first().unwrap_or(&"") == line && matches(rest, printed.get(1..).unwrap_or(&[])),
    }
}

#[test]
fn every_example_prints_what_the_docs_say() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_parirala")).parent().unwrap().display();
    let (mut faults, mut count) = (String::new(), 0);
    for page in pages() {
        let scratch = Scratch::new();
        fs::create_dir(scratch.path("corpora")).unwrap();
        for file in fs::read_dir(Path::new(ROOT).join("corpora")).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), scratch.path("corpora").join(file.file_name())).unwrap();
        }
        for (command, expected) in examples(&fs::read_to_string(&page).unwrap()) {
            let script = command.replace("cargo run --release --", "parirala");
            let script = format!("PATH='{binaries}':$PATH; exec 2>&1; {script}");
            let run = Command::new("sh").args(["-c", &script]).current_dir(scratch.path("")).output().unwrap();
            let printed = String::from_utf8_lossy(&run.stdout);
            let lines: Vec<&str> = printed.lines().map(str::trim_end).collect();
            let shows_an_error = expected.iter().any(|line| line.starts_with("parirala:"));
            if !(run.status.success() || shows_an_error) || !(expected.is_empty() || matches(&expected, &lines)) {
                faults += &format!("{}\n$ {command}\n{printed}\n", page.display());
            }
            count += 1;
        }
    }
    assert!(faults.is_empty(), "{faults}");
    assert!(count > 30, "only {count} examples were found");
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split("```").step_by(2).flat_map(|part| part.split('`').step_by(2));
        for target in prose.flat_map(|part| part.split("](").skip(1)).filter_map(|rest| rest.split([')', '#']).next()) {
            let is_found = target.starts_with("http") || page.parent().unwrap().join(target).exists();
            assert!(is_found, "{} links to {target}", page.display());
        }
    }
}
