//! `parirala score --evalb`.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use parirala::score::evalb::{Evalb, Parameters};
use parirala::score::{TestTrees, Trees};
use parirala::{Error, Result, read};

use super::Faults;
use super::run::PIECE;
use crate::output::Output;

pub fn run(
    parameters: &Path,
    gold: &Path,
    test: &Path,
    options: read::Options,
    mut output: Output,
) -> Result<ExitCode> {
    let options = read::Options { verbatim: true, ..options };
    let mut report = String::new();
    let mut evalb = Evalb::new(Parameters::open(parameters)?, &mut report);
    let (golds, mut tests) = (open_penn(gold, &options)?, TestTrees::new(open_penn(test, &options)?));
    let mut faults = Faults::default();
    for gold in golds {
        let gold = faults.check(gold)?;
        let test = faults.check(tests.next_for(gold.as_ref())?)?;
        if let Some(message) = evalb.add(gold.as_ref(), test.as_ref(), &mut report)? {
            eprintln!("{message}");
            gold.zip(test).inspect(|(gold, test)| tests.note_difference(gold, test));
        }
        if report.len() >= PIECE {
            output.write_all(std::mem::take(&mut report).as_bytes())?;
        }
    }
    tests.finish()?;
    evalb.finish(&mut report);
    output.write_all(report.as_bytes())?;
    output.finish()?;
    Ok(faults.status())
}

fn open_penn(path: &Path, options: &read::Options) -> Result<Trees> {
    let trees = Trees::open(path, options)?;
    if trees.format() != read::InputFormat::Ptb {
        let cause = "--evalb needs Penn trees; `parirala convert --format ptb` writes them";
        return Err(Error::unsuitable(cause).in_file(path.display()));
    }
    Ok(trees)
}
