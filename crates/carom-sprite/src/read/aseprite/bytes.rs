//! Little-endian fields, read without ever passing the end.

use crate::error::{Error, Result};

/// What is still to be read of a file, a frame or a chunk.
#[derive(Clone, Copy)]
pub(super) struct Bytes<'a> {
    pub(super) rest: &'a [u8],
    /// Of `rest`, in the file.
    position: usize,
}

impl<'a> Bytes<'a> {
    pub(super) fn new(file: &'a [u8]) -> Self {
        Self { rest: file, position: 0 }
    }

    pub(super) fn take(&mut self, count: usize) -> Result<Self> {
        let position = self.position;
        let taken = self.rest.split_off(..count).ok_or_else(|| {
            Error::new(format_args!("the Aseprite file is damaged or cut short at byte {position}"))
        })?;
        self.position += count;
        Ok(Self { rest: taken, position })
    }

    /// A frame or a chunk, whose first field is its own size.
    pub(super) fn sized(&mut self) -> Result<Self> {
        let size = self.u32()? as usize;
        self.take(size.saturating_sub(4))
    }

    pub(super) fn skip(&mut self, count: usize) -> Result<&mut Self> {
        self.take(count)?;
        Ok(self)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let taken = self.take(N)?.rest;
        Ok(std::array::from_fn(|index| taken[index]))
    }

    pub(super) fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    /// A width and a height of 16 bits each.
    pub(super) fn size(&mut self) -> Result<[u32; 2]> {
        Ok([self.u16()?.into(), self.u16()?.into()])
    }

    pub(super) fn text(&mut self) -> Result<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?.rest).into_owned())
    }
}
