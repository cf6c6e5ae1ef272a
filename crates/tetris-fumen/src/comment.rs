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
