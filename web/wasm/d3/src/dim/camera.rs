//! The 3D camera and its rigs.

use carom::Clip;
use carom::d3::{Boom, Camera, FirstPerson, Lens, Orbit, Vector, World};
use carom_tape::{Arguments, Reply, Result, store, unknown};

use crate::both::camera::viewport;
use crate::both::queries::with_filter;
use crate::both::values::{pixel, vector};

pub fn set(mut camera: Camera, a: &Arguments) -> Result<Camera> {
    let (mut lens, mut near, mut far) = (lens(&camera), camera.near(), camera.far());
    let mut up = Vector::Y;
    for key in a.keys() {
        match key {
            "viewport" => camera = camera.with_viewport(viewport(a)?),
            "mask" => camera = camera.with_mask(a.take()),
            "position" => camera = camera.at(vector(a))?,
            "rotation" => camera = camera.with_rotation(super::rotation(a))?,
            "up" => up = vector(a),
            "target" => camera = camera.facing(vector(a), up)?,
            "fovY" => lens = (true, a.take()),
            "orthoHeight" => lens = (false, a.take()),
            "near" => near = a.take(),
            "far" => far = a.take(),
            _ => return unknown(key),
        }
    }
    Ok(match lens {
        (true, fov_y) => camera.perspective(fov_y, near, far)?,
        (false, height) => camera.orthographic(height, near, far)?,
    })
}

/// Whether it has perspective, and the angle or else the height of its view.
fn lens(camera: &Camera) -> (bool, f32) {
    match camera.lens() {
        Lens::Perspective { fov_y, .. } => (true, fov_y),
        Lens::Orthographic { height, .. } => (false, height),
        _ => (true, f32::NAN),
    }
}

pub fn answer(camera: &mut Camera, verb: &str, a: &Arguments, reply: &mut Reply) -> Result<()> {
    match verb {
        "target" => reply.give(camera.target()),
        "forward" => reply.give(camera.forward()),
        "right" => reply.give(camera.right()),
        "up" => reply.give(camera.up()),
        "lens" => reply.give((lens(camera), camera.near(), camera.far())),
        "depth" => reply.give(camera.depth(vector(a))),
        "screenToWorld" => reply.give(camera.screen_to_world(pixel(a), a.take())),
        "ray" => {
            let ray = camera.ray(pixel(a));
            reply.give([ray.origin, ray.direction]);
        }
        "viewMatrix" => reply.give(camera.view_matrix()),
        "projectionMatrix" => {
            reply.give(camera.projection_matrix(a.choice(&[Clip::OPENGL, Clip::WGPU])));
        }
        _ => return unknown(verb),
    }
    Ok(())
}

pub fn make_rig(kind: &str, a: &Arguments) -> Result<usize> {
    Ok(match kind {
        "Orbit" => {
            let orbit = Orbit::new(&a.copied()?);
            store::keep(a.keys().try_fold(orbit, |orbit, key| match key {
                "pitchRange" => Ok(orbit.pitch_range(a.take(), a.take())?),
                "distanceRange" => Ok(orbit.distance_range(a.take(), a.take())?),
                "sensitivity" => Ok(orbit.sensitivity(pixel(a))?),
                "halfLife" => Ok(orbit.half_life(a.take())),
                _ => unknown(key),
            })?)
        }
        "FirstPerson" => {
            let head = FirstPerson::new(&a.copied()?);
            store::keep(a.keys().try_fold(head, |head, key| match key {
                "pitchRange" => Ok(head.pitch_range(a.take(), a.take())?),
                "sensitivity" => Ok(head.sensitivity(pixel(a))?),
                _ => unknown(key),
            })?)
        }
        _ => store::keep(a.keys().try_fold(Boom::default(), |boom, key| match key {
            "halfLife" => Ok(boom.half_life(a.take())),
            "thin" => Ok(boom.thin(a.take())),
            "patience" => Ok(boom.patience(a.take())),
            _ => unknown(key),
        })?),
    })
}

pub fn rig(kind: &str, a: &Arguments, reply: &mut Reply) -> Result<()> {
    match kind {
        "Orbit" => orbit(&mut a.held()?.borrow_mut(), a, reply),
        "FirstPerson" => first_person(&mut a.held()?.borrow_mut(), a, reply),
        "Boom" => boom(&mut *a.held()?.try_borrow_mut()?, a),
        _ => unknown(kind),
    }
}

fn orbit(orbit: &mut Orbit, a: &Arguments, reply: &mut Reply) -> Result<()> {
    match a.word() {
        "look" => orbit.look(pixel(a))?,
        "drag" => orbit.drag(&a.copied()?, pixel(a))?,
        "dolly" => orbit.dolly(a.take())?,
        "dollyToward" => orbit.dolly_toward(&a.copied()?, pixel(a), a.take())?,
        "follow" => orbit.follow(vector(a), a.take())?,
        "setAngles" => orbit.set_angles(a.take(), a.take())?,
        "setFocus" => orbit.set_focus(vector(a))?,
        "state" => reply.give((orbit.yaw(), orbit.pitch(), orbit.distance(), orbit.focus())),
        _ => {
            let camera = a.held::<Camera>()?;
            let moved = orbit.apply(*camera.borrow())?;
            *camera.borrow_mut() = moved;
        }
    }
    Ok(())
}

fn first_person(head: &mut FirstPerson, a: &Arguments, reply: &mut Reply) -> Result<()> {
    match a.word() {
        "look" => head.look(pixel(a))?,
        "heading" => reply.give(head.heading(pixel(a))),
        "walk" => head.walk(pixel(a), a.take())?,
        "fly" => head.fly(vector(a), a.take())?,
        "setAngles" => head.set_angles(a.take(), a.take())?,
        "setPosition" => head.set_position(vector(a))?,
        "state" => reply.give((head.yaw(), head.pitch(), head.position())),
        _ => _ = a.held::<Camera>()?.replace_with(|camera| head.apply(*camera)),
    }
    Ok(())
}

fn boom(boom: &mut Boom, a: &Arguments) -> Result<()> {
    let (_, clear, world) = (a.word(), a.held::<Camera>()?, a.held::<World>()?);
    let (world, wanted, anchor, seconds) = (world.try_borrow()?, a.copied()?, vector(a), a.take());
    let moved = with_filter(a, |filter| boom.update(&world, wanted, anchor, filter, seconds))?;
    *clear.borrow_mut() = moved;
    Ok(())
}
