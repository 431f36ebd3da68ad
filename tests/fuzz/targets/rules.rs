#![no_main]

const STARTS: [&str; 4] = [".Shape~4x4.", "................ rules=", ".Shape~6x6.", "3x3::k:"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| quadrille_fuzz::rules_after(&STARTS, bytes));
