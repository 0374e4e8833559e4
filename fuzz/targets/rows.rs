//! Tables of records.

#![no_main]

use parirala::read::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parirala_fuzz::read_and_write(
    bytes,
    &[Format::Csv, Format::Tsv, Format::Jsonl]
));
