//! The next impacts, worked out side by side before their turns.
//!
//! Any impact may reach any other through a body that it speeds up, so they take effect one at a
//! time. But most do not. A forecast solves an impact's cluster and proves the new paths, as if none
//! came before it. In its turn it is used if nothing that it read has changed, so that the bits are
//! those of one thread.

use std::mem::replace;
use std::ops::Range;

use super::body::{Bodies, Path, Response};
use super::cluster::{Access, Cluster, Outcome, Setting, Strain};
use super::dim::Vector;
use super::flush::true_normal;
use super::links::Links;
use super::proof::{Impact, Prover};
use super::state::State;
use super::zones::Zones;
use crate::base::each::Each;
use crate::base::threads::{MAY_FORK, at_hand, for_each_run, run_among};

#[cfg(test)]
thread_local! {
    /// How many forecasts this thread's steps have used.
    pub(crate) static USED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// A pair of colliders, and its first hit.
type Proof = ([u32; 2], Option<Impact>);

/// A batch takes one in this many of the impacts that wait, within bounds for each thread.
const SHARE: usize = 8;
const BATCH: (usize, usize) = (4, 64);

/// Fewer forecasts than this do not repay a fork, nor do more if less than this share is used.
const FEWEST: usize = 3;
const HOLDS: f32 = 0.7;

/// In impacts.
const LONGEST_PAUSE: usize = 63;

/// Threads write neighbouring ones, which must not share a cache line.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
struct Forecast {
    /// With its true normal, if it could be solved.
    hit: Option<Impact>,
    cluster: Cluster,
    outcome: Outcome,
    turned: Vec<(u32, Path)>,
    neighbours: Vec<[u32; 2]>,
    proofs: Vec<Proof>,
}

impl Forecast {
    /// Proves the paths that its cluster has found, in the order in which its turn will ask.
    fn prove(&mut self, State { bodies, broad, tuning, .. }: &State, prover: Prover<'_>) {
        self.turned.clear();
        self.turned.extend(self.cluster.turns().map(|(body, motion)| {
            let radius = bodies.states[body].swing_radius;
            (
                body,
                bodies.path(body).turned(prover.now..tuning.timestep, motion, Vector::ZERO, radius),
            )
        }));
        let prover = Prover { turned: &self.turned, ..prover };
        self.proofs.clear();
        for (done, (body, path)) in self.turned.iter().enumerate() {
            for &collider in &bodies.states[*body].colliders {
                broad.foresee(bodies, (collider, path), tuning, &mut self.neighbours);
                let is_wanted = |&&pair: &&[u32; 2]| {
                    let other = bodies.colliders[pair[0]].body;
                    bodies.response(pair) == Response::Collide
                        && self.turned[done..].iter().all(|own| own.0 != other)
                };
                let wanted = self.neighbours.iter().filter(is_wanted);
                self.proofs.extend(wanted.map(|&pair| (pair, prover.pair(pair, false))));
            }
        }
    }
}

/// For an awake body, the last batches in which it had a forecast, and was changed.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    claimed: u32,
    changed: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Forecasts {
    /// The impacts of the batch as the queue has them, and those that are still to come.
    asked: Vec<(Impact, Strain)>,
    due: Range<usize>,
    list: Vec<Forecast>,
    batch: u32,
    marks: Vec<Mark>,
    /// How many of the batch were used.
    used: usize,
    /// Impacts that go without after a poor batch, and how many of them are left.
    pause: usize,
    wait: usize,
    /// The proofs that hold for the present impact.
    proofs: Vec<Proof>,
}

impl Forecasts {
    pub(super) fn clear(&mut self) {
        self.marks.clear();
        (self.due, self.batch) = (0..0, 0);
    }

    /// Whether to start a batch at an impact that is past the last one. Batches pause while few of
    /// their forecasts hold, as in a crowd that chatters.
    pub(super) fn is_ready(&mut self) -> bool {
        if !self.asked.is_empty() {
            let holds = self.used as f32 > HOLDS * self.asked.len() as f32;
            self.pause =
                if holds { self.pause / 4 } else { (2 * self.pause + 1).min(LONGEST_PAUSE) };
            self.wait = if holds { 0 } else { self.pause };
            self.asked.clear();
            self.void();
        }
        self.wait = self.wait.saturating_sub(1);
        self.wait == 0
    }

    /// Starts a batch, and returns how many of the `waiting` to offer it. What they set off comes too
    /// late for it, so it takes only a share.
    pub(super) fn open(&mut self, bodies: &Bodies, waiting: usize) -> usize {
        (self.due, self.batch, self.used) = (0..0, self.batch + 1, 0);
        self.marks.resize(bodies.awake.len(), Mark::default());
        (waiting / SHARE).clamp(BATCH.0 * at_hand(), BATCH.1 * at_hand())
    }

    /// Adds an impact between awake or immovable bodies, unless an earlier one moves either.
    pub(super) fn offer(&mut self, bodies: &Bodies, impact: &Impact, strain: Strain) {
        let pair = impact.colliders.each(|own| &bodies.states[bodies.colliders[own].body]);
        let mut is_first = true;
        for own in pair.into_iter().filter(|own| own.is_dynamic()) {
            is_first &=
                replace(&mut self.marks[own.slot as usize].claimed, self.batch) != self.batch;
        }
        self.asked.extend(is_first.then_some((*impact, strain)));
    }

    /// Works out the batch, unless it is too small to repay a fork.
    pub(super) fn work_out(
        &mut self,
        state: &State,
        links: &Links,
        zones: &Zones,
        prover: Prover<'_>,
    ) {
        let count = self.asked.len();
        if count < FEWEST {
            return self.asked.clear();
        }
        self.list.resize_with(count.max(self.list.len()), Forecast::default);
        let links = links.has_all(&state.contacts).then_some(links);
        for_each_run(&mut self.list[..count], run_among(count, 8), |first, run| {
            for (own, &(impact, strain)) in run.iter_mut().zip(&self.asked[first..]) {
                let (hit, setting) = (true_normal(state, &impact), Setting { zones, strain });
                let outcome = own.cluster.resolve(Access::Shared(state, links), &hit, setting);
                let outcome = outcome.filter(|own| !own.is_jammed);
                (own.hit, own.outcome) = (outcome.map(|_| hit), outcome.unwrap_or_default());
                if own.hit.is_some() {
                    own.prove(state, Prover { now: hit.time, ..prover });
                }
            }
        });
        self.due = 0..count;
    }

    /// If the forecast of an impact still holds, gives its true normal, outcome and cluster.
    #[inline]
    pub(super) fn take(
        &mut self,
        State { bodies, contacts, .. }: &State,
        impact: &Impact,
        strain: Strain,
    ) -> Option<(Impact, Outcome, &Cluster)> {
        if !MAY_FORK {
            return None;
        }
        let place = self.due.clone().find(|&place| self.asked[place].0.is(impact))?;
        self.due.start = place + 1;
        let own = &self.list[place];
        let is_changed = |collider: u32| {
            let slot = bodies.states[bodies.colliders[collider].body].slot;
            self.marks.get(slot as usize).is_some_and(|own| own.changed == self.batch)
        };
        let hit = own.hit.filter(|_| {
            self.asked[place].1 == strain
                && self.marks.len() == bodies.awake.len()
                && !impact.colliders.into_iter().chain(own.cluster.colliders()).any(is_changed)
        })?;
        // The pair's first touch changes its contact, and so its proof.
        let begins = !own.outcome.parts
            && contacts.find(impact.colliders).is_none_or(|place| !contacts[place].touching);
        let is_own = |pair: [u32; 2]| pair.iter().all(|own| impact.colliders.contains(own));
        let holds = |(pair, _): &&Proof| !(is_changed(pair[0]) || begins && is_own(*pair));
        self.proofs.extend(own.proofs.iter().filter(holds));
        self.used += 1;
        #[cfg(test)]
        USED.set(USED.get() + 1);
        for own in
            own.cluster.bodies().map(|body| &bodies.states[body]).filter(|own| own.is_dynamic())
        {
            self.marks[own.slot as usize].changed = self.batch;
        }
        Some((hit, own.outcome, &own.cluster))
    }

    /// Takes out of `pairs` those that are proven already, and gives their hits to `push`.
    #[inline]
    pub(super) fn spare(
        &mut self,
        bodies: &Bodies,
        pairs: &mut Vec<[u32; 2]>,
        mut push: impl FnMut(Impact),
    ) {
        if !MAY_FORK || self.proofs.is_empty() {
            return;
        }
        pairs.retain(|pair| {
            let proof = self.proofs.iter().find(|own| own.0 == *pair);
            proof.and_then(|own| own.1).into_iter().for_each(|hit| push(hit.on_paths_of(bodies)));
            proof.is_none()
        });
        self.proofs.clear();
    }

    /// Takes note of bodies whose velocities or paths have changed.
    #[inline]
    pub(super) fn note(&mut self, bodies: &Bodies, changed: impl Iterator<Item = u32>) {
        if !MAY_FORK || self.due.is_empty() {
            return;
        }
        for own in changed.map(|body| &bodies.states[body]) {
            match self.marks.get_mut(own.slot as usize).filter(|_| own.is_dynamic()) {
                Some(mark) => mark.changed = self.batch,
                // Walls are found by searches, which leave no list of what they read.
                None => self.void(),
            }
        }
    }

    /// Drops all, after a change that any of them may depend on.
    pub(super) fn void(&mut self) {
        self.due = 0..0;
        self.proofs.clear();
    }
}
