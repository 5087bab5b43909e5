//! Dealing islands out among the threads.
//!
//! Islands have no dynamic body in common, and a manifold's colour depends only on its own island.
//! So each comes out the same in any company, and a share waits for no other until it ends.

use super::Problem;
use super::effort::{Island, Method};
use super::entry::Entry;
use super::soft_step::SoftStep;
use crate::base::threads::{at_hand, for_each_run};

/// Manifolds at the least effort: a smaller share would leave lanes empty, and not repay a fork.
const LEAST_COST: u32 = 96;

#[derive(Clone, Debug, Default)]
struct Share {
    entries: Vec<Entry>,
    soft_step: SoftStep,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shares {
    list: Vec<Share>,
    /// For each island, its share.
    places: Vec<usize>,
}

impl Shares {
    /// Solves the islands that are due at one level of effort. These are their `entries`.
    pub(super) fn solve(
        &mut self,
        problem: &mut Problem<'_>,
        entries: &[Entry],
        level: u8,
        islands: &mut [Island],
    ) {
        let count = self.deal(islands, level);
        if self.list.len() < count {
            self.list.resize_with(count, Share::default);
        }
        let shares = &mut self.list[..count];
        if let [Share { soft_step, .. }] = shares {
            soft_step.enrol(problem, entries);
            soft_step.solve(problem, (entries, islands), level);
            return soft_step.finish(problem, (entries, islands), level);
        }
        shares.iter_mut().for_each(|own| own.entries.clear());
        for entry in entries {
            shares[self.places[entry.island as usize]].entries.push(*entry);
        }
        shares.iter_mut().for_each(|own| own.soft_step.enrol(problem, &own.entries));
        for_each_run(shares, 1, |_, run| {
            for Share { entries, soft_step } in run {
                soft_step.solve(problem, (entries, islands), level);
            }
        });
        for Share { entries, soft_step } in shares {
            soft_step.finish(problem, (entries, islands), level);
        }
    }

    /// Cuts the islands into shares of about equal cost, and returns how many there are.
    fn deal(&mut self, islands: &[Island], level: u8) -> usize {
        let threads = at_hand() as u32;
        if threads == 1 {
            return 1;
        }
        let cost = |own: &Island| {
            if own.due_method() == Some(Method::Soft { level }) { own.cost() } else { 0 }
        };
        let (total, most) =
            islands.iter().map(cost).fold((0, 0), |(sum, most), own| (sum + own, own.max(most)));
        let count = (total / (LEAST_COST >> level.min(1))).min(2 * threads);
        // One that outweighs the rest is shared by its colours.
        if count < 2 || most > total - total / 4 {
            return 1;
        }
        let (each, mut before) = (total.div_ceil(count), 0);
        self.places.clear();
        self.places.extend(islands.iter().map(cost).map(|own| {
            before += own;
            ((before - own / 2).saturating_sub(1) / each) as usize
        }));
        count as usize
    }
}
