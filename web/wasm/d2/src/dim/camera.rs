//! The 2D camera, and the rig that follows.

use carom::d2::{Camera, Follow};
use carom_tape::{Arguments, Reply, Result, store, unknown};

use crate::both::camera::viewport;
use crate::both::values::{bounds, corners, pixel, vector};

pub fn set(camera: Camera, a: &Arguments) -> Result<Camera> {
    a.keys().try_fold(camera, |camera, key| match key {
        "viewport" => Ok(camera.with_viewport(viewport(a)?)),
        "mask" => Ok(camera.with_mask(a.take())),
        "position" => Ok(camera.at(vector(a))?),
        "rotation" => Ok(camera.with_rotation(super::rotation(a))?),
        "zoom" => Ok(camera.with_zoom(a.take())?),
        "yDown" => Ok(camera.with_y_down(a.take())),
        _ => unknown(key),
    })
}

pub fn answer(camera: &mut Camera, verb: &str, a: &Arguments, reply: &mut Reply) -> Result<()> {
    match verb {
        "zoom" => reply.give(camera.zoom()),
        "yDown" => reply.give(camera.is_y_down()),
        "screenToWorld" => reply.give(camera.screen_to_world(pixel(a))),
        "transform" => reply.give(camera.transform().to_cols_array()),
        "bounds" => reply.give(corners(camera.frustum().bounds())),
        "zoomAbout" => camera.zoom_about(pixel(a), a.take())?,
        "drag" => camera.drag(pixel(a))?,
        "confine" => *camera = camera.confined(bounds(a))?,
        "snapped" => _ = a.held::<Camera>()?.replace(camera.snapped().camera),
        _ => return unknown(verb),
    }
    Ok(())
}

pub fn make_rig(_: &str, a: &Arguments) -> Result<usize> {
    Ok(store::keep(options(Follow::default(), a)?))
}

fn options(follow: Follow, a: &Arguments) -> Result<Follow> {
    let follow = a.keys().try_fold(follow, |follow, key| match key {
        "halfLife" => Ok(follow.half_life(a.take())),
        "deadZone" => Ok(follow.dead_zone(vector(a))),
        "lookAhead" => Ok(follow.look_ahead(a.take())),
        "bounds" => Ok(follow.bounds(bounds(a))),
        _ => unknown(key),
    })?;
    // A rig checks its options as it updates.
    _ = { follow }.update(Camera::new([1.0, 1.0]), [0.0; 2], 0.0)?;
    Ok(follow)
}

pub fn rig(_: &str, a: &Arguments, _: &mut Reply) -> Result<()> {
    let held = a.held::<Follow>()?;
    let mut follow = held.borrow_mut();
    match a.word() {
        "set" => *follow = options(*follow, a)?,
        "reset" => follow.reset(),
        _ => {
            let camera = a.held::<Camera>()?;
            let moved = follow.update(*camera.borrow(), vector(a), a.take())?;
            *camera.borrow_mut() = moved;
        }
    }
    Ok(())
}
