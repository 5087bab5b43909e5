//! What the cameras of both dimensions have.

use carom::Viewport;

use super::*;

/// The handle of a camera, which knows no world.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Camera {
    pub bits: u64,
}
handle!(Camera for engine::Camera);

/// The handle of a rig that shakes a camera after a blow, and dies away.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shake {
    pub bits: u64,
}
handle!(Shake for engine::Shake);

export!(
    /// A camera at the origin that fills a window of this size. In 2D y is up, and a unit is a
    /// pixel. In 3D it looks along -z, 60 degrees high, from 0.1 to 1000 units.
    fn camera_new(size: Pixel, made: Out<Camera>) -> Result {
        made.give(engine::Camera::new(Viewport::new([0.0; 2], size)?))
    }

    fn camera_destroy(camera: Camera) -> Result {
        camera.destroy()
    }

    /// Sets the rectangle that it draws to, and how many physical pixels make a logical one.
    fn camera_set_viewport(camera: Camera, origin: Pixel, size: Pixel, dpi_scale: f32) -> Result {
        let viewport = Viewport::new(origin, size)?.with_dpi_scale(dpi_scale)?;
        camera.replace(|own| Ok(own.with_viewport(viewport)))
    }

    fn camera_pose(camera: Camera, pose: Out<Pose>) -> Result {
        pose.give(camera.read()?.pose())
    }

    fn camera_set_pose(camera: Camera, pose: Pose) -> Result {
        camera.replace(|own| own.with_pose(pose.into()))
    }

    fn camera_set_position(camera: Camera, position: Vector) -> Result {
        camera.replace(|own| own.at(position))
    }

    /// Lets it see and pick only the colliders on these layers.
    fn camera_set_mask(camera: Camera, mask: u64) -> Result {
        camera.replace(|own| Ok(own.with_mask(mask)))
    }

    /// Frames a box without turning.
    fn camera_fit(camera: Camera, bounds: Aabb) -> Result {
        Ok(camera.write()?.fit(bounds.into())?)
    }

    /// Sets `blended` to the camera that is `share` of the way from one to the other.
    fn camera_blend(from: Camera, to: Camera, share: f32, blended: Camera) -> Result {
        let between = from.get()?.blend(&to.get()?, share);
        blended.replace(|_| between)
    }

    /// The map from the world to clip space.
    fn camera_matrix(camera: Camera, clip: Clip, matrix: Out<Matrix>) -> Result {
        matrix.give(camera.read()?.matrix(clip_space(clip)?))
    }

    /// The pixel at which a point is drawn. In 3D there is none behind the eye.
    fn camera_world_to_screen(
        camera: Camera,
        point: Vector,
        pixel: Out<Pixel>,
        found: MaybeOut<bool>,
    ) -> Result {
        pixel.give_if(on_screen(&camera.get()?, point), found)
    }

    /// At full strength it moves a camera by up to `distance`, and turns it by up to `angle`. It
    /// swings `frequency` times a second, and halves in `half_life` seconds; both take `DEFAULT`.
    fn shake_new(
        distance: f32,
        angle: f32,
        frequency: f32,
        half_life: f32,
        made: Out<Shake>,
    ) -> Result {
        let shake = engine::Shake::new(distance, angle)
            .maybe(unless_default(frequency), engine::Shake::frequency)
            .maybe(unless_default(half_life), engine::Shake::half_life);
        made.give(shake)
    }

    fn shake_destroy(shake: Shake) -> Result {
        shake.destroy()
    }

    /// Adds to its strength, which stops at 1.
    fn shake_kick(shake: Shake, strength: f32) -> Result {
        Ok(shake.write()?.kick(strength)?)
    }

    /// Sets `shaken` to the camera to draw with, `seconds` after the last call.
    fn shake_update(shake: Shake, camera: Camera, seconds: f32, shaken: Camera) -> Result {
        let camera = camera.get()?;
        let camera = shake.write()?.update(camera, seconds);
        shaken.replace(|_| camera)
    }
);
