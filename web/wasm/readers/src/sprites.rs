//! Sprite sheets and collider files.

use std::path::Path;

use carom::d2::{Body, World};
use carom_sprite::{Colliders, Form, Grid, Origin, Reader, Tracer, YAxis};
use carom_tape::{Arguments, Reply, Result, unknown};
use serde_json::{Value, json};

use crate::{Read, files, refused};

const FORMS: [Form; 5] = [Form::Pieces, Form::Hull, Form::Outline, Form::Box, Form::Circle];
const ORIGINS: [Origin; 3] = [Origin::Center, Origin::TopLeft, Origin::Pivot];

fn fetch(path: &Path) -> Option<Vec<u8>> {
    files::fetch(path).map(|bytes| bytes.to_vec())
}

pub fn read(path: &str, a: &Arguments) -> Result<Read> {
    let (reader, tracer) = options(a)?;
    // A collider file has been traced already, so it takes no options.
    let colliders = match reader == Reader::new() && tracer == Tracer::new() {
        true => Colliders::open_or_trace_with(path, fetch),
        false => reader.open_with(path, fetch).and_then(|sheet| tracer.trace(&sheet)),
    };
    let (colliders, mut world) = (colliders.map_err(refused)?, World::new());
    let mut frames = Vec::new();
    for frame in &colliders.frames {
        let shape = frame.shape().map_err(refused)?;
        let body = shape.map(|shape| world.add(Body::fixed(shape))).transpose()?;
        frames.push(json!([frame, body.map(|id| id.index())]));
    }
    let animations = colliders.animations.iter().map(|it| json!([it.name, it]));
    let told = json!({
        "frames": frames,
        "animations": Value::from_iter(animations),
        "warnings": Value::from_iter(colliders.warnings.iter().map(ToString::to_string)),
    });
    Ok((world.to_bytes(), told))
}

/// The pixels of each frame, with their size and their place in it.
pub fn images(path: &str, a: &Arguments, reply: &mut Reply) -> Result<()> {
    let sheet = options(a)?.0.open_with(path, fetch).map_err(refused)?;
    reply.give(sheet.frame_count());
    for frame in 0..sheet.frame_count() {
        let art = sheet.frame_image(frame);
        reply.give(art.as_ref().map(|(image, corner)| (image.size(), *corner)));
        art.into_iter().for_each(|(image, _)| reply.blob(image.rgba().to_vec()));
    }
    Ok(())
}

fn options(a: &Arguments) -> Result<(Reader, Tracer)> {
    let (mut reader, mut tracer) = (Reader::new(), Tracer::new());
    for key in a.keys() {
        match key {
            "grid" => reader = reader.grid(Grid::new(a.take()).margin(a.take()).spacing(a.take())),
            "form" => tracer = tracer.form(a.choice(&FORMS)),
            "alpha" => tracer = tracer.alpha(a.take()),
            "tolerance" => tracer = tracer.tolerance(a.take()),
            "minArea" => tracer = tracer.min_area(a.take()),
            "maxVertices" => tracer = tracer.max_vertices(a.take::<u32>() as usize),
            "scale" => tracer = tracer.scale(a.take()),
            "origin" => tracer = tracer.origin(a.choice(&ORIGINS)),
            "yDown" => tracer = tracer.y_axis(if a.take() { YAxis::Down } else { YAxis::Up }),
            _ => return unknown(key),
        }
    }
    Ok((reader, tracer))
}
