//! Fuzzes `Parsers::transcript`.
#![no_main]

use playgrade::fuzzing::Parsers;
use std::sync::LazyLock;

static PARSERS: LazyLock<Parsers> = LazyLock::new(Parsers::default);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSERS.transcript(bytes));
