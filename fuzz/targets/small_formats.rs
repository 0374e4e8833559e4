//! Search patterns, EVALB's parameters, lexicons and aligned sentence pairs.

#![no_main]

use std::sync::LazyLock;

use parirala::language::Lexicon;
use parirala::read;
use parirala::score::evalb::Parameters;
use parirala::search::{Pattern, Searcher};
use parirala::switching::{Generator, Strategy};
use parirala::{Parser, Record, Sentence};

static PARSER: LazyLock<Parser> = LazyLock::new(|| Parser::builtin().unwrap());
static SENTENCE: LazyLock<Sentence> =
    LazyLock::new(|| PARSER.parse("Nag-drive siya sa bagong office.").unwrap().remove(0));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::with_suffix(".tsv").unwrap();
    std::fs::write(&file, bytes).unwrap();
    let _ = Parameters::open(&file);
    let _ = Lexicon::open(&file, &read::Options::default());
    let Ok(text) = str::from_utf8(bytes) else { return };
    if let Ok(pattern) = text.parse::<Pattern>() {
        let _ = Searcher::new(&pattern).find_named(&SENTENCE);
    }
    let generator = Generator::new(&["en".into(), "es".into()], Strategy::Random(0.5), 1).unwrap();
    let _ = generator.mix(Record { text: text.into(), ..Record::default() }, &mut PARSER.worker());
});
