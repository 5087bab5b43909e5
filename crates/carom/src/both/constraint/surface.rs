//! The materials of two pieces, as their contact feels them.

use super::body::{BodyKind, ColliderState, Path};
use super::dim::{Vector, rotate};
use super::shape::Core;
use crate::base::each::Each;
use crate::base::tuning::{CROWD_RESTITUTION, SHORTEST_BOUNCE, SLOWEST_BOUNCE};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Surface {
    pub(crate) friction: f32,
    pub(crate) restitution: f32,
    /// The most torque for each unit of normal force, which is a length.
    pub(crate) rolling_resistance: f32,
    pub(crate) spinning_resistance: f32,
    /// The velocity of the second body against the first at which nothing slides.
    pub(crate) velocity: Vector,
}

impl Surface {
    #[inline]
    pub(crate) fn of(colliders: [&ColliderState; 2], paths: [&Path; 2], pieces: [u32; 2]) -> Self {
        let [a, b] = [0, 1].each(|side| colliders[side].material(pieces[side]));
        let (friction, restitution) = (a.friction_with(b), a.restitution_with(b));
        // A character keeps its own footing.
        let is_sheer = colliders.iter().any(|own| own.kind == BodyKind::Character);
        let friction = if is_sheer { 0.0 } else { friction };
        let mut surface = Self { friction, restitution, ..Self::default() };
        let [rolling, spinning] = a.resistances_with(b);
        if rolling + spinning > 0.0 {
            let radius = rolling_radius(colliders, pieces);
            surface.rolling_resistance = rolling * radius;
            surface.spinning_resistance = spinning * radius;
        }
        let runs = [a, b].each(|own| own.0.surface_velocity);
        if runs != [Vector::ZERO; 2] {
            let [a, b] = [0, 1]
                .each(|side| rotate(paths[side].offset_of(colliders[side]).rotation, runs[side]));
            surface.velocity = a - b;
        }
        surface
    }

    /// Whether any hit would bounce, in a crowd or not.
    #[inline(always)]
    pub(crate) fn is_elastic(restitution: f32, in_crowd: bool) -> bool {
        restitution > if in_crowd { CROWD_RESTITUTION } else { 0.0 }
    }

    /// Whether an elastic hit at `speed` bounces, while an acceleration is `pressing` the pair
    /// together. Its flight would last `2 e speed / pressing`.
    #[inline(always)]
    pub(crate) fn bounces(&self, speed: f32, pressing: f32, slop: f32, timestep: f32) -> bool {
        let parting = self.restitution.min(1.0) * speed;
        2.0 * parting > SHORTEST_BOUNCE * pressing * timestep
            && parting * timestep > SLOWEST_BOUNCE * slop
    }
}

/// The radius of the dynamic piece that rolls: a round one before a faceted one, then the smaller.
#[cold]
fn rolling_radius(colliders: [&ColliderState; 2], pieces: [u32; 2]) -> f32 {
    let rank = |side: usize| {
        let piece = colliders[side].shape.piece(pieces[side]);
        let is_round = matches!(piece.core, Core::Point(_) | Core::Segment(_) | Core::Smooth(_));
        // The middle of its three extents is a wheel's diameter and a roller's alike.
        let mut extents = piece.local_bounds().half_extents().to_array();
        extents.sort_unstable_by(f32::total_cmp);
        let is_plain = matches!(piece.core, Core::Point(_) | Core::Segment(_));
        (!is_round, if is_plain { piece.radius } else { extents[extents.len() - 2] })
    };
    let ranks = (0..2).filter(|&side| colliders[side].kind == BodyKind::Dynamic).map(rank);
    ranks.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map_or(0.0, |(_, radius)| radius)
}
