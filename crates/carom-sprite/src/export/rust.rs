//! A Rust module. `Debug` already writes names and numbers as Rust reads them.

use std::io::{Result, Write};

use super::text::{banner, joined};
use crate::colliders::{Colliders, Frame, Polygon};

const TYPES: &str = "
pub struct Frame {
    pub name: &'static str,
    /// Untrimmed, in pixels.
    pub size: [u32; 2],
    pub polygons: &'static [&'static [[f32; 2]]],
    pub holes: &'static [&'static [[f32; 2]]],
    /// The centre and the radius.
    pub circle: Option<([f32; 2], f32)>,
    /// A name, the least corner and the greatest.
    pub boxes: &'static [(&'static str, [f32; 2], [f32; 2])],
    pub duration_ms: Option<u32>,
}

pub struct Animation {
    pub name: &'static str,
    /// Indices into `FRAMES`.
    pub frames: &'static [usize],
    pub direction: &'static str,
    /// Passes; `None` for ever.
    pub repeat: Option<u32>,
}
";

pub(super) fn write(colliders: &Colliders, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "// {}\n{TYPES}", banner(colliders))?;
    writeln!(out, "#[rustfmt::skip]\n#[allow(clippy::approx_constant)]")?;
    writeln!(out, "pub static FRAMES: &[Frame] = &[")?;
    for Frame { name, size, polygons, holes, circle, boxes, duration_ms, .. } in &colliders.frames {
        let circle = circle.map(|circle| (circle.center, circle.radius));
        let boxes: Vec<_> = boxes.iter().map(|named| (&named.name, named.min, named.max)).collect();
        let (polygons, holes) = (slices(polygons), slices(holes));
        writeln!(
            out,
            "    Frame {{ name: {name:?}, size: {size:?}, polygons: &[{polygons}], \
             holes: &[{holes}], circle: {circle:?}, boxes: &{boxes:?}, \
             duration_ms: {duration_ms:?} }},"
        )?;
    }
    writeln!(out, "];\n\n#[rustfmt::skip]\npub static ANIMATIONS: &[Animation] = &[")?;
    for animation in &colliders.animations {
        let (name, frames, repeat) = (&animation.name, &animation.frames, animation.repeat);
        let direction = serde_json::json!(animation.direction);
        writeln!(
            out,
            "    Animation {{ name: {name:?}, frames: &{frames:?}, direction: {direction}, \
             repeat: {repeat:?} }},"
        )?;
    }
    writeln!(out, "];")
}

fn slices(polygons: &[Polygon]) -> String {
    joined(polygons.iter().map(|polygon| format!("&{polygon:?}")), ", ")
}
