//! The bytes of buffers and their views, each loaded when it is first needed.

use std::ops::Range;
use std::path::{Component, Path};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use foldhash::HashMap;
use percent_encoding::percent_decode_str;

use super::compressed::{self, MESHOPT, PackedView};
use super::document::{Document, extension, item};
use crate::error::{Error, Result, quoted};
use crate::{limits, text};

pub(super) struct Buffers<'a> {
    document: &'a Document,
    folder: Option<&'a Path>,
    /// The container's chunk, until the first buffer claims it.
    binary: Option<Vec<u8>>,
    loaded: HashMap<usize, Vec<u8>>,
    /// By the number of the view.
    unpacked: HashMap<usize, Vec<u8>>,
    held_bytes: usize,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(
        document: &'a Document,
        binary: Option<Vec<u8>>,
        folder: Option<&'a Path>,
    ) -> Self {
        let (loaded, unpacked) = Default::default();
        Self { document, folder, binary, loaded, unpacked, held_bytes: 0 }
    }

    /// The bytes of a view, and its stride if it states one.
    pub(super) fn view(&mut self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, "bufferViews", index)?;
        let bytes = self.bytes_of(index, view);
        let bytes = bytes.map_err(|error| error.at(format_args!("bufferViews[{index}]")))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }

    fn bytes_of(&mut self, index: usize, view: &gltf_json::buffer::View) -> Result<&[u8]> {
        if self.unpacked.contains_key(&index) {
            return Ok(&self.unpacked[&index]);
        }
        let extensions = view.extensions.as_ref().map(|extensions| &extensions.others);
        self.document.check_extensions(extensions, MESHOPT)?;
        for name in MESHOPT {
            if let Some(packed) = extension::<PackedView>(extensions, name)? {
                self.hold(packed.unpacked_bytes())?;
                let source = self.slice(packed.buffer, packed.byte_offset, packed.byte_length)?;
                let bytes = compressed::unpack_view(&packed, source).map_err(|e| e.at(name))?;
                return Ok(self.unpacked.entry(index).or_insert(bytes));
            }
        }
        let offset = view.byte_offset.map_or(0, |offset| offset.0);
        self.slice(view.buffer.value(), offset, view.byte_length.0)
    }

    fn slice(&mut self, buffer: usize, offset: u64, length: u64) -> Result<&[u8]> {
        if !self.loaded.contains_key(&buffer) {
            let uri = item(&self.document.buffers, "buffers", buffer)?.uri.as_deref();
            let bytes = self.load(uri).map_err(|e| e.at(format_args!("buffers[{buffer}]")))?;
            self.hold(bytes.len())?;
            self.loaded.insert(buffer, bytes);
        }
        let bytes = &self.loaded[&buffer];
        Ok(&bytes[span(offset, length, bytes.len(), format_args!("buffers[{buffer}]"))?])
    }

    fn hold(&mut self, bytes: usize) -> Result<()> {
        self.held_bytes = self.held_bytes.saturating_add(bytes);
        if self.held_bytes > limits::BYTES {
            let most = limits::BYTES >> 20;
            return Err(Error::new(format_args!("the buffers come to more than {most} MiB")));
        }
        Ok(())
    }

    fn load(&mut self, uri: Option<&str>) -> Result<Vec<u8>> {
        let Some(uri) = uri else {
            return self.binary.take().ok_or_else(|| Error::new("has no uri and no binary chunk"));
        };
        match uri.split_once(':') {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("data") => embedded(rest),
            _ => beside(self.folder, uri).map_err(|error| error.at(quoted(uri))),
        }
    }
}

/// The range of `length` bytes from `offset`, if `whole` has them among its `size`.
pub(super) fn span(
    offset: u64,
    length: u64,
    size: usize,
    whole: impl std::fmt::Display,
) -> Result<Range<usize>> {
    match offset.saturating_add(length) {
        end if end <= size as u64 => Ok(offset as usize..end as usize),
        end => Err(Error::new(format_args!("reaches byte {end}, but {whole} has {size}"))),
    }
}

/// The bytes of a data URI, of any media type.
fn embedded(uri: &str) -> Result<Vec<u8>> {
    let (kind, data) = uri.split_once(',').ok_or_else(|| Error::new("its data URI has no data"))?;
    let mut data: Vec<u8> = percent_decode_str(data).collect();
    if !kind.to_ascii_lowercase().ends_with(";base64") {
        return Ok(data);
    }
    data.retain(|byte| !byte.is_ascii_whitespace());
    let bytes = STANDARD_PAD_INDIFFERENT.decode(data);
    bytes.map_err(|error| Error::new(format_args!("its data URI is not base64: {error}")))
}

/// A file in the model's folder or below it. A model from a stranger can reach no other.
fn beside(folder: Option<&Path>, uri: &str) -> Result<Vec<u8>> {
    // Some exporters write the name as it is, with its percent signs and backslashes.
    let names = [&*percent_decode_str(uri).decode_utf8_lossy(), uri].map(|n| n.replace('\\', "/"));
    let stays_inside = |name: &String| {
        let goes_down = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        !name.contains("://") && Path::new(name).components().all(goes_down)
    };
    if !names.iter().all(stays_inside) {
        return Err(Error::new("is not a file beside the model; put it there, or export as glb"));
    }
    let folder = folder.ok_or_else(|| Error::new("is another file, so open the model by path"))?;
    let path = names.iter().map(|name| folder.join(name)).find(|path| crate::disk::is_file(path));
    text::read_file(&path.ok_or_else(|| Error::new("there is no such file beside the model"))?)
}
