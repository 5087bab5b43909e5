//! The bodies and colliders of a world, in flat arrays.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::dim::{
    DVector, Inertia, NO_INERTIA, NO_SPIN, Rotation, Spin, Vector, inverse_inertia, narrow, rotate,
    rotated_inertia, spin_cross, spin_dot, widen,
};
use super::math::DPose;
use super::shape::MassProperties;
use super::{BodyKind, Character, ColliderState, Fields, Mass, Part, Path};
use crate::base::cache::prefetch;
use crate::base::id::{BodyId, ColliderId, NONE, Slots, push_thriftily};
use crate::base::threads::for_each_of_both;

/// A body in a world. Its pose is in its [`Path`].
#[derive(Clone, Debug)]
pub(crate) struct BodyState {
    pub(crate) kind: BodyKind,
    /// Of the centre of mass.
    pub(crate) velocity: Vector,
    pub(crate) spin: Spin,
    /// What acts on it in the next step.
    pub(crate) force: Vector,
    pub(crate) torque: Spin,
    pub(crate) inverse_mass: f32,
    /// In the body's own axes.
    pub(crate) inverse_inertia: Inertia,
    /// The centre of mass from the origin, in the body's own axes.
    pub(crate) local_center: Vector,
    /// Of its colliders: the most that a radian moves any, their reach, and the least thickness.
    pub(crate) swing_radius: f32,
    pub(crate) outer_radius: f32,
    pub(crate) inner_radius: f32,
    pub(crate) gravity_scale: f32,
    pub(crate) damping: f32,
    pub(crate) angular_damping: f32,
    pub(crate) lock_rotation: bool,
    pub(crate) unstoppable: bool,
    pub(crate) presence: Presence,
    pub(crate) history: History,
    /// Its place in the list of awake bodies, or `NONE`.
    pub(crate) slot: u32,
    /// The island that it sleeps in, or `NONE`.
    pub(crate) island: u32,
    pub(crate) rest_time: f32,
    /// The centre of mass and the rotation before the last step.
    pub(crate) previous: DPose,
    pub(crate) colliders: SmallVec<[u32; 4]>,
    pub(crate) ignored: SmallVec<[u32; 4]>,
    pub(crate) mass: Option<Box<Mass>>,
    /// A character has one, and no other body.
    pub(crate) character: Option<Box<Character>>,
    pub(crate) z_order: f32,
    /// How many bodies were added before it.
    pub(crate) serial: u64,
    pub(crate) user_data: u64,
}

/// Whether a body takes part in steps and queries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Present,
    /// The game has switched it off.
    Disabled,
    /// Its numbers ran away.
    Quarantined,
}

/// What the last step has learned about a body.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct History {
    /// What it began the step with.
    pub(crate) velocity: Vector,
    pub(crate) spin: Spin,
    /// What fields and water add to its acceleration, and the share of it that is in water.
    pub(crate) pull: Vector,
    pub(crate) immersion: f32,
    /// The normal of a surface that bears its weight until the step ends, or zero.
    pub(crate) leans_on: Vector,
    /// The level at which its island is to be solved, in quarters so that it can fall slowly.
    pub(crate) effort: u8,
    /// Whether it and another dynamic body bore on each other.
    pub(crate) is_crowded: bool,
    /// Whether it did so in a large island of which much was moving.
    pub(crate) is_stirred: bool,
    /// Whether it is in a crowd of bodies that were put down on one spot, for how many steps it has
    /// made no headway there, and how fast it falls with the rest.
    pub(crate) is_tangled: bool,
    pub(crate) stalled_steps: u8,
    pub(crate) fall_speed: f32,
    /// Seconds since its spin last turned round, and between the two times before that.
    pub(crate) swings: [f32; 2],
    /// The mass that the solver added to its own, for a load that passes through it.
    pub(crate) ballast: f32,
    /// Twice the energy for each unit of mass that it has lately lost, and may get back.
    pub(crate) credit: f32,
    /// Its latest among the blows that the contacts list.
    pub(crate) last_blow: u32,
}

impl BodyState {
    /// A body at rest and asleep, with no colliders and no mass.
    pub(crate) fn new(kind: BodyKind, pose: DPose) -> Self {
        Self {
            kind,
            velocity: Vector::ZERO,
            spin: NO_SPIN,
            force: Vector::ZERO,
            torque: NO_SPIN,
            inverse_mass: 0.0,
            inverse_inertia: NO_INERTIA,
            local_center: Vector::ZERO,
            swing_radius: 0.0,
            outer_radius: 0.0,
            inner_radius: 0.0,
            gravity_scale: 1.0,
            damping: 0.0,
            angular_damping: 0.0,
            lock_rotation: false,
            unstoppable: false,
            presence: Presence::Present,
            history: History::default(),
            slot: NONE,
            island: NONE,
            rest_time: 0.0,
            previous: pose,
            colliders: SmallVec::new(),
            ignored: SmallVec::new(),
            mass: None,
            character: None,
            z_order: 0.0,
            serial: 0,
            user_data: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn is_present(&self) -> bool {
        self.presence == Presence::Present
    }

    /// Whether it is either awake or asleep.
    #[inline(always)]
    pub(crate) fn may_wake(&self) -> bool {
        self.kind != BodyKind::Static && self.is_present()
    }

    #[inline(always)]
    pub(crate) fn is_awake(&self) -> bool {
        self.slot != NONE
    }

    #[inline(always)]
    pub(crate) fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }

    #[inline(always)]
    pub(crate) fn is_movable_character(&self) -> bool {
        self.character.as_ref().is_some_and(|own| !own.gait.immovable)
    }

    /// Whether other bodies can move it.
    #[inline(always)]
    pub(crate) fn is_loose(&self) -> bool {
        self.is_dynamic() || self.is_movable_character()
    }

    #[inline(always)]
    pub(crate) fn moves(&self) -> bool {
        self.velocity != Vector::ZERO || self.spin != NO_SPIN
    }

    /// The velocity of the point at `arm` from the centre of mass.
    #[inline(always)]
    pub(crate) fn velocity_at(&self, arm: Vector) -> Vector {
        self.velocity + spin_cross(self.spin, arm)
    }

    /// What gravity, water and forces do to it.
    #[inline(always)]
    pub(crate) fn acceleration(&self, gravity: Vector) -> Vector {
        if !self.is_dynamic() {
            return Vector::ZERO;
        }
        gravity * self.gravity_scale + self.history.pull + self.force * self.inverse_mass
    }

    /// The energy of a spin, with the body at some rotation.
    pub(crate) fn spin_energy(&self, spin: Spin, rotation: Rotation) -> f32 {
        0.5 * spin_dot(
            spin,
            rotated_inertia(inverse_inertia(self.inverse_inertia), rotation) * spin,
        )
    }

    pub(crate) fn stop(&mut self) {
        (self.history.velocity, self.history.spin) = (Vector::ZERO, NO_SPIN);
        (self.velocity, self.spin) = (Vector::ZERO, NO_SPIN);
        (self.force, self.torque) = (Vector::ZERO, NO_SPIN);
        self.character.iter_mut().for_each(|character| character.stop());
    }

    /// Whether a spin is kept from it.
    pub(crate) fn stays_upright(&self) -> bool {
        self.kind == BodyKind::Character || (self.is_dynamic() && self.lock_rotation)
    }

    /// The pose of the origin, given that of the centre of mass.
    #[inline]
    pub(crate) fn origin_of(&self, central: DPose) -> DPose {
        central.moved(-self.local_center)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    pub(crate) states: Slots<BodyState>,
    pub(crate) paths: Vec<Path>,
    pub(crate) colliders: Slots<ColliderState>,
    /// The bodies that a step visits.
    pub(crate) awake: Vec<u32>,
    /// In order.
    pub(crate) characters: Vec<u32>,
    pub(crate) fields: Fields,
    pub(crate) any_tangled: bool,
    /// The inverse of a thickness that no collider is under.
    pub(crate) fineness: f32,
    pub(super) ignored: FxHashSet<u64>,
    /// For each pair that joints keep from colliding, how many do.
    pub(super) jointed: FxHashMap<u64, u32>,
    pub(crate) ever_added: u64,
}

impl Bodies {
    /// Forgets every body, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.states.clear();
        self.paths.clear();
        self.colliders.clear();
        self.awake.clear();
        self.characters.clear();
        self.ignored.clear();
        self.jointed.clear();
        (self.fields, self.any_tangled, self.fineness, self.ever_added) = Default::default();
    }

    pub(crate) fn insert(&mut self, state: BodyState, pose: DPose) -> u32 {
        let body = self.states.insert(BodyState { serial: self.ever_added, ..state });
        self.ever_added += 1;
        let path = Path::at_rest(pose.position, pose.rotation);
        match self.paths.get_mut(body as usize) {
            Some(slot) => *slot = path,
            None => push_thriftily(&mut self.paths, path),
        }
        body
    }

    #[inline(always)]
    pub(crate) fn path(&self, body: u32) -> &Path {
        &self.paths[body as usize]
    }

    /// The pose of a body's centre of mass.
    #[inline]
    pub(crate) fn central_pose(&self, body: u32) -> DPose {
        let path = self.path(body);
        DPose { position: path.center, rotation: path.rotation }
    }

    /// From the first body's centre of mass to the second's.
    #[inline(always)]
    pub(crate) fn apart(&self, [a, b]: [u32; 2]) -> Vector {
        narrow(self.path(b).center - self.path(a).center)
    }

    /// The pose of a body's origin.
    #[inline]
    pub(crate) fn pose(&self, body: u32) -> DPose {
        self.states[body].origin_of(self.central_pose(body))
    }

    /// Puts a body's origin at `pose`, with no motion for smoothing to show.
    pub(crate) fn teleport(&mut self, body: u32, pose: DPose) {
        let state = &mut self.states[body];
        state.previous = pose.moved(state.local_center);
        // A character that only turns keeps its ground.
        let stays = state.previous.position == self.paths[body as usize].center;
        state.character.iter_mut().for_each(|character| character.stands &= stays);
        self.paths[body as usize] = Path::at_rest(state.previous.position, pose.rotation);
    }

    #[inline(always)]
    pub(crate) fn world_inverse_inertia(&self, body: u32) -> Inertia {
        rotated_inertia(self.states[body].inverse_inertia, self.path(body).rotation)
    }

    /// Gives a body its mass, or none, and works out again what follows from its colliders. Its
    /// origin stays where it is.
    pub(crate) fn set_mass(&mut self, body: u32, mass: Option<MassProperties>) {
        let (state, path) = (&mut self.states[body], &mut self.paths[body as usize]);
        let center = mass.map_or(Vector::ZERO, |mass| mass.center);
        let shift = center - std::mem::replace(&mut state.local_center, center);
        if shift != Vector::ZERO {
            path.center += widen(rotate(path.rotation, shift));
            state.previous.position += widen(rotate(state.previous.rotation, shift));
        }
        state.inverse_mass = mass.map_or(0.0, |mass| mass.mass.recip());
        let turns = mass.filter(|_| !state.lock_rotation);
        state.inverse_inertia = turns.map_or(NO_INERTIA, |mass| inverse_inertia(mass.inertia));
        if state.stays_upright() {
            state.spin = NO_SPIN;
        }
        (state.swing_radius, state.outer_radius, state.inner_radius) = (0.0, 0.0, f32::INFINITY);
        for &index in &state.colliders {
            let collider = &mut self.colliders[index];
            collider.center_on(center);
            self.fineness = self.fineness.max(collider.thickness.recip());
            collider.is_only = state.colliders.len() == 1;
            state.swing_radius = state.swing_radius.max(collider.swing_radius());
            state.outer_radius = state.outer_radius.max(collider.outer_radius);
            if !collider.given.sensor {
                state.inner_radius = state.inner_radius.min(collider.shape.inner_radius());
            }
        }
    }

    /// The mass of a dynamic body or a character. Any other's is infinite.
    pub(crate) fn mass_of(&self, body: u32) -> f32 {
        let state = &self.states[body];
        if state.kind == BodyKind::Character {
            self.own_mass(body)
        } else {
            state.inverse_mass.recip()
        }
    }

    /// The mass that a body was given or has from its colliders, whatever it is being solved with.
    pub(crate) fn own_mass(&self, body: u32) -> f32 {
        let state = &self.states[body];
        let given = state.mass.as_deref().copied().unwrap_or_default();
        let colliders = state.colliders.iter().map(|&index| &self.colliders[index]);
        given.total_of(colliders)
    }

    /// Gives a body the state of a character, or takes it away.
    pub(crate) fn set_character(&mut self, body: u32, character: Option<Character>) {
        if self.states[body].character.take().is_some() {
            self.characters.retain(|&listed| listed != body);
        }
        if character.is_some() {
            self.characters.insert(self.characters.partition_point(|&own| own < body), body);
        }
        self.states[body].character = character.map(Box::new);
    }

    /// Calls `work` for each awake body, in any order, and on all threads if most are awake.
    #[inline]
    pub(crate) fn for_each_awake(&mut self, work: impl Fn(&mut BodyState, &mut Path) + Sync) {
        // So little is done to each that a smaller run would only move them between caches.
        const RUN: usize = 4096;
        if 2 * self.awake.len() < self.paths.len() {
            for &body in &self.awake {
                work(&mut self.states[body], &mut self.paths[body as usize]);
            }
            return;
        }
        for_each_of_both(self.states.values_mut(), &mut self.paths, RUN, &|state, path| {
            if state.is_awake() {
                work(state, path);
            }
        });
    }

    /// Visits `pairs`, and fetches the colliders and then the paths of those that are to come.
    #[inline(always)]
    pub(crate) fn read_ahead(&self, pairs: &[[u32; 2]], mut visit: impl FnMut([u32; 2])) {
        const AHEAD: usize = 6;
        for (index, &pair) in pairs.iter().enumerate() {
            if let Some(coming) = pairs.get(index..=index + 2 * AHEAD) {
                for (far, near) in coming[2 * AHEAD].into_iter().zip(coming[AHEAD]) {
                    prefetch(&self.colliders[far]);
                    prefetch(self.path(self.colliders[near].body));
                }
            }
            visit(pair);
        }
    }

    pub(crate) fn list_awake(&mut self, body: u32) {
        self.states[body].slot = self.awake.len() as u32;
        push_thriftily(&mut self.awake, body);
    }

    pub(crate) fn unlist_awake(&mut self, body: u32) {
        let slot = std::mem::replace(&mut self.states[body].slot, NONE);
        if slot != NONE {
            self.awake.swap_remove(slot as usize);
            if let Some(&moved) = self.awake.get(slot as usize) {
                self.states[moved].slot = slot;
            }
        }
    }

    /// The public name of a piece of a collider.
    #[inline]
    pub(crate) fn part(&self, collider: u32, piece: u32) -> Part {
        let state = &self.colliders[collider];
        self.named_part(collider, state.shape.part_of(piece))
    }

    /// The same where it is touched at an absolute `point` at `time`, which tells a block's voxels apart.
    #[inline]
    pub(crate) fn part_at(&self, collider: u32, piece: u32, point: DVector, time: f32) -> Part {
        let state = &self.colliders[collider];
        let local =
            || narrow(self.path(state.body).motion_of(state, time).frame.local_point(point));
        self.named_part(collider, state.shape.part_near(piece, local))
    }

    /// The same, for a piece that already has its public number.
    #[inline]
    pub(crate) fn named_part(&self, collider: u32, piece: u32) -> Part {
        let body = BodyId(self.states.id(self.colliders[collider].body));
        Part { body, collider: ColliderId(self.colliders.id(collider)), piece }
    }
}
