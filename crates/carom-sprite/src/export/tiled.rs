//! A Tiled tileset, whose tiles are rectangles of the sheet's images.
//!
//! A tile cannot be untrimmed or turned upright, so its polygons follow the pixels as they are
//! packed.

use std::io::{Result, Write};
use std::path::{self, Component, Path};

use carom::glam::{Vec2, vec2};

use super::text::{joined, refusal};
use crate::colliders::{Colliders, Frame};
use crate::sheet::{Region, Sheet, Turn};
use crate::xml::Escaped;

pub(super) fn write(
    colliders: &Colliders,
    sheet: &Sheet,
    destination: &Path,
    title: &str,
    out: &mut dyn Write,
) -> Result<()> {
    let count = colliders.frames.len();
    if count != sheet.regions.len() {
        return Err(refusal("the colliders were not traced from this sheet"));
    }
    let longest = |axis: usize| sheet.regions.iter().map(|r| r.stored()[axis]).fold(1, u32::max);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write!(out, r#"<tileset version="1.10" name="{}" "#, Escaped(title))?;
    write!(out, r#"tilewidth="{}" tileheight="{}" "#, longest(0), longest(1))?;
    writeln!(out, r#"tilecount="{count}" columns="0">"#)?;
    let sources = sheet.pages.iter().map(|page| {
        (page.file != Path::new("")).then(|| relative(&page.file, destination)).transpose()
    });
    let sources = sources.collect::<Result<Vec<_>>>()?;

    for (id, (frame, region)) in colliders.frames.iter().zip(&sheet.regions).enumerate() {
        let ([x, y], [width, height]) = (region.corner, region.stored());
        writeln!(out, r#" <tile id="{id}" x="{x}" y="{y}" width="{width}" height="{height}">"#)?;
        writeln!(out, "  <properties>")?;
        writeln!(out, r#"   <property name="name" value="{}"/>"#, Escaped(&frame.name))?;
        if let Some(duration) = frame.duration_ms {
            writeln!(out, r#"   <property name="duration_ms" type="int" value="{duration}"/>"#)?;
        }
        writeln!(out, "  </properties>")?;
        if let Some(source) = &sources[region.page] {
            let (source, [width, height]) = (Escaped(source), sheet.pages[region.page].art.size());
            writeln!(out, r#"  <image source="{source}" width="{width}" height="{height}"/>"#)?;
        }
        let objects = objects(frame, |point| on_tile(colliders, frame, region, point));
        if !objects.is_empty() {
            writeln!(out, r#"  <objectgroup draworder="index">"#)?;
            for (id, object) in (1..).zip(objects) {
                writeln!(out, r#"   <object id="{id}" {object}</object>"#)?;
            }
            writeln!(out, "  </objectgroup>")?;
        }
        writeln!(out, " </tile>")?;
    }
    writeln!(out, "</tileset>")
}

fn on_tile(colliders: &Colliders, frame: &Frame, region: &Region, point: [f32; 2]) -> Vec2 {
    if region.turn == Turn::None && region.offset == [0, 0] {
        return point.into();
    }
    let stored = region.to_stored(colliders.to_pixels(frame, point));
    ((stored - Vec2::from(frame.origin).as_dvec2()) * colliders.pixel()).as_vec2()
}

/// The attributes and the content of each.
fn objects(frame: &Frame, place: impl Fn([f32; 2]) -> Vec2) -> Vec<String> {
    let polygon = |kind: &str, points: &[[f32; 2]]| {
        let start = points.first().map_or(Vec2::ZERO, |&point| place(point));
        let points = points.iter().map(|&point| joined((place(point) - start).to_array(), ","));
        let (Vec2 { x, y }, points) = (start, joined(points, " "));
        format!(r#"{kind}x="{x}" y="{y}"><polygon points="{points}"/>"#)
    };
    let bounds = |Vec2 { x, y }, Vec2 { x: width, y: height }| {
        format!(r#"x="{x}" y="{y}" width="{width}" height="{height}">"#)
    };
    let solids = frame.polygons.iter().map(|points| polygon("", points));
    let holes = frame.holes.iter().map(|points| polygon(r#"type="hole" "#, points));
    let circle = frame.circle.map(|circle| {
        let reach = vec2(circle.radius, circle.radius);
        bounds(place(circle.center) - reach, 2.0 * reach) + "<ellipse/>"
    });
    let boxes = frame.boxes.iter().map(|named| {
        let (a, b) = (place(named.min), place(named.max));
        format!(r#"name="{}" type="box" {}"#, Escaped(&named.name), bounds(a.min(b), (a - b).abs()))
    });
    solids.chain(holes).chain(circle).chain(boxes).collect()
}

/// The way to `image` from the folder of `destination`, with forward slashes.
fn relative(image: &Path, destination: &Path) -> Result<String> {
    let folder_of = |file: &Path| {
        let folder = Path::new(".").join(file.parent().unwrap_or(file));
        folder.canonicalize().or_else(|_| path::absolute(&folder))
    };
    let image = folder_of(image)?.join(image.file_name().unwrap_or_default());
    let folder = folder_of(destination)?;
    let shared = image.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        // It is on another drive.
        return Ok(image.display().to_string());
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let steps = up.chain(image.components().skip(shared));
    Ok(joined(steps.map(|step| step.as_os_str().display()), "/"))
}
