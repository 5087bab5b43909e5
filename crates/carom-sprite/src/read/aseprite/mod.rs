//! Aseprite's own files.

mod bytes;
mod document;
mod flatten;

use self::document::Document;
use self::flatten::Painter;
use super::decode::{Allowance, Still};
use super::{Part, slices};
use crate::error::{Result, require};

/// How many layers an error lists.
const LISTED_LAYERS: usize = 20;

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, _, 0xe0, 0xa5, ..])
}

pub(super) fn read(
    bytes: &[u8],
    marker_layer: Option<&str>,
    allowance: &mut Allowance,
) -> Result<Part> {
    let document = Document::parse(bytes)?;
    let (art, markers) = opacities(&document, marker_layer);
    if let Some(name) = marker_layer {
        let names = document.layers.iter().map(|layer| &layer.name);
        let listed: Vec<_> = names.clone().take(LISTED_LAYERS).collect();
        require!(names.clone().any(|own| own == name), "it has no layer {name:?}, only {listed:?}");
    }
    let pictures = document.frames.len() * (1 + usize::from(marker_layer.is_some()));
    (0..pictures).try_for_each(|_| allowance.take(document.size))?;

    let mut painter = Painter::new(&document);
    let mut paint = |index: usize, opacities: &[u8]| {
        painter.frame(index, opacities).map_err(|error| error.in_frame(&index.to_string()))
    };
    let stills = document.frames.iter().enumerate().map(|(index, frame)| {
        Ok(Still { image: paint(index, &art)?, duration_ms: Some(frame.duration_ms) })
    });
    let mut part = Part::of_stills(stills.collect::<Result<_>>()?);
    if marker_layer.is_some() {
        for (index, page) in part.pages.iter_mut().enumerate() {
            page.markers = Some(paint(index, &markers)?);
        }
    }
    let Document { tags, slices, warnings, .. } = document;
    slices::place(slices, &mut part.regions)?;
    Ok(Part { animations: tags, warnings, ..part })
}

/// How much of each layer shows in the art, and in the markers. A group passes its own on.
fn opacities(document: &Document<'_>, marker_layer: Option<&str>) -> (Vec<u8>, Vec<u8>) {
    let mut ancestors: Vec<(u8, u8)> = Vec::new();
    let of_each = document.layers.iter().map(|layer| {
        ancestors.truncate(layer.depth);
        let (art, markers) = ancestors.last().copied().unwrap_or((u8::MAX, 0));
        let own = match marker_layer {
            Some(name) if name == layer.name => (0, u8::MAX),
            _ if layer.is_shown => (flatten::product(art, layer.opacity), markers),
            _ => (0, markers),
        };
        ancestors.push(own);
        own
    });
    of_each.unzip()
}
