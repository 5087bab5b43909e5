//! Meshopt and Draco. With no `compressed` feature no such extension is known, so a file is read
//! from its uncompressed copy, or refused by name if it has none.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::error::{Error, Result};

/// The extensions of a view that can be unpacked.
pub(super) const MESHOPT: &[&str] = match cfg!(feature = "compressed") {
    true => &["EXT_meshopt_compression", "KHR_meshopt_compression"],
    false => &[],
};

/// The extensions of a primitive that can be unpacked.
pub(super) const DRACO: &[&str] =
    if cfg!(feature = "compressed") { &["KHR_draco_mesh_compression"] } else { &[] };

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(not(feature = "compressed"), expect(dead_code))]
pub(super) struct PackedView {
    pub(super) buffer: usize,
    #[serde(default)]
    pub(super) byte_offset: u64,
    pub(super) byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

impl PackedView {
    pub(super) fn unpacked_bytes(&self) -> usize {
        self.count.saturating_mul(self.byte_stride)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(not(feature = "compressed"), expect(dead_code))]
pub(super) struct PackedPrimitive {
    pub(super) buffer_view: usize,
    attributes: BTreeMap<String, u32>,
}

/// A primitive's corners, three to a triangle, and by name the attributes that place a vertex.
pub(super) type Unpacked = (Vec<f32>, BTreeMap<String, Attribute>);

pub(super) struct Attribute {
    pub(super) numbers: Vec<f32>,
    /// Only the accessor says whether integers stand for fractions.
    pub(super) is_integer: bool,
}

#[cfg(feature = "compressed")]
pub(super) fn unpack_view(view: &PackedView, source: &[u8]) -> Result<Vec<u8>> {
    use meshoptimizer_rs::Workspace;
    use meshoptimizer_rs::codec::{self, BufferView, Filter, Mode};

    let (&PackedView { count, byte_stride: stride, .. }, work) = (view, &mut Workspace::default());
    let mut unpack = || {
        let mode = Mode::parse(&view.mode)?;
        let filter = Filter::parse(view.filter.as_deref().unwrap_or("NONE"))?;
        let checked = BufferView::new(mode, filter, count, stride)?;
        if mode != Mode::Attributes {
            return checked.decode(source, work);
        }
        // `BufferView` refuses version 1 of the vertex stream, which the KHR extension allows.
        let mut bytes = codec::decode_vertex_buffer(count, stride, source, work)?;
        match filter {
            Filter::None => {}
            Filter::Octahedral => codec::decode_filter_oct(&mut bytes, count, stride, work)?,
            Filter::Quaternion => codec::decode_filter_quat(&mut bytes, count, stride, work)?,
            Filter::Exponential => codec::decode_filter_exp(&mut bytes, count, stride, work)?,
        }
        Ok(bytes)
    };
    unpack().map_err(damaged)
}

#[cfg(feature = "compressed")]
pub(super) fn unpack_primitive(primitive: &PackedPrimitive, source: &[u8]) -> Result<Unpacked> {
    use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

    use crate::limits;

    let most = DecodeLimits::default()
        .with_max_faces(limits::TRIANGLES as u64)
        .with_max_decoded_bytes(limits::BYTES as u64);
    let (mut source, mut mesh) = (DecoderBuffer::new(source).with_limits(most), Mesh::new());
    MeshDecoder::new().decode(&mut source, &mut mesh).map_err(damaged)?;
    let (mut attributes, mut numbers) = (BTreeMap::new(), 0);
    for (name, &id) in &primitive.attributes {
        let width = match name.split('_').next() {
            Some("POSITION") => 3,
            Some("JOINTS" | "WEIGHTS") => 4,
            _ => continue,
        };
        numbers += mesh.num_points() * width;
        super::document::check_numbers(numbers)?;
        let attribute = mesh.attribute_by_unique_id(id);
        let attribute = attribute.ok_or_else(|| damaged(format_args!("it lacks {name}")))?;
        let is_integer = !matches!(attribute.data_type(), DataType::Float32 | DataType::Float64);
        let numbers = attribute.read_f32s(mesh.num_points(), width);
        attributes.insert(name.clone(), Attribute { numbers, is_integer });
    }
    Ok((mesh.faces().as_flattened().iter().map(|point| point.0 as f32).collect(), attributes))
}

#[cfg(not(feature = "compressed"))]
pub(super) fn unpack_view(_: &PackedView, _: &[u8]) -> Result<Vec<u8>> {
    Err(damaged("this build has no decoder"))
}

#[cfg(not(feature = "compressed"))]
pub(super) fn unpack_primitive(_: &PackedPrimitive, _: &[u8]) -> Result<Unpacked> {
    Err(damaged("this build has no decoder"))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format_args!("cannot be unpacked: {cause}"))
}
