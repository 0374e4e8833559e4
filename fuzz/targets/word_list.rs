//! Word lists, for `learn --words`.

#![no_main]

use parirala::learn::Material;
use parirala::read::Options;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::with_suffix([".txt", ".tsv", ".jsonl"][bytes.len() % 3]).unwrap();
    std::fs::write(&file, bytes).unwrap();
    let _ = Material::default().add(parirala::learn::Part::Words("tl"), file.path(), &Options::default());
});
