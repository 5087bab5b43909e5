//! What cameras do in both dimensions, and the rigs that both have.

use carom::{Clip, Viewport};
use carom_tape::{Arguments, Reply, Result, unknown};

use super::values::{bounds, pixel, vector};
use crate::dim;
use crate::dim::engine::{Camera, Shake, Transition};

pub fn viewport(a: &Arguments) -> Result<Viewport> {
    Ok(Viewport::new(pixel(a), pixel(a))?)
}

pub fn make(a: &Arguments) -> Result<Camera> {
    dim::camera::set(Camera::new([1.0, 1.0]), a)
}

pub fn answer(a: &Arguments, reply: &mut Reply) -> Result<()> {
    let held = a.held::<Camera>()?;
    let mut camera = *held.borrow();
    match a.word() {
        "set" => camera = dim::camera::set(camera, a)?,
        "copy" => camera = a.copied()?,
        "blend" => camera = camera.blend(&a.copied()?, a.take())?,
        "fit" => camera.fit(bounds(a))?,
        "position" => reply.give(camera.position()),
        "rotation" => reply.give(camera.rotation()),
        "viewport" => reply.give([camera.viewport().origin(), camera.viewport().size()]),
        "worldToScreen" => reply.give(camera.world_to_screen(vector(a))),
        "matrix" => reply.give(camera.matrix(a.choice(&[Clip::OPENGL, Clip::WGPU]))),
        verb => dim::camera::answer(&mut camera, verb, a, reply)?,
    }
    *held.borrow_mut() = camera;
    Ok(())
}

pub fn make_shake(a: &Arguments) -> Result<Shake> {
    let shake = Shake::new(a.take(), a.take());
    let mut shake = a.keys().try_fold(shake, |shake, key| match key {
        "frequency" => Ok(shake.frequency(a.take())),
        "halfLife" => Ok(shake.half_life(a.take())),
        "seed" => Ok(shake.seed(a.take::<u32>().into())),
        _ => unknown(key),
    })?;
    // A rig checks its options as it updates.
    _ = shake.update(Camera::new([1.0, 1.0]), 0.0)?;
    Ok(shake)
}

pub fn shake(a: &Arguments, reply: &mut Reply) -> Result<()> {
    let held = a.held::<Shake>()?;
    let mut shake = held.borrow_mut();
    match a.word() {
        "kick" => shake.kick(a.take())?,
        "strength" => reply.give(shake.strength()),
        _ => _ = a.held::<Camera>()?.replace(shake.update(a.copied()?, a.take())?),
    }
    Ok(())
}

pub fn make_transition(a: &Arguments) -> Result<Transition> {
    Ok(Transition::new(a.copied()?, a.take())?)
}

pub fn transition(a: &Arguments, reply: &mut Reply) -> Result<()> {
    let held = a.held::<Transition>()?;
    let mut transition = held.borrow_mut();
    match a.word() {
        "isDone" => reply.give(transition.is_done()),
        _ => _ = a.held::<Camera>()?.replace(transition.update(a.copied()?, a.take())?),
    }
    Ok(())
}
