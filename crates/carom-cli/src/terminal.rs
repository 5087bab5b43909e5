//! Keeps what a file holds from commanding the terminal.

use std::io::{Result, Write};

use carom_text::Printable;

/// Escapes control characters on their way to a terminal, but for line feeds and tabs. JSON leaves
/// those above U+007E as they are, and means the same with these escapes.
pub(crate) struct Guarded<W> {
    pub(crate) out: W,
    pub(crate) is_terminal: bool,
}

impl<W: Write> Write for Guarded<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        if !self.is_terminal {
            return self.out.write(bytes);
        }
        for piece in String::from_utf8_lossy(bytes).split_inclusive(['\n', '\t']) {
            let text = piece.trim_end_matches(['\n', '\t']);
            write!(self.out, "{}{}", Printable(text), &piece[text.len()..])?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_gets_the_same_json_with_no_control_character() {
        let name = "é\u{1b}[2J\u{9b}2J\u{7f}";
        let mut guarded = Guarded { out: Vec::new(), is_terminal: true };
        serde_json::to_writer(&mut guarded, name).unwrap();
        writeln!(guarded, "\t").unwrap();
        assert_eq!(guarded.out, "\"é\\u001b[2J\\u009b2J\\u007f\"\t\n".as_bytes());
        assert_eq!(serde_json::from_slice::<String>(&guarded.out).unwrap(), name);
    }
}
