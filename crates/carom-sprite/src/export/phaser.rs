//! The JSON that Phaser's `PhysicsEditorParser` turns into Matter bodies.

use std::f64::consts::TAU;
use std::io::{Result, Write};

use carom::glam::DVec2;

use super::text::{joined, refusal};
use crate::colliders::{Circle, Colliders, Frame, Winding};

/// Matter's own defaults, which the parser needs to be told.
const BODY: &str = concat!(
    r#""isStatic":false,"density":0.001,"restitution":0,"friction":0.1,"frictionAir":0.01,"#,
    r#""frictionStatic":0.5"#,
);
const SOLID: &str = r#""collisionFilter":{"group":0,"category":1,"mask":4294967295}"#;
/// Matter makes a body with no fixtures a square of 40 pixels, so that must meet nothing.
const EMPTY: &str = r#""isSensor":true,"collisionFilter":{"group":0,"category":0,"mask":0}"#;
/// Phaser takes a centre of mass within this share of the middle of the bounds to be there.
const CENTERED: f64 = 1e-4;

pub(super) fn write(colliders: &Colliders, out: &mut dyn Write) -> Result<()> {
    if colliders.frames.iter().any(|frame| frame.outlined) {
        return Err(refusal("Phaser takes only convex polygons, so it cannot take outlines"));
    }
    write!(out, "{{")?;
    for (index, frame) in colliders.frames.iter().enumerate() {
        let (separator, name) = (if index == 0 { "" } else { "," }, quoted(&frame.name));
        let fixtures = joined(fixtures(frame, colliders.winding), ",");
        write!(out, "{separator}\n{name}:")?;
        write!(out, r#"{{"type":"fromPhysicsEditor","label":{name},{BODY},"#)?;
        write!(out, "{},", if fixtures.is_empty() { EMPTY } else { SOLID })?;
        let offset = sprite_offset(colliders, frame);
        if offset.is_finite() && offset != DVec2::ZERO {
            let DVec2 { x, y } = offset;
            write!(out, r#""render":{{"sprite":{{"xOffset":{x},"yOffset":{y}}}}},"#)?;
        }
        write!(out, r#""fixtures":[{fixtures}]}}"#)?;
    }
    writeln!(out, "\n}}")
}

/// What `setExistingBody` must add to the sprite's origin to put it on the centre of mass, as a share
/// of the frame. It finds that point by itself, unless the shape is balanced about its own middle:
/// then it takes the middle of the frame, wherever the shape is.
fn sprite_offset(colliders: &Colliders, frame: &Frame) -> DVec2 {
    let widen = |points: &[[f32; 2]]| points.iter().map(|p| p.map(f64::from).into()).collect();
    let parts = (frame.polygons.iter().map(|polygon| widen(polygon)))
        .chain(frame.boxes.iter().map(|named| widen(&named.corners())))
        .chain(frame.circle.map(as_matter_has_it));
    let (mut mass, mut moment) = (0.0, DVec2::ZERO);
    let (mut min, mut max) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    for part in parts {
        // A part is convex, so the triangles of its fan all count alike.
        for edge in part.windows(2) {
            let area = (edge[0] - part[0]).perp_dot(edge[1] - part[0]).abs();
            mass += area;
            moment += area * (part[0] + edge[0] + edge[1]) / 3.0;
        }
        (min, max) = part.iter().fold((min, max), |(min, max), &at| (min.min(at), max.max(at)));
    }
    if mass == 0.0 {
        return DVec2::ZERO;
    }
    let (center, size) = (moment / mass, DVec2::from(frame.size.map(f64::from)));
    let is_centered = ((center - min) / (max - min) - 0.5).abs().max_element() < CENTERED;
    let taken = if is_centered { DVec2::splat(0.5) } else { center / colliders.scale / size };
    (center / colliders.pixel() + DVec2::from(frame.origin.map(f64::from))) / size - taken
}

/// To Matter a circle is a polygon of an even number of sides, about one for each pixel of radius.
fn as_matter_has_it(circle: Circle) -> Vec<DVec2> {
    let (center, radius) = (DVec2::from(circle.center.map(f64::from)), f64::from(circle.radius));
    let sides = (radius.clamp(10.0, 25.0).ceil() as u32).next_multiple_of(2);
    let angle = |side| (f64::from(side) + 0.5) * TAU / f64::from(sides);
    (0..sides).map(|side| center + radius * DVec2::from_angle(angle(side))).collect()
}

fn fixtures(frame: &Frame, winding: Winding) -> Vec<String> {
    let fixture = |label: &str, is_sensor: bool, form: String| {
        format!(r#"{{"label":{},"isSensor":{is_sensor},{form}}}"#, quoted(label))
    };
    let solid = (!frame.polygons.is_empty()).then(|| vertices(&frame.polygons));
    let circle = frame.circle.map(|circle| {
        let ([x, y], radius) = (circle.center, circle.radius);
        format!(r#""circle":{{"x":{x},"y":{y},"radius":{radius}}}"#)
    });
    let sensors = frame.boxes.iter().map(|named| {
        let mut corners = named.corners();
        if winding == Winding::Clockwise {
            corners.reverse();
        }
        fixture(&named.name, true, vertices(&[corners.to_vec()]))
    });
    solid.into_iter().chain(circle).map(|form| fixture("", false, form)).chain(sensors).collect()
}

fn vertices(polygons: &[Vec<[f32; 2]>]) -> String {
    let point = |[x, y]: &[f32; 2]| format!(r#"{{"x":{x},"y":{y}}}"#);
    let lists =
        polygons.iter().map(|polygon| format!("[{}]", joined(polygon.iter().map(point), ",")));
    format!(r#""vertices":[{}]"#, joined(lists, ","))
}

fn quoted(text: &str) -> serde_json::Value {
    text.into()
}
