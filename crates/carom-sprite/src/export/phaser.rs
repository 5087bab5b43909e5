//! The JSON that Phaser's `PhysicsEditorParser` turns into Matter bodies.

use std::io::{Result, Write};

use super::{joined, refusal};
use crate::colliders::{Colliders, Frame, Winding};

/// Matter's own defaults, which the parser needs to be told.
const BODY: &str = concat!(
    r#""isStatic":false,"density":0.001,"restitution":0,"friction":0.1,"frictionAir":0.01,"#,
    r#""frictionStatic":0.5,"collisionFilter":{"group":0,"category":1,"mask":4294967295}"#,
);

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
        write!(out, r#""fixtures":[{fixtures}]}}"#)?;
    }
    writeln!(out, "\n}}")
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
