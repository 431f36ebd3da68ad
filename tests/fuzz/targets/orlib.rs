#![no_main]

use quadrille::cover::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [Format::Orlib, Format::Scp, Format::Rail] {
        quadrille_fuzz::cover(bytes, format);
    }
});
