//! Certifying the solver's paths: every pair that may meet, on all threads.

use std::ops::Range;

use super::body::Bodies;
use super::narrow_phase::Contacts;
use super::policy::Policy;
use super::proof::{Impact, Prover};
use super::solver::Support;
use crate::base::threads::{Gather, run_among};
use crate::base::tuning::Tuning;

/// Pairs for one thread at a time.
const RUN: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sweep {
    /// The first hit of each pair that has one, the earliest first, and then in order of id.
    pub(crate) hits: Vec<Impact>,
    gather: Gather<Impact>,
}

impl Sweep {
    /// Tests the contacts, and the `pairs` that have none. `again`, it tests only those whose paths
    /// the solver has changed.
    pub(crate) fn certify(
        &mut self,
        bodies: &Bodies,
        pairs: &[[u32; 2]],
        contacts: &Contacts,
        supports: &[Support],
        tuning: &Tuning,
        again: bool,
    ) {
        let policy =
            Policy { bodies, supports, tuning, is_after_impact: false, is_pinched: &|_| false };
        let prover = Prover { bodies, contacts, tuning, policy, now: 0.0, turned: &[] };
        let is_fresh = |&collider: &u32| {
            let slot = bodies.states[bodies.colliders[collider].body].slot;
            supports.get(slot as usize).is_some_and(|own| own.is_fresh)
        };
        let is_due = |pair: [u32; 2]| !again || pair.iter().any(is_fresh);
        let clearance = tuning.clearance_at(bodies.fineness.recip());
        let all_calm =
            bodies.awake.iter().all(|&body| 2.0 * bodies.path(body).travel < 0.99 * clearance);
        let (known, pairs) = (contacts.len(), if all_calm { &[] } else { pairs });
        let count = known + pairs.len();
        self.gather.fill(count, run_among(count, RUN), |Range { start, end }, found| {
            for contact in contacts[start.min(known)..end.min(known)]
                .iter()
                .filter(|own| is_due(own.colliders))
            {
                found.extend(prover.contact(contact));
            }
            bodies.read_ahead(&pairs[start.max(known) - known..end.max(known) - known], |pair| {
                if is_due(pair) {
                    found.extend(prover.pair(pair, true));
                }
            });
        });
        self.hits.retain(|hit| !is_due(hit.colliders));
        self.hits.extend(self.gather.drain());
        // Times are not negative, so their bits sort as they do. A pair may be listed twice.
        self.hits.sort_unstable_by_key(Impact::key);
        self.hits.dedup_by_key(|hit| hit.colliders);
    }
}
