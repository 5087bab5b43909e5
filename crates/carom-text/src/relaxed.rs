//! Turns JSON as people write it into strict JSON, without moving any character.

/// Text whose comments and trailing commas have been overwritten with spaces.
pub struct Strict<'a> {
    original: &'a str,
    bytes: Vec<u8>,
}

impl<'a> Strict<'a> {
    /// Blanks out what strict JSON forbids in `original`.
    pub fn new(original: &'a str) -> Self {
        let mut bytes = original.as_bytes().to_vec();
        // Where the latest token stands if it is a comma, and whether it ends a value.
        let (mut comma, mut after_value) = (None, false);
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            if let Some(length) = ignored_length(&bytes[at..]) {
                let blanked = bytes[at..at + length].iter_mut().filter(|byte| **byte != b'\n');
                blanked.for_each(|byte| *byte = b' ');
                at += length;
                continue;
            }
            if byte == b'/' {
                // The parser stops here, and each further `/*` would search to the end again.
                return Self { original, bytes };
            }
            if let (b']' | b'}', Some(comma)) = (byte, comma) {
                bytes[comma] = b' ';
            }
            comma = (byte == b',' && after_value).then_some(at);
            after_value = !matches!(byte, b',' | b':' | b'[' | b'{');
            at += if byte == b'"' { string_length(&bytes[at..]) } else { 1 };
        }
        if let Some(comma) = comma {
            bytes[comma] = b' ';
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

/// The length of the space or comment that starts `rest`. An unclosed comment is left as an error.
fn ignored_length(rest: &[u8]) -> Option<usize> {
    const END_OF_FILE_MARK: u8 = 0x1a;
    match rest {
        [b' ' | b'\t' | b'\n', ..] | [END_OF_FILE_MARK] => Some(1),
        // A no-break space, as pasted from a web page.
        [0xc2, 0xa0, ..] => Some(2),
        [b'/', b'/', ..] | [b'#', ..] => rest.split(|&byte| byte == b'\n').next().map(<[u8]>::len),
        [b'/', b'*', inside @ ..] => inside.windows(2).position(|end| end == b"*/").map(|n| n + 4),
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
