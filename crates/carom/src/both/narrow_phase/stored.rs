//! Contacts as bytes, and what must hold of one that is read.

use super::body::{Bodies, Part, Response};
use super::constraint::{Surface, friction::Impulses};
use super::{Blow, Contact, Manifold, Point, Role};
use crate::base::codec::{Read, choice, ensure, plain, record};
use crate::base::each::Each;
use crate::base::id::pair_key;
use crate::base::tuning::{Tolerance, Tuning};

choice!(Role { 0 => Solved, 1 => Swept, 2 => Ghost, 3 => Open });
record!(Surface { friction, restitution, rolling_resistance, spinning_resistance, velocity });
plain!(Impulses { sliding, turning });
plain!(Point { anchors, arm, separation, impulse });
record!(Manifold {
    pieces,
    role,
    is_borrowed,
    is_deep,
    normal,
    local_normal,
    apart,
    radii,
    separation,
    measured_separation,
    closing_speed,
    surface,
    friction,
    total_impulse,
    points,
});
record!(Contact {
    colliders,
    bodies,
    parts,
    tolerance,
    separation,
    allowance,
    drift,
    touching,
    fresh,
    is_entangled,
    is_buried,
    is_swept,
    follows_spin,
    measured_at,
    ball,
    manifolds,
});
plain!(Blow { bodies, parts, point, normal, impulse, earlier });

impl Contact {
    /// A pair that touches, where the caches that held its contact are lost.
    pub(crate) fn resumed(bodies: &Bodies, parts: [Part; 2], tuning: &Tuning) -> Self {
        let mut contact = Self::new(bodies, parts.each(|own| own.collider.0.index), tuning);
        (contact.touching, contact.parts) = (true, parts);
        contact.update(bodies, Default::default(), tuning, false);
        contact
    }

    /// Refuses what no step could have left. Returns whether it is current: an edit since the last
    /// step may have left it with colliders or pieces that are gone.
    pub(crate) fn check(&self, bodies: &Bodies, tuning: &Tuning) -> Read<bool> {
        let is_known =
            self.colliders.iter().all(|&own| (own as usize) < bodies.colliders.capacity())
                && self.bodies.iter().all(|&own| (own as usize) < bodies.states.capacity())
                && pair_key(self.colliders)
                    == pair_key(self.parts.each(|own| own.collider.0.index));
        ensure(is_known, "a contact is of no colliders")?;
        let Tolerance { margin, slop, graze } = self.tolerance;
        let is_sound = 0.0 < graze
            && graze <= slop
            && slop <= tuning.slop
            && (f32::MIN_POSITIVE..=tuning.margin).contains(&margin)
            && self.allowance >= 0.0
            && self.manifolds.iter().all(Manifold::is_sound);
        ensure(is_sound, "a contact has impossible numbers")?;
        if !bodies.still_respond(&self.parts, Response::Collide) {
            return Ok(false);
        }
        let colliders = self.colliders.each(|own| &bodies.colliders[own]);
        ensure(colliders.each(|own| own.body) == self.bodies, "a contact is of other bodies")?;
        let exists = |own: &Manifold| {
            (0..2).all(|side| own.pieces[side] < colliders[side].shape.piece_count())
        };
        let is_current = self.manifolds.iter().all(exists);
        ensure(is_current || colliders.iter().any(|own| own.edited), "a contact is of no pieces")?;
        Ok(is_current)
    }
}

impl Manifold {
    fn is_sound(&self) -> bool {
        let Surface { friction, restitution, rolling_resistance, spinning_resistance, .. } =
            self.surface;
        let amounts = [friction, restitution, rolling_resistance, spinning_resistance];
        let is_amount = |own: f32| (0.0..f32::INFINITY).contains(&own);
        !self.points.is_empty()
            && self.local_normal.length_squared() < 2.0
            && amounts.into_iter().chain(self.radii).all(is_amount)
    }
}
