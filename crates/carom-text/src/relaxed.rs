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

    /// Also blanks out fractions that are zero, so that a parser reads `8.0` as a whole number.
    /// Tools that know only one type of number write counts that way.
    #[must_use]
    pub fn without_zero_fractions(mut self) -> Self {
        let mut at = 0;
        while let Some(&byte) = self.bytes.get(at) {
            if byte == b'.' && self.bytes[..at].last().is_some_and(u8::is_ascii_digit) {
                let zeros = self.bytes[at + 1..].iter().take_while(|&&byte| byte == b'0').count();
                let end = at + 1 + zeros;
                if zeros > 0 && !self.bytes.get(end).is_some_and(u8::is_ascii_alphanumeric) {
                    self.bytes[at..end].fill(b' ');
                }
            }
            at += if byte == b'"' { string_length(&self.bytes[at..]) } else { 1 };
        }
        self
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
