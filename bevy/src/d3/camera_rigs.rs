//! The camera rigs of space.

use std::f32::consts::FRAC_PI_2;

use bevy_app::App;
use bevy_camera::Projection;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::{Quat, Vec2, Vec3};
use bevy_reflect::prelude::*;

use super::camera::{RigState, Scene};
use super::engine::{Boom, Camera, Filter, FirstPerson, Orbit};
use crate::Result;

/// Which way a camera looks. It never rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default, PartialEq)]
pub struct Gaze {
    /// Radians to the left of -z.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
}

impl Gaze {
    /// Turns right and down by these angles, such as the mouse's motion times 0.0025.
    pub fn turn(&mut self, radians: Vec2) {
        self.yaw -= radians.x;
        self.pitch = (self.pitch - radians.y).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// The level direction for an input of right and forward, to steer a character. It is never
    /// longer than 1.
    pub fn heading(&self, input: Vec2) -> Vec3 {
        Quat::from_rotation_y(self.yaw) * Vec3::new(input.x, 0.0, -input.y).clamp_length_max(1.0)
    }
}

/// Keeps a camera at a distance from a point, and looking at it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(RigState)]
pub struct OrbitCamera {
    /// The entity that it follows.
    #[entities]
    pub target: Option<Entity>,
    /// From that to the point, in world axes. With no target it is the point.
    pub offset: Vec3,
    /// Which way it looks.
    pub gaze: Gaze,
    /// From the point to the eye. The default is 5.
    pub distance: f32,
    /// Seconds in which it closes half the gap to a moving point; 0 is rigid. The default is 0.1.
    pub half_life: f32,
}

impl Default for OrbitCamera {
    fn default() -> Self {
        Self {
            target: None,
            offset: Vec3::ZERO,
            gaze: Gaze::default(),
            distance: 5.0,
            half_life: 0.1,
        }
    }
}

/// Pulls an [`OrbitCamera`] in front of what hides its point, keeps it out of walls, and eases it
/// back out. It passes through the target's own body, and the wheels or bones beneath that.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(OrbitCamera)]
pub struct CameraBoom {
    /// Seconds in which it eases half the way back out. The default is 0.25.
    pub half_life: f32,
    /// The layers that it meets. The default is all.
    pub mask: u64,
}

impl Default for CameraBoom {
    fn default() -> Self {
        Self { half_life: 0.25, mask: u64::MAX }
    }
}

/// Puts a camera at the eyes of an entity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(RigState)]
pub struct FirstPersonCamera {
    /// The entity that it goes with.
    #[entities]
    pub target: Option<Entity>,
    /// From that to the eye, in world axes. With no target it is the eye.
    pub offset: Vec3,
    /// Which way it looks.
    pub gaze: Gaze,
}

#[derive(QueryData)]
pub(super) struct Rigs {
    orbit: Option<&'static OrbitCamera>,
    boom: Option<&'static CameraBoom>,
    first_person: Option<&'static FirstPersonCamera>,
}

#[derive(Default)]
pub(super) struct Memory {
    orbit: Option<Orbit>,
    boom: Boom,
    /// The near plane that the game set, and where the boom has pulled it.
    near: Option<[f32; 2]>,
}

impl Memory {
    /// carom's camera with the same lens.
    pub(super) fn camera(
        &mut self,
        projection: Option<&Projection>,
        _scale: Vec3,
    ) -> Result<Camera> {
        const HEIGHT: f32 = 1000.0;
        Ok(match projection {
            Some(Projection::Perspective(own)) => {
                let near =
                    self.near.filter(|near| near[1] == own.near).map_or(own.near, |near| near[0]);
                self.near = Some([near, own.near]);
                Camera::new([HEIGHT * own.aspect_ratio, HEIGHT]).perspective(
                    own.fov,
                    near,
                    f32::INFINITY,
                )?
            }
            Some(Projection::Orthographic(own)) => {
                let size = own.area.size();
                Camera::new(HEIGHT / size.y * size).orthographic(size.y, own.near, own.far)?
            }
            _ => Camera::new([HEIGHT; 2]),
        })
    }

    pub(super) fn aim(
        &mut self,
        rigs: &RigsItem<'_, '_>,
        camera: Camera,
        scene: &Scene,
    ) -> Result<Camera> {
        let point = |target: Option<Entity>, offset| {
            target.map_or(Some(Vec3::ZERO), |own| scene.position(own)).map(|own| own + offset)
        };
        let earlier = self.orbit.take();
        if let Some(own) = rigs.first_person {
            let Some(eye) = point(own.target, own.offset) else { return Ok(camera) };
            let mut rig = FirstPerson::new(&camera);
            rig.set_angles(own.gaze.yaw, own.gaze.pitch).and(rig.set_position(eye))?;
            return Ok(rig.apply(camera));
        }
        let Some((own, focus)) =
            rigs.orbit.and_then(|own| Some((own, point(own.target, own.offset)?)))
        else {
            return Ok(camera);
        };
        // A lens of its own would have the rig resize an orthographic one.
        let mut orbit =
            earlier.unwrap_or(Orbit::new(&Camera::new([1.0; 2]))).half_life(own.half_life);
        if earlier.is_none() {
            orbit.set_focus(focus)?;
        }
        orbit.set_angles(own.gaze.yaw, own.gaze.pitch)?;
        orbit.dolly(own.distance / orbit.distance())?;
        orbit.follow(focus, scene.seconds)?;
        self.orbit = Some(orbit);
        let wanted = orbit.apply(camera)?;

        let Some(boom) = rigs.boom else { return Ok(wanted) };
        let links = &scene.physics.links;
        let owner = own.target.map(|target| links.owner(target));
        let is_other = |body| {
            let entity = links.body(body).map(|link| link.entity);
            links.lineage(entity).all(|(own, _)| Some(own) != owner)
        };
        let filter = Filter::default().mask(boom.mask).only(&is_other);
        self.boom = std::mem::take(&mut self.boom).half_life(boom.half_life);
        Ok(self.boom.update(&scene.physics.world, wanted, focus, filter, scene.seconds)?)
    }

    /// Against a wall, the boom brings the near plane in.
    pub(super) fn adjust(&mut self, projection: &mut Mut<'_, Projection>, camera: &Camera) {
        if let Some(near) = self.near.as_mut().filter(|near| near[1] != camera.near())
            && let Projection::Perspective(own) = &mut **projection
        {
            (own.near, near[1]) = (camera.near(), camera.near());
        }
    }
}

pub(super) fn register(app: &mut App) {
    app.register_type::<OrbitCamera>()
        .register_type::<CameraBoom>()
        .register_type::<FirstPersonCamera>();
}
