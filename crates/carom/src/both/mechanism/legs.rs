//! From a mechanism's substeps to its paths.
//!
//! A path is straight, but a hinge needs an arc. So a mechanism goes by legs: each is the chord over
//! as many substeps as can be certified. On straight paths with constant spin a joint's error `e`
//! has `|e''| <= bend`, so between two ends that meet the joint it is at most `bend L² / 8`.

use std::f32::consts::TAU;

use smallvec::SmallVec;

use super::body::{Bodies, Legs};
use super::dim::{DIM, NO_SPIN, Spin, Vector, integrate_rotation, narrow, spin_length, widen};
use super::drive::Drive;
use super::joint::{Freedoms, Twist};
use super::loading::Source;
use super::math::{DPose, steady_turn};
use super::network::{joined, split};
use super::parts::{Link, Mechanism, Member, Touched, Waypoint};
use crate::base::each::Each;
use crate::base::error::LARGEST;
use crate::base::real::{dot, plus};
use crate::base::tuning::{ANGLE_ALLOWANCE, AT_LIMIT, LEAST_MOBILITY, LEG_BEND, SHORTEST_LEG};

/// The rotation vector from one waypoint to another that is nearest to the way that was `turned`.
#[inline(always)]
fn chord_turn(from: DPose, to: DPose, turned: Spin) -> Option<Spin> {
    Some(steady_turn([from.rotation, to.rotation], turned))
        .filter(|&own| spin_length(turned).min(spin_length(own - turned)) < 0.25 * TAU)
}

impl Mechanism {
    pub(super) fn restart_plan(&mut self) {
        self.times.clear();
        self.waypoints.clear();
        self.add_waypoints(false);
    }

    pub(super) fn add_waypoints(&mut self, is_corner: bool) {
        self.times.push((self.now, is_corner));
        let all = self.members.iter().zip(&self.velocities);
        self.waypoints.extend(all.map(|(own, &motion)| Waypoint {
            pose: own.pose(),
            turn: own.turn,
            motion: split(motion),
        }));
    }

    fn waypoints_at(&self, index: usize) -> &[Waypoint] {
        &self.waypoints[index * self.members.len()..][..self.members.len()]
    }

    /// When its present leg ends.
    pub(crate) fn leg_end(&self) -> f32 {
        self.leg_end
    }

    pub(crate) fn leg(&self, member: usize) -> Twist {
        self.leg[member]
    }

    /// Whether an anchor has left the path that its leg was made for.
    pub(crate) fn is_misled(&self, bodies: &Bodies) -> bool {
        let is_off = |(own, leg): (&Member, &Twist)| {
            (bodies.path(own.body).velocity, bodies.path(own.body).spin) != *leg
        };
        self.is_loaded
            && self.may_be_towed
            && self.members.iter().zip(&self.leg).skip(self.dynamic + 1).any(is_off)
    }

    /// Finds the leg that starts at `now`, which is a waypoint's time or the end of the last leg.
    pub(crate) fn plan_leg(&mut self, now: f32, source: Source<'_>) {
        let first = self.times.partition_point(|own| own.0 < now);
        if !self.is_on_its_own && self.try_legs(first) {
            return;
        }
        self.leg_end = now;
        self.resume(now, source);
        self.fly_leg();
    }

    /// Takes a substep from where it is, and makes that its leg.
    pub(crate) fn fly_leg(&mut self) {
        self.restart_plan();
        if self.now < self.span.timestep as f32 {
            self.fly_substep();
            self.set_chords(0, 1);
        } else {
            self.leg
                .iter_mut()
                .zip(&self.velocities)
                .for_each(|(own, &motion)| *own = split(motion));
            self.leg_end = self.now;
        }
        self.is_on_its_own = true;
    }

    /// The same for a leg that contacts are to bend. It comes back to the limits that it has passed,
    /// so those hold, or a contact would undo that and no leg could be certified.
    pub(crate) fn fly_struck_leg(&mut self) {
        let has_passed = |own: &Drive| {
            let error = self.standings[own.place[0]].errors[own.place[1]];
            error.abs() > f64::from(AT_LIMIT) * own.allowance
        };
        let passed: SmallVec<[bool; 64]> = self.drives.iter().map(has_passed).collect();
        self.fly_leg();
        for (drive, has_passed) in self.drives.iter_mut().zip(passed) {
            if has_passed && self.links[drive.link].broken_at.is_none() {
                drive.hold_limit(&mut self.network);
            }
        }
    }

    /// Halves the leg from a waypoint until it is certified.
    fn try_legs(&mut self, first: usize) -> bool {
        let corner = self.times.iter().skip(first + 1).position(|own| own.1);
        let mut count = corner.map_or(self.times.len() - 1 - first, |own| own + 1);
        while count > 0 {
            // Its own substeps are as short as its budget allows.
            if self.set_chords(first, first + count)
                && self.is_certified(first + count, self.leg_end - self.times[first].0)
                || count == 1 && self.flies
            {
                return true;
            }
            count = if count == 1 { 0 } else { count.div_ceil(2) };
        }
        false
    }

    /// Returns whether each turns as its member did.
    fn set_chords(&mut self, first: usize, last: usize) -> bool {
        let (mut leg, mut all_follow) = (std::mem::take(&mut self.leg), true);
        let rate = (self.times[last].0 - self.times[first].0).recip();
        for (place, (from, to)) in
            self.waypoints_at(first).iter().zip(self.waypoints_at(last)).enumerate()
        {
            leg[place] = from.motion;
            if self.pushed().contains(&place) {
                let turn = chord_turn(from.pose, to.pose, to.turn - from.turn);
                all_follow &= turn.is_some();
                leg[place] = (
                    narrow(to.pose.position - from.pose.position) * rate,
                    turn.unwrap_or(to.turn - from.turn) * rate,
                );
            }
        }
        (self.leg, self.leg_end) = (leg, self.times[last].0);
        all_follow
    }

    /// The most share of its allowance by which any joint bends in `seconds` of the leg that ends at
    /// a waypoint.
    fn most_bend(&self, last: usize, seconds: f32) -> f32 {
        let (ends, mut most) = (self.waypoints_at(last), 0.0_f32);
        for link in
            self.links.iter().filter(|own| own.broken_at.is_none_or(|own| own >= self.leg_end))
        {
            let motions = link.members.each(|own| self.leg[own]);
            let [linear, angular] = if last + 1 == self.times.len() {
                link.gauge.most_bends(&link.reading, motions, link.slack)
            } else {
                let reading = link
                    .gauge
                    .without_angles()
                    .read(link.members.each(|own| ends[own].pose), Default::default());
                link.gauge.most_bends(&reading, motions, link.slack)
            };
            most = most.max(linear / link.allowance).max(angular / ANGLE_ALLOWANCE);
        }
        0.125 * most * seconds * seconds
    }

    fn is_certified(&self, last: usize, seconds: f32) -> bool {
        self.most_bend(last, seconds) <= LEG_BEND
    }

    /// Leaves its plan at `now`, where its bodies really are.
    pub(crate) fn resume(&mut self, now: f32, source: Source<'_>) {
        if !self.is_loaded {
            // It has slept until now, in balance.
            self.load(source);
            (self.clock, self.flies) = (source.tuning.timestep, false);
            self.keep_accounts();
        }
        let last = self.times.len() - 1;
        let next = self.times.partition_point(|own| own.0 <= now).min(last);
        let (before, after) = (self.times[next.saturating_sub(1)].0, self.times[next].0);
        let share = if after > before { ((now - before) / (after - before)).min(1.0) } else { 1.0 };
        // The solver's contacts have acted on a whole leg, like its gravity.
        let ahead = (!self.flies && !self.is_on_its_own && last > 0)
            .then(|| self.times.partition_point(|own| own.0 < self.leg_end.max(now)).min(last))
            .filter(|&own| self.times[own].0 > now && now < self.leg_end);
        for place in 1..self.members.len() {
            let [from, to] =
                [next.saturating_sub(1), next].each(|own| self.waypoints_at(own)[place]);
            let path = source.bodies.path(self.members[place].body);
            let own = &mut self.members[place];
            (own.center, own.rotation) = (path.center_at(now), path.rotation_at(now));
            own.turn = from.turn + (to.turn - from.turn) * share;
            let motion = match ahead {
                _ if place > self.dynamic => (path.velocity, path.spin),
                Some(index) => self.waypoints_at(index)[place].motion,
                None => (
                    from.motion.0.lerp(to.motion.0, share),
                    from.motion.1 + (to.motion.1 - from.motion.1) * share,
                ),
            };
            self.set_motion(place, motion);
        }
        let clock = ahead.map_or(now.max(self.forced_until), |own| self.times[own].0);
        self.rewind(clock.min(self.clock));
        self.is_resuming = false;
        (self.now, self.is_fresh, self.is_on_its_own) = (now, false, true);
        self.measure();
        self.set_masses(0.0);
        self.restart_plan();
    }

    /// Takes back its share of what the joints have done since `clock`.
    fn rewind(&mut self, clock: f32) {
        let span = self.clock - self.forced_until;
        let share =
            if span > 0.0 { ((clock - self.forced_until) / span).clamp(0.0, 1.0) } else { 1.0 };
        for link in &mut self.links {
            let (own, kept) = (link.impulse, link.kept);
            link.impulse = (kept.0.lerp(own.0, share), kept.1 + (own.1 - kept.1) * share);
        }
        for drive in &mut self.drives {
            drive.spent = drive.kept + (drive.spent - drive.kept) * f64::from(share);
        }
        self.mend_after(clock);
        self.clock = clock;
        self.keep_accounts();
    }

    /// What the joints have done so far is never taken back.
    pub(crate) fn keep_accounts(&mut self) {
        self.forced_until = self.clock;
        self.links.iter_mut().for_each(|own| own.kept = own.impulse);
        self.drives.iter_mut().for_each(|own| own.kept = own.spent);
    }

    /// Changes the leg by what the joints make of some impulses, and ends it sooner if it then bends
    /// too far.
    pub(crate) fn bend_leg(&mut self, impulses: impl Iterator<Item = (usize, Twist)>) {
        self.respond(impulses);
        for (own, &change) in self.leg.iter_mut().zip(&self.shifts) {
            *own = split(plus(joined(*own), change, 1.0));
        }
        let (start, last) = (self.times[0].0, self.times.len() - 1);
        // The change was not aimed, so the end of the leg is measured.
        let shortest = SHORTEST_LEG * (self.times[last].0 - start);
        let mut seconds = self.leg_end - start;
        loop {
            self.is_forced = self.gap_after(seconds) + self.most_bend(last, seconds) > LEG_BEND;
            if !(self.is_forced && seconds > shortest) {
                return;
            }
            seconds *= 0.5;
            self.leg_end = start + seconds;
        }
    }

    /// The most share of its allowance by which any joint has opened or passed a limit, after
    /// `seconds` of the leg from the first waypoint.
    fn gap_after(&self, seconds: f32) -> f32 {
        let pose = |member: usize| {
            let (from, (velocity, spin)) = (self.waypoints[member].pose, self.leg[member]);
            let rotation = integrate_rotation(from.rotation, spin * seconds);
            DPose { position: from.position + widen(velocity * seconds), rotation }
        };
        let gap = |link: &Link| {
            let node = link.nodes[0]
                .filter(|_| link.broken_at.is_none() && link.geared.is_none())?
                as usize;
            let (own, locked) = (&self.standings[node], self.network.nodes[node].locked);
            let reading =
                link.gauge.without_angles().read(link.members.each(pose), Default::default());
            let error = |row: usize| {
                ((reading.value(row) - own.goals[row]) as f32).abs() - own.offsets[row].abs()
            };
            let squares = (0..DIM)
                .filter(|row| locked >> row & 1 != 0)
                .map(|row| error(row).max(0.0).powi(2));
            // What the last step left open is no longer to be had.
            let open = own.offsets[..DIM].iter().map(|own| own * own).sum::<f32>().sqrt();
            let spent = if self.is_anchored && open < link.allowance { open } else { 0.0 };
            Some(squares.sum::<f32>().sqrt() / (link.allowance - spent))
        };
        let overrun = |drive: &Drive| {
            let link = &self.links[drive.link];
            let reading = link.gauge.read(link.members.each(pose), link.reading.angles.values);
            let (value, [low, high]) = (reading.value(drive.coordinate), drive.given_limits());
            let offset = self.standings[drive.place[0]].offsets[drive.place[1]].abs();
            ((low - value).max(value - high) as f32 - offset) / drive.allowance as f32
        };
        let is_limited = |own: &&Drive| {
            own.limits.iter().any(|own| own.is_finite()) && self.links[own.link].broken_at.is_none()
        };
        let overruns = self.drives.iter().filter(is_limited).map(overrun);
        self.links.iter().filter_map(gap).chain(overruns).fold(0.0, f32::max)
    }

    /// Works out what some impulses on members do to all of them, with the joints as they hold.
    pub(crate) fn respond(&mut self, impulses: impl Iterator<Item = (usize, Twist)>) {
        self.shifts.clear();
        self.shifts.resize(self.members.len(), Freedoms::default());
        for (member, impulse) in impulses {
            self.shifts[member] =
                plus(self.shifts[member], self.network.masses[member].times(joined(impulse)), 1.0);
        }
        // Only the ratios matter, so each sweep is taken.
        self.network.project(&mut self.shifts, f64::MAX, |_| [0.0; 3]);
    }

    /// Whether its locks and limits leave a member no way to move under a unit `load`.
    pub(crate) fn is_unyielding(&mut self, member: usize, load: Twist) -> bool {
        if !self.is_anchored || self.may_break {
            return false;
        }
        self.release_drives();
        self.respond([(member, load)].into_iter());
        let alone = self.network.masses[member].times(joined(load));
        dot(self.shifts[member], joined(load))
            < f64::from(LEAST_MOBILITY) * dot(alone, joined(load))
    }

    pub(crate) fn response(&self, member: usize) -> Twist {
        split(self.shifts[member])
    }

    /// Gives members some impulses, within an impact. Returns whether the joints now hold otherwise.
    pub(crate) fn strike(&mut self, impulses: impl Iterator<Item = (usize, Twist)>) -> bool {
        for (member, impulse) in impulses {
            let change = self.network.masses[member].times(joined(impulse));
            self.velocities[member] = plus(self.velocities[member], change, 1.0);
        }
        self.solve()
    }

    /// Whether its numbers are in range. If not, it stands still, and the next step eases it in.
    fn is_sound(&self) -> bool {
        let last = self.waypoints_at(self.times.len() - 1).iter().map(|own| own.motion);
        last.chain(self.leg.iter().copied())
            .all(|own| own.0.length() + spin_length(own.1) <= 4.0 * LARGEST)
    }

    /// Gives its bodies the velocities that its plan ends with, and tells `turn` of their paths.
    fn hand_over(&mut self, bodies: &mut Bodies, mut turn: impl FnMut(&mut Bodies, u32, Twist)) {
        let is_sound = self.is_sound();
        for (place, end) in
            self.waypoints_at(self.times.len() - 1).iter().enumerate().skip(1).take(self.dynamic)
        {
            let [path, end] =
                if is_sound { [self.leg[place], end.motion] } else { [(Vector::ZERO, NO_SPIN); 2] };
            let own = &mut bodies.states[self.members[place].body];
            (own.velocity, own.spin) = end;
            turn(bodies, self.members[place].body, path);
        }
        if !is_sound {
            self.has_run_away = true;
            (self.is_loaded, self.is_fresh, self.leg_end) =
                (false, false, self.span.timestep as f32);
        }
    }

    /// Sets its bodies on its first leg.
    pub(crate) fn depart(&mut self, bodies: &mut Bodies) {
        let timestep = self.span.timestep as f32;
        self.hand_over(bodies, |bodies, body, motion| {
            let path = &mut bodies.paths[body as usize];
            (path.velocity, path.spin) = motion;
            path.travel = path.speed(bodies.states[body].swing_radius) * timestep;
        });
    }

    /// Turns its bodies onto a later leg.
    pub(crate) fn turn(&mut self, bodies: &mut Bodies, legs: &mut Legs, now: f32) {
        let timestep = self.span.timestep as f32;
        self.hand_over(bodies, |bodies, body, motion| {
            legs.turn(bodies, body, now, motion, timestep)
        });
    }

    /// Gives up the rest of its step to an impact zone, with the velocities that it has at `now`.
    pub(crate) fn surrender(&mut self, bodies: &mut Bodies) {
        (self.leg_end, self.touched) = (self.span.timestep as f32, Touched::Mover);
        for place in self.pushed() {
            let own = &mut bodies.states[self.members[place].body];
            (own.velocity, own.spin) = self.motion(place);
        }
    }
}
