//! Raw text, through the tokeniser and the whole parser.

#![no_main]

use parirala::read::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parirala_fuzz::read_and_write(bytes, &[Format::Text, Format::Tokens]));
