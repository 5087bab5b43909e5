//! What hides the anchor enough to pull a camera in: anything that is neither thin nor passing.
//!
//! Width is measured by rays, so it does not matter how an obstacle is cut into bodies, parts or
//! triangles: a wall of small bricks is wide, and a post in a level's one mesh is thin.

use std::f32::consts::TAU;

use glam::Vec3;
use smallvec::SmallVec;

use super::arm::Arm;
use super::world::BodyRef;

/// The arm is searched in at most this many strides.
const MOST_STRIDES: f32 = 32.0;

/// Rays around a disc. They find a gap in a fence that is a twentieth of the disc's width.
const RIM_RAYS: u8 = 64;

/// Coprime with that and near its golden section, so that the first few rays are far apart.
const RIM_ORDER: u16 = 25;

/// Discs are tried in this many directions from a hit, at these shares of their radius. One of the
/// furthest lies wholly behind a straight edge through the hit: 1.1 cos(π/8) > 1.
const DIRECTIONS: u8 = 8;
const OFFSETS: [f32; 2] = [0.5, 1.1];

pub(super) struct Occlusion<'a> {
    pub(super) arm: &'a Arm<'a>,
    pub(super) anchor_velocity: Vec3,
    /// Seconds within which a body must be out of the way to count as passing.
    pub(super) patience: f32,
}

impl Occlusion<'_> {
    /// The place of the first obstacle that counts, or the end of the arm.
    pub(super) fn first(&self) -> f32 {
        let arm = self.arm;
        let (mut from, mut passing) = (0.0, SmallVec::<[u32; 8]>::new());
        while from < arm.length {
            let stays = |body| !passing.contains(&body);
            let way = arm.heading * (arm.length - from);
            let Some((distance, body)) = arm.scenery.cast_ray(arm.point(from), way, stays) else {
                break;
            };
            if self.is_passing(body, from + distance) {
                passing.push(body.index);
            } else if self.is_wide(from + distance, &stays) {
                return from + distance;
            } else {
                from = (from + distance + self.stride()).next_up();
            }
        }
        arm.length
    }

    fn stride(&self) -> f32 {
        self.arm.thin.max(self.arm.length / MOST_STRIDES)
    }

    /// Whether a body that is hit at `place` will soon have left the arm, and is clear of its end.
    fn is_passing(&self, body: BodyRef<'_>, place: f32) -> bool {
        let arm = self.arm;
        let own = body.velocity_at(arm.point(place));
        let meets = |origin: Vec3| {
            let way = arm.heading * arm.length;
            arm.scenery.cast_ray(origin, way, |other| other == body.index).is_some()
        };
        let drift =
            (own - self.anchor_velocity).reject_from_normalized(arm.heading) * self.patience;
        body.state().moves() && !meets(arm.start - drift) && !meets(arm.point(arm.length))
    }

    /// Whether what is hit at `place` covers a disc as wide as `thin`, seen along the arm.
    fn is_wide(&self, place: f32, counts: &dyn Fn(u32) -> bool) -> bool {
        let (arm, radius) = (self.arm, 0.5 * self.arm.thin);
        // It looks further on than a stride, so that no wall is missed behind a post.
        let near = (place - self.stride()).max(0.0);
        let far = (place + 2.0 * self.stride()).min(arm.length + arm.radius);
        let is_covered = |aside: Vec3| {
            let (on_arm, along) = (arm.point(near), arm.heading * (far - near));
            // A sheet at a glancing angle is crossed on the way out to the side.
            arm.scenery.cast_ray(on_arm + aside, along, counts).is_some()
                || arm.scenery.cast_ray(on_arm, aside, counts).is_some_and(|(at, _)| at > 0.0)
        };
        let (x, y) = arm.heading.any_orthonormal_pair();
        let spoke = |step: u16, steps: u8| {
            let (sin, cos) = libm::sincosf(TAU * f32::from(step) / f32::from(steps));
            (x * cos + y * sin) * radius
        };
        let ring =
            |offset| (0..DIRECTIONS).map(move |step| spoke(step.into(), DIRECTIONS) * offset);
        let mut centers = [Vec3::ZERO].into_iter().chain(OFFSETS.into_iter().flat_map(ring));
        radius == 0.0
            || centers.any(|center| {
                (0..RIM_RAYS.into())
                    .all(|ray: u16| is_covered(center + spoke(ray * RIM_ORDER, RIM_RAYS)))
            })
    }
}
