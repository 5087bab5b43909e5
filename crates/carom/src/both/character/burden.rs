//! The riders on a character, which it has to lift and to get going.

use rustc_hash::FxHashMap;

use super::body::{Bodies, Character};
use super::carrier;
use super::dim::Vector;

/// Sums over the riders.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Burden {
    pub(super) mass: f32,
    momentum: Vector,
    weight: Vector,
}

/// The burden of each character that has one.
pub(super) type Burdens = FxHashMap<u32, Burden>;

/// `riders` has the highest first.
pub(super) fn weigh(
    burdens: &mut Burdens,
    riders: impl Iterator<Item = u32>,
    bodies: &Bodies,
    gravity: Vector,
) {
    burdens.clear();
    for rider in riders {
        let (own, mass) = (&bodies.states[rider], bodies.mass_of(rider));
        let carrier = carrier(bodies, rider).filter(|&it| bodies.states[it].is_loose());
        let character = own.character.as_deref().filter(|_| own.is_loose());
        let Some((carrier, character)) = carrier.zip(character) else { continue };
        let above = burdens.get(&rider).copied().unwrap_or_default();
        let sum = burdens.entry(carrier).or_default();
        sum.mass += above.mass + mass;
        sum.momentum += above.momentum + character.drift * mass;
        sum.weight += above.weight + (gravity * own.gravity_scale + own.history.pull) * mass;
    }
}

impl Burden {
    /// Shares with the riders whatever takes a carrier of this `mass` up faster than them.
    pub(super) fn lift(&self, character: &mut Character, mass: f32, timestep: f32) {
        let (up, whole) = (character.up(), mass + self.mass);
        let weight = self.weight * (1.0 - character.ambient.resistance);
        let excess = (character.fall * self.mass - weight).dot(up).max(0.0);
        character.fall -= up * (excess / whole);
        if !character.stands {
            // They have the mean velocity of its last step.
            let mean = character.drift.dot(up) - 0.5 * timestep * character.fall.dot(up).max(0.0);
            character.drift -= up * ((mean * self.mass - self.momentum.dot(up)).max(0.0) / whole);
        }
    }
}
