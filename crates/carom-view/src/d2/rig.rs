//! The camera that the user pans, zooms and turns.

use carom::Viewport;
use carom::d2::{Aabb, Camera};
use carom::glam::Vec2;

use super::dim::refit;
use super::set::screen;
use crate::error::{Error, Result};
use crate::show::{Aim, Controls, Drag};

/// The room left around what is framed, as a share of its size.
const MARGIN: f32 = 0.12;

#[derive(Clone, Copy)]
pub(super) struct Rig {
    pub camera: Camera,
}

impl Rig {
    pub fn new(camera: Camera) -> Self {
        Self { camera }
    }

    /// The cameras that every show has. They have y down if its own `first` has.
    pub fn standard(stage: Aabb, first: Option<Camera>) -> Result<Vec<(String, Self)>> {
        let mut camera = Camera::new(screen()).with_y_down(first.is_some_and(|it| it.is_y_down()));
        camera.fit(stage.grown(MARGIN * stage.half_extents().max_element()))?;
        Ok(vec![("overview".to_owned(), Self { camera })])
    }

    /// This rig, as it takes over from another.
    pub fn after(self, _: Self) -> Self {
        self
    }

    pub fn aim(&mut self, aim: &Aim, _: Aabb) -> Result {
        if aim.eye.is_some() {
            return Err(Error::new("a 2D scene has no eye; give a target and a zoom"));
        }
        let target = aim.target()?.unwrap_or(self.camera.position().into());
        let zoom = self.camera.zoom() * aim.zoom.unwrap_or(1.0);
        self.camera = self.camera.at(target)?.with_zoom(zoom)?;
        Ok(())
    }

    /// Returns whether it takes the keys.
    pub fn steer(&mut self, controls: &Controls, area: Viewport, _: Aabb) -> Result<bool> {
        let is_moved = controls.zoom != 0.0 || controls.drag.is_some();
        let Some(cursor) = controls.cursor.filter(|_| is_moved) else { return Ok(false) };
        let mut camera = refit(self.camera, area)?;
        match controls.drag {
            Some(Drag::Second) => {
                let [from, to] = [cursor - controls.motion, cursor]
                    .map(|pixel| camera.screen_to_world(pixel) - camera.position());
                let turn = Vec2::new(to.dot(from), to.perp_dot(from)).to_angle();
                camera = camera.with_rotation(camera.rotation().angle() + turn)?;
            }
            Some(_) => camera.drag(controls.motion)?,
            None => {}
        }
        // At the limit of its zoom, the camera stays as it is.
        camera.zoom_about(cursor, controls.zoom.exp()).ok();
        self.camera = camera;
        Ok(false)
    }
}
