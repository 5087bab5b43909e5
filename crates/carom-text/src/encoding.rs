//! Text as people save it: any byte-order mark, UTF-16, Windows-1252, any line ending.

use std::fs::File;
use std::io::{BufRead, BufReader, Error, ErrorKind, Read, Result};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The bytes of a file, which may hold at most `limit`.
pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>> {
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
    let text = match utf16(&bytes) {
        Some(encoding) => encoding.decode_with_bom_removal(&bytes).0.into_owned(),
        None => decode_narrow(bytes),
    };
    if text.contains('\r') { with_line_feeds(text) } else { text }
}

/// As [`decode`], for text that may hold at most `limit` bytes. A byte can decode to three.
pub fn decode_within(bytes: Vec<u8>, limit: usize) -> Result<String> {
    within(decode(bytes), limit)
}

fn within(text: String, limit: usize) -> Result<String> {
    if text.len() > limit { Err(too_long(limit)) } else { Ok(text) }
}

/// Works in place, since the text may be most of the memory that a reader has.
fn with_line_feeds(text: String) -> String {
    let (mut bytes, mut previous) = (text.into_bytes(), 0);
    bytes.retain_mut(|byte| {
        let ends_a_pair = std::mem::replace(&mut previous, *byte) == b'\r' && *byte == b'\n';
        if *byte == b'\r' {
            *byte = b'\n';
        }
        !ends_a_pair
    });
    // Only ASCII has changed, so it is still UTF-8.
    String::from_utf8(bytes).unwrap_or_default()
}

/// Recognises UTF-16 by its mark, or by the zero byte of a first character that is ASCII.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Reads UTF-8, and takes the bytes that break it as Windows-1252, which contains Latin-1.
fn decode_narrow(bytes: Vec<u8>) -> String {
    let mut text = String::from_utf8(bytes).unwrap_or_else(|error| {
        let mut text = String::with_capacity(error.as_bytes().len());
        for chunk in error.as_bytes().utf8_chunks() {
            text += chunk.valid();
            text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
        }
        text
    });
    let marks = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
    text.drain(..marks);
    text
}

/// The decoded lines of a stream, each available as soon as it has arrived.
pub struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    limit: usize,
    after_carriage_return: bool,
}

impl<'a> Lines<'a> {
    /// Starts to read `source`, whose lines may hold at most `limit` bytes each.
    pub fn new(mut source: impl Read + 'a, limit: usize) -> Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(2).read_to_end(&mut start)?;
        let encoding = utf16(&start);
        let whole = std::io::Cursor::new(start).chain(source);
        let source: Box<dyn Read> = match encoding {
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(whole)),
            None => Box::new(whole),
        };
        Ok(Self { source: BufReader::new(source), limit, after_carriage_return: false })
    }

    /// The next line without its ending, or `None` at the end of the stream.
    pub fn read(&mut self) -> Result<Option<String>> {
        let mut line = Vec::new();
        loop {
            let arrived = self.source.fill_buf()?;
            let Some(&first) = arrived.first() else {
                return (!line.is_empty())
                    .then(|| within(decode_narrow(line), self.limit))
                    .transpose();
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
                return within(decode_narrow(line), self.limit).map(Some);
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
        let mut files = vec![b"# caf\xe9 \x80\n\nlast".to_vec()];
        for ending in ["\n", "\r\n", "\r"] {
            for mark in ["", "\u{feff}"] {
                let text = format!("{mark}{}", CLEAN.replace('\n', ending));
                files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
                files.push(text.into_bytes());
            }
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
        let euros = [0x80; 4];
        assert_eq!(decode_within(euros.into(), 12).unwrap(), "€€€€");
        assert!(decode_within(euros.into(), 11).is_err());
        assert!(Lines::new(&euros[..], 11).unwrap().read().is_err());
    }

    #[test]
    fn a_file_beyond_the_limit_is_refused_unread() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(LIMIT as u64 + 1).unwrap();
        assert_eq!(read_file(file.path(), LIMIT).unwrap_err().kind(), ErrorKind::FileTooLarge);
    }
}
