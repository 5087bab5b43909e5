//! Aseprite's own files.

mod bytes;
mod document;
mod flatten;

use self::document::Document;
use self::flatten::{Painter, Showing};
use super::decode::{Allowance, Still};
use super::part::Part;
use super::slices::{self, Moment};
use crate::error::{Result, require};
use crate::limits::TRANSLUCENT_GROUPS;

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
    let (art, markers) = showings(&document, marker_layer)?;
    if let Some(name) = marker_layer {
        let names = document.layers.iter().map(|layer| &layer.name);
        let listed: Vec<_> = names.clone().take(LISTED_LAYERS).collect();
        require!(names.clone().any(|own| own == name), "it has no layer {name:?}, only {listed:?}");
    }
    let pictures = document.frames.len() * (1 + usize::from(marker_layer.is_some()));
    (0..pictures).try_for_each(|_| allowance.take(document.size))?;

    let mut painter = Painter::new(&document);
    let mut paint = |index: usize, showings: &[Showing]| {
        painter.frame(index, showings).map_err(|error| error.in_frame(&index.to_string()))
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
    let moments: Vec<_> =
        (0..part.regions.len()).map(|index| Moment { frame: index, index }).collect();
    slices::place(slices.into_iter().map(|track| (track, &moments[..])), &mut part.regions)?;
    Ok(Part { animations: tags, warnings, ..part })
}

/// How each layer shows in the art, and in the markers.
fn showings(
    document: &Document<'_>,
    marker_layer: Option<&str>,
) -> Result<(Vec<Showing>, Vec<Showing>)> {
    let (mut art, mut markers) = (Vec::<Showing>::new(), Vec::<Showing>::new());
    let mut ancestors: Vec<usize> = Vec::new();
    for (index, layer) in document.layers.iter().enumerate() {
        ancestors.truncate(layer.depth);
        let (mut is_art, mut groups) = (layer.is_shown, Vec::new());
        let mut is_marker = marker_layer == Some(&layer.name);
        if let Some(&parent) = ancestors.last() {
            let Showing { opacity, groups: outer } = &art[parent];
            is_art &= *opacity > 0;
            is_marker |= markers[parent].opacity > 0;
            groups.extend(
                outer.iter().copied().chain((1..u8::MAX).contains(opacity).then_some(parent)),
            );
        }
        require!(
            groups.len() <= TRANSLUCENT_GROUPS,
            "layer {:?} is within more translucent groups than the limit of {TRANSLUCENT_GROUPS}",
            layer.name
        );
        art.push(Showing { opacity: if is_art && !is_marker { layer.opacity } else { 0 }, groups });
        markers.push(Showing { opacity: if is_marker { u8::MAX } else { 0 }, groups: Vec::new() });
        ancestors.push(index);
    }
    Ok((art, markers))
}
