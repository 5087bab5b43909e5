//! A Godot 4 scene with a body for each frame. All but the first are disabled.

use std::io::{Result, Write};

use rustc_hash::FxHashMap;

use super::text::joined;
use crate::colliders::{Colliders, Frame, Polygon, number_repeats};

const PROCESS_MODE_DISABLED: u8 = 4;
const BUILD_SEGMENTS: u8 = 1;

pub(super) fn write(colliders: &Colliders, title: &str, out: &mut dyn Write) -> Result<()> {
    let frames = &colliders.frames;
    writeln!(out, "[gd_scene format=3]")?;
    for (index, frame) in frames.iter().enumerate() {
        if let Some(circle) = frame.circle {
            writeln!(out, "\n[sub_resource type=\"CircleShape2D\" id=\"circle_{index}\"]")?;
            writeln!(out, "radius = {:?}", circle.radius)?;
        }
    }
    writeln!(out, "\n[node name={} type=\"Node2D\"]", quoted(&node_name(title)))?;
    let animations = colliders.animations.iter().map(|animation| {
        let (name, frames) = (quoted(&animation.name), &animation.frames);
        let (direction, repeat) = (serde_json::json!(animation.direction), animation.repeat);
        let repeat = repeat.unwrap_or(0);
        format!(r#"{name}: {{"frames": {frames:?}, "direction": {direction}, "repeat": {repeat}}}"#)
    });
    writeln!(out, "metadata/animations = {{{}}}", joined(animations, ", "))?;

    let names = node_names(frames.iter().map(|frame| &frame.name));
    for (index, (frame, name)) in frames.iter().zip(&names).enumerate() {
        node(out, name, "StaticBody2D", ".")?;
        if index > 0 {
            writeln!(out, "process_mode = {PROCESS_MODE_DISABLED}\nvisible = false")?;
        }
        writeln!(out, "metadata/frame_name = {}", quoted(&frame.name))?;
        if let Some(duration) = frame.duration_ms {
            writeln!(out, "metadata/duration_ms = {duration}")?;
        }
        children(out, frame, index, name)?;
    }
    Ok(())
}

fn children(out: &mut dyn Write, frame: &Frame, index: usize, parent: &str) -> Result<()> {
    let outlines = frame.polygons.iter().chain(&frame.holes);
    for (number, points) in outlines.flat_map(|outline| simple_loops(outline)).enumerate() {
        polygon(out, &format!("Polygon{number}"), parent, &points)?;
        // A solid outline would fill its holes.
        if !frame.holes.is_empty() {
            writeln!(out, "build_mode = {BUILD_SEGMENTS}")?;
        }
    }
    if let Some(circle) = frame.circle {
        node(out, "Circle", "CollisionShape2D", parent)?;
        writeln!(out, "position = Vector2({})", joined(circle.center, ", "))?;
        writeln!(out, "shape = SubResource(\"circle_{index}\")")?;
    }
    if !frame.boxes.is_empty() {
        node(out, "Boxes", "Node2D", parent)?;
    }
    let names = node_names(frame.boxes.iter().map(|named| &named.name));
    for (named, name) in frame.boxes.iter().zip(&names) {
        node(out, name, "Area2D", &format!("{parent}/Boxes"))?;
        writeln!(out, "metadata/box_name = {}", quoted(&named.name))?;
        polygon(out, "Polygon0", &format!("{parent}/Boxes/{name}"), &named.corners())?;
    }
    Ok(())
}

/// Cuts an outline wherever it comes back to a vertex, as it does between pixels that meet only at a
/// corner. Godot cannot cut such an outline into convex pieces, and gives it no shape.
fn simple_loops(outline: &[[f32; 2]]) -> Vec<Polygon> {
    let (mut loops, mut open, mut places) = (Vec::new(), Polygon::new(), FxHashMap::default());
    for &point in outline {
        let place = places.entry(point.map(f32::to_bits)).or_insert(open.len());
        if open.get(*place) == Some(&point) {
            loops.push(open.split_off(*place));
        }
        *place = open.len();
        open.push(point);
    }
    loops.push(open);
    loops.retain(|points| points.len() >= 3);
    loops
}

fn node(out: &mut dyn Write, name: &str, kind: &str, parent: &str) -> Result<()> {
    writeln!(out, "\n[node name={} type=\"{kind}\" parent={}]", quoted(name), quoted(parent))
}

fn polygon(out: &mut dyn Write, name: &str, parent: &str, points: &[[f32; 2]]) -> Result<()> {
    node(out, name, "CollisionPolygon2D", parent)?;
    writeln!(out, "polygon = PackedVector2Array({})", joined(points.as_flattened(), ", "))
}

/// Without the characters that mean something in a node's path.
fn node_name(name: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || ".:@/\\\"%".contains(c), "_");
    if name.is_empty() { "_".to_owned() } else { name }
}

fn node_names<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut names: Vec<_> = names.map(|name| node_name(name)).collect();
    number_repeats(names.iter_mut());
    names
}

/// Godot reads JSON's escapes.
fn quoted(text: &str) -> serde_json::Value {
    text.into()
}
