//! Search patterns, EVALB's parameters, lexicons and aligned sentence pairs.

#![no_main]

use std::sync::LazyLock;

use parirala::language::Lexicon;
use parirala::read;
use parirala::score::evalb::Parameters;
use parirala::search::{Pattern, Searcher};
use parirala::switching::{AlignedPair, Strategy, generate};
use parirala::{Parser, Sentence};

static SENTENCE: LazyLock<Sentence> =
    LazyLock::new(|| Parser::builtin().unwrap().parse("Nag-drive siya sa bagong office.").unwrap().remove(0));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Parameters::read(bytes);
    let file = tempfile::NamedTempFile::with_suffix(".tsv").unwrap();
    std::fs::write(&file, bytes).unwrap();
    let _ = Lexicon::open(&file, &read::Options::default());
    let Ok(text) = str::from_utf8(bytes) else { return };
    if let Ok(pattern) = text.parse::<Pattern>() {
        let _ = Searcher::new(&pattern).find_named(&SENTENCE);
    }
    if let Ok(pair) = AlignedPair::from_line(text, &["en".into(), "es".into()]) {
        generate(&pair, Strategy::Random(0.5), 1);
    }
});
