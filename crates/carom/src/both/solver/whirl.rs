//! A body that whirls on the ground: a top, a spun egg, a small wheel at speed.
//!
//! It turns by radians in a step, so rows that stay the same all step push it the wrong way. Its
//! motion is integrated again by RATTLE (Andersen 1983), in substeps of a small turn, each of which
//! finds where it now touches the tangent planes of what it rests on.

use std::f32::consts::{PI, TAU};

use arrayvec::ArrayVec;

use super::angles::carried_spin;
use super::body::{Bodies, BodyState, History, Path};
use super::constraint::{Anchor, SolverBody, Surface, System, levelling};
use super::dim::{
    DIM, NO_SPIN, Rotation, Spin, Vector, integrate_rotation, precession, rotate, rotated_inertia,
    spin_cross, spin_length, turn_between,
};
use super::entry::Entry;
use super::math::{Pose, steady_turn};
use super::query::MOST_POINTS;
use super::shape::{Convex, Core, convex::Face};
use super::{Problem, flight, is_sound};
use crate::base::each::Each;
use crate::base::tuning::{
    DIRECT_PRECISION, FACE_SLACK, FACET_SHARE, FACET_TURN, MOST_WHIRL_SUBSTEPS, PUSH_SHARE,
    ROUNDNESS, WHIRL_REACH, WHIRL_SUBSTEP, WHIRL_SWEEPS, WHIRL_TILT, WHIRL_TURN, WOBBLE_LEVER,
};

/// A piece of the body, and the plane that it rests on. Places count from its centre at the start.
#[derive(Clone, Debug)]
struct Rest {
    entry: Entry,
    piece: Convex,
    pose: Pose,
    /// Toward the body.
    normal: Vector,
    /// The height of the plane along that, lowered by the `depth` that the piece starts at.
    height: f32,
    depth: f32,
    /// How the ground moves at the body's centre.
    ground: (Vector, Spin),
    surface: Surface,
    slop: f32,
    load: f32,
}

/// How far the body has got.
#[derive(Clone, Copy)]
struct Flow {
    time: f32,
    shift: Vector,
    rotation: Rotation,
    velocity: Vector,
    spin: Spin,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Whirls {
    /// For each manifold of a body that whirls: that body, over the place of the entry.
    found: Vec<u64>,
    rests: Vec<Rest>,
    system: System,
    /// Of the rows of the last solve.
    impulses: Vec<f32>,
}

impl Rest {
    /// The arms to the corners of the piece that face the plane, the lowest first.
    #[inline(never)]
    fn corners(&self, rotation: Rotation) -> Face {
        let pose = central(rotation) * self.pose;
        let mut face = self.piece.core.face(rotate(pose.rotation.inverse(), -self.normal));
        for index in 0..face.len() {
            face[index] = pose.to_world(face[index]) - self.normal * self.piece.radius;
            for at in (0..index).rev() {
                if (face[at + 1] - face[at]).dot(self.normal) < 0.0 {
                    face.swap(at, at + 1);
                }
            }
        }
        face
    }

    /// Radians in a substep. A wheel that skipped its facets would roll for ever.
    fn most_turn(&self) -> f32 {
        let [smooth, faceted, least] = WHIRL_SUBSTEP;
        match &self.piece.core {
            Core::Hull(hull) if DIM == 2 || self.piece.cap().is_some() => {
                (FACET_SHARE * TAU / hull.normals.len() as f32).clamp(least, faceted)
            }
            Core::Hull(_) => faceted,
            _ => smooth,
        }
    }

    fn separation(&self, flow: &Flow, arm: Vector) -> f32 {
        (flow.shift + arm - self.ground.0 * flow.time).dot(self.normal) - self.height
    }

    fn least_separation(&self, flow: &Flow) -> f32 {
        self.corners(flow.rotation).first().map_or(0.0, |&arm| self.separation(flow, arm))
    }
}

impl Flow {
    /// Where it coasts to in `seconds`, and its mean spin on the way.
    #[inline(never)]
    fn coasted(&self, own: &BodyState, seconds: f32) -> (Self, Spin) {
        let [mean, spin] = precession(self.spin, self.rotation, own.inverse_inertia, seconds);
        let (time, shift) = (self.time + seconds, self.shift + self.velocity * seconds);
        let rotation = integrate_rotation(self.rotation, mean * seconds);
        (Self { time, shift, rotation, spin, ..*self }, mean)
    }

    fn pushed(&self, (velocity, spin): (Vector, Spin)) -> Self {
        Self { velocity: self.velocity + velocity, spin: self.spin + spin, ..*self }
    }
}

impl Whirls {
    /// Replaces what the solver has just made of each body that whirls.
    pub(super) fn follow(&mut self, problem: &mut Problem<'_>, entries: &[Entry]) {
        let mut found = std::mem::take(&mut self.found);
        found.clear();
        for (index, entry) in (0..).zip(entries) {
            for side in (0..2).filter(|&side| entry.pushed[side]) {
                let slot = entry.slots[side];
                let body = problem.bodies.awake[slot as usize];
                let (own, support) =
                    (&problem.bodies.states[body], &problem.supports[slot as usize]);
                let least = if own.history.is_crowded { WHIRL_TURN } else { FACET_TURN.0 };
                if spin_length(own.history.spin) * problem.tuning.timestep > least
                    && own.swing_radius > 0.0
                    && support.is_fresh
                    && !support.is_jointed
                {
                    found.push(u64::from(body) << 32 | index);
                }
            }
        }
        found.sort_unstable();
        for own in found.chunk_by(|a, b| a >> 32 == b >> 32) {
            let body = (own[0] >> 32) as u32;
            let mut entries = own.iter().map(|&own| &entries[own as u32 as usize]);
            let rate = spin_length(problem.bodies.states[body].history.spin);
            self.rests.clear();
            self.impulses.clear();
            if (rate * problem.tuning.timestep > WHIRL_TURN
                || entries.clone().any(|own| rolls_over_corner(problem, body, own)))
                && entries.all(|own| self.rest(problem, body, own))
                && self.is_borne(problem, body)
            {
                self.integrate(problem, body);
            }
        }
        self.found = found;
    }

    /// Adds the plane of a manifold, unless its other body would give way.
    fn rest(&mut self, problem: &Problem<'_>, body: u32, entry: &Entry) -> bool {
        let (bodies, contact) = (&*problem.bodies, &problem.contacts[entry.contact as usize]);
        let manifold = &contact.manifolds[entry.manifold as usize];
        let side = usize::from(contact.bodies[1] == body);
        let (sign, other) = ([-1.0, 1.0][side], contact.bodies[1 - side]);
        // A loose table takes its load from the island's solve, which will do only while it rests.
        let (ground, gives) = (bodies.path(other), bodies.states[other].inverse_mass);
        let (own, normal) = (&bodies.states[body], manifold.normal * sign);
        let is_firm = gives == 0.0
            || gives < own.inverse_mass
                && ground.travel <= contact.tolerance.slop
                && bodies.states[other].acceleration(problem.gravity).dot(normal) < 0.0;
        if !is_firm || manifold.is_deep || contact.is_buried || contact.allowance == 0.0 {
            return false;
        }
        let colliders = contact.colliders.each(|own| &bodies.colliders[own]);
        let point = manifold.anchors()[0];
        let mut surface =
            Surface::of(colliders, contact.bodies.each(|own| bodies.path(own)), manifold.pieces);
        surface.velocity *= sign;
        // A rim has no lag to make up for here, but a coin still has to wobble to rest.
        let rocking = manifold.surface.rolling_resistance - surface.rolling_resistance;
        surface.rolling_resistance += rocking.min(WOBBLE_LEVER * colliders[side].outer_radius);
        let mut rest = Rest {
            entry: *entry,
            piece: colliders[side].shape.piece(manifold.pieces[side]).into_owned(),
            pose: colliders[side].pose,
            normal,
            // The point is on the surface of the second.
            height: point.arms[side].dot(normal) - side as f32 * point.separation,
            depth: 0.0,
            ground: (ground.velocity_at(bodies.path(body).center, 0.0), ground.spin),
            surface,
            slop: contact.tolerance.slop,
            load: 0.0,
        };
        let start = start_of(own, bodies.path(body));
        rest.depth = (-rest.least_separation(&start)).max(0.0);
        rest.height -= rest.depth;
        self.rests.push(rest);
        true
    }

    /// Whether the ground lies wherever the planes would bear it, as it does not past an edge.
    fn is_borne(&self, problem: &Problem<'_>, body: u32) -> bool {
        let (own, path) = (&problem.bodies.states[body], problem.bodies.path(body));
        let is_touched = |arm: Vector| {
            self.rests.iter().any(|Rest { entry, .. }| {
                let contact = &problem.contacts[entry.contact as usize];
                let side = usize::from(contact.bodies[1] == body);
                let anchors = contact.manifolds[entry.manifold as usize].anchors();
                anchors
                    .iter()
                    .any(|at| at.arms[side].distance(arm) < WHIRL_REACH * own.outer_radius)
            })
        };
        self.rests.iter().all(|rest| {
            let mut corners = rest.corners(path.rotation).into_iter().enumerate();
            corners.all(|(index, arm)| {
                index > 0 && rest.separation(&start_of(own, path), arm) > rest.slop
                    || is_touched(arm)
            })
        })
    }

    fn integrate(&mut self, problem: &mut Problem<'_>, body: u32) -> Option<()> {
        let (own, path) = (&problem.bodies.states[body], problem.bodies.path(body));
        let (timestep, start) = (problem.tuning.timestep, start_of(own, path));
        let most = self.rests.iter().map(Rest::most_turn).fold(f32::MAX, f32::min);
        let count = (spin_length(start.spin) * timestep / most).ceil().min(MOST_WHIRL_SUBSTEPS);
        let (substep, acceleration) = (timestep / count, own.acceleration(problem.gravity));
        let (mut flow, mut push, mut turn) = (start, (Vector::ZERO, NO_SPIN), NO_SPIN);
        for index in 0..=count as u32 {
            // The forces at each end of the step act for half a substep.
            let is_last = index == count as u32;
            let lasts = if index == 0 || is_last { 0.5 * substep } else { substep };
            let [keep, keep_spin] = flight::retention(own, lasts);
            let angular = rotated_inertia(own.inverse_inertia, flow.rotation) * own.torque;
            flow.velocity = (flow.velocity + acceleration * lasts) * keep;
            flow.spin = (flow.spin + angular * lasts) * keep_spin;
            let ahead = if is_last { 0.0 } else { substep };
            // From the third on, the last substep's push is a good guess.
            for _ in 0..1 + u32::from(index < 2) {
                push = self.react(own, &flow, push, [ahead, timestep], acceleration)?;
            }
            for (place, rest) in self.rests.iter_mut().enumerate() {
                rest.load += self.system.load(place);
            }
            let mean;
            (flow, mean) = flow.pushed(push).coasted(own, ahead);
            turn += mean * ahead;
        }
        let lift: Vector = self.rests.iter().fold(Vector::ZERO, |lift, rest| {
            lift + rest.normal * (PUSH_SHARE * rest.depth - lift.dot(rest.normal)).max(0.0)
        });
        let (turn, spin) = chord(problem.bodies, own, [&start, &flow], turn);
        let mean = ((flow.shift + lift) / timestep, turn / timestep);
        if !(is_sound(mean) && is_sound((flow.velocity, spin))) {
            return None;
        }
        let (own, path) =
            (&mut problem.bodies.states[body], &mut problem.bodies.paths[body as usize]);
        ((path.velocity, path.spin), (own.velocity, own.spin)) = (mean, (flow.velocity, spin));
        path.travel = path.speed(own.swing_radius) * timestep;
        problem.supports[own.slot as usize].is_whirled = true;
        for Rest { entry, load, .. } in &self.rests {
            problem.contacts[entry.contact as usize].manifolds[entry.manifold as usize]
                .total_impulse = *load;
        }
        Some(())
    }

    /// What the planes add to the velocities of a `flow`, so that it is clear of them after `seconds`,
    /// improved from a `guess`. There is no answer if it lies on a wide face, or would bounce.
    fn react(
        &mut self,
        own: &BodyState,
        flow: &Flow,
        guess: (Vector, Spin),
        [seconds, timestep]: [f32; 2],
        acceleration: Vector,
    ) -> Option<(Vector, Spin)> {
        let (system, (next, mean)) = (&mut self.system, flow.pushed(guess).coasted(own, seconds));
        let (free, mut slop) = ((flow.velocity, mean - guess.1), f32::MAX);
        let inertia = rotated_inertia(own.inverse_inertia, flow.rotation);
        system.clear();
        system.bodies.push(SolverBody::new(free, own.inverse_mass, inertia));
        for (place, rest) in self.rests.iter().enumerate() {
            let (now, then) = (rest.corners(flow.rotation), rest.corners(next.rotation));
            let ground = rest.ground.0 + spin_cross(rest.ground.1, flow.shift);
            let mut anchors = ArrayVec::<_, MOST_POINTS>::new();
            let (mut targets, mut moved) = ([0.0; MOST_POINTS], Vector::ZERO);
            for (index, &end) in then.iter().enumerate() {
                let separation = rest.separation(&next, end);
                if index > 0 && separation > rest.slop {
                    break;
                }
                // The impulse acts where that point is now, and the row makes up for its curved way.
                let arm = *now
                    .iter()
                    .min_by(|a, b| a.distance_squared(end).total_cmp(&b.distance_squared(end)))?;
                anchors.try_push(Anchor { arms: [arm; 2], separation }).ok()?;
                let parts = |velocity: Vector, spin: Spin| {
                    (velocity - ground + spin_cross(spin - rest.ground.1, arm)).dot(rest.normal)
                };
                let pressing = acceleration.dot(rest.normal).abs();
                let closing = -parts(flow.velocity, flow.spin) - pressing * timestep;
                if separation < 0.0 && rest.surface.bounces(closing, pressing, rest.slop, timestep)
                {
                    return None;
                }
                targets[index] = match seconds {
                    0.0 if separation > FACE_SLACK * rest.slop => f32::MIN,
                    0.0 if index > 0 && matches!(rest.piece.core, Core::Hull(_)) => {
                        let above = (arm - then[0]).dot(rest.normal);
                        levelling(flow.spin, arm, rest.normal, above)
                    }
                    0.0 => 0.0,
                    _ => parts(next.velocity, mean) - separation / seconds,
                };
                moved += end - arm;
            }
            system.bodies.push(SolverBody::immovable(ground, rest.ground.1));
            system.add([place + 1, 0], rest.normal, &anchors, &rest.surface, rest.slop);
            // What must not slip is the point of contact half way through the substep.
            let ahead = moved * (0.5 / anchors.len() as f32);
            system.set_slip(place, rest.surface.velocity - spin_cross(mean - rest.ground.1, ahead));
            let rows = &mut system.rows[system.constraints[place].normals()];
            rows.iter_mut().zip(targets).for_each(|(row, target)| row.target = target);
            slop = slop.min(rest.slop);
        }
        if self.impulses.len() == system.rows.len() {
            system.warm_start(&self.impulses);
        }
        system.sweep(DIRECT_PRECISION * slop / timestep, WHIRL_SWEEPS);
        self.impulses.clear();
        self.impulses.extend(system.rows.iter().map(|own| own.impulse));
        Some((system.bodies[0].velocity - free.0, system.bodies[0].spin - free.1))
    }
}

/// Whether a hull rolls over a corner whose arc a straight row would mistake. Such a row throws a wheel
/// on for the whole step, where the corner has long passed under it.
fn rolls_over_corner(problem: &Problem<'_>, body: u32, entry: &Entry) -> bool {
    let contact = &problem.contacts[entry.contact as usize];
    let (manifold, side) =
        (&contact.manifolds[entry.manifold as usize], usize::from(contact.bodies[1] == body));
    let History { velocity, spin, .. } = problem.bodies.states[body].history;
    let (normal, timestep) = (manifold.normal * [-1.0, 1.0][side], problem.tuning.timestep);
    let is_curved = |&Anchor { arms, separation }: &Anchor| {
        let swing = spin_cross(spin, arms[side]);
        let (sinking, levelling) = (-swing.dot(normal), spin_cross(spin, swing).dot(normal));
        separation <= contact.tolerance.slop + (sinking - velocity.dot(normal)) * timestep
            && levelling * timestep > FACET_TURN.1 * sinking.abs()
    };
    let shape = &problem.bodies.colliders[contact.colliders[side]].shape;
    manifold.anchors().iter().any(is_curved)
        && matches!(shape.piece(manifold.pieces[side]).core, Core::Hull(_))
}

/// The steady turn of a path between two ends, whose substeps have turned by `sum` in all, and the
/// spin that it ends with.
fn chord(bodies: &Bodies, own: &BodyState, [start, end]: [&Flow; 2], sum: Spin) -> (Spin, Spin) {
    let ends = [start.rotation, end.rotation];
    // Whole turns of a round body sweep nothing, and would only spend the proof's budget.
    if spin_length(sum) > PI && is_round(bodies, own, start.rotation, sum) {
        return (turn_between(start.rotation, end.rotation), end.spin);
    }
    // Near a whole number of turns, a slight nod would tilt the axis of the exact one far.
    let miss = turn_between(end.rotation, integrate_rotation(start.rotation, sum));
    let exact = steady_turn(ends, sum);
    match spin_length(exact - sum) > WHIRL_TILT * spin_length(miss) {
        true => (sum, carried_spin(end.spin, miss)),
        false => (exact, end.spin),
    }
}

/// Whether a body fills the same space, however it turns about an axis.
fn is_round(bodies: &Bodies, own: &BodyState, rotation: Rotation, axis: Spin) -> bool {
    let turned = integrate_rotation(rotation, axis / spin_length(axis));
    own.colliders.iter().map(|&index| &bodies.colliders[index]).all(|collider| {
        let poses = [rotation, turned].each(|own| central(own) * collider.pose);
        collider.shape.pieces().all(|piece| {
            let [a, b] = poses.each(|pose| piece.bounds(pose));
            a.min.distance(b.min).max(a.max.distance(b.max)) < ROUNDNESS * own.outer_radius
        })
    })
}

fn central(rotation: Rotation) -> Pose {
    Pose { position: Vector::ZERO, rotation }
}

fn start_of(own: &BodyState, path: &Path) -> Flow {
    let (velocity, spin) = super::start_of(own);
    Flow { time: 0.0, shift: Vector::ZERO, rotation: path.rotation, velocity, spin }
}
