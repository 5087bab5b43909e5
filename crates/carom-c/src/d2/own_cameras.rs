//! A camera of the plane, and the rig that follows a target.

use super::cameras::Camera;
use super::*;

/// The handle of a rig that moves a camera after a target, alike at any frame rate.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Follow {
    pub bits: u64,
}
handle!(Follow for engine::Follow);

export!(
    /// How many logical pixels a world unit covers.
    fn camera_zoom(camera: Camera, zoom: Out<f32>) -> Result {
        zoom.give(camera.read()?.zoom())
    }

    fn camera_set_zoom(camera: Camera, zoom: f32) -> Result {
        camera.replace(|own| own.with_zoom(zoom))
    }

    /// Sets whether the world's y points down the screen.
    fn camera_set_y_down(camera: Camera, y_down: bool) -> Result {
        camera.replace(|own| Ok(own.with_y_down(y_down)))
    }

    /// Multiplies the zoom, and keeps the point under a pixel where it is.
    fn camera_zoom_about(camera: Camera, pixel: Pixel, factor: f32) -> Result {
        Ok(camera.write()?.zoom_about(pixel, factor)?)
    }

    /// Pans so that the world follows a cursor that has moved this far.
    fn camera_drag(camera: Camera, pixels: Pixel) -> Result {
        Ok(camera.write()?.drag(pixels)?)
    }

    fn camera_screen_to_world(camera: Camera, pixel: Pixel, point: Out<Vector>) -> Result {
        point.give(camera.read()?.screen_to_world(pixel))
    }

    /// Sets `snapped` to the camera on whole pixels, so that pixel art does not shimmer.
    /// `remainder` is what the rounding left over.
    fn camera_snapped(camera: Camera, snapped: Camera, remainder: MaybeOut<Pixel>) -> Result {
        let own = camera.get()?.snapped();
        *snapped.write()? = own.camera;
        remainder.give(own.remainder)
    }

    /// It closes half the gap in `half_life` seconds, once the target strays beyond the half extents
    /// of `dead_zone`. It leads by `look_ahead` seconds, and keeps the view in `bounds`,
    /// unless that is null.
    fn follow_new(
        half_life: f32,
        dead_zone: Vector,
        look_ahead: f32,
        bounds: MaybeIn<Aabb>,
        made: Out<Follow>,
    ) -> Result {
        let follow = engine::Follow::default().half_life(half_life).dead_zone(dead_zone);
        made.give(
            follow.look_ahead(look_ahead).maybe(bounds.map(Into::into), engine::Follow::bounds),
        )
    }

    fn follow_destroy(follow: Follow) -> Result {
        follow.destroy()
    }

    /// Moves a camera after `target` for a frame of `seconds`.
    fn follow_update(follow: Follow, camera: Camera, target: Vector, seconds: f32) -> Result {
        let mut follow = follow.write()?;
        camera.replace(|own| follow.update(own, target, seconds))
    }

    /// Makes the next update jump to its target, as after a teleport.
    fn follow_reset(follow: Follow) -> Result {
        follow.write()?.reset();
        Ok(())
    }

    /// Moves it by what `world_set_origin` gave.
    fn follow_shift(follow: Follow, shift: Vector) -> Result {
        Ok(follow.write()?.shift(shift)?)
    }
);
