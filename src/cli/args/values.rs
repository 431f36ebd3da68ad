//! Parsers for kinds of value that any flag may take.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Parses one of these values by its name.
pub fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |text: String| {
        values.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&text))
    };
    PossibleValuesParser::new(values.iter().map(move |&value| name(value)))
        .try_map(move |text| named(text).ok_or("no such name"))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 30 or 0.5")
}

/// A size in bytes. A number without a unit is in MiB.
pub fn memory_size(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size, such as 500M or 4G";
    let number = text.trim_end_matches(char::is_alphabetic);
    let power = match text[number.len()..].to_ascii_lowercase().as_str() {
        "b" => 0,
        "k" | "kb" | "kib" => 1,
        "" | "m" | "mb" | "mib" => 2,
        "g" | "gb" | "gib" => 3,
        "t" | "tb" | "tib" => 4,
        _ => return Err(EXPECTED),
    };
    let number = number.trim().parse().ok().filter(|number: &f64| *number >= 0.0);
    Ok((number.ok_or(EXPECTED)? * 1024f64.powi(power)) as usize)
}
