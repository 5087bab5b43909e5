//! Text as people save it: UTF-8, or UTF-16 with a byte-order mark, and any line ending.
//!
//! A byte that fits neither becomes U+FFFD, so a comment in another encoding does no harm.

use std::fs::File;
use std::io::{BufRead, BufReader, Error, ErrorKind, Read, Result};
use std::path::Path;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Inputs;

/// The bytes of a file, which may hold at most `limit`. It joins the [inputs](Inputs).
pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>> {
    Inputs::note(path);
    let file = File::open(path)?;
    // A pipe or a device states no size, so the reading is bounded as well.
    let stated = file.metadata().map_or(0, |metadata| metadata.len());
    if stated > limit as u64 {
        return Err(too_long(limit));
    }
    let mut bytes = Vec::with_capacity(stated as usize);
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_long(limit)) } else { Ok(bytes) }
}

fn too_long(limit: usize) -> Error {
    Error::new(
        ErrorKind::FileTooLarge,
        format!("it is longer than the limit of {} MiB", limit >> 20),
    )
}

/// Decodes a whole file. Lines of the result end in `\n` alone.
pub fn decode(bytes: Vec<u8>) -> String {
    with_line_feeds(&UTF_8.decode(&bytes).0)
}

/// As [`decode`], for text that may hold at most `limit` bytes. A byte can decode to three.
pub fn decode_within(bytes: Vec<u8>, limit: usize) -> Result<String> {
    let (text, ..) = UTF_8.decode(&bytes);
    if text.len() > limit { Err(too_long(limit)) } else { Ok(with_line_feeds(&text)) }
}

fn with_line_feeds(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

/// The decoded lines of a stream, each available as soon as it has arrived.
pub struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    limit: usize,
    after_carriage_return: bool,
}

impl<'a> Lines<'a> {
    /// Starts to read `source`, whose lines may hold at most `limit` bytes each.
    pub fn new(source: impl Read + 'a, limit: usize) -> Result<Self> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let source: Box<dyn Read> =
            Box::new(decoder.encoding(Some(UTF_8)).bom_override(true).build(source));
        let mut source = BufReader::new(source);
        // A folder opens as a file does, and fails only when it is read.
        source.fill_buf()?;
        Ok(Self { source, limit, after_carriage_return: false })
    }

    /// The next line without its ending, or `None` at the end of the stream.
    pub fn read(&mut self) -> Result<Option<String>> {
        let text_of = |line| String::from_utf8(line).map_err(Error::other);
        let mut line = Vec::new();
        loop {
            let arrived = self.source.fill_buf()?;
            let Some(&first) = arrived.first() else {
                return (!line.is_empty()).then(|| text_of(line)).transpose();
            };
            if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = arrived.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(arrived.len());
            if line.len() + length > self.limit {
                return Err(too_long(self.limit));
            }
            line.extend_from_slice(&arrived[..length]);
            self.after_carriage_return = arrived.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return text_of(line).map(Some);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: usize = 1 << 20;
    const CLEAN: &str = "# café €\n\nlast";

    fn as_people_save_it() -> Vec<Vec<u8>> {
        let mut files = Vec::new();
        for ending in ["\n", "\r\n", "\r"] {
            let text = CLEAN.replace('\n', ending);
            let marked = format!("\u{feff}{text}");
            files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
            files.extend([text, marked].map(String::into_bytes));
        }
        files
    }

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_text() {
        for bytes in as_people_save_it() {
            assert_eq!(decode(bytes.clone()), CLEAN, "{bytes:?}");
        }
    }

    #[test]
    fn a_latin_1_comment_harms_nothing_around_it() {
        let bytes = b"# caf\xe9\nv 1";
        assert_eq!(decode(bytes.into()), "# caf\u{fffd}\nv 1");
        let mut lines = Lines::new(&bytes[..], LIMIT).unwrap();
        let found: Vec<_> = std::iter::from_fn(|| lines.read().unwrap()).collect();
        assert_eq!(found, ["# caf\u{fffd}", "v 1"]);
    }

    #[test]
    fn a_stream_cut_anywhere_gives_the_same_lines() {
        for bytes in as_people_save_it() {
            for cut in 0..bytes.len() {
                let mut lines = Lines::new(bytes[..cut].chain(&bytes[cut..]), LIMIT).unwrap();
                let found: Vec<_> = std::iter::from_fn(|| lines.read().unwrap()).collect();
                assert_eq!(found.join("\n"), CLEAN, "{bytes:?} cut at {cut}");
            }
        }
    }

    #[test]
    fn text_that_outgrows_the_limit_as_it_is_decoded_is_refused() {
        let stray = [0x80; 4];
        assert_eq!(decode_within(stray.into(), 12).unwrap(), "\u{fffd}".repeat(4));
        assert!(decode_within(stray.into(), 11).is_err());
        assert!(Lines::new(&stray[..], 11).unwrap().read().is_err());
    }

    #[test]
    fn a_file_beyond_the_limit_is_refused_unread() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(LIMIT as u64 + 1).unwrap();
        assert_eq!(read_file(file.path(), LIMIT).unwrap_err().kind(), ErrorKind::FileTooLarge);
    }
}
