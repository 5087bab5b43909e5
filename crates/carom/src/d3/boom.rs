//! The arm that keeps a third-person camera out of walls.

use glam::Vec3;

use super::camera::{Camera, Lens, Smoothing, around};
use super::index::{Pose, Ray};
use super::shape::Shape;
use super::world::{Filter, World};
use crate::base::error::{Result, finite};

/// The swept volume is padded by this share of its size, which is far more than a sweep lets graze.
const SKIN: f32 = 0.05;

/// In a tight spot the near plane comes in to no less than this share of its depth.
const LEAST_NEAR: f32 = 1.0 / 16.0;

/// An anchor lies on a surface if it is this near, as a share of its coordinates: a few roundings.
const ON_SURFACE: f32 = 8.0 * f32::EPSILON;

/// Pushes that free an anchor from a corner: one for each wall, and one to spare.
const MOST_PUSHES: usize = 4;

/// Pulls a camera in toward its target so that the view never enters a wall, and eases it back out.
///
/// It sweeps the volume between the eye and the near plane, so no corner of the picture clips.
///
/// ```
/// use carom::d3::{Body, Boom, Camera, Filter, Shape, World};
///
/// let mut world = World::new();
/// world.add(Body::fixed(Shape::cuboid([9.0, 9.0, 0.5])?).at([0.0, 0.0, 2.5]))?;
/// let head = [0.0, 0.0, 0.0];
/// let wanted = Camera::new([1280.0, 720.0]).looking([0.0, 0.0, 6.0], head)?;
/// let camera = Boom::default().update(&world, wanted, head, Filter::default(), 1.0 / 60.0)?;
/// assert!(camera.position().z < 2.0);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Boom {
    half_life: f32,
    /// How far it is out, as a share of the way to the wanted eye.
    extension: f32,
    /// The corners of the last near plane in view space, and the volume that was made from them.
    volume: Option<([Vec3; 4], Shape)>,
}

impl Default for Boom {
    fn default() -> Self {
        Self { half_life: 0.25, extension: 1.0, volume: None }
    }
}

impl Boom {
    /// Seconds in which it eases half the way back out. The default is 0.25. It comes in at once.
    pub fn half_life(self, half_life: f32) -> Self {
        Self { half_life, ..self }
    }

    /// How far it is out: from 0 at the anchor to 1 where the camera was wanted. A game can fade
    /// its character as this gets small.
    pub fn extension(&self) -> f32 {
        self.extension
    }

    /// The `wanted` camera, moved along the line to `anchor` until it is clear of the world.
    ///
    /// The anchor is a point that must stay in sight, such as a character's head; make `filter`
    /// ignore that character. Where the anchor is too close to a wall for the near plane to fit,
    /// the near plane of a perspective camera comes in too.
    pub fn update(
        &mut self,
        world: &World,
        wanted: Camera,
        anchor: impl Into<[f32; 3]>,
        filter: Filter<'_>,
        seconds: f32,
    ) -> Result<Camera> {
        let kept = Smoothing::new(self.half_life, seconds)?.kept();
        let anchor = Vec3::from(finite("anchor", anchor.into())?);
        let (volume, radius) = self.volume_of(&wanted)?;
        let room = Room { world, filter, radius };
        let (start, scale) = match wanted.lens() {
            Lens::Perspective { .. } => room.start(anchor, wanted.position())?,
            Lens::Orthographic { .. } => (anchor, 1.0),
        };

        let (arm, volume) = (wanted.position() - start, volume.scaled(Vec3::splat(scale))?);
        let moving = volume.at(Pose { position: start, rotation: wanted.rotation() }).velocity(arm);
        let clear = world.sweep(moving, filter.time(1.0))?.map_or(1.0, |hit| hit.time);
        self.extension = clear.min(clear + (self.extension - clear) * kept);

        let camera = wanted.at(wanted.position() - arm * (1.0 - self.extension))?;
        match wanted.lens() {
            Lens::Perspective { fov_y } if scale < 1.0 => {
                let scale = room.share_at(camera.position())?.max(scale);
                Ok(camera.perspective(fov_y, wanted.near() * scale, wanted.far()).unwrap_or(camera))
            }
            _ => Ok(camera),
        }
    }

    /// The padded volume in view space, and the radius of a ball about the eye that holds it.
    fn volume_of(&mut self, camera: &Camera) -> Result<(&Shape, f32)> {
        let (viewport, near) = (camera.viewport(), camera.near());
        let pixels = around([viewport.origin(), viewport.origin() + viewport.size()]);
        let corners = pixels.map(|pixel| camera.sight(pixel)).map(|[at, slope]| at + slope * near);
        let reach = corners[0].length();
        let made = match self.volume.take().filter(|(known, _)| *known == corners) {
            Some(made) => made,
            None => {
                let hull = Shape::convex(corners.into_iter().chain([Vec3::ZERO]))?;
                (corners, hull.rounded(SKIN * reach)?)
            }
        };
        Ok((&self.volume.insert(made).1, reach * (1.0 + 2.0 * SKIN)))
    }
}

/// Measures the free space around a point against the `radius` that a camera needs.
struct Room<'a> {
    world: &'a World,
    filter: Filter<'a>,
    radius: f32,
}

impl Room<'_> {
    /// The share of the radius that is free, up to 1.
    fn share_at(&self, point: Vec3) -> Result<f32> {
        let wall = self.world.project_point(point, self.filter.distance(self.radius))?;
        Ok(wall.map_or(1.0, |wall| wall.distance / self.radius))
    }

    /// A free point at or beside `anchor`, and the share of the volume that fits there.
    fn start(&self, mut anchor: Vec3, eye: Vec3) -> Result<(Vec3, f32)> {
        let least = LEAST_NEAR * self.radius;
        // An anchor that lies on a two-sided surface belongs to the camera's side. One that is only
        // near it must stay on its own.
        let rounding = ON_SURFACE * (self.radius + anchor.abs().max_element());
        if self.world.project_point(anchor, self.filter.distance(rounding))?.is_some() {
            anchor += (eye - anchor).clamp_length_max((0.25 * least).max(2.0 * rounding));
        }
        for _ in 0..MOST_PUSHES {
            let Some(wall) = self.world.project_point(anchor, self.filter.distance(least))? else {
                break;
            };
            anchor = self.pushed(anchor, wall.point + wall.normal * (2.0 * least))?;
        }
        Ok((anchor, self.share_at(anchor)?.clamp(LEAST_NEAR, 1.0)))
    }

    /// Goes from a point to another, or in a narrow slot half the way to its other side.
    fn pushed(&self, from: Vec3, to: Vec3) -> Result<Vec3> {
        if from == to {
            return Ok(to);
        }
        let filter = self.filter.distance(from.distance(to));
        let wall = self.world.cast_ray(Ray::new(from, to - from), filter)?;
        // A ray from inside a solid hits it at once, and that is the one to get out of.
        Ok(wall.filter(|wall| wall.distance > 0.0).map_or(to, |wall| from.midpoint(wall.point)))
    }
}
