//! The words and numbers that simple formats are made of.

/// The words of a line.
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// A whole number that fits its type. `what` names it in the message.
pub(crate) fn number<T: TryFrom<u64>>(digits: &[u8], what: &str) -> Result<T, String> {
    let shown = || super::quoted(digits);
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return Err(format!("{what} must be a whole number from 0, not {}", shown()));
    }
    let too_large = || format!("{} is too large for {what}", shown());
    let mut value: u64 = 0;
    for digit in digits {
        value = value.checked_mul(10).ok_or_else(too_large)?;
        value = value.checked_add(u64::from(digit - b'0')).ok_or_else(too_large)?;
    }
    T::try_from(value).map_err(|_| too_large())
}
