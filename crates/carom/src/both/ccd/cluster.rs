//! The bodies that one impact moves: the pair, and what they press on in turn.

use super::contact::allowance;
use super::dim::{NO_INERTIA, NO_SPIN, Spin, Vector, narrow, rotated_inertia, spin_length, widen};
use super::impulses::{Mover, Row, solve, sweep};
use super::links::{Link, Links};
use super::proof::Impact;
use super::query::{Difference, PiecePair};
use super::solver::{Support, accelerations};
use super::{BodyKind, Ledger, State};
use crate::base::error::LARGEST;

/// Bodies in a cluster at first. It doubles as a body chatters, up to `MOST_MEMBERS`.
const FEW_MEMBERS: usize = 8;
const MOST_MEMBERS: usize = 64;

/// A bounce is solved for its pair alone until a body has chattered this often. That is what hands
/// momentum down a row of balls.
const LONE_BOUNCES: u16 = 2;

/// The links looked at for one member, newest first.
const MOST_LINKS: usize = 32;

/// A link whose normal has turned further than this cosine is now across a join.
const SAME_NORMAL: f32 = 0.7;

/// A solve ends at this share of the speed of impact, or of the speed that uses up the slop.
const PRECISION: f32 = 1e-3;

/// Sweeps after each time that a cluster grows.
const ROUGH_SWEEPS: usize = 4;

#[derive(Clone, Copy, Debug)]
struct Member {
    body: u32,
    center: Vector,
    /// What it had before the impact.
    velocity: Vector,
    spin: Spin,
    /// The velocity that gravity and forces have yet to add in this step.
    pending: Vector,
    is_pushed: bool,
    is_held: bool,
    is_expanded: bool,
}

pub(super) struct Outcome {
    pub(super) closing_speed: f32,
    /// Whether the pair bounces clear.
    pub(super) parts: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cluster {
    members: Vec<Member>,
    /// The velocities that the members keep, and those that they travel at until the step ends.
    kept: Vec<Mover>,
    travelled: Vec<Mover>,
    rows: Vec<Row>,
    links: Vec<Link>,
    now: f32,
}

impl Cluster {
    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    /// Works out the velocities and the paths that follow an impact.
    pub(super) fn resolve(
        &mut self,
        state: &State,
        impact: &Impact,
        supports: &[Support],
        ledgers: &mut [Ledger],
        links: &mut Links,
    ) -> Outcome {
        self.members.clear();
        self.kept.clear();
        self.rows.clear();
        self.links.clear();
        self.now = impact.time;
        self.join(state, impact.into(), Some(impact), supports, ledgers);
        let own_rows = self.rows.len();
        let closing = |row: &Row| -row.velocity(&self.kept).dot(row.normal);
        let closing_speed = self.rows.iter().map(closing).fold(0.0, f32::max);
        let bounces = self.rows.iter().any(|row| row.restitution > 0.0);

        let ledger =
            |member: &Member| ledgers.get(state.bodies.states[member.body].slot as usize).copied();
        let (chatter, slides) = (self.members.iter().filter_map(ledger))
            .fold((0, 0), |(chatter, slides), ledger| {
                (ledger.chatter.max(chatter), ledger.slides.max(slides))
            });
        let left = state.tuning.timestep - impact.time;
        let slop_speed = state.tuning.slop / left;
        let precision =
            PRECISION * closing_speed.min(10.0 * slop_speed).max(state.tuning.rest_speed);
        solve(&mut self.rows, &mut self.kept, precision);
        if !bounces || chatter > LONE_BOUNCES {
            links.note_contacts(state);
            let most = MOST_MEMBERS.min(FEW_MEMBERS << (chatter / 2).min(8));
            // A rough solve shows who has moved, and only the whole cluster needs a fine one.
            let mut is_fine = true;
            while self.expand(state, links, most, slop_speed, supports, ledgers) {
                is_fine = sweep(&mut self.rows, &mut self.kept, precision, ROUGH_SWEEPS);
            }
            if !is_fine {
                solve(&mut self.rows, &mut self.kept, precision);
            }
        }
        if self.rows.iter().any(|row| row.restitution > 0.0) {
            self.rows.iter_mut().for_each(|row| row.rebound(&mut self.kept));
            solve(&mut self.rows, &mut self.kept, precision);
        }
        let parts = bounces
            && self.rows[..own_rows]
                .iter()
                .any(|row| row.velocity(&self.kept).dot(row.normal) > state.tuning.bounce_speed);

        let push = self.separating_push(state, impact, slides, left);
        self.plan_paths(own_rows, push, precision);
        self.mark_driven(state, ledgers);
        Outcome { closing_speed, parts }
    }

    /// Adds the points at which the pieces of `link` touch now, and their bodies.
    fn join(
        &mut self,
        state: &State,
        link: Link,
        impact: Option<&Impact>,
        supports: &[Support],
        ledgers: &[Ledger],
    ) {
        self.links.push(link);
        let now = self.now;
        let [a, b] = link.colliders.map(|collider| &state.bodies.colliders[collider]);
        let (friction, restitution) = (
            a.material(0).friction_with(b.material(0)),
            a.material(0).restitution_with(b.material(0)),
        );
        let mut add_row = |point: Vector, normal: Vector| {
            let movers = [a.body, b.body].map(|body| self.member(state, body, supports, ledgers));
            let mut row = Row::new(
                movers,
                movers.map(|mover| point - self.members[mover].center),
                normal,
                friction,
            );
            // An arm along the normal must be exactly so, or rounding would set a ball spinning.
            for (arm, collider) in row.arms.iter_mut().zip([a, b]) {
                if collider.is_round {
                    *arm = normal * arm.dot(normal);
                }
            }
            row.weigh(&self.kept);
            if -row.velocity(&self.kept).dot(normal) > state.tuning.bounce_speed {
                row.restitution = restitution;
            }
            self.rows.push(row);
        };
        if let Some(impact) =
            impact.filter(|impact| a.is_round || b.is_round || impact.gap > state.tuning.slop)
        {
            // A pair that ran out of iterations while apart needs no impulse, only a new start.
            if impact.gap <= state.tuning.slop {
                add_row(impact.point, impact.normal);
            } else {
                [a.body, b.body]
                    .into_iter()
                    .for_each(|body| _ = self.member(state, body, supports, ledgers));
            }
            return;
        }
        let [of_a, of_b] =
            [a, b].map(|collider| state.bodies.path(collider.body).motion_of(collider, now).frame);
        let (piece_a, piece_b) = (a.shape.piece(link.pieces[0]), b.shape.piece(link.pieces[1]));
        let difference = Difference { a: &piece_a, b: &piece_b, frame: &of_a.sees(&of_b) };
        let reach = f64::from(state.tuning.slop);
        let patch = match impact {
            Some(impact) => {
                let deepest = (of_a.local_point(widen(impact.point)), impact.gap.into());
                Some(difference.patch_around(
                    of_a.local_vector(widen(impact.normal)),
                    deepest,
                    reach,
                ))
            }
            None => difference.patch(reach),
        };
        let Some(patch) = patch else { return };
        let normal = narrow(of_a.vector(patch.normal));
        if normal.dot(link.normal) >= SAME_NORMAL {
            patch.points.iter().for_each(|&(on_a, _)| add_row(narrow(of_a.point(on_a)), normal));
        }
    }

    /// The place of a body among the members, which it joins if it is new.
    fn member(
        &mut self,
        state: &State,
        body: u32,
        supports: &[Support],
        ledgers: &[Ledger],
    ) -> usize {
        if let Some(place) = self.members.iter().position(|member| member.body == body) {
            return place;
        }
        let (own, path) = (&state.bodies.states[body], state.bodies.path(body));
        let is_pushed = own.is_dynamic();
        let is_held = ledgers.get(own.slot as usize).is_some_and(|ledger| ledger.held);
        // A body in flight already carries the velocity of the step's end. Bouncing from that one
        // would gain energy.
        let flies = is_pushed
            && supports.get(own.slot as usize).is_some_and(|support| !support.is_solved());
        let acceleration =
            if flies { accelerations(own, path, state.gravity).0 } else { Vector::ZERO };
        let pending = acceleration * (state.tuning.timestep - self.now);
        let (velocity, spin) =
            if is_pushed { (own.velocity - pending, own.spin) } else { (path.velocity, path.spin) };
        let inverse_inertia = if is_pushed && own.swing_radius > 0.0 {
            rotated_inertia(own.inverse_inertia, path.rotation_at(self.now))
        } else {
            own.inverse_inertia
        };
        let center = path.center_at(self.now);
        self.members.push(Member {
            body,
            center,
            velocity,
            spin,
            pending,
            is_pushed,
            is_held,
            is_expanded: !is_pushed,
        });
        self.kept.push(Mover { velocity, spin, inverse_mass: own.inverse_mass, inverse_inertia });
        self.members.len() - 1
    }

    /// Joins what touches the pair, and each member that the impact has moved enough to matter.
    /// Returns whether that added any rows.
    fn expand(
        &mut self,
        state: &State,
        links: &Links,
        most: usize,
        slop_speed: f32,
        supports: &[Support],
        ledgers: &[Ledger],
    ) -> bool {
        let rows = self.rows.len();
        for place in 0..self.members.len() {
            let (member, now) = (self.members[place], self.kept[place]);
            let own = &state.bodies.states[member.body];
            let change = now.velocity.distance(member.velocity)
                + spin_length(now.spin - member.spin) * own.swing_radius;
            if member.is_expanded || (place >= 2 && change <= slop_speed) {
                continue;
            }
            self.members[place].is_expanded = true;
            for link in links.of(own.slot).take(MOST_LINKS) {
                let has_room = |&collider: &u32| {
                    let collider = &state.bodies.colliders[collider];
                    self.members.len() < most
                        || collider.kind != BodyKind::Dynamic
                        || self.members.iter().any(|member| member.body == collider.body)
                };
                if link.colliders.iter().all(has_room)
                    && !self.links.iter().any(|joined| joined.matches(link))
                {
                    self.join(state, *link, None, supports, ledgers);
                }
            }
        }
        self.rows.len() > rows
    }

    /// The speed that gets a pair back out of an overlap that it slid or turned into.
    fn separating_push(&self, state: &State, impact: &Impact, slides: u8, left: f32) -> f32 {
        if impact.sinking_speed == 0.0 {
            return 0.0;
        }
        let colliders = impact.colliders.map(|collider| &state.bodies.colliders[collider]);
        let [a, b] = [0, 1].map(|side| colliders[side].shape.piece(impact.pieces[side]));
        let allowance =
            allowance(colliders, PiecePair { pieces: [&a, &b], indices: impact.pieces });
        // A steady pull ends at twice its mean speed, and a third more gains ground. The push lasts
        // to the end of the step, so the distance that it may add starts small and doubles.
        let distance =
            allowance.min(state.tuning.margin) * 0.25 * f32::from(1_u16 << slides.min(12));
        (3.0 * impact.sinking_speed).min(distance / left)
    }

    /// Finds paths that do not close any row. The push goes into them, and not into the velocities.
    fn plan_paths(&mut self, own_rows: usize, push: f32, precision: f32) {
        self.travelled.clear();
        self.travelled.extend(self.members.iter().zip(&self.kept).map(|(member, kept)| {
            if member.is_held {
                Mover {
                    velocity: Vector::ZERO,
                    spin: NO_SPIN,
                    inverse_mass: 0.0,
                    inverse_inertia: NO_INERTIA,
                }
            } else {
                Mover { velocity: kept.velocity + 0.5 * member.pending, ..*kept }
            }
        }));
        let any_held = self.members.iter().any(|member| member.is_held);
        let mut all_met = true;
        for (index, row) in self.rows.iter_mut().enumerate() {
            row.restart(if index < own_rows { push } else { 0.0 });
            if any_held {
                row.weigh(&self.travelled);
            }
            all_met &= row.velocity(&self.travelled).dot(row.normal) >= row.parting_speed;
        }
        if !all_met {
            solve(&mut self.rows, &mut self.travelled, precision);
        }
    }

    fn mark_driven(&self, state: &State, ledgers: &mut [Ledger]) {
        let drives = |member: &Member| !member.is_pushed && state.bodies.path(member.body).moves();
        if self.members.len() > 2 && self.members.iter().any(drives) {
            for member in self.members.iter().filter(|member| member.is_pushed && !member.is_held) {
                ledgers[state.bodies.states[member.body].slot as usize].driven = true;
            }
        }
    }

    /// Stores a member's new velocity. Returns its body and its new path, if it gets one.
    pub(super) fn apply(&self, place: usize, state: &mut State) -> Option<(u32, Vector, Spin)> {
        let (member, kept, travelled) =
            (&self.members[place], &self.kept[place], &self.travelled[place]);
        if !member.is_pushed {
            return None;
        }
        // Impulses that overflowed are dropped; the impact then recurs until the body is held.
        let is_sound =
            |mover: &Mover| mover.velocity.length() + spin_length(mover.spin) <= 4.0 * LARGEST;
        if !is_sound(kept) || !is_sound(travelled) {
            let path = state.bodies.path(member.body);
            return (!member.is_held).then_some((member.body, path.velocity, path.spin));
        }
        let own = &mut state.bodies.states[member.body];
        (own.velocity, own.spin) = (kept.velocity + member.pending, kept.spin);
        (!member.is_held).then_some((member.body, travelled.velocity, travelled.spin))
    }
}
