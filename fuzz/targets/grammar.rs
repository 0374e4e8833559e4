//! The grammar loader. Random bytes would only ever fail the checksum, so the input is a list of
//! edits to a real file, whose checksum is then made right.

#![no_main]

use std::sync::{Arc, LazyLock};

use parirala::learn::{Material, Part, Settings, learn};
use parirala::{Grammar, Options, Parser, read};

const CHECKSUM: std::ops::Range<usize> = 20..28;
/// The size of the preamble and of a section's heading, which ends in its length.
const BLOCK: usize = 64;

static SMALL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let corpus = |name| std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpora").join(name);
    let (mut material, options) = (Material::default(), read::Options::default());
    material.add(Part::Main, &corpus("taglish.conllu"), &options).unwrap();
    material.add(Part::Sample("tl"), &corpus("taglish.txt"), &options).unwrap();
    material.add(Part::Typed, &corpus("reviews.csv"), &options).unwrap();
    learn(material, &Settings { passes: Some(1), ..Settings::default() }, |_| {}).unwrap().to_bytes()
});

libfuzzer_sys::fuzz_target!(|edits: Vec<(u8, u16, u8)>| {
    let mut bytes = SMALL.clone();
    let mut starts = vec![0, BLOCK];
    while let Some(heading) = bytes[starts[starts.len() - 1]..].first_chunk::<BLOCK>() {
        let length = u64::from_le_bytes(*heading.last_chunk().unwrap()) as usize;
        starts.push(starts[starts.len() - 1] + BLOCK + length.next_multiple_of(BLOCK));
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
