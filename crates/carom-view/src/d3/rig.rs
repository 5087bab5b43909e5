//! The camera that the user orbits, or flies in the first person.

use carom::Viewport;
use carom::d3::{Aabb, Camera, FirstPerson, Lens, Orbit};
use carom::glam::Vec3;

use super::dim::{magnified, refit};
use super::set::screen;
use crate::error::Result;
use crate::show::{Aim, Controls, Drag};

/// From what is framed toward the eye.
const OVERVIEW: Vec3 = Vec3::new(0.55, 0.45, 1.0);
/// Radians from the bottom of the picture to its top.
const FIELD_OF_VIEW: f32 = 0.7;
/// Radians for each pixel of a drag.
const SENSITIVITY: [f32; 2] = [0.006; 2];
/// Of the distance to the target: once the camera is moved, its near plane is no farther.
const NEAR_SHARE: f32 = 0.1;
/// Radii of the stage in a second.
const FLYING_SPEED: f32 = 0.8;

#[derive(Clone, Copy)]
pub(super) struct Rig {
    pub camera: Camera,
    is_first_person: bool,
}

/// The camera of a demo.
pub(super) fn looking(eye: [f32; 3], target: [f32; 3]) -> Result<Camera> {
    Ok(Camera::new(screen()).perspective(FIELD_OF_VIEW, 0.1, 500.0)?.looking(eye, target)?)
}

impl Rig {
    pub fn new(camera: Camera) -> Self {
        Self { camera, is_first_person: false }
    }

    /// The cameras that every show has.
    pub fn standard(stage: Aabb, _: Option<Camera>) -> Result<Vec<(String, Self)>> {
        let radius = stage.half_extents().length();
        let mut camera = Camera::new(screen())
            .perspective(FIELD_OF_VIEW, radius / 200.0, radius * 100.0)?
            .looking(OVERVIEW, Vec3::ZERO)?;
        camera.fit(stage.grown(0.03 * radius))?;
        let first_person = Self { camera, is_first_person: true };
        Ok(vec![("overview".into(), Self::new(camera)), ("first-person".into(), first_person)])
    }

    /// This rig, as it takes over from another. The first person starts from where the eye is.
    pub fn after(self, earlier: Self) -> Self {
        let here = self.camera.with_pose(earlier.camera.pose()).ok();
        Self { camera: here.filter(|_| self.is_first_person).unwrap_or(self.camera), ..self }
    }

    pub fn aim(&mut self, aim: &Aim, stage: Aabb) -> Result {
        let mut camera = self.camera;
        let target = aim.target()?.unwrap_or(camera.target().into());
        if aim.eye.is_some() || aim.target.is_some() {
            camera = camera.looking(aim.eye.unwrap_or(camera.position().into()), target)?;
            camera = reaching(camera, stage)?;
        }
        self.camera = magnified(camera, aim.zoom.unwrap_or(1.0))?;
        Ok(())
    }

    /// Returns whether it takes the keys.
    pub fn steer(&mut self, controls: &Controls, area: Viewport, stage: Aabb) -> Result<bool> {
        let (camera, radius) = (self.camera, stage.half_extents().length());
        if self.is_first_person {
            let mut head = FirstPerson::new(&camera).sensitivity(SENSITIVITY)?;
            head.look(controls.motion * f32::from(controls.drag.is_some()))?;
            head.fly(controls.keys, FLYING_SPEED * radius * controls.seconds)?;
            head.fly(Vec3::Z, controls.zoom * radius)?;
            self.camera = head.apply(camera);
        } else if controls.zoom != 0.0 || controls.drag.is_some() {
            let mut orbit = Orbit::new(&camera)
                .sensitivity(SENSITIVITY)?
                .distance_range(radius / 100.0, radius * 100.0)?;
            match controls.drag {
                Some(Drag::Main(_)) => orbit.look(controls.motion)?,
                Some(_) => orbit.drag(&refit(camera, area)?, controls.motion)?,
                None => {}
            }
            let cursor = controls.cursor.unwrap_or(area.center());
            orbit.dolly_toward(&refit(camera, area)?, cursor, (-controls.zoom).exp())?;
            self.camera = reaching(orbit.apply(camera)?, stage)?;
        }
        Ok(self.is_first_person)
    }
}

/// The camera with its far plane beyond the stage, and its near plane well short of its target.
fn reaching(camera: Camera, stage: Aabb) -> Result<Camera> {
    let beyond = camera.position().distance(stage.center()) + 6.0 * stage.half_extents().length();
    Ok(match camera.lens() {
        Lens::Perspective { fov_y, .. } => {
            let near = camera.near().min(NEAR_SHARE * camera.position().distance(camera.target()));
            camera.perspective(fov_y, near, camera.far().max(beyond))?
        }
        _ => camera,
    })
}
