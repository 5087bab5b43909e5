//! A closer look at one step: how long its stages took, and the paths that bodies followed.

use std::ops::Range;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::World;
use super::body::{Legs, Path, Report};
use super::dim::{DVector, Vector, narrow};
use super::math::{DPose, Pose};
use super::state::State;
use crate::base::id::BodyId;
use crate::base::stage::{Stage, Stopwatch};

/// What [`World::step_traced`] saw. Reuse one, and it stops allocating. Its positions count from
/// the origin that the world had then.
///
/// ```
/// use carom::d2::{Body, Collider, Shape, Trace, World};
///
/// let mut world = World::new();
/// world.add(Body::fixed(Shape::segment([2.0, -1.0], [2.0, 1.0])?))?;
/// let ball = Collider::new(Shape::ball(0.1)?).restitution(1.0);
/// let ball = world.add(Body::dynamic(ball).velocity([300.0, 0.0]))?;
///
/// let mut trace = Trace::default();
/// world.step_traced(&mut trace);
/// assert!(trace.waypoints(ball).any(|(_, center)| center.x > 1.89));
/// for (stage, took) in trace.stages() {
///     println!("{stage:?}: {took:?}");
/// }
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Trace {
    stages: Vec<(Stage, Duration)>,
    timestep: f32,
    /// The world's, when the step was taken.
    origin: DVector,
    /// Each body's legs, in time order.
    legs: Vec<Path>,
    journeys: FxHashMap<BodyId, Journey>,
}

#[derive(Clone, Debug)]
struct Journey {
    legs: Range<usize>,
    local_center: Vector,
}

impl World {
    /// Takes one step exactly as [`step`](Self::step) does, and fills `trace`. This is the only
    /// call in the library that reads a clock. Bare WebAssembly has none, so there every stage
    /// takes no time.
    pub fn step_traced(&mut self, trace: &mut Trace) -> &Report {
        self.report.clear();
        trace.stages.clear();
        trace.origin = self.origin;
        let mut start = Stopwatch::start();
        self.take_step(&mut |stage, state, legs| {
            match trace.stages.iter_mut().find(|own| own.0 == stage) {
                Some((_, took)) => *took += start.elapsed(),
                None => trace.stages.push((stage, start.elapsed())),
            }
            if stage == Stage::Impacts {
                trace.record_paths(state, legs);
            }
            start = Stopwatch::start();
        });
        &self.report
    }
}

impl Trace {
    /// The stages in the order that they ran, each with its wall time. One that ran again for
    /// a crowd has the sum.
    pub fn stages(&self) -> impl Iterator<Item = (Stage, Duration)> {
        self.stages.iter().copied()
    }

    /// Where the origin of a body was, `time` seconds into the step. Unlike a blend of two poses,
    /// it follows every bounce and every turn. A body that was not awake has none.
    pub fn pose_at(&self, body: BodyId, time: f32) -> Option<Pose> {
        let journey = self.journeys.get(&body)?;
        let time = time.max(0.0).min(self.timestep);
        let leg = self.legs[journey.legs.clone()].iter().rfind(|leg| leg.start <= time)?;
        let central = DPose { position: leg.center_at(time), rotation: leg.rotation_at(time) };
        Some(central.moved(-journey.local_center).seen_from(self.origin))
    }

    /// The corners of the path of a body's centre of mass, from the start of the step to its end,
    /// each with its time into the step.
    pub fn waypoints(&self, body: BodyId) -> impl Iterator<Item = (f32, Vector)> {
        let legs = self.journeys.get(&body).map_or(&[][..], |own| &self.legs[own.legs.clone()]);
        let end = legs.last().map(|leg| (self.timestep, leg.center_at(self.timestep)));
        let corners = legs.iter().map(|leg| (leg.start, leg.center)).chain(end);
        corners.map(|(time, center)| (time, narrow(center - self.origin)))
    }

    fn record_paths(&mut self, state: &State, legs: &Legs) {
        let (bodies, timestep) = (&state.bodies, state.tuning.timestep);
        self.timestep = timestep;
        self.legs.clear();
        self.journeys.clear();
        for &body in &bodies.awake {
            let first = self.legs.len();
            self.legs.extend(std::iter::successors(Some(bodies.path(body)), |leg| {
                (leg.start > 0.0).then(|| legs.at(leg, leg.start.next_down(), timestep).0)
            }));
            self.legs[first..].reverse();
            let local_center = bodies.states[body].local_center;
            let journey = Journey { legs: first..self.legs.len(), local_center };
            self.journeys.insert(BodyId(bodies.states.id(body)), journey);
        }
    }
}
