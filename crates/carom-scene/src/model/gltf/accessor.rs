//! Accessors as lists of numbers: strided, sparse or quantised.

use std::rc::Rc;

use foldhash::HashMap;
use gltf_json::accessor::{ComponentType, sparse::Sparse};
use gltf_json::validation::{Checked, USize64};
use gltf_json::{Accessor, Index};

use super::buffer::{Buffers, span};
use super::document::{Document, check_numbers, item};
use crate::error::{Error, Result};

/// The components of an accessor's elements, end to end. Indices are kept so too: `f32` is exact
/// up to [`MOST_ELEMENTS`], and any index beyond that stays out of range.
pub(super) type Numbers = Rc<Vec<f32>>;

const MOST_ELEMENTS: u64 = 1 << f32::MANTISSA_DIGITS;

pub(super) struct Accessors<'a> {
    document: &'a Document,
    pub(super) buffers: Buffers<'a>,
    /// Primitives often share one long list of positions.
    decoded: HashMap<usize, Numbers>,
    numbers: usize,
}

/// How elements are stored.
#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    normalized: bool,
    width: usize,
    count: usize,
}

impl<'a> Accessors<'a> {
    pub(super) fn new(document: &'a Document, buffers: Buffers<'a>) -> Self {
        Self { document, buffers, decoded: HashMap::default(), numbers: 0 }
    }

    /// Counts numbers that are about to be decoded or combined. A small file can ask for any amount.
    pub(super) fn spend(&mut self, numbers: usize) -> Result<()> {
        self.numbers = self.numbers.saturating_add(numbers);
        check_numbers(self.numbers)
    }

    /// The elements of an accessor, which must have `width` components each.
    pub(super) fn read(&mut self, index: Index<Accessor>, width: usize) -> Result<Numbers> {
        let index = index.value();
        let accessor = item(&self.document.accessors, "accessors", index)?;
        let numbers = Layout::of(accessor, width).and_then(|layout| {
            if let Some(numbers) = self.decoded.get(&index) {
                return Ok(numbers.clone());
            }
            let numbers = Rc::new(self.decode(accessor, layout)?);
            self.decoded.insert(index, numbers.clone());
            Ok(numbers)
        });
        numbers.map_err(|error| error.at(format_args!("accessors[{index}]")))
    }

    /// Turns integers that were unpacked elsewhere into fractions, if their accessor says so.
    pub(super) fn normalize(
        &self,
        index: Index<Accessor>,
        width: usize,
        numbers: &mut [f32],
    ) -> Result<()> {
        let layout = Layout::of(item(&self.document.accessors, "accessors", index.value())?, width);
        let layout = layout.map_err(|error| error.at(format_args!("accessors[{index}]")))?;
        numbers.iter_mut().for_each(|number| *number = layout.meaning(*number));
        Ok(())
    }

    fn decode(&mut self, accessor: &Accessor, layout: Layout) -> Result<Vec<f32>> {
        let extensions = accessor.extensions.as_ref().map(|extensions| &extensions.others);
        self.document.check_extensions(extensions, &[])?;
        let mut numbers = match accessor.buffer_view {
            Some(view) => {
                self.elements(view.value(), accessor.byte_offset.unwrap_or(USize64(0)), layout)?
            }
            None => {
                self.spend(layout.count * layout.width)?;
                vec![0.0; layout.count * layout.width]
            }
        };
        if let Some(sparse) = &accessor.sparse {
            self.overlay(sparse, layout, &mut numbers).map_err(|error| error.at("sparse"))?;
        }
        Ok(numbers)
    }

    fn overlay(&mut self, sparse: &Sparse, layout: Layout, numbers: &mut [f32]) -> Result<()> {
        let (Sparse { indices, values, .. }, count) = (sparse, checked_count(sparse.count)?);
        let component = valid(indices.component_type.as_ref(), "componentType")?.0;
        let of_indices = Layout { component, normalized: false, width: 1, count };
        let indices =
            self.elements(indices.buffer_view.value(), indices.byte_offset, of_indices)?;
        let of_values = Layout { count, ..layout };
        let values = self.elements(values.buffer_view.value(), values.byte_offset, of_values)?;
        for (&index, value) in indices.iter().zip(values.chunks(layout.width)) {
            let at = checked_index(index, layout.count, "element")? * layout.width;
            numbers[at..at + layout.width].copy_from_slice(value);
        }
        Ok(())
    }

    fn elements(&mut self, view: usize, offset: USize64, layout: Layout) -> Result<Vec<f32>> {
        self.spend(layout.count * layout.width)?;
        let (bytes, stride) = self.buffers.view(view)?;
        let size = layout.component.size() * layout.width;
        let stride = stride.unwrap_or(size);
        if stride < size {
            return Err(Error::new(format_args!(
                "has elements of {size} bytes, but bufferViews[{view}] has a stride of {stride}"
            )));
        }
        let length = layout
            .count
            .checked_sub(1)
            .map_or(0, |n| n.saturating_mul(stride).saturating_add(size));
        let range =
            span(offset.0, length as u64, bytes.len(), format_args!("bufferViews[{view}]"))?;
        let mut numbers = Vec::with_capacity(layout.count * layout.width);
        for element in bytes[range].chunks(stride) {
            let components = element[..size].chunks(layout.component.size());
            numbers.extend(components.map(|bytes| layout.number(bytes)));
        }
        Ok(numbers)
    }
}

impl Layout {
    fn of(accessor: &Accessor, width: usize) -> Result<Self> {
        let found = valid(accessor.type_.as_ref(), "type")?.multiplicity();
        if found != width {
            return Err(Error::new(format_args!("has {found} components where {width} belong")));
        }
        let component = valid(accessor.component_type.as_ref(), "componentType")?.0;
        let count = checked_count(accessor.count)?;
        Ok(Self { component, normalized: accessor.normalized, width, count })
    }

    fn number(&self, bytes: &[u8]) -> f32 {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
        self.meaning(match self.component {
            ComponentType::F32 => f32::from_bits(bits),
            ComponentType::I8 => f32::from(bits as i8),
            ComponentType::I16 => f32::from(bits as i16),
            ComponentType::U8 | ComponentType::U16 | ComponentType::U32 => bits as f32,
        })
    }

    /// A normalised integer is a fraction of the greatest of its type.
    fn meaning(&self, stored: f32) -> f32 {
        let greatest = match self.component {
            ComponentType::F32 => return stored,
            ComponentType::I8 => f32::from(i8::MAX),
            ComponentType::I16 => f32::from(i16::MAX),
            ComponentType::U8 => f32::from(u8::MAX),
            ComponentType::U16 => f32::from(u16::MAX),
            ComponentType::U32 => u32::MAX as f32,
        };
        if self.normalized { (stored / greatest).max(-1.0) } else { stored }
    }
}

pub(super) fn valid<T>(value: Checked<T>, key: &str) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => Err(Error::new(format_args!("has an unknown {key}"))),
    }
}

fn checked_count(USize64(count): USize64) -> Result<usize> {
    if count > MOST_ELEMENTS {
        return Err(Error::new(format_args!(
            "counts {count} elements; the limit is {MOST_ELEMENTS}"
        )));
    }
    Ok(count as usize)
}

pub(super) fn checked_index(index: f32, count: usize, noun: &str) -> Result<usize> {
    if index >= 0.0 && (index as usize) < count {
        return Ok(index as usize);
    }
    Err(Error::new(format_args!("{noun} {index} is named, but there are {count}")))
}
