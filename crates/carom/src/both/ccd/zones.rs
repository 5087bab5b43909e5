//! The last resort: impact zones (Provot 1997; Bridson, Fedkiw and Anderson 2002).
//!
//! Bodies that impulses cannot keep apart move as one for the rest of the step, which is safe among
//! themselves. A zone keeps its momentum, and slides along what it cannot move. Failing that it
//! rides on the kinematic body that pushes it, or stands still. Only when a riding zone hits
//! something immovable is there a real chain from a kinematic body to a wall.
//!
//! A zone with an anchored mechanism cannot move as one, though its joints could give way. It only
//! waits: its bodies keep their velocities for the next step.

use arrayvec::ArrayVec;

use super::body::{Bodies, BodyKind, Legs, Part};
use super::constraint::{Plane, solve_planes};
use super::dim::{DIM, NO_SPIN, Vector, cross, narrow, spin_length};
use super::joint::Joints;
use super::mechanism::{Mechanisms, Source};
use super::proof::Impact;
use super::state::State;
use crate::base::each::Each;
use crate::base::id::NONE;
use crate::base::real::Real;
use crate::base::sort;
use crate::base::tuning::{BACKING, LARGE_ZONE, SAME_WALL, SQUIRT, Tuning, ZONE_HITS};

/// A kinematic body that has pushed a zone, and where: its own part first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Carrier {
    pub(super) body: u32,
    pub(super) parts: [Part; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Slides(Vector),
    /// On its carrier.
    Rides,
    Stands,
}

#[derive(Clone, Debug)]
struct Zone {
    /// The ends of the list of its bodies.
    first: u32,
    last: u32,
    count: u32,
    mass: f32,
    way: Way,
    walls: ArrayVec<Plane, { DIM + 1 }>,
    hits: u8,
    carrier: Option<Carrier>,
    /// Whether an unstoppable body has trapped it, and goes on into it.
    is_crushed: bool,
    /// Whether a joint holds it to something immovable, so that it cannot slide.
    is_anchored: bool,
    /// Whether it has stood still for any other reason than that.
    is_wedged: bool,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    zone: u32,
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Zones {
    list: Vec<Zone>,
    /// For each awake body.
    places: Vec<Place>,
}

/// The paths that a zone changes.
pub(super) struct Paths<'a> {
    pub(super) bodies: &'a mut Bodies,
    pub(super) legs: &'a mut Legs,
    pub(super) changed: &'a mut Vec<u32>,
    pub(super) now: f32,
    pub(super) end: f32,
    mechanisms: &'a mut Mechanisms,
    setting: (&'a Joints, Vector, &'a Tuning),
}

impl<'a> Paths<'a> {
    pub(super) fn new(
        state: &'a mut State,
        legs: &'a mut Legs,
        changed: &'a mut Vec<u32>,
        now: f32,
    ) -> Self {
        let State { bodies, mechanisms, joints, gravity, tuning, .. } = state;
        Self {
            bodies,
            legs,
            changed,
            now,
            end: tuning.timestep,
            mechanisms,
            setting: (joints, *gravity, tuning),
        }
    }

    /// Whether its joints make a body as good as a wall to an impact.
    fn is_unyielding(&mut self, body: u32, impact: &Impact) -> bool {
        let arm = narrow(impact.point - self.bodies.path(body).center_at(self.now));
        self.mechanisms.seat(body).is_some_and(|(index, member)| {
            self.mechanisms[index].is_unyielding(member, (impact.normal, cross(arm, impact.normal)))
        })
    }
}

impl Zones {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.places.clear();
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    #[inline(always)]
    fn zone(&self, slot: u32) -> Option<&Zone> {
        self.list.get(self.places.get(slot as usize)?.zone as usize)
    }

    #[inline(always)]
    pub(super) fn holds(&self, slot: u32) -> bool {
        self.zone(slot).is_some()
    }

    /// Whether two bodies move as one, or one is let into the other.
    pub(super) fn exempts(&self, bodies: &Bodies, pair: [u32; 2]) -> bool {
        let zones = pair.each(|body| self.zone(bodies.states[body].slot));
        let carrier = |zone: Option<&Zone>| {
            zone.filter(|own| own.way == Way::Rides)?.carrier.map(|own| own.body)
        };
        let leaders = [0, 1].each(|side| carrier(zones[side]).unwrap_or(pair[side]));
        let crushes = |side: usize| {
            let other = &bodies.states[pair[1 - side]];
            zones[side].is_some_and(|own| own.is_crushed)
                && other.unstoppable
                && other.kind == BodyKind::Kinematic
        };
        matches!(zones, [Some(a), Some(b)] if std::ptr::eq(a, b))
            || leaders[0] == leaders[1]
            || crushes(0)
            || crushes(1)
    }

    /// Whether a hit along `normal` drives an anchored zone into one of its walls. An impulse would
    /// feel only the mass of the one body, and leave the other its speed.
    pub(super) fn is_backed(&self, bodies: &Bodies, pair: [u32; 2], normal: Vector) -> bool {
        pair.into_iter().zip([normal, -normal]).any(|(body, back)| {
            self.zone(bodies.states[body].slot).is_some_and(|own| {
                own.is_anchored && own.walls.iter().any(|wall| wall.normal.dot(back) > BACKING)
            })
        })
    }

    /// Answers an impact that impulses cannot. Returns a kinematic body that has trapped its bodies,
    /// which must then be stopped and passed to `halt`.
    pub(super) fn absorb(&mut self, impact: &Impact, paths: &mut Paths<'_>) -> Option<Carrier> {
        let pair = impact.colliders.each(|collider| paths.bodies.colliders[collider].body);
        let zones = pair.each(|body| self.enter(body, paths));
        let trapper = match zones {
            // A mechanism has met itself, and now moves as one.
            [Some(a), Some(b)] if a == b => None,
            [Some(a), Some(b)] => {
                for (side, normal) in [impact.normal, -impact.normal].into_iter().enumerate() {
                    if paths.is_unyielding(pair[side], impact) {
                        let path = paths.bodies.path(pair[side]);
                        let least = path.velocity_at(impact.point, paths.now).dot(normal);
                        add_wall(&mut self.list[[b, a][side]], Plane { normal, least });
                    }
                }
                self.merge([a, b], paths)
            }
            [Some(zone), None] => self.meet_wall(zone, impact, 1, paths),
            [None, Some(zone)] => self.meet_wall(zone, impact, 0, paths),
            [None, None] => None,
        }?;
        if !paths.bodies.states[trapper.body].unstoppable {
            return Some(trapper);
        }
        for zone in zones.into_iter().flatten() {
            self.list[zone].is_crushed = true;
            self.set_way(zone, Way::Stands, paths);
        }
        None
    }

    /// Stands a dynamic body still, with its zone.
    pub(super) fn stand(&mut self, body: u32, paths: &mut Paths<'_>) {
        if let Some(zone) = self.enter(body, paths) {
            self.list[zone].is_wedged = true;
            self.set_way(zone, Way::Stands, paths);
        }
    }

    /// Stands still the zones that a kinematic body was carrying when it was stopped.
    pub(super) fn halt(&mut self, carrier: u32, paths: &mut Paths<'_>) {
        for index in 0..self.list.len() {
            let zone = &mut self.list[index];
            if zone.count > 0 && zone.carrier.take_if(|own| own.body == carrier).is_some() {
                zone.is_wedged = true;
                self.set_way(index, Way::Stands, paths);
            }
        }
    }

    /// The zone of a dynamic body, which is a new one if it had none.
    fn enter(&mut self, body: u32, paths: &mut Paths<'_>) -> Option<usize> {
        let own = Some(&paths.bodies.states[body]).filter(|own| own.is_dynamic())?;
        self.places.resize(paths.bodies.awake.len(), Place { zone: NONE, next: NONE });
        let slot = own.slot as usize;
        if self.places[slot].zone == NONE {
            self.places[slot].zone = self.list.len() as u32;
            let (mass, way, walls) =
                (own.inverse_mass.recip(), Way::Slides(own.velocity), ArrayVec::new());
            self.list.push(Zone {
                first: body,
                last: body,
                count: 1,
                mass,
                way,
                walls,
                hits: 0,
                carrier: None,
                is_crushed: false,
                is_anchored: false,
                is_wedged: false,
            });
            let way = self.take_mechanism(body, paths).unwrap_or(way);
            self.set_way(self.list.len() - 1, way, paths);
        }
        Some(self.places[slot].zone as usize)
    }

    /// Puts the whole mechanism of a body in the newest zone, where its joints stay as they are.
    fn take_mechanism(&mut self, body: u32, paths: &mut Paths<'_>) -> Option<Way> {
        let Paths { bodies, mechanisms, setting: (joints, gravity, tuning), now, .. } = paths;
        let (index, own) = (self.list.len() - 1, mechanisms.seat(body)?.0);
        let (zone, own) = (&mut self.list[index], &mut mechanisms[own]);
        own.resume(*now, Source { bodies, joints, gravity: *gravity, tuning });
        own.surrender(bodies);
        for other in own.bodies().filter(|&other| other != body) {
            self.places[bodies.states[zone.last].slot as usize].next = other;
            self.places[bodies.states[other].slot as usize].zone = index as u32;
            (zone.last, zone.count) = (other, zone.count + 1);
            zone.mass += bodies.states[other].inverse_mass.recip();
        }
        let tow = own.anchors().find(|&anchor| bodies.path(anchor).moves());
        zone.is_anchored = own.is_anchored();
        zone.carrier =
            tow.and_then(|body| Some(Carrier { body, parts: own.tow_parts(body, bodies)? }));
        let share = |body: u32| {
            bodies.states[body].velocity / (bodies.states[body].inverse_mass * zone.mass)
        };
        Some(match zone.carrier {
            Some(_) => Way::Rides,
            None if zone.is_anchored => Way::Stands,
            None => Way::Slides(own.bodies().map(share).sum()),
        })
    }

    fn members<'a>(&'a self, zone: usize, bodies: &'a Bodies) -> impl Iterator<Item = u32> {
        let next = |&body: &u32| {
            Some(self.places[bodies.states[body].slot as usize].next).filter(|&own| own != NONE)
        };
        std::iter::successors(Some(self.list[zone].first), next)
    }

    fn merge(&mut self, mut pair: [usize; 2], paths: &mut Paths<'_>) -> Option<Carrier> {
        sort::by_key(&mut pair, |&zone| {
            (std::cmp::Reverse(self.list[zone].count), self.list[zone].first)
        });
        let [large, small] = pair.each(|zone| self.list[zone].clone());
        let mut whole = Zone {
            last: small.last,
            count: large.count + small.count,
            mass: large.mass + small.mass,
            hits: large.hits.max(small.hits),
            carrier: if small.way == Way::Rides {
                small.carrier
            } else {
                large.carrier.or(small.carrier)
            },
            is_crushed: large.is_crushed || small.is_crushed,
            is_anchored: large.is_anchored || small.is_anchored,
            is_wedged: [&large, &small]
                .iter()
                .any(|own| own.is_wedged || own.way == Way::Stands && !own.is_anchored),
            ..large.clone()
        };
        small.walls.iter().for_each(|&wall| add_wall(&mut whole, wall));
        let way = match (large.way, small.way) {
            (Way::Rides, Way::Rides) => return small.carrier,
            (Way::Rides, _) | (_, Way::Rides) => {
                let carrier = whole.carrier?;
                if whole.is_crushed
                    || !pair.iter().all(|&zone| self.may_ride(zone, carrier, paths.bodies))
                {
                    return Some(carrier);
                }
                Way::Rides
            }
            (Way::Slides(_), Way::Slides(_))
                if large.count >= LARGE_ZONE && 4.0 * large.mass > small.mass =>
            {
                large.way
            }
            (Way::Slides(a), Way::Slides(b)) => {
                let common = a.lerp(b, small.mass / whole.mass);
                Way::Slides(slide(common, &whole.walls).unwrap_or(common))
            }
            _ => Way::Stands,
        };
        for zone in pair {
            self.list[zone].carrier = whole.carrier;
            if zone == pair[1] || way != large.way {
                self.set_way(zone, way, paths);
            }
        }
        let mut body = small.first;
        self.places[paths.bodies.states[large.last].slot as usize].next = body;
        while body != NONE {
            let place = &mut self.places[paths.bodies.states[body].slot as usize];
            (place.zone, body) = (pair[0] as u32, place.next);
        }
        (self.list[pair[0]], self.list[pair[1]].count) = (Zone { way, ..whole }, 0);
        None
    }

    /// Answers an impact with the immovable body on one `side` of it.
    fn meet_wall(
        &mut self,
        index: usize,
        impact: &Impact,
        side: usize,
        paths: &mut Paths<'_>,
    ) -> Option<Carrier> {
        let (bodies, zone) = (&*paths.bodies, &mut self.list[index]);
        let body = bodies.colliders[impact.colliders[side]].body;
        let parts =
            [side, 1 - side].each(|side| bodies.part(impact.colliders[side], impact.pieces[side]));
        let path = bodies.path(body);
        let pusher = path.moves().then_some(Carrier { body, parts });
        let wanted = match zone.way {
            Way::Rides => {
                return pusher.filter(|_| !bodies.states[body].unstoppable).or(zone.carrier);
            }
            Way::Slides(velocity) => velocity,
            Way::Stands => Vector::ZERO,
        };
        (zone.hits, zone.carrier) = (
            zone.hits.saturating_add(1 + (zone.count / (4 * LARGE_ZONE)).min(3) as u8),
            pusher.or(zone.carrier),
        );
        let (normal, velocity) = (
            impact.normal * if side == 0 { 1.0 } else { -1.0 },
            path.velocity_at(impact.point, paths.now),
        );
        // A wall that turns swings its face toward what slides along it.
        let sway = spin_length(path.spin)
            * (paths.end - paths.now)
            * (velocity.length() + wanted.length());
        add_wall(
            zone,
            Plane { normal, least: velocity.dot(normal) + 0.25 * f32::from(zone.hits) * sway },
        );
        let velocity = slide(wanted, &zone.walls)
            .filter(|_| zone.hits <= ZONE_HITS && !zone.is_crushed && !zone.is_anchored);
        let (way, trapper) = match (velocity, zone.carrier) {
            (Some(velocity), _) => (Way::Slides(velocity), None),
            (None, None) => (Way::Stands, None),
            (None, Some(carrier)) if !zone.is_crushed && self.may_ride(index, carrier, bodies) => {
                (Way::Rides, None)
            }
            (None, carrier) => (Way::Stands, carrier),
        };
        self.set_way(index, way, paths);
        trapper
    }

    fn may_ride(&self, zone: usize, carrier: Carrier, bodies: &Bodies) -> bool {
        let own = &self.list[zone];
        (own.way == Way::Rides || !own.is_anchored)
            && (bodies.path(carrier.body).spin == NO_SPIN
                || self.members(zone, bodies).all(|body| !bodies.states[body].lock_rotation))
    }

    fn set_way(
        &mut self,
        index: usize,
        way: Way,
        Paths { bodies, legs, changed, now, end, .. }: &mut Paths<'_>,
    ) {
        self.list[index].way = way;
        let first = changed.len();
        changed.extend(self.members(index, bodies));
        let carrier = self.list[index]
            .carrier
            .filter(|_| way == Way::Rides)
            .map(|own| *bodies.path(own.body));
        for &body in &changed[first..] {
            let (motion, arm) = match (way, carrier) {
                (Way::Slides(velocity), _) => ((velocity, NO_SPIN), Vector::ZERO),
                (_, Some(path)) if path.spin == NO_SPIN => ((path.velocity, NO_SPIN), Vector::ZERO),
                (_, Some(path)) => (
                    (path.velocity, path.spin),
                    narrow(bodies.path(body).center_at(*now) - path.center_at(*now)),
                ),
                (_, None) => ((Vector::ZERO, NO_SPIN), Vector::ZERO),
            };
            legs.turn_about(bodies, body, *now, motion, arm, *end);
        }
    }

    /// Gives each body the velocity of its zone, unless that has only waited and is headed into no
    /// wall. Returns the seconds for which bodies stood still.
    pub(super) fn finish(&self, state: &mut State) -> f64 {
        let State { bodies, mechanisms, gravity, tuning, .. } = state;
        let (end, mut held) = (tuning.timestep, 0.0);
        let is_anchored = |body: u32| mechanisms.is_anchored(body);
        for (index, zone) in self.list.iter().enumerate().filter(|(_, own)| own.count > 0) {
            if matches!(zone.way, Way::Slides(_)) && zone.walls.is_empty() {
                // In open space the impulses have left them their momentum, spin and bounce.
                continue;
            }
            // The masses and the momenta of its loose bodies, and of its anchored ones.
            let mut sums = [(0.0, Vector::ZERO); 2];
            for body in self.members(index, bodies) {
                let (own, sum) = (&bodies.states[body], &mut sums[usize::from(is_anchored(body))]);
                *sum = (sum.0 + own.inverse_mass.recip(), sum.1 + own.velocity / own.inverse_mass);
            }
            let [(mass, loose), (_, anchored)] = sums;
            let common = slide(loose / mass.at_least(f32::MIN_POSITIVE), &zone.walls);
            let waits = zone.is_anchored && !zone.is_wedged && !zone.is_crushed;
            let is_stopped = zone
                .walls
                .iter()
                .any(|own| own.normal.dot(loose + anchored) < own.least * zone.mass);
            let mut body = zone.first;
            while body != NONE {
                let (own, path) = (&mut bodies.states[body], &bodies.paths[body as usize]);
                let slides = matches!(zone.way, Way::Slides(_)) || waits && !is_anchored(body);
                if !waits || is_stopped {
                    // A wheel's spin takes it into nothing.
                    if own.swing_radius > 0.0 || !slides {
                        own.spin = path.spin;
                    }
                    own.velocity = match common {
                        Some(velocity) if slides => velocity,
                        _ => path.velocity_at(path.center_at(end), end),
                    };
                }
                if waits && zone.way == Way::Stands {
                    own.velocity = without_fall(own.velocity, own.acceleration(*gravity) * end);
                }
                held += f64::from(if zone.way == Way::Stands { end - path.start } else { 0.0 });
                body = self.places[own.slot as usize].next;
            }
        }
        held
    }
}

/// A body that has waited has not fallen, so it gives back the work of a step's `gain` of velocity:
/// `v'² = v² - 2 v·gain`.
fn without_fall(velocity: Vector, gain: Vector) -> Vector {
    let work = 2.0 * velocity.dot(gain);
    if work > 0.0 {
        velocity * (1.0 - work / velocity.length_squared()).at_least(0.0).sqrt()
    } else {
        velocity
    }
}

/// The velocity nearest to `wanted` that goes into no wall, unless they wedge it.
fn slide(wanted: Vector, walls: &[Plane]) -> Option<Vector> {
    let limit = SQUIRT * walls.iter().fold(wanted.length(), |most, wall| most.max(wall.least));
    solve_planes(wanted, walls).filter(|velocity| velocity.length() <= limit)
}

fn add_wall(zone: &mut Zone, wall: Plane) {
    zone.walls.retain(|old| old.normal.dot(wall.normal) < SAME_WALL);
    if zone.walls.is_full() {
        zone.walls.remove(0);
    }
    zone.walls.push(wall);
}
