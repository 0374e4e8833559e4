//! The grammar loader. Random bytes would only ever fail the checksum, so the input is a list of
//! edits to a real file, whose checksum is then made right.

#![no_main]

use std::sync::{Arc, LazyLock};

use parirala::learn::{Material, Settings, learn};
use parirala::{Grammar, Options, Parser, read};

const CHECKSUM: std::ops::Range<usize> = 20..28;
const LENGTHS: std::ops::Range<usize> = 28..63;

static SMALL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let corpus = |name| std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpora").join(name);
    let (mut material, options) = (Material::default(), read::Options::default());
    material.add_sentences(&corpus("taglish.conllu"), &options).unwrap();
    material.add_sample("tl", &corpus("taglish.txt"), &options).unwrap();
    material.add_typed(&corpus("reviews.csv"), &options).unwrap();
    learn(material, &Settings { passes: Some(1), ..Settings::default() }, |_| {}).unwrap().to_bytes()
});

libfuzzer_sys::fuzz_target!(|edits: Vec<(u8, u16, u8)>| {
    let mut bytes = SMALL.clone();
    let mut starts = vec![0, LENGTHS.end + 1];
    for length in bytes[LENGTHS].chunks(5) {
        starts.push(starts[starts.len() - 1] + length.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte)));
    }
    for (section, offset, value) in edits {
        let section = usize::from(section) % (starts.len() - 1);
        bytes[starts[section] + usize::from(offset) % (starts[section + 1] - starts[section])] = value;
    }
    let checksum = xxhash_rust::xxh3::xxh3_64(&bytes[CHECKSUM.end..]);
    bytes[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());

    let Ok(grammar) = Grammar::from_bytes(bytes) else { return };
    let _ = (grammar.rules(), grammar.card().to_string());
    let parser = Parser::new(Options { grammar: Some(Arc::new(grammar)), morphemes: true, ..Options::default() });
    let _ = parser.and_then(|parser| parser.parse("Nag-drive aq sa bagong office, don't worry. Grabeee ñ 😂"));
});
