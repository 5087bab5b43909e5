//! What pressed and struck a body in the last step.

use super::BodyRef;
use super::body::{Part, Response};
use super::dim::{DVector, Vector, narrow, widen};
use super::narrow_phase::{Blow, Contact, Manifold, Point};
use super::state::State;

/// A point at which a body was pressed or struck in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyContact {
    /// The body's own side.
    pub own: Part,
    /// What it touches.
    pub other: Part,
    /// Where they touch.
    pub point: Vector,
    /// The unit direction from the body toward the other.
    pub normal: Vector,
    /// The gap as the step began; negative for overlap.
    pub distance: f32,
    /// The impulse on the body over one step, friction included.
    pub impulse: Vector,
}

impl<'a> BodyRef<'a> {
    /// The points at which it rests on or presses others, asleep or awake, and those at which the
    /// last step's impacts struck it, directly or through other bodies.
    pub fn contacts(&self) -> impl Iterator<Item = BodyContact> + use<'a> {
        let (state, body) = (&self.world.state, self.index);
        let origin = self.world.origin;
        let points = move |contact: &'a Contact| {
            let manifolds = contact.manifolds.iter().filter(|own| own.is_solid());
            manifolds.flat_map(move |manifold| pressed(state, contact, manifold, (body, origin)))
        };
        let blows = state.contacts.blows_on(&state.bodies, body);
        let blows = blows.filter(|blow| state.bodies.still_respond(&blow.parts, Response::Collide));
        state
            .contacts_of(body)
            .flat_map(points)
            .chain(blows.map(move |blow| struck(blow, (body, origin))))
    }
}

fn pressed<'a>(
    state: &'a State,
    contact: &'a Contact,
    manifold: &'a Manifold,
    (body, origin): (u32, DVector),
) -> impl Iterator<Item = BodyContact> + use<'a> {
    let side = usize::from(contact.bodies[1] == body);
    let toward_own = if side == 1 { 1.0 } else { -1.0 };
    let part = move |side: usize, point: &Point| {
        let at = state.bodies.path(contact.bodies[1]).center + widen(point.arm);
        state.bodies.part_at(contact.colliders[side], manifold.pieces[side], at, 0.0)
    };
    let is_real = |point: &&Point| {
        point.impulse > 0.0
            || point.separation
                <= contact.tolerance.slop.max(if manifold.total_impulse > 0.0 {
                    manifold.separation
                } else {
                    0.0
                })
    };
    let points = manifold.points.iter().filter(is_real);
    // Friction acts once for a manifold, and each point has a share of the whole by its load.
    let (load, count) =
        points.clone().fold((0.0, 0.0), |(load, count), own| (load + own.impulse, count + 1.0));
    // The friction is that of the step's end, which a blow before then has no part in.
    let friction = manifold.friction.sliding * (manifold.total_impulse / load).min(1.0);
    let whole = (manifold.normal * manifold.total_impulse + friction) * toward_own;
    let center = state.bodies.path(contact.bodies[1]).center - origin;
    points.map(move |point| BodyContact {
        own: part(side, point),
        other: part(1 - side, point),
        point: narrow(center + widen(point.arm)),
        normal: manifold.normal * -toward_own,
        distance: point.separation,
        impulse: whole * if load > 0.0 { point.impulse / load } else { 1.0 / count },
    })
}

fn struck(blow: &Blow, (body, origin): (u32, DVector)) -> BodyContact {
    let side = usize::from(blow.bodies[1] == body);
    let toward_own = if side == 1 { 1.0 } else { -1.0 };
    BodyContact {
        own: blow.parts[side],
        other: blow.parts[1 - side],
        point: narrow(blow.point - origin),
        normal: blow.normal * -toward_own,
        distance: 0.0,
        impulse: blow.impulse * toward_own,
    }
}
