//! Turns JSON as people write it into strict JSON, without moving any character.

/// Text whose comments and trailing commas have been overwritten with spaces.
pub struct Strict<'a> {
    original: &'a str,
    bytes: Vec<u8>,
}

impl<'a> Strict<'a> {
    /// Blanks out what strict JSON forbids in `original`.
    pub fn new(original: &'a str) -> Self {
        // The bracket makes a comma at the very end a trailing one, and only a comment that is
        // never closed can blank it.
        let mut bytes = [original.as_bytes(), b"\n]"].concat();
        let stripped = json_strip_comments::strip_slice(&mut bytes);
        let fault = match stripped {
            Err(_) => original.bytes().zip(&bytes).rposition(|(old, &new)| old != new),
            Ok(()) if bytes.ends_with(b"]") => None,
            Ok(()) => original.rfind("/*"),
        };
        bytes.truncate(original.len());
        // The parser must count the lines of comments too, and stop at a stray slash.
        for (at, (byte, old)) in bytes.iter_mut().zip(original.bytes()).enumerate() {
            if old == b'\n' || Some(at) == fault {
                *byte = old;
            }
        }
        Self { original, bytes }
    }

    /// Also spells whole numbers such as `8.0` and `1e3` as integers, for a parser that expects one.
    /// Tools that know only one type of number write counts that way. Only an exponent moves text.
    #[must_use]
    pub fn without_zero_fractions(self) -> Self {
        let (mut bytes, mut rest) = (Vec::with_capacity(self.bytes.len()), &self.bytes[..]);
        while let Some(&first) = rest.first() {
            let in_number = |byte: &&u8| byte.is_ascii_alphanumeric() || b".+-".contains(byte);
            let length = match first {
                b'"' => string_length(rest).min(rest.len()),
                b'0'..=b'9' => rest.iter().take_while(in_number).count(),
                _ => 1,
            };
            let (token, end) = (&rest[..length], bytes.len() + length);
            match first.is_ascii_digit().then(|| whole_number(token)).flatten() {
                Some(whole) => bytes.extend(whole.to_string().bytes()),
                None => bytes.extend(token),
            }
            bytes.resize(end.max(bytes.len()), b' ');
            rest = &rest[length..];
        }
        Self { bytes, ..self }
    }

    /// The text as it was written.
    pub fn original(&self) -> &'a str {
        self.original
    }

    /// The text for a JSON parser.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether there is nothing but space and comments.
    pub fn is_blank(&self) -> bool {
        self.bytes.trim_ascii_start().is_empty()
    }
}

/// The value of a number that has a fraction or an exponent, if it is whole all the same.
fn whole_number(token: &[u8]) -> Option<u64> {
    match str::from_utf8(token).ok()?.split_once('.') {
        Some((whole, zeros)) if zeros.bytes().all(|byte| byte == b'0') => whole.parse().ok(),
        _ if token.iter().any(|byte| matches!(byte, b'e' | b'E')) => {
            let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
            (f64::from(value as u32) == value).then_some(value as u64)
        }
        _ => None,
    }
}

/// The length of the string that starts `rest`, with both its quotes.
fn string_length(rest: &[u8]) -> usize {
    let mut length = 1;
    while let Some(&byte) = rest.get(length) {
        length += if byte == b'\\' { 2 } else { 1 };
        if byte == b'"' {
            break;
        }
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_become_integers_outside_text_only() {
        let strict = Strict::new(r#"[8.0, -2.00, 1e3, 2.5E+1, 1.0e-1, 0.05, 1e99, "8.0\""]"#);
        let wanted = r#"[8  , -2   , 1000, 25    , 1.0e-1, 0.05, 1e99, "8.0\""]"#;
        assert_eq!(strict.without_zero_fractions().bytes(), wanted.as_bytes());
    }

    #[test]
    fn what_is_blanked_keeps_its_lines_and_a_fault_keeps_its_place() {
        for (written, strict) in [
            ("[1, /* a\nb */ 2,] // c", "[1,     \n     2 ]     "),
            ("{\"#//,]\": 1}, # c", "{\"#//,]\": 1}     "),
            ("/**/ [1, /2]", "     [1, /2]"),
            ("/**/ 1 /", "     1 /"),
            ("/**/ {} /* c", "     {} /   "),
            ("/**/ [\"/*", "     [\"/*"),
        ] {
            assert_eq!(Strict::new(written).bytes(), strict.as_bytes(), "{written}");
        }
    }
}
