//! Work on the impacts that are to come, which changes no result.

use super::cluster::Strain;
use super::impacts::{Impacts, Scene, is_pinched, islands_of, prover, strain};
use super::proof::Impact;
use super::solver::Support;
use super::state::State;
use crate::base::cache::{prefetch, prefetch_at};
use crate::base::id::NONE;

impl Impacts {
    /// Shares out the work of `first` and of the impacts that wait behind it, once the last
    /// batch is done.
    pub(super) fn forecast(&mut self, scene: &mut Scene<'_>, first: &Impact, foreseen: &[Impact]) {
        if self.coming.last().is_some_and(|last| first.key() <= last.key())
            || !self.forecasts.is_ready()
        {
            return;
        }
        let Scene { state, supports, .. } = scene;
        self.coming.clear();
        self.coming.push(*first);
        self.queue.peek(
            foreseen,
            self.forecasts.open(&state.bodies, self.queue.len(foreseen)),
            &mut self.coming,
        );
        for impact in &self.coming {
            if let Some(strain) = self.expected_strain(state, supports, impact) {
                self.forecasts.offer(&state.bodies, impact, strain);
            }
        }
        let is_pinched = &|body| is_pinched(&self.ledgers, &state.bodies, body);
        self.forecasts.work_out(
            state,
            &self.links,
            &self.zones,
            prover(state, supports, is_pinched, 0.0),
        );
    }

    /// What an impact will be solved under, if it is one that a forecast can serve.
    fn expected_strain(
        &self,
        state: &State,
        supports: &[Support],
        impact: &Impact,
    ) -> Option<Strain> {
        let pair = impact.bodies_if_due(&state.bodies)?;
        let is_hurried = self.is_spent(islands_of(&state.bodies, supports, pair));
        let mut ledgers = self.ledgers_of(&state.bodies, pair);
        for (body, ledger) in pair.into_iter().zip(&mut ledgers) {
            let own = &state.bodies.states[body];
            let is_plain = || {
                own.is_awake()
                    && state.mechanisms.seat(body).is_none()
                    && !self.zones.holds(own.slot)
            };
            if own.kind.is_pushed()
                && !(own.is_dynamic()
                    && is_plain()
                    && ledger.charge(state, body, impact, is_hurried))
            {
                return None;
            }
        }
        Some(strain(ledgers, is_hurried))
    }

    /// Starts to fetch what the next impacts need. Each link of a chain of indices takes a turn.
    pub(super) fn read_ahead(&self, State { bodies, broad, .. }: &State, foreseen: &[Impact]) {
        let coming =
            |turns| self.queue.coming(foreseen, turns).into_iter().flat_map(|own| own.colliders);
        for collider in coming(2) {
            prefetch(&bodies.colliders[collider]);
            broad.prefetch(collider);
        }
        for body in coming(1).map(|collider| bodies.colliders[collider].body) {
            prefetch(&bodies.states[body]);
            prefetch(bodies.path(body));
        }
        for collider in coming(0) {
            let slot = bodies.states[bodies.colliders[collider].body].slot;
            prefetch_at(&self.ledgers, slot as usize);
            if slot != NONE {
                broad.prefetch_around(collider);
            }
        }
    }
}
