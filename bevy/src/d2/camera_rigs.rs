//! The camera rig of the plane.

use bevy_app::App;
use bevy_camera::Projection;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::{Rect, Vec2, Vec3};
use bevy_reflect::prelude::*;

use super::camera::{RigState, Scene};
use super::engine::{Aabb, Camera, Follow};
use crate::Result;

/// Keeps a camera on an entity.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(RigState)]
pub struct FollowCamera {
    /// The entity that it follows.
    #[entities]
    pub target: Entity,
    /// Seconds in which it closes half the gap; 0 is rigid.
    pub half_life: f32,
    /// How far the target may stray each way before it follows.
    pub dead_zone: Vec2,
    /// It leads a moving target by the distance covered in this many seconds.
    pub look_ahead: f32,
    /// What its view stays inside.
    pub bounds: Option<Rect>,
}

impl FollowCamera {
    /// With a half-life of 0.1 s, and nothing else.
    pub fn new(target: Entity) -> Self {
        Self { target, half_life: 0.1, dead_zone: Vec2::ZERO, look_ahead: 0.0, bounds: None }
    }
}

#[derive(QueryData)]
pub(super) struct Rigs {
    follow: Option<&'static FollowCamera>,
}

#[derive(Default)]
pub(super) struct Memory {
    /// With whether it has bounds, which cannot be taken away.
    follow: Option<(Follow, bool)>,
}

impl Memory {
    /// carom's camera with the same view.
    pub(super) fn camera(
        &mut self,
        projection: Option<&Projection>,
        scale: Vec3,
    ) -> Result<Camera> {
        const HEIGHT: f32 = 1000.0;
        let size = match projection {
            Some(Projection::Orthographic(own)) => (own.area.size() * scale.truncate()).abs(),
            _ => Vec2::ONE,
        };
        Ok(Camera::new(HEIGHT / size.y * size).with_zoom(HEIGHT / size.y)?)
    }

    pub(super) fn aim(
        &mut self,
        rigs: &RigsItem<'_, '_>,
        camera: Camera,
        scene: &Scene,
    ) -> Result<Camera> {
        let earlier = self.follow.take();
        let Some((own, target)) =
            rigs.follow.and_then(|own| Some((own, scene.position(own.target)?)))
        else {
            return Ok(camera);
        };
        let earlier = earlier.filter(|&(_, is_bounded)| own.bounds.is_some() || !is_bounded);
        let follow = earlier.unwrap_or_default().0.half_life(own.half_life);
        let follow = follow.dead_zone(own.dead_zone).look_ahead(own.look_ahead);
        let mut follow =
            own.bounds.map_or(follow, |own| follow.bounds(Aabb::new(own.min, own.max)));
        let camera = follow.update(camera, target, scene.seconds)?;
        self.follow = Some((follow, own.bounds.is_some()));
        Ok(camera)
    }

    /// No rig of the plane changes the lens.
    pub(super) fn adjust(&mut self, _: &mut Mut<'_, Projection>, _: &Camera) {}
}

pub(super) fn register(app: &mut App) {
    app.register_type::<FollowCamera>();
}
