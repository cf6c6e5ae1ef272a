//! Comments, which are escaped as in JavaScript and then packed in base 96.

use crate::{PageProblem, digits};

/// Reads a comment: a length, then printable ASCII in base 96, four characters to five digits.
pub(crate) fn take(values: &mut &[u8]) -> Result<String, PageProblem> {
    let len = digits::take(values, 2)?;
    let mut escaped = String::new();
    while escaped.len() < len {
        let group = digits::take(values, 5)?;
        escaped.extend(
            (0..4).map(|place| char::from(b' ' + (group / 96_usize.pow(place) % 96) as u8)),
        );
    }
    escaped.truncate(len);
    Ok(unescape(&escaped))
}

/// Writes what [`take`] reads.
pub(crate) fn push(data: &mut Vec<u8>, comment: &str) -> Result<(), PageProblem> {
    let escaped = escape(comment);
    if escaped.len() >= 1 << 12 {
        return Err(PageProblem::LongComment);
    }
    digits::push(data, escaped.len(), 2);
    for group in escaped.as_bytes().chunks(4) {
        let number =
            group.iter().rev().fold(0, |number, &byte| number * 96 + usize::from(byte - b' '));
        digits::push(data, number, 5);
    }
    Ok(())
}

fn escape(text: &str) -> String {
    let escaped = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => {
            char::from(byte).into()
        }
        Ok(byte) => format!("%{byte:02X}"),
        Err(_) => format!("%u{unit:04X}"),
    };
    text.encode_utf16().map(escaped).collect()
}

/// Undoes `%41` and `%u3042`, which stand for UTF-16 units, as JavaScript's `unescape` does.
pub(crate) fn unescape(mut text: &str) -> String {
    let mut units = Vec::new();
    while let Some(first) = text.chars().next() {
        let escape = |mark: &str, len: usize| {
            let (hex, rest) = text.strip_prefix(mark)?.split_at_checked(len)?;
            let unit = u16::from_str_radix(hex, 16).ok().filter(|_| !hex.starts_with('+'))?;
            Some((unit, rest))
        };
        if let Some((unit, rest)) = escape("%u", 4).or_else(|| escape("%", 2)) {
            units.push(unit);
            text = rest;
        } else {
            units.extend_from_slice(first.encode_utf16(&mut [0; 2]));
            text = &text[first.len_utf8()..];
        }
    }
    String::from_utf16_lossy(&units)
}
