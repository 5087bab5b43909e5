//! A camera of space, and its rigs. +y is up for those, and they never roll.

use super::cameras::Camera;
use super::queries::{Filter, filtered};
use super::*;

/// The handle of a rig that orbits, pans and dollies about a focal point.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Orbit {
    pub bits: u64,
}
handle!(Orbit for engine::Orbit);

/// The handle of a rig that looks around with the mouse.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct FirstPerson {
    pub bits: u64,
}
handle!(FirstPerson for engine::FirstPerson);

/// The handle of a rig that keeps a camera out of walls.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Boom {
    pub bits: u64,
}
handle!(Boom for engine::Boom);

export!(
    /// Gives it a perspective lens `fov_y` radians high. The far plane may be infinite.
    fn camera_perspective(camera: Camera, fov_y: f32, near_plane: f32, far_plane: f32) -> Result {
        camera.replace(|own| own.perspective(fov_y, near_plane, far_plane))
    }

    /// Gives it an orthographic lens `height` units high.
    fn camera_orthographic(camera: Camera, height: f32, near_plane: f32, far_plane: f32) -> Result {
        camera.replace(|own| own.orthographic(height, near_plane, far_plane))
    }

    /// Puts it at `position`, facing `target`, with +y up.
    fn camera_looking(camera: Camera, position: Vector, target: Vector) -> Result {
        camera.replace(|own| own.looking(position, target))
    }

    /// Turns it toward `target`, with the top of the picture toward `up`.
    fn camera_facing(camera: Camera, target: Vector, up: Vector) -> Result {
        camera.replace(|own| own.facing(target, up))
    }

    /// The ray through a pixel, from the near plane.
    fn camera_ray(camera: Camera, pixel: Pixel, ray: Out<Ray>) -> Result {
        let own = camera.read()?.ray(pixel);
        ray.give(Ray { origin: own.origin.into(), direction: own.direction.into() })
    }

    /// The point that is drawn at a pixel, and lies this far ahead of the camera.
    fn camera_screen_to_world(
        camera: Camera,
        pixel: Pixel,
        depth: f32,
        point: Out<Vector>,
    ) -> Result {
        point.give(camera.read()?.screen_to_world(pixel, depth))
    }

    fn camera_view_matrix(camera: Camera, matrix: Out<Matrix>) -> Result {
        matrix.give(camera.read()?.view_matrix())
    }

    fn camera_projection_matrix(camera: Camera, clip: Clip, matrix: Out<Matrix>) -> Result {
        matrix.give(camera.read()?.projection_matrix(clip_space(clip)?))
    }

    /// The map from the local space of something at `pose` to clip space. It stays exact far from
    /// the origin.
    fn camera_local_matrix(camera: Camera, pose: Pose, clip: Clip, matrix: Out<Matrix>) -> Result {
        matrix.give(camera.read()?.local_matrix(pose.into(), clip_space(clip)?))
    }

    /// Starts where a camera stands, with the point that it looks at as the focal point.
    fn orbit_new(camera: Camera, made: Out<Orbit>) -> Result {
        made.give(engine::Orbit::new(&camera.get()?))
    }

    fn orbit_destroy(orbit: Orbit) -> Result {
        orbit.destroy()
    }

    /// Limits the pitch, in radians above the horizon: over the focal point it is negative.
    fn orbit_pitch_range(orbit: Orbit, lowest: f32, highest: f32) -> Result {
        orbit.replace(|own| own.pitch_range(lowest, highest))
    }

    fn orbit_distance_range(orbit: Orbit, least: f32, most: f32) -> Result {
        orbit.replace(|own| own.distance_range(least, most))
    }

    /// Circles the focal point by a motion of the mouse, at 0.0025 radians a pixel.
    fn orbit_look(orbit: Orbit, pixels: Pixel) -> Result {
        Ok(orbit.write()?.look(pixels)?)
    }

    /// Pans so that the focal point follows a cursor that has moved over the picture of `camera`.
    fn orbit_drag(orbit: Orbit, camera: Camera, pixels: Pixel) -> Result {
        Ok(orbit.write()?.drag(&camera.get()?, pixels)?)
    }

    /// Multiplies the distance.
    fn orbit_dolly(orbit: Orbit, factor: f32) -> Result {
        Ok(orbit.write()?.dolly(factor)?)
    }

    /// Moves the focal point after `target` for a frame of `seconds`.
    fn orbit_follow(orbit: Orbit, target: Vector, seconds: f32) -> Result {
        Ok(orbit.write()?.follow(target, seconds)?)
    }

    /// Moves it by what `world_set_origin` gave.
    fn orbit_shift(orbit: Orbit, shift: Vector) -> Result {
        Ok(orbit.write()?.shift(shift)?)
    }

    /// Places and turns a camera.
    fn orbit_apply(orbit: Orbit, camera: Camera) -> Result {
        let orbit = orbit.read()?;
        camera.replace(|own| orbit.apply(own))
    }

    /// Starts where a camera stands, and looks where it looks.
    fn first_person_new(camera: Camera, made: Out<FirstPerson>) -> Result {
        made.give(engine::FirstPerson::new(&camera.get()?))
    }

    fn first_person_destroy(rig: FirstPerson) -> Result {
        rig.destroy()
    }

    /// Turns by a motion of the mouse, at 0.0025 radians a pixel.
    fn first_person_look(rig: FirstPerson, pixels: Pixel) -> Result {
        Ok(rig.write()?.look(pixels)?)
    }

    /// Moves the eye, such as to a character's head.
    fn first_person_set_position(rig: FirstPerson, position: Vector) -> Result {
        Ok(rig.write()?.set_position(position)?)
    }

    /// The level direction for an input, such as to steer a character. It is never longer than 1.
    fn first_person_heading(
        rig: FirstPerson,
        right: f32,
        forward: f32,
        heading: Out<Vector>,
    ) -> Result {
        heading.give(rig.read()?.heading([right, forward]))
    }

    /// Places and turns a camera.
    fn first_person_apply(rig: FirstPerson, camera: Camera) -> Result {
        let rig = rig.read()?;
        camera.replace(|own| Ok(rig.apply(own)))
    }

    fn boom_new(made: Out<Boom>) -> Result {
        made.give(engine::Boom::default())
    }

    fn boom_destroy(boom: Boom) -> Result {
        boom.destroy()
    }

    /// Sets `clear` to the camera `wanted`, moved toward `anchor` until it is clear of the world.
    /// Have the filter ignore the body that the anchor is in.
    fn boom_update(
        boom: Boom,
        world: World,
        wanted: Camera,
        anchor: Vector,
        filter: MaybeIn<Filter>,
        seconds: f32,
        clear: Camera,
    ) -> Result {
        let (wanted, filter) = (wanted.get()?, filtered(filter)?);
        let camera = boom.write()?.update(&*world.read()?, wanted, anchor, filter, seconds);
        clear.replace(|_| camera)
    }
);
