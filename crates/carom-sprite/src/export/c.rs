//! A C header of flat arrays, which C++ takes too.

use std::io::{Result, Write};

use super::text::{banner, joined};
use crate::colliders::{Colliders, Frame};

#[derive(Clone, Copy)]
pub(super) enum Engine {
    None,
    Chipmunk,
    Box2d,
}

/// `$` stands for the prefix, and `@` for the type of a vector.
const TYPES: &str = "
typedef struct { const @ *vertices; int count; } $_polygon;
typedef struct { const char *name; @ min, max; } $_box;
typedef struct {
    const char *name;
    int width, height; /* untrimmed, in pixels */
    const $_polygon *polygons;
    int polygon_count, hole_count; /* the holes follow the polygons */
    @ center;
    float radius; /* 0 unless it is a circle */
    const $_box *boxes;
    int box_count;
    unsigned duration_ms; /* 0 if unknown */
} $_frame;
typedef struct {
    const char *name;
    const int *frames;
    int frame_count;
    const char *direction;
    unsigned repeat; /* passes; 0 for ever */
} $_animation;
";

pub(super) fn write(
    colliders: &Colliders,
    title: &str,
    engine: Engine,
    out: &mut dyn Write,
) -> Result<()> {
    let Colliders { frames, animations, .. } = colliders;
    let prefix = identifier(title);
    let own_vector = format!("{prefix}_vector");
    let (vector, preamble) = match engine {
        Engine::None => (&*own_vector, format!("typedef struct {{ float x, y; }} {own_vector};")),
        Engine::Chipmunk => ("cpVect", "#include <chipmunk/chipmunk.h>".to_owned()),
        Engine::Box2d => ("b2Vec2", "#include <box2d/box2d.h>".to_owned()),
    };
    let guard = format!("{}_COLLIDERS_H", prefix.to_ascii_uppercase());
    writeln!(out, "/* {} */\n#ifndef {guard}\n#define {guard}\n\n{preamble}", banner(colliders))?;
    writeln!(out, "{}", TYPES.replace('$', &prefix).replace('@', vector))?;
    writeln!(out, "enum {{ {prefix}_frame_count = {} }};", frames.len())?;
    writeln!(out, "enum {{ {prefix}_animation_count = {} }};", animations.len())?;

    let own = |name: &str| format!("{prefix}_{name}");
    let mut array = |kind: &str, name: &str, rows: Vec<String>, blank: &str| {
        // C has no empty arrays.
        let rows = if rows.is_empty() { blank.to_owned() } else { rows.join(",\n    ") };
        writeln!(out, "\nstatic const {kind} {}[] = {{\n    {rows}\n}};", own(name))
    };
    let polygons = || frames.iter().flat_map(|frame| frame.polygons.iter().chain(&frame.holes));

    let rows = polygons().map(|polygon| joined(polygon.iter().copied().map(point), ", "));
    array(vector, "vertices", rows.collect(), "{0, 0}")?;

    let mut vertices = Cursor::new(own("vertices"));
    let rows = polygons().map(|polygon| format!("{{{}}}", vertices.take(polygon.len())));
    array(&own("polygon"), "polygons", rows.collect(), &format!("{{{prefix}_vertices, 0}}"))?;

    let rows = frames.iter().flat_map(|frame| &frame.boxes).map(|named| {
        format!("{{{}, {}, {}}}", literal(&named.name), point(named.min), point(named.max))
    });
    array(&own("box"), "boxes", rows.collect(), "{0, {0, 0}, {0, 0}}")?;

    let mut cursors = ["polygons", "boxes"].map(|name| Cursor::new(own(name)));
    let rows = frames.iter().map(|frame| frame_row(frame, &mut cursors));
    array(&own("frame"), "frames", rows.collect(), "{0, 0, 0, 0, 0, 0, {0, 0}, 0, 0, 0, 0}")?;

    let rows = animations.iter().map(|animation| joined(&animation.frames, ", "));
    array("int", "animation_frames", rows.collect(), "0")?;

    let mut shown = Cursor::new(own("animation_frames"));
    let rows = animations.iter().map(|animation| {
        let (name, frames) = (literal(&animation.name), shown.take(animation.frames.len()));
        let direction = serde_json::json!(animation.direction);
        format!("{{{name}, {frames}, {direction}, {}}}", animation.repeat.unwrap_or(0))
    });
    let blank = format!("{{0, {prefix}_animation_frames, 0, 0, 0}}");
    array(&own("animation"), "animations", rows.collect(), &blank)?;
    writeln!(out, "\n#endif")
}

fn frame_row(frame: &Frame, [polygons, boxes]: &mut [Cursor; 2]) -> String {
    let (name, [width, height], holes) = (literal(&frame.name), frame.size, frame.holes.len());
    let (own_polygons, boxes) =
        (polygons.take(frame.polygons.len()), boxes.take(frame.boxes.len()));
    polygons.take(holes);
    let (center, radius) = frame.circle.map(|c| (c.center, c.radius)).unwrap_or_default();
    let (center, duration) = (point(center), frame.duration_ms.unwrap_or(0));
    format!(
        "{{{name}, {width}, {height}, {own_polygons}, {holes}, {center}, {radius:?}f, {boxes}, \
         {duration}}}"
    )
}

/// Hands out the runs of an array in turn.
struct Cursor {
    array: String,
    next: usize,
}

impl Cursor {
    fn new(array: String) -> Self {
        Self { array, next: 0 }
    }

    /// A pointer and a count.
    fn take(&mut self, count: usize) -> String {
        self.next += count;
        format!("{} + {}, {count}", self.array, self.next - count)
    }
}

fn point([x, y]: [f32; 2]) -> String {
    format!("{{{x:?}f, {y:?}f}}")
}

fn identifier(title: &str) -> String {
    let word = title.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if word.starts_with(|c: char| c.is_ascii_alphabetic()) {
        word
    } else {
        format!("sprite_{word}")
    }
}

/// UTF-8 in octal, which unlike hexadecimal cannot run on into the next character. A question mark
/// could start a trigraph.
fn literal(text: &str) -> String {
    let escaped = text.bytes().map(|byte| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
