//! The arm that keeps a third-person camera out of walls.

mod arm;
mod occlusion;
mod room;
mod scenery;

use glam::{DVec3, Vec3};

use super::camera::{Camera, Lens, Smoothing};
use super::{math, query, shape, world};
use crate::base::error::{Result, finite, non_negative};
use arm::Arm;
use occlusion::Occlusion;
use room::Room;
use scenery::Scenery;
use shape::Shape;
use world::{Filter, World};

/// The swept volume is padded by this share of its size, which is far more than a sweep lets graze.
const SKIN: f32 = 0.05;

/// By default an obstacle is thin below this share of the arm's length. A camera is usually put so
/// far back that its hero is about as wide as that.
const THIN: f32 = 0.1;

/// Pulls a camera in toward its target so that the view never enters a wall, and eases it back out.
///
/// It keeps the whole volume between the eye and the near plane clear of everything, so no corner
/// of the picture clips. It comes in front of what hides the target, unless that is thin or only
/// passing. It meets bodies at their smooth poses, where they are drawn.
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
    thin: Option<f32>,
    patience: f32,
    /// How far it is out, as a share of the way to the wanted eye.
    extension: f32,
    /// Seconds for which something has kept it from easing out to a clear place beyond.
    stalled: f32,
    /// The absolute position of the last anchor, and its velocity.
    anchor: Option<(DVec3, Vec3)>,
    /// The corners of the last near plane in view space, and the volume that was made from them.
    volume: Option<([Vec3; 4], Shape)>,
}

impl Default for Boom {
    fn default() -> Self {
        Self {
            half_life: 0.25,
            thin: None,
            patience: 0.75,
            extension: 1.0,
            stalled: 0.0,
            anchor: None,
            volume: None,
        }
    }
}

impl Boom {
    /// Seconds in which it eases half the way back out. The default is 0.25. It comes in at once.
    pub fn half_life(self, half_life: f32) -> Self {
        Self { half_life, ..self }
    }

    /// What is narrower than this, such as a pole or a picket, may come between the camera and the
    /// anchor. The default is a tenth of the wanted distance between the two.
    pub fn thin(self, width: f32) -> Self {
        Self { thin: Some(width), ..self }
    }

    /// A moving body may come between them too, if it will have passed within this many seconds.
    /// The boom waits as long before it backs out past something thin. The default is 0.75.
    pub fn patience(self, seconds: f32) -> Self {
        Self { patience: seconds, ..self }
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
    ///
    /// The camera that it gives knows how much room it has, and a [`Shake`](super::Shake) keeps to that.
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
        let thin = self.thin.map(|width| non_negative("thin", width)).transpose()?;
        let patience = non_negative("patience", self.patience)?;
        let (full_volume, reach) = self.volume_of(&wanted)?;
        let volume_at = |scale: f32| match scale {
            1.0 => Ok(full_volume.clone()),
            _ => full_volume.scaled(Vec3::splat(scale)),
        };
        let scenery = &Scenery::new(world, filter);
        let room = Room { scenery, radius: reach * (1.0 + 2.0 * SKIN) };
        let (start, mut scale) = match wanted.lens() {
            Lens::Perspective { .. } => room.start(anchor, wanted.position()),
            Lens::Orthographic { .. } => (anchor, 1.0),
        };

        let way = wanted.position() - start;
        let length = way.length();
        let arm = &Arm {
            scenery,
            start,
            heading: way.normalize_or(-wanted.forward()),
            length,
            thin: thin.unwrap_or(THIN * length),
            rotation: wanted.rotation(),
            volume: &volume_at(scale)?,
            radius: room.radius * scale,
        };
        let anchor_velocity = self.track(world.origin() + anchor.as_dvec3(), seconds);
        let seen = Occlusion { arm, anchor_velocity, patience }.first();
        self.extend(arm, arm.reach(seen, seen), kept, seconds);

        let mut camera = wanted.at(wanted.position() - way * (1.0 - self.extension))?;
        if let Lens::Perspective { fov_y } = wanted.lens()
            && scale < 1.0
        {
            scale = room.share_at(camera.position()).max(scale);
            camera =
                camera.perspective(fov_y, wanted.near() * scale, wanted.far()).unwrap_or(camera);
        }
        let gap = scenery.distance(&volume_at(scale)?, camera.pose(), f32::INFINITY);
        Ok(camera.with_clearance((gap + SKIN * reach * scale).max(0.0)))
    }

    /// Comes in to `limit` at once, or eases out toward it as far as the way is clear.
    fn extend(&mut self, arm: &Arm<'_>, limit: f32, kept: f32, seconds: f32) {
        let from = limit.min(self.extension * arm.length);
        let eased = limit + (from - limit) * kept;
        let mut place = arm.reach(from, eased);
        let is_stalled = place < eased && limit - place > arm.radius;
        self.stalled = if is_stalled { self.stalled + seconds } else { 0.0 };
        if self.stalled > self.patience {
            place = arm.hop(place, limit).unwrap_or(place);
        }
        if arm.length > 0.0 {
            self.extension = place / arm.length;
        }
    }

    /// The velocity of the anchor, which has come here in `seconds`.
    fn track(&mut self, anchor: DVec3, seconds: f32) -> Vec3 {
        let (last, velocity) = self.anchor.unwrap_or((anchor, Vec3::ZERO));
        let velocity = Some((anchor - last).as_vec3() / seconds)
            .filter(|new| new.is_finite())
            .unwrap_or(velocity);
        self.anchor = Some((anchor, velocity));
        velocity
    }

    /// The padded volume in view space, and how far the near plane reaches from the eye.
    fn volume_of(&mut self, camera: &Camera) -> Result<(Shape, f32)> {
        let corners = camera.near_corners();
        let reach = corners[0].length();
        let made = match self.volume.take().filter(|(known, _)| *known == corners) {
            Some(made) => made,
            None => {
                let hull = Shape::convex(corners.into_iter().chain([Vec3::ZERO]))?;
                (corners, hull.rounded(SKIN * reach)?)
            }
        };
        Ok((self.volume.insert(made).1.clone(), reach))
    }
}
