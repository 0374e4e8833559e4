//! SubRip and WebVTT.

#![no_main]

use parirala::read::InputFormat;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parirala_fuzz::read_and_write(bytes, &[InputFormat::Subtitles]));
