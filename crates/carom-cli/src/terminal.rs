//! The terminal: progress bars, and a guard that keeps what a file holds from commanding it.

use std::io::{Result, Write};

use carom_text::Printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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

/// It draws only if standard error is a terminal, and clears itself when dropped.
pub(crate) fn progress_bar(noun: &str, count: u64) -> ProgressBar {
    let template = format!("{{wide_bar}} {noun} {{pos}} of {{len}}, {{eta}} left");
    let style = ProgressStyle::with_template(&template);
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(count).with_style(style).with_finish(ProgressFinish::AndClear)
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
