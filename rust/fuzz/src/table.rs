#![no_main]

#[path = "../../core/tests/reading/mod.rs"]
mod reading;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| reading::check_reading(bytes));
