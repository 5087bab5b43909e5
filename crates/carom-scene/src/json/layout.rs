//! Writes JSON for people to read: the outer levels an item to a line, the rest in line.

use std::io::{Result, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::error::Error;

/// Objects, and lists of objects, are broken into lines down to `levels` deep.
pub(crate) fn to_text(value: &impl Serialize, levels: usize) -> crate::Result<String> {
    let mut bytes = Vec::new();
    let layout = Layout { levels, is_broken: Vec::new(), at_list_start: false };
    // Behind `dyn`, the growing of the list is not compiled into every key of the format.
    let out: &mut dyn Write = &mut bytes;
    value.serialize(&mut Serializer::with_formatter(out, layout)).map_err(Error::new)?;
    bytes.push(b'\n');
    String::from_utf8(bytes).map_err(Error::new)
}

struct Layout {
    levels: usize,
    /// For each list or object that is open.
    is_broken: Vec<bool>,
    /// Whether the latest token is a `[`.
    at_list_start: bool,
}

impl Layout {
    fn new_line(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        write!(out, "\n{:1$}", "", 2 * self.is_broken.len())
    }

    #[inline(never)]
    fn separate(&self, out: &mut (impl Write + ?Sized), first: bool) -> Result<()> {
        out.write_all(if first { b"" } else { b"," })?;
        match self.is_broken.last() {
            Some(true) => self.new_line(out),
            _ => out.write_all(if first { b"" } else { b" " }),
        }
    }

    #[inline(never)]
    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> Result<()> {
        self.at_list_start = false;
        if self.is_broken.pop() == Some(true) {
            self.new_line(out)?;
        }
        out.write_all(bracket)
    }
}

impl Formatter for Layout {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.is_broken.push(false);
        self.at_list_start = true;
        out.write_all(b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.at_list_start = first;
        self.separate(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.close(out, b"]")
    }

    #[inline(never)]
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        let depth = self.is_broken.len();
        if std::mem::take(&mut self.at_list_start) && depth <= self.levels {
            self.is_broken[depth - 1] = true;
            self.new_line(out)?;
        }
        self.is_broken.push(depth < self.levels);
        out.write_all(b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.separate(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.close(out, b"}")
    }
}
