//! The records of the stored format. A field is only ever added at the end of its list.

use smallvec::SmallVec;

use super::World;
use super::body::{
    BodyKind, BodyState, Character, Climb, Footing, GaitSettings, Gravity, Mass, Presence,
    checked_spin,
};
use super::dim::{DVector, Rotation, Spin, Vector};
use super::math::{DPose, checked_position};
use crate::base::codec::{Read, ensure, record};
use crate::base::error::{LARGEST, finite, non_negative};

/// Counts that no world reaches, and from which one more cannot overflow.
const MOST_COUNTED: u64 = 1 << 62;

/// A step leaves no speed above this. The next takes such a body out.
const FASTEST: f32 = 1e9 * LARGEST;

#[derive(Debug)]
pub(super) struct WorldRecord {
    pub(super) time: f64,
    pub(super) steps: u64,
    pub(super) gravity: Vector,
    pub(super) timestep: f32,
    pub(super) substeps: u32,
    pub(super) units_per_meter: f32,
    pub(super) sleep: bool,
    pub(super) bodies_added: u64,
}

record!(
    WorldRecord { time, steps, gravity, timestep, substeps, units_per_meter, sleep, bodies_added },
    |own: &WorldRecord| {
        let is_counted = own.steps.max(own.bodies_added) < MOST_COUNTED;
        ensure(is_counted && (0.0..1e15).contains(&own.time), "its clock is out of range")
    }
);

/// What belongs to one peer's display, and changes no step.
#[derive(Debug)]
pub(super) struct ViewRecord {
    pub(super) origin: DVector,
    pub(super) max_steps_per_frame: u32,
    pub(super) owed: f64,
    pub(super) blend: f32,
}

record!(ViewRecord { origin, max_steps_per_frame, owed, blend }, |own: &ViewRecord| {
    checked_position("origin", own.origin)?;
    ensure(own.owed.abs() <= 1.0 && (0.0..=1.0).contains(&own.blend), "a frame is too long")
});

#[derive(Debug)]
pub(super) struct BodyRecord {
    pub(super) kind: BodyKind,
    pub(super) center_of_mass: DVector,
    pub(super) rotation: Rotation,
    pub(super) velocity: Vector,
    pub(super) angular_velocity: Spin,
    /// The centre of mass in its own axes, which tells where its origin is.
    pub(super) local_center: Vector,
    pub(super) colliders: SmallVec<[u32; 4]>,
    pub(super) serial: u64,
    pub(super) gravity_scale: f32,
    pub(super) damping: f32,
    pub(super) angular_damping: f32,
    pub(super) lock_rotation: bool,
    pub(super) unstoppable: bool,
    pub(super) presence: Presence,
    pub(super) ignored: SmallVec<[u32; 4]>,
    pub(super) mass: Option<Mass>,
    pub(super) gravity: Option<(Gravity, DVector)>,
    pub(super) character: Option<Box<CharacterRecord>>,
    pub(super) z_order: f32,
    pub(super) user_data: u64,
}

record!(
    BodyRecord {
        kind,
        center_of_mass,
        rotation,
        velocity,
        angular_velocity,
        local_center,
        colliders,
        serial,
        gravity_scale,
        damping,
        angular_damping,
        lock_rotation,
        unstoppable,
        presence,
        ignored,
        mass,
        gravity,
        character,
        z_order,
        user_data,
    },
    BodyRecord::check
);

#[derive(Debug)]
pub(super) struct CharacterRecord {
    gait: GaitSettings,
    walk: Vector,
    pace: Vector,
    drift: Vector,
    carry: Vector,
    climb: Option<Vector>,
    footing: Footing,
    stands: bool,
    is_jumping: bool,
    drops: bool,
    is_turned: bool,
}

record!(CharacterRecord {
    gait,
    walk,
    pace,
    drift,
    carry,
    climb,
    footing,
    stands,
    is_jumping,
    drops,
    is_turned,
});

impl WorldRecord {
    pub(super) fn of(world: &World) -> Self {
        let (state, settings) = (&world.state, world.settings());
        Self {
            time: world.time(),
            steps: world.step_count(),
            gravity: state.gravity,
            timestep: world.timestep(),
            substeps: settings.substeps,
            units_per_meter: world.units_per_meter(),
            sleep: settings.sleep,
            bodies_added: state.bodies.ever_added,
        }
    }
}

impl BodyRecord {
    pub(super) fn of(world: &World, body: u32) -> Self {
        let bodies = &world.state.bodies;
        let (own, path) = (&bodies.states[body], bodies.path(body));
        Self {
            kind: own.kind,
            center_of_mass: path.center,
            rotation: path.rotation,
            velocity: own.velocity,
            angular_velocity: own.spin,
            local_center: own.local_center,
            colliders: SmallVec::from_slice(&own.colliders),
            serial: own.serial,
            gravity_scale: own.gravity_scale,
            damping: own.damping,
            angular_damping: own.angular_damping,
            lock_rotation: own.lock_rotation,
            unstoppable: own.unstoppable,
            presence: own.presence,
            ignored: SmallVec::from_slice(&own.ignored),
            mass: own.mass.as_deref().copied(),
            gravity: bodies.fields.own_gravity.get(&body).copied(),
            character: own.character.as_deref().map(|own| CharacterRecord::of(own).into()),
            z_order: own.z_order,
            user_data: own.user_data,
        }
    }

    fn check(&self) -> Read<()> {
        checked_position("position", self.center_of_mass)?;
        checked_position("gravity", self.gravity.map(|own| own.1).unwrap_or_default())?;
        finite("velocity", (self.velocity * (LARGEST / FASTEST)).to_array())?;
        checked_spin("angular_velocity", self.angular_velocity * (LARGEST / FASTEST))?;
        finite("center_of_mass", (self.local_center / 8.0).to_array())?;
        finite("gravity_scale", [self.gravity_scale]).and(finite("z_order", [self.z_order]))?;
        non_negative("damping", self.damping)?;
        non_negative("angular_damping", self.angular_damping)?;
        let is_still = self.velocity == Vector::ZERO && self.angular_velocity == Spin::default();
        let is_of_its_kind = self.character.is_some() == (self.kind == BodyKind::Character)
            && (is_still || self.kind != BodyKind::Static);
        ensure(is_of_its_kind, "a body does what its kind cannot")
    }

    /// Asleep, and with no mass yet.
    pub(super) fn into_state(self) -> BodyState {
        let pose = DPose { position: self.center_of_mass, rotation: self.rotation };
        BodyState {
            velocity: self.velocity,
            spin: self.angular_velocity,
            local_center: self.local_center,
            colliders: self.colliders,
            serial: self.serial,
            gravity_scale: self.gravity_scale,
            damping: self.damping,
            angular_damping: self.angular_damping,
            lock_rotation: self.lock_rotation,
            unstoppable: self.unstoppable,
            presence: self.presence,
            ignored: self.ignored,
            mass: self.mass.map(Box::new),
            character: self.character.map(|own| own.into_character().into()),
            z_order: self.z_order,
            user_data: self.user_data,
            ..BodyState::new(self.kind, pose)
        }
    }
}

impl CharacterRecord {
    fn of(own: &Character) -> Self {
        let Character { gait, walk, pace, drift, carry, footing, .. } = *own;
        let Character { stands, is_jumping, drops, is_turned, .. } = *own;
        let climb = own.climb.map(|climb| climb.velocity);
        Self {
            gait,
            walk,
            pace,
            drift,
            carry,
            climb,
            footing,
            stands,
            is_jumping,
            drops,
            is_turned,
        }
    }

    fn into_character(self) -> Character {
        let Self { gait, walk, pace, drift, carry, footing, .. } = self;
        let Self { stands, is_jumping, drops, is_turned, .. } = self;
        let climb = self.climb.map(|velocity| Climb { velocity, height: 0.0 });
        let moving = Character { gait, walk, pace, drift, carry, climb, ..Character::default() };
        Character { footing, stands, is_jumping, drops, is_turned, ..moving }
    }
}
