//! Which characters the solver is lent, and the contacts that it gets for them.
//!
//! A character holds its own footing, so its ground bears it straight up, with no friction and
//! under its middle. While it stands, what it walks into pushes it level, and cannot lift it.

use arrayvec::ArrayVec;

use super::body::{Bodies, BodyKind, Character, horizontal};
use super::constraint::{Plane, solve_planes};
use super::crowd::{Meeting, make_way};
use super::dim::{Vector, narrow, widen};
use super::math::Ray;
use super::narrow_phase::{Contact, Manifold, Role};
use super::query::cast_ray;
use super::stance::{is_ground, level_of};
use super::surroundings::MOST_NEAR;
use super::{Loan, State, carrier};
use crate::base::each::Each;
use crate::base::sort;
use crate::base::tuning::{CREEP, FLIMSY, HANGING, Tuning};

/// The loans to the solver, and the memory that they reuse.
#[derive(Clone, Debug, Default)]
pub(super) struct Lending {
    loans: Vec<Lent>,
    /// Each character with the place of each of its contacts, in order.
    touches: Vec<(u32, u32)>,
    meetings: Vec<Meeting>,
}

#[derive(Clone, Copy, Debug)]
struct Lent {
    loan: Loan,
    ground: Ground,
    /// The way that it pushes, and the speed along that which it is to win back.
    way: Vector,
    owed: f32,
    /// Whether it is lent for the whole step, and whether the solver has taken it off its ground.
    is_jointed: bool,
    is_lifted: bool,
}

impl Lent {
    /// The normal of its ground, and how fast that now rises along it, unless it keeps its speed.
    fn ground(&self, bodies: &Bodies, up: Vector) -> (Vector, Option<f32>) {
        match self.ground {
            Ground::Fixed(normal) => (normal, None),
            Ground::Dynamic(body, arm) => {
                // A light ground that gives way under it throws it nowhere.
                let is_light = bodies.mass_of(body) < FLIMSY * bodies.mass_of(self.loan.body);
                let rise = bodies.states[body].velocity_at(arm).dot(up);
                (up, Some(if is_light && !self.is_jointed { rise.max(0.0) } else { rise }))
            }
            Ground::Character(body) if self.is_jointed => {
                (up, Some(bodies.states[body].velocity.dot(up)))
            }
            Ground::Character(_) => (up, Some(f32::INFINITY)),
        }
    }

    /// A winch lifts at any speed, and a slope that is met later in the step lifts nothing.
    fn note_lift(&mut self, bodies: &Bodies, tuning: &Tuning) {
        let own = &bodies.states[self.loan.body];
        let Some(character) = own.character.as_deref() else { return };
        let (normal, rises) = self.ground(bodies, character.up());
        let parting = own.velocity.dot(normal) - rises.unwrap_or(self.loan.known().dot(normal));
        self.is_lifted = parting > CREEP * tuning.rest_speed;
    }

    /// Gives the character what has been done to its body.
    fn collect(&mut self, bodies: &mut Bodies, tuning: &Tuning) {
        let (own, timestep) = (&bodies.states[self.loan.body], tuning.timestep);
        let Some(up) = own.character.as_ref().map(|own| own.up()) else { return };
        let (normal, mut rises) = self.ground(bodies, up);
        let own = &mut bodies.states[self.loan.body];
        let Some(character) = own.character.as_deref_mut() else { return };
        let change = own.velocity - self.loan.known();
        if self.is_jointed {
            let pull = (change / timestep - own.history.pull) / character.weight;
            character.hangs = !character.stands
                && (pull.dot(up) > HANGING.0 || character.hangs && pull.length() > HANGING.1);
            rises = Some(if self.is_lifted { f32::MIN } else { f32::MAX });
        }
        // Its own push takes it no faster than it wants to go.
        let gain = change.dot(self.way) - std::mem::take(&mut self.owed);
        own.velocity -= self.way * gain.clamp(0.0, character.load * timestep);
        character.load = (character.load - gain / timestep).max(0.0);
        self.loan.collect(bodies, normal, rises, tuning);
    }
}

/// What a character that is lent stands on.
#[derive(Clone, Copy, Debug)]
enum Ground {
    /// With its normal.
    Fixed(Vector),
    /// With the arm of the place under its feet.
    Dynamic(u32, Vector),
    Character(u32),
}

impl Lending {
    /// `order` has the characters, the lowest first.
    pub(super) fn lend(&mut self, state: &mut State, order: &[(u32, u32)]) {
        let State { bodies, contacts, tuning, events, .. } = state;
        self.touches.clear();
        self.meetings.clear();
        let character = |body: u32| bodies.states[body].character.as_deref();
        let mut any_loose =
            order.iter().filter_map(|own| character(own.1)).any(|own| own.is_jointed);
        for (place, contact) in contacts.in_order() {
            let own =
                contact.bodies.iter().filter(|&&body| bodies.states[body].character.is_some());
            let known = self.touches.len();
            self.touches.extend(own.map(|&body| (body, place)));
            any_loose |= self.touches.len() > known
                && contact.bodies.iter().all(|&body| bodies.states[body].kind.is_pushed());
        }
        if any_loose {
            // Places depend on far bodies, so each character's contacts must keep their order.
            sort::by_key(&mut self.touches, |&(body, _)| body);
            for &(_, body) in order {
                let first = self.touches.partition_point(|own| own.0 < body);
                let count = self.touches[first..].partition_point(|own| own.0 == body);
                let places = self.touches[first..][..count].iter().map(|own| own.1 as usize);
                let lent = lend(bodies, contacts, places, body, &mut self.meetings, tuning);
                self.loans.extend(lent);
            }
        }
        for &(_, body) in order {
            let own = &mut bodies.states[body];
            if let Some(character) =
                own.character.as_deref_mut().filter(|_| own.kind != BodyKind::Dynamic)
            {
                character.load = 0.0;
            }
        }
        make_way(bodies, order, &self.meetings, events.epoch, tuning);
    }

    /// Gives each character that `is_due` what the solver has done to it.
    pub(super) fn collect(&mut self, state: &mut State, is_due: &dyn Fn(&Bodies, u32) -> bool) {
        let State { bodies, tuning, .. } = state;
        for lent in &mut self.loans {
            if lent.is_jointed {
                lent.note_lift(bodies, tuning);
            } else if is_due(bodies, lent.loan.body) {
                lent.collect(bodies, tuning);
            }
            // The proof must not take it for part of a crowd.
            bodies.states[lent.loan.body].history.is_crowded = false;
        }
    }

    pub(super) fn take_back(&mut self, bodies: &mut Bodies) {
        self.loans.extract_if(.., |own| !own.is_jointed).for_each(|own| own.loan.end(bodies));
    }

    pub(super) fn take_back_jointed(&mut self, State { bodies, tuning, .. }: &mut State) {
        for mut lent in self.loans.drain(..) {
            lent.collect(bodies, tuning);
            lent.loan.end(bodies);
        }
    }
}

/// Lends one character if it has joints, or any of its contacts, at `places`, is with a loose body.
fn lend(
    bodies: &mut Bodies,
    contacts: &mut [Contact],
    places: impl Iterator<Item = usize> + Clone,
    body: u32,
    meetings: &mut Vec<Meeting>,
    tuning: &Tuning,
) -> Option<Lent> {
    let other = |contact: &Contact| contact.bodies[usize::from(contact.bodies[0] == body)];
    let is_loose = |contact: &Contact| bodies.states[other(contact)].is_loose();
    let character = bodies.states[body].character.as_deref()?;
    let is_jointed = character.is_jointed;
    if !is_jointed && !places.clone().any(|place| is_loose(&contacts[place])) {
        return None;
    }
    let (ground, wanted, acceleration) = setting_out(bodies, body, character);
    let (mut walls, mut is_solved) = (ArrayVec::<Plane, MOST_NEAR>::new(), is_jointed);
    for place in places {
        let contact = &mut contacts[place];
        let (other, side) = (other(contact), usize::from(contact.bodies[1] == body));
        let touch = Touch { bodies, character, colliders: contact.colliders, side, ground, tuning };
        let theirs = &bodies.states[other];
        for manifold in contact.manifolds.iter_mut().filter(|own| own.is_solid()) {
            touch.add_friction(manifold);
            if character.gait.immovable {
                continue;
            }
            let is_ground = touch.shape_row(manifold, contact.touching);
            let normal = manifold.normal * if side == 1 { 1.0 } else { -1.0 };
            if theirs.is_movable_character() && !is_ground {
                meetings.push(Meeting { body, other, normal });
            }
            if theirs.is_loose() {
                is_solved |= manifold.role == Role::Solved;
            } else if manifold.role == Role::Solved && manifold.separation <= tuning.slop {
                let arm = bodies.apart([other, body]);
                _ = walls.try_push(Plane { normal, least: theirs.velocity_at(arm).dot(normal) });
            }
        }
    }
    // What a wall takes from its walk is no blow, and it must not pass for one.
    let velocity = solve_planes(wanted, &walls).unwrap_or(wanted);
    let pace = horizontal(velocity - character.drift - character.lead, character.up());
    let pushes = pace.dot(character.pace) > 0.0 && character.is_braced();
    let way = if pushes { pace.normalize_or_zero() } else { Vector::ZERO };
    let character = bodies.states[body].character.as_deref_mut().filter(|_| is_solved)?;
    // It pushes throughout the step. A shove at the start would make any load creep.
    let owed = character.regained * way.dot(character.pace.normalize_or_zero());
    character.drift -= way * owed;
    character.load = character.load.min(character.most_load) * f32::from(pushes);
    character.manners.open_pace = Some(pace);
    let acceleration = acceleration + way * (character.load + owed / tuning.timestep);
    Some(Lent {
        loan: Loan::new(bodies, body, velocity - way * owed, acceleration),
        ground,
        way,
        owed,
        is_jointed,
        is_lifted: false,
    })
}

/// What a character stands on, and the velocity and the acceleration that the solver starts it with.
fn setting_out(bodies: &Bodies, body: u32, character: &Character) -> (Ground, Vector, Vector) {
    let (up, wanted) = (character.up(), character.pace + character.drift + character.lead);
    let ground = character.ground().and_then(|ground| bodies.states.find(ground.0));
    let Some((ground, touched)) = ground.zip(character.footing.ground) else {
        return (Ground::Fixed(up), wanted, character.fall * f32::from(character.is_jointed));
    };
    let (level, weight) = (horizontal(wanted, up), up * character.fall.dot(up));
    let theirs = &bodies.states[ground];
    // A ground that sleeps has taken its contact with it.
    let is_asleep = |body: u32| bodies.states[body].is_dynamic() && !bodies.states[body].is_awake();
    if let Some(lower) = theirs.character.as_deref().filter(|_| theirs.is_loose()) {
        // A rider is a passenger: it takes nothing from its carrier's jump, and does not fly off.
        let base = std::iter::successors(Some(ground), |&own| carrier(bodies, own));
        let base = base.take(bodies.characters.len()).last().unwrap_or(ground);
        let floor = bodies.states[base].character.as_deref().unwrap_or(lower).ground();
        let floor = floor.and_then(|floor| bodies.states.find(floor.0));
        let is_borne = floor.is_some_and(|floor| !is_asleep(floor));
        let velocity = level + up * theirs.velocity.dot(up);
        return (Ground::Character(ground), velocity, weight * f32::from(is_borne));
    }
    if theirs.is_dynamic() && theirs.is_awake() {
        let arm = narrow(touched.absolute_point - bodies.path(ground).center);
        let is_under = horizontal(bodies.apart([ground, body]), up).length() < theirs.outer_radius;
        let arm = arm + horizontal(bodies.apart([ground, body]) - arm, up) * f32::from(is_under);
        return (Ground::Dynamic(ground, arm), level + up * character.rise, weight);
    }
    let (normal, own) = (touched.normal, horizontal(wanted - character.carry, up));
    let tilted = (own - up * (own.dot(normal) / normal.dot(up))).normalize_or_zero() * own.length();
    // Joints have to overcome its weight to lift it.
    let pressing = weight.dot(normal) * f32::from(character.is_jointed && !is_asleep(ground));
    (Ground::Fixed(normal), character.carry + tilted, normal * pressing)
}

/// A contact of a character, which is its `side`.
struct Touch<'a> {
    bodies: &'a Bodies,
    character: &'a Character,
    colliders: [u32; 2],
    side: usize,
    ground: Ground,
    tuning: &'a Tuning,
}

impl Touch<'_> {
    /// Turns a normal toward the character into the manifold's, and back.
    fn sign(&self) -> f32 {
        if self.side == 1 { 1.0 } else { -1.0 }
    }

    /// A character has no friction, except with a crate that lies on its head.
    fn add_friction(&self, manifold: &mut Manifold) {
        let [a, b] = self.colliders.each(|own| &self.bodies.colliders[own]);
        let is_on_top = -self.sign() * manifold.normal.dot(self.character.up())
            >= level_of(&self.character.gait);
        if is_on_top && (a.kind == BodyKind::Dynamic || b.kind == BodyKind::Dynamic) {
            let [i, j] = manifold.pieces;
            manifold.surface.friction = a.material(i).friction_with(b.material(j));
        } else {
            (manifold.surface.friction, manifold.friction.sliding) = (0.0, Vector::ZERO);
        }
    }

    /// Gives a manifold the normal and the points that the solver is to keep apart. Returns whether
    /// the character stands on it.
    fn shape_row(&self, manifold: &mut Manifold, is_touching: bool) -> bool {
        let (character, up, sign) = (self.character, self.character.up(), self.sign());
        let [own, other] =
            [self.side, 1 - self.side].each(|side| &self.bodies.colliders[self.colliders[side]]);
        let normal = manifold.normal * sign;
        // Characters press on each other in crowds, where hits one at a time would cost too much.
        // A crate that was only knocked ahead in each step would never get its steady push.
        let is_near = other.kind == BodyKind::Dynamic
            && (is_touching || manifold.separation <= self.tuning.slop);
        if (other.kind == BodyKind::Character || is_near) && manifold.surface.restitution == 0.0 {
            manifold.role = Role::Solved;
        }
        if !character.stands || normal.dot(up) <= 0.0 {
            return false;
        }
        let part = self.bodies.named_part(self.colliders[1 - self.side], 0);
        let is_footing =
            character.footing.ground.is_some_and(|own| own.part.collider == part.collider);
        let is_loose = self.bodies.states[other.body].is_loose();
        // A round foot on the edge of a ledge has a steep normal, and stands on the ledge's top.
        let is_ledge =
            is_footing && (is_loose || other.shape.as_convex().is_some()) && normal.dot(up) > 0.1;
        if !(is_ledge || is_ground(character, [own, other], normal)) {
            if let Some(level) = horizontal(normal, up).try_normalize() {
                manifold.level(level * sign);
            }
            return false;
        }
        if manifold.separation > 2.0 * self.tuning.slop {
            manifold.role = Role::Swept;
            manifold.forget_impulses();
            return true;
        }
        manifold.role = Role::Solved;
        manifold.level(sign * if let Ground::Fixed(normal) = self.ground { normal } else { up });
        // Its skin is no gap to fall through.
        manifold.points.iter_mut().for_each(|point| point.separation -= manifold.separation);
        if other.kind == BodyKind::Dynamic {
            self.bear_under_middle(manifold);
        }
        true
    }

    /// A box on a tilted plank touches it with a corner, and on a level one would clamp it.
    fn bear_under_middle(&self, manifold: &mut Manifold) {
        let [own, other] =
            [self.side, 1 - self.side].each(|side| &self.bodies.colliders[self.colliders[side]]);
        let middle = self
            .bodies
            .path(own.body)
            .frame_of(own)
            .point(widen(own.shape.local_bounds().center()));
        let frame = self.bodies.path(other.body).frame_of(other).shifted(-middle);
        let down = Ray { origin: Vector::ZERO, direction: -self.character.up() };
        let Some(hit) = cast_ray(&other.shape, &frame, down, (1.5 * own.ball_radius).into()) else {
            return;
        };
        let second = self.bodies.path(self.bodies.colliders[self.colliders[1]].body).center;
        let impulse = manifold.points.iter().map(|point| point.impulse).sum();
        for point in &mut manifold.points {
            (point.separation, point.impulse) = (own.outer_radius, 0.0);
        }
        if let Some(point) = manifold.points.first_mut() {
            point.arm = narrow(middle - second) + hit.point;
            (point.separation, point.impulse) = (0.0, impulse);
        }
    }
}
