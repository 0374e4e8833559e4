//! Input that has no name, and so is known by its content. Paragraphs and JSON arrays are reached this way.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parirala_fuzz::read_and_write(bytes, &[]));
