//! The mechanisms that an impact strikes. Each answers as one body.

use super::super::body::BodyKind;
use super::super::constraint::{Coupled, System};
use super::super::joint::Twist;
use super::super::mechanism::{Mechanism, Touched};
use super::{Access, Cluster, Member, Setting, State};
use crate::base::each::Each;
use crate::base::tuning::{COUPLED_ROUNDS, COUPLED_SWEEPS, STRUCK_BODIES};

#[derive(Clone, Debug, Default)]
pub(super) struct Struck {
    /// They are out of the world's list until the impact is over.
    taken: Vec<(u32, Mechanism)>,
    /// For each member of the cluster so far: its mechanism among those, and its place there.
    seats: Vec<Option<(usize, usize)>>,
    /// For each row, the impulse that the mechanisms have had.
    given: Vec<f32>,
    /// How many rows the matrix is of, while the joints hold as they did.
    measured: Option<usize>,
    coupled: Coupled,
    /// Whether the solve is for their paths.
    is_on_legs: bool,
}

impl Cluster {
    /// Takes the mechanisms of the members that are new, as they move at this instant.
    pub(super) fn take_mechanisms(
        &mut self,
        access: &mut Access<'_>,
        setting: Setting<'_>,
    ) -> Option<()> {
        while let Some(member) = self
            .members
            .get(self.struck.seats.len())
            .filter(|_| !access.state().mechanisms.is_empty())
        {
            let Some((index, place)) =
                access.state().mechanisms.seat(member.body).filter(|_| member.is_free)
            else {
                self.struck.seats.push(None);
                continue;
            };
            let Access::Sole(state, _) = access else { return None };
            let known = self.struck.taken.iter().position(|own| own.0 == index);
            let taken = known.unwrap_or(self.struck.taken.len());
            if known.is_none() {
                let mut own = std::mem::take(&mut state.mechanisms[index]);
                own.resume(self.now, state.mechanism_source());
                own.begin_impact();
                own.solve();
                // Bodies that were added together lie together, and their contacts may matter.
                let first = place.saturating_sub(STRUCK_BODIES / 2);
                own.bodies()
                    .skip(first)
                    .take(STRUCK_BODIES)
                    .for_each(|body| _ = self.member(state, body, setting));
                self.struck.taken.push((index, own));
            }
            let (seat, motion) =
                (self.struck.seats.len(), self.struck.taken[taken].1.motion(place));
            let (member, own) = (&mut self.members[seat], &mut self.system.bodies[seat]);
            (member.pending, member.lead, member.flies, member.is_jointed) =
                (Default::default(), Default::default(), false, true);
            ((own.velocity, own.spin), own.free) = (motion, motion);
            self.struck.seats.push(Some((taken, place)));
        }
        Some(())
    }

    /// Turns the mechanisms onto their new legs, and tells `turned` of each.
    pub(in super::super) fn release_mechanisms(
        &mut self,
        state: &mut State,
        mut turned: impl FnMut(&mut State, u32),
    ) {
        let is_inert =
            |own: &Member| own.is_jointed || state.bodies.states[own.body].kind == BodyKind::Static;
        let is_ground =
            self.struck.taken.len() == 1 && !self.is_fed && self.members.iter().all(is_inert);
        for (index, mut own) in self.struck.taken.drain(..) {
            own.note_touch(if is_ground { Touched::Ground } else { Touched::Mover });
            state.mechanisms[index] = own;
            turned(state, index);
        }
    }
}

impl Struck {
    pub(super) fn clear(&mut self) {
        self.seats.clear();
        self.given.clear();
        (self.measured, self.is_on_legs) = (None, false);
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.taken.is_empty()
    }

    /// Ends the solve for the velocities. Each mechanism finds its next leg as if it were free.
    pub(super) fn start_legs(&mut self, system: &mut System) {
        for (_, own) in &mut self.taken {
            own.end();
            own.keep_accounts();
            own.fly_struck_leg();
        }
        (self.measured, self.is_on_legs) = (None, true);
        self.given.clear();
        self.show(system);
    }

    /// Solves the system's contacts through the joints.
    pub(super) fn solve(&mut self, system: &mut System, precision: f32) -> bool {
        self.give(system);
        let is_needed = |own| {
            system
                .speeds(own)
                .zip(&system.rows[system.constraints[own].normals()])
                .any(|(speed, row)| speed < row.target - precision)
        };
        if self.is_on_legs && !(0..system.constraints.len()).any(is_needed) {
            return true;
        }
        for _ in 0..COUPLED_ROUNDS {
            if self.measured.replace(system.rows.len()) != Some(system.rows.len()) {
                self.measure(system);
            }
            let is_met = self.coupled.solve(system, precision, COUPLED_SWEEPS);
            self.give(system);
            if self.measured.is_some() {
                return is_met;
            }
        }
        false
    }

    fn measure(&mut self, system: &System) {
        let Self { taken, seats, coupled, .. } = self;
        coupled.measure(system, |pair, loads, responses| {
            for (index, (_, own)) in taken.iter_mut().enumerate() {
                let mut on_it = on_mechanism(seats, index, pair, loads).peekable();
                if on_it.peek().is_some() {
                    own.respond(on_it);
                    for (response, seat) in responses.iter_mut().zip(&*seats) {
                        *response = seat
                            .filter(|seat| seat.0 == index)
                            .map_or(*response, |seat| own.response(seat.1));
                    }
                }
            }
        });
    }

    /// Gives the mechanisms the impulses that they have not had, and the system what they make of them.
    fn give(&mut self, system: &mut System) {
        self.given.resize(system.rows.len(), 0.0);
        for (index, (_, own)) in self.taken.iter_mut().enumerate() {
            let changes = system
                .live_rows()
                .map(|(row, pair)| (row, pair, system.rows[row].impulse - self.given[row]));
            let mut loads = changes
                .filter(|own| own.2 != 0.0)
                .flat_map(|(row, pair, change)| {
                    on_mechanism(
                        &self.seats,
                        index,
                        pair,
                        system.loads(row).each(|own| (own.0 * change, own.1 * change)),
                    )
                })
                .peekable();
            if loads.peek().is_none() {
                continue;
            }
            if self.is_on_legs {
                own.bend_leg(loads);
            } else if own.strike(loads) {
                self.measured = None;
            }
        }
        self.given.iter_mut().zip(&system.rows).for_each(|(given, row)| *given = row.impulse);
        self.show(system);
    }

    fn show(&self, system: &mut System) {
        for (own, seat) in system.bodies.iter_mut().zip(&self.seats) {
            let Some((mechanism, place)) = seat.map(|seat| (&self.taken[seat.0].1, seat.1)) else {
                continue;
            };
            (own.velocity, own.spin) =
                if self.is_on_legs { mechanism.leg(place) } else { mechanism.motion(place) };
        }
    }
}

/// Those of a row's loads that are on one mechanism, each with its place there.
fn on_mechanism(
    seats: &[Option<(usize, usize)>],
    mechanism: usize,
    pair: [usize; 2],
    loads: [Twist; 2],
) -> impl Iterator<Item = (usize, Twist)> + use<> {
    let places = pair.each(|body| seats[body].filter(|own| own.0 == mechanism));
    places.into_iter().zip(loads).filter_map(|(seat, load)| Some((seat?.1, load)))
}
