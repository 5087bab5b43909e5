//! Pairs that report and do not push: sensors, and kinematic bodies against what they cannot move.
//! They are swept along the final paths, so that no crossing is missed.

use super::body::{Bodies, Event, EventLog, Legs, Part, Response};
use super::broad_phase::BroadPhase;
use super::dim::{DVector, Vector, narrow, widen};
use super::query::{overlaps, sweep};
use crate::base::codec::{Read, Reader, Stored};
use crate::base::each::Each;
use crate::base::id::pair_key;
use crate::base::sort;
use crate::base::threads::Gather;
use crate::base::tuning::Tuning;

/// Pairs for one thread at a time.
const RUN: usize = 128;

/// A pair that overlaps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inside {
    key: u64,
    parts: [Part; 2],
    sensed: bool,
}

#[derive(Clone, Copy, Debug)]
enum Finding {
    Met { inside: Inside, time: f32, point: DVector, normal: Vector, speed: f32 },
    Parted { inside: Inside, time: f32 },
    Remains(Inside),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sensors {
    keys: Vec<u64>,
    gather: Gather<Finding>,
}

impl Sensors {
    /// Parts the pairs that an edit has undone, before they can begin as contacts.
    pub(crate) fn drop_edited(inside: &mut Vec<Inside>, bodies: &Bodies, events: &mut EventLog) {
        inside.retain(|inside| {
            let holds = bodies.still_respond(&inside.parts, Response::Watch)
                && inside.sensed == is_sensed(bodies, inside.key);
            if !holds {
                inside.part(events, 0.0);
            }
            holds
        });
    }

    /// Brings the pairs that are `inside`, in order of key, to the end of the step.
    pub(crate) fn sweep(
        &mut self,
        inside: &mut Vec<Inside>,
        (bodies, legs): (&Bodies, &Legs),
        broad: &BroadPhase,
        events: &mut EventLog,
        tuning: &Tuning,
    ) {
        self.keys.clear();
        self.keys.extend(inside.iter().map(|inside| inside.key));
        self.keys.extend(broad.watched.iter().map(|&pair| pair_key(pair)));
        self.keys.sort_unstable();
        self.keys.dedup();

        let keys = &self.keys;
        self.gather.fill(keys.len(), RUN, |range, findings| {
            for &key in &keys[range] {
                let place = inside.binary_search_by_key(&key, |inside| inside.key);
                follow(key, place.ok().map(|place| inside[place]), bodies, legs, tuning, findings);
            }
        });
        inside.clear();
        for finding in self.gather.drain() {
            match finding {
                Finding::Met { inside: Inside { sensed: true, parts, .. }, time, .. } => {
                    events.push(Event::Enter(events.pair(parts, time)));
                }
                Finding::Met { inside, time, point, normal, speed } => {
                    events.begin(inside.parts, time, (point, normal), [speed, 0.0]);
                }
                Finding::Parted { inside, time } => inside.part(events, time),
                Finding::Remains(pair) => inside.push(pair),
            }
        }
    }
}

impl Stored for Inside {
    fn write(&self, to: &mut Vec<u8>) {
        (self.parts, self.sensed).write(to);
    }

    fn read(from: &mut Reader<'_>) -> Read<Self> {
        let (parts, sensed): ([Part; 2], bool) = from.get()?;
        Ok(Self { key: pair_key(parts.each(|own| own.collider.0.index)), parts, sensed })
    }
}

impl Inside {
    pub(crate) fn sort(all: &mut Vec<Self>) {
        sort::by_key(all, |own| own.key);
        all.dedup_by_key(|own| own.key);
    }

    fn part(&self, events: &mut EventLog, time: f32) {
        let pair = events.pair(self.parts, time);
        events.push(if self.sensed { Event::Exit(pair) } else { Event::End(pair) });
    }
}

/// The colliders of a key, with a sensor first if there is one.
fn colliders_of(bodies: &Bodies, key: u64) -> [u32; 2] {
    let (a, b) = ((key >> 32) as u32, key as u32);
    if bodies.colliders[a].given.sensor { [a, b] } else { [b, a] }
}

fn is_sensed(bodies: &Bodies, key: u64) -> bool {
    bodies.colliders[colliders_of(bodies, key)[0]].given.sensor
}

/// Follows a pair through each stretch of the step in which both keep to one path.
fn follow(
    key: u64,
    mut inside: Option<Inside>,
    bodies: &Bodies,
    legs: &Legs,
    tuning: &Tuning,
    findings: &mut Vec<Finding>,
) {
    let indices = colliders_of(bodies, key);
    let colliders = indices.each(|index| &bodies.colliders[index]);
    let shapes = colliders.each(|collider| &collider.shape);
    let is_awake = colliders.iter().any(|collider| bodies.states[collider.body].is_awake());
    let mut now = if is_awake { 0.0 } else { tuning.timestep };
    while now < tuning.timestep {
        let [(of_a, until_a), (of_b, until_b)] =
            colliders.each(|collider| legs.at(bodies.path(collider.body), now, tuning.timestep));
        // The smaller of the two is near to where they touch.
        let base = if colliders[0].outer_radius < colliders[1].outer_radius {
            of_a.center
        } else {
            of_b.center
        };
        let [a, b] = [(of_a, 0), (of_b, 1)]
            .each(|(path, side)| path.motion_of(colliders[side], now).seen_from(base));
        let until = until_a.min(until_b);
        let span = f64::from(until - now);
        let mut since = now;
        if inside.is_none()
            && let Some(hit) = sweep(shapes, [&a, &b], span)
        {
            let parts = [
                bodies.named_part(indices[0], hit.piece_a),
                bodies.named_part(indices[1], hit.piece_b),
            ];
            let met = Inside { key, parts, sensed: colliders[0].given.sensor };
            let [from_a, from_b] =
                [a, b].each(|motion| motion.velocity_at(widen(hit.point), hit.time.into()));
            let speed = narrow(from_a - from_b).dot(hit.normal);
            since = until.min(now + hit.time);
            findings.push(Finding::Met {
                inside: met,
                time: since,
                point: base + widen(hit.point),
                normal: hit.normal,
                speed,
            });
            inside = Some(met);
        }
        if let Some(met) = inside {
            let (a, b) = (a.reversed_from(span), b.reversed_from(span));
            if !overlaps(shapes, [&a.frame, &b.frame], 0.0) {
                // The last touch is the first one of the motion run backward.
                let last = sweep(shapes, [&a, &b], span).map_or(since, |hit| until - hit.time);
                findings.push(Finding::Parted { inside: met, time: last.max(since) });
                inside = None;
            }
        }
        now = until;
    }
    findings.extend(inside.map(Finding::Remains));
}
