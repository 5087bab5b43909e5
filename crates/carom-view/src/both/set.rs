//! A world with a name and a look for each body.

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use carom::{BodyId, Viewport};

use super::dim::Scene;
use super::dim::engine::{Aabb, Body, BodyKind, BodyRef, Camera, Shape, Vector, World};
use crate::color::{Color, FLOOR, MIST, SLATE};
use crate::error::{Error, Result};

/// Static bodies are framed whole if they lie within this many metres of the moving ones.
const ARENA: f32 = 25.0;
/// Of a larger level, this many metres around the moving bodies are framed.
const SURROUNDINGS: f32 = 4.0;
/// Both shrink where this many times the size of the largest moving body is under a metre.
const SMALL_THINGS: f32 = 4.0;

#[derive(Clone)]
pub(crate) struct Set {
    pub scene: Scene,
    /// Of each body that its game does not draw. Checkpoints share it until it changes.
    colors: Arc<HashMap<BodyId, Color>>,
}

impl Deref for Set {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl DerefMut for Set {
    fn deref_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }
}

impl Set {
    pub fn new(world: World) -> Self {
        Self::of_scene(Scene::new(world))
    }

    pub fn of_scene(scene: Scene) -> Self {
        let color = |(index, body): (usize, BodyRef<'_>)| match body.kind() {
            BodyKind::Static => (body.id(), SLATE),
            BodyKind::Kinematic => (body.id(), MIST),
            _ => (body.id(), Color::bright(index)),
        };
        Self { colors: Arc::new(scene.world.bodies().enumerate().map(color).collect()), scene }
    }

    /// Adds a body that is drawn in a colour. One that is added to the scene is left to the game.
    pub fn add(&mut self, name: &str, color: Color, body: Body) -> Result<BodyId> {
        Ok(self.scene.add(name, body).inspect(|&id| self.paint(id, color))?)
    }

    pub fn paint(&mut self, body: BodyId, color: Color) {
        if self.colors.get(&body) != Some(&color) {
            Arc::make_mut(&mut self.colors).insert(body, color);
        }
    }

    pub fn name(&self, body: BodyId) -> &str {
        self.scene.name(body).unwrap_or_default()
    }

    /// A body that sleeps is duller, and one that is out of the simulation has none.
    pub fn color(&self, body: BodyRef<'_>) -> Option<Color> {
        let color = *self.colors.get(&body.id()).filter(|_| is_present(body))?;
        Some(if body.is_asleep() { color.mix(FLOOR, 0.15) } else { color })
    }

    /// A body that is known to be there.
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>> {
        self.world.body(id).ok_or_else(|| Error::new("a body is gone"))
    }

    /// Gives a demo the camera that it opens with.
    pub fn seen_by(mut self, camera: Camera) -> Self {
        self.set_camera("demo", camera);
        self
    }

    /// The box that a first look should take in: the moving bodies, and what is near them.
    pub fn stage(&self) -> Aabb {
        let (mut all, mut moving, mut largest) = (Aabb::EMPTY, Aabb::EMPTY, 0.0_f32);
        let bodies = self.world.bodies().filter(|&body| is_present(body));
        for collider in bodies.flat_map(|body| body.colliders()) {
            let origin = Aabb::around(collider.pose().position, Vector::ZERO);
            let bounds = match collider.shape() {
                shape if !is_bounded(shape) => origin,
                shape => shape.surface_bounds(collider.pose()).unwrap_or_else(|| collider.bounds()),
            };
            all = all.union(bounds);
            if collider.body().kind() != BodyKind::Static {
                moving = moving.union(bounds);
                // What is fast counts as large, so that a bullet is framed with its target.
                let travel = collider.body().velocity().length();
                largest = largest.max(2.0 * bounds.half_extents().length() + travel);
            }
        }
        let is_there = |body| self.world.body(body).is_some_and(is_present);
        for joint in self.world.joints() {
            if !(joint.bodies().0.is_none_or(is_there) && is_there(joint.bodies().1)) {
                continue;
            }
            let wheels = joint.settings().wheels.into_iter().flatten();
            let wheels = wheels.map(|wheel| {
                Vector::from_array((wheel - self.world.origin()).to_array().map(|it| it as f32))
            });
            let ends = Aabb::from_points(wheels.chain(joint.anchors()));
            (all, moving) = (all.union(ends), moving.union(ends));
        }
        let meter = self.world.units_per_meter();
        if moving != Aabb::EMPTY {
            let unit = if largest > 0.0 { meter.min(SMALL_THINGS * largest) } else { meter };
            let around = |units: f32| {
                moving.grown((units * unit).max(2.0 * moving.half_extents().max_element()))
            };
            let near = if around(ARENA).contains(all) { all } else { around(SURROUNDINGS) };
            all = Aabb::new(all.min.max(near.min), all.max.min(near.max));
        }
        match all.half_extents().max_element() {
            _ if all == Aabb::EMPTY => Aabb::around(Vector::ZERO, Vector::splat(meter)),
            0.0 => all.grown(meter.max(1e-3 * all.center().length())),
            _ => all,
        }
    }
}

/// False for a half-space, whose ball holds every coordinate that a world accepts.
pub(crate) fn is_bounded(shape: &Shape) -> bool {
    shape.bounding_sphere().radius < 1e11
}

/// Whether it is a height field or voxels.
pub(crate) fn is_terrain(shape: &Shape) -> bool {
    shape.height_counts().is_some() || shape.voxel_count().is_some()
}

/// The picture that cameras are made for. In one of another shape they show at least as much.
pub(crate) fn screen() -> Viewport {
    [1280.0, 720.0].into()
}

fn is_present(body: BodyRef<'_>) -> bool {
    body.is_enabled() && !body.is_quarantined()
}
