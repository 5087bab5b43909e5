//! The container, and the parts of the JSON that bear on geometry.

use carom_text::Strict;
use gltf_json::{Accessor, Buffer, Index, Mesh, Node, Skin, buffer::View};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{Error, Result, quoted};
use crate::{limits, text};

const HEADER_BYTES: usize = 12;

/// Materials, textures and animations are left out, so that no fault in them matters.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    pub(super) scene: Option<Index<Scene>>,
    pub(super) scenes: Vec<Scene>,
    pub(super) nodes: Vec<Node>,
    pub(super) meshes: Vec<Mesh>,
    pub(super) skins: Vec<Skin>,
    pub(super) accessors: Vec<Accessor>,
    pub(super) buffer_views: Vec<View>,
    pub(super) buffers: Vec<Buffer>,
    extensions_required: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub(super) nodes: Vec<Index<Node>>,
}

/// The JSON, and the binary chunk if there is one.
pub(super) fn read(bytes: Vec<u8>) -> Result<(Document, Option<Vec<u8>>)> {
    // The contents tell the two forms apart, since files get renamed.
    let (json, binary) = if bytes.starts_with(b"glTF") { unpack(bytes)? } else { (bytes, None) };
    let json = text::decode(json)?;
    // Some exporters pad the chunk with zeros where spaces belong.
    let json = json.trim_end_matches('\0');
    check_size(json)?;
    // The standard lets an integer be written as 3.0.
    let json = Strict::new(json).without_zero_fractions();
    check_version(json.bytes())?;
    Ok((parse(json.bytes())?, binary))
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(|error| Error::new(format_args!("is not glTF: {error}")))
}

fn unpack(mut bytes: Vec<u8>) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    let size = bytes.len();
    let cut_short = |what: &str| Error::new(format_args!("ends after {size} bytes, inside {what}"));
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (version, stated) = word(4).zip(word(8)).ok_or_else(|| cut_short("its header"))?;
    if version != 2 {
        return Err(wrong_version(&version.to_string()));
    }
    let (mut json, mut binary, mut at) = (None, None, HEADER_BYTES);
    while at < stated {
        let end = word(at).and_then(|length| (at + 8).checked_add(length));
        let end = end.filter(|&end| end <= size).ok_or_else(|| cut_short("a chunk"))?;
        match &bytes[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(at + 8..end)),
            b"BIN\0" => binary = binary.or(Some(at + 8..end)),
            _ => {}
        }
        at = end;
    }
    let json = bytes[json.ok_or_else(|| Error::new("has no JSON chunk"))?].to_vec();
    let binary = binary.map(|range| {
        bytes.truncate(range.end);
        bytes.drain(..range.start);
        bytes
    });
    Ok((json, binary))
}

/// An object takes far more memory than its text, so they are counted before any is made.
fn check_size(json: &str) -> Result<()> {
    for (mark, most, noun) in
        [(b'{', limits::GLTF_OBJECTS, "objects"), (b',', limits::GLTF_VALUES, "values")]
    {
        if json.bytes().filter(|&byte| byte == mark).count() > most {
            return Err(Error::new(format_args!("its JSON has more than {most} {noun}")));
        }
    }
    Ok(())
}

/// Comes first, since another version has another schema.
fn check_version(json: &[u8]) -> Result<()> {
    #[derive(Deserialize)]
    struct Header {
        asset: Asset,
    }
    #[derive(Deserialize)]
    struct Asset {
        version: Value,
    }
    let version = parse::<Header>(json)?.asset.version;
    let version = version.as_str().map_or_else(|| version.to_string(), str::to_owned);
    if version.split('.').next() == Some("2") { Ok(()) } else { Err(wrong_version(&version)) }
}

fn wrong_version(version: &str) -> Error {
    Error::new(format_args!("is glTF version {}; export it as version 2", quoted(version)))
}

/// An item of one of the document's lists, which is called `name` in the file.
pub(super) fn item<'a, T>(list: &'a [T], name: &str, index: usize) -> Result<&'a T> {
    list.get(index).ok_or_else(|| {
        Error::new(format_args!("{name}[{index}] is named, but there are {}", list.len()))
    })
}

/// The contents of an extension, if the object has it.
pub(super) fn extension<T: DeserializeOwned>(
    extensions: Option<&Map<String, Value>>,
    name: &str,
) -> Result<Option<T>> {
    let contents = extensions.and_then(|extensions| extensions.get(name));
    contents.map(T::deserialize).transpose().map_err(|error| Error::new(error).at(name))
}

impl Document {
    /// Refuses an object that holds triangles in a way that the file requires, and that is not
    /// among the `known`. What is required elsewhere, as for lights, does not matter.
    pub(super) fn check_extensions(
        &self,
        extensions: Option<&Map<String, Value>>,
        known: &[&str],
    ) -> Result<()> {
        let is_needed = |name: &&String| {
            !known.contains(&name.as_str())
                && !name.starts_with("KHR_materials")
                && self.extensions_required.contains(name)
        };
        extensions.into_iter().flat_map(Map::keys).find(is_needed).map_or(Ok(()), |name| {
            Err(Error::new(format_args!(
                "needs the extension {}, which this build cannot read; export it with no \
                compression, or convert it with `gltf-transform copy IN OUT`",
                quoted(name)
            )))
        })
    }
}

pub(super) fn check_numbers(numbers: usize) -> Result<()> {
    if numbers > limits::GLTF_NUMBERS {
        let most = limits::GLTF_NUMBERS;
        return Err(Error::new(format_args!("the geometry takes more than {most} numbers")));
    }
    Ok(())
}
