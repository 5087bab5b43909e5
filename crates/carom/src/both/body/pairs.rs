//! What holds between two bodies or colliders, before any look at their shapes.

use super::dim::Vector;
use super::{Bodies, BodyKind, Part, Response};
use crate::base::each::Each;
use crate::base::id::pair_key;
use crate::base::sort;
use crate::base::tuning::{Tolerance, Tuning};

impl Bodies {
    pub(crate) fn set_ignored(&mut self, pair: [u32; 2], ignored: bool) {
        let key = pair_key(pair);
        let changed = if ignored { self.ignored.insert(key) } else { self.ignored.remove(&key) };
        for [body, other] in [pair, [pair[1], pair[0]]] {
            let list = &mut self.states[body].ignored;
            match (changed, ignored) {
                (true, true) => list.push(other),
                (true, false) => list.retain(|listed| *listed != other),
                (false, _) => {}
            }
        }
    }

    /// Fills the set of ignored pairs from the bodies' lists. Returns whether those agree.
    pub(crate) fn index_ignored(&mut self) -> bool {
        let lists = self.states.indices().map(|body| (body, &self.states[body].ignored));
        let mut pairs: Vec<_> =
            lists.flat_map(|(body, list)| list.iter().map(move |&other| [body, other])).collect();
        sort::by_key(&mut pairs, |&pair| (pair_key(pair), pair));
        let (twins, odd) = pairs.as_chunks();
        odd.is_empty()
            && twins.iter().all(|&[[a, b], twin]| {
                a < b && twin == [b, a] && self.ignored.insert(pair_key(twin))
            })
    }

    /// Counts one more or one less joint that keeps a pair from colliding. Returns whether that was
    /// the first or the last.
    pub(crate) fn set_jointed(&mut self, pair: [u32; 2], is_joined: bool) -> bool {
        let count = self.jointed.entry(pair_key(pair)).or_default();
        *count = if is_joined { *count + 1 } else { *count - 1 };
        match *count {
            0 => self.jointed.remove(&pair_key(pair)).is_some(),
            count => count == 1 && is_joined,
        }
    }

    /// Whether the filters of two colliders let them meet.
    #[inline(always)]
    pub(crate) fn may_meet(&self, [a, b]: [u32; 2]) -> bool {
        let (a, b) = (&self.colliders[a], &self.colliders[b]);
        a.meets(b)
            && (self.ignored.is_empty() || !self.ignored.contains(&pair_key([a.body, b.body])))
            && (self.jointed.is_empty() || !self.jointed.contains_key(&pair_key([a.body, b.body])))
    }

    #[inline(always)]
    pub(crate) fn response(&self, pair: [u32; 2]) -> Response {
        let [a, b] = pair.each(|collider| &self.colliders[collider]);
        if !self.may_meet(pair) || (a.kind == BodyKind::Static && b.kind == BodyKind::Static) {
            Response::None
        } else if a.given.sensor | b.given.sensor | !(a.kind.is_pushed() | b.kind.is_pushed()) {
            Response::Watch
        } else {
            Response::Collide
        }
    }

    /// Whether the colliders of two parts still exist, and still answer each other with `response`.
    #[inline]
    pub(crate) fn still_respond(&self, parts: &[Part; 2], response: Response) -> bool {
        match parts.each(|part| self.colliders.find(part.collider.0)) {
            [Some(a), Some(b)] => self.response([a, b]) == response,
            _ => false,
        }
    }

    /// Whether two colliders are in a tangle, and so pass through each other.
    #[inline(always)]
    pub(crate) fn are_tangled(&self, pair: [u32; 2]) -> bool {
        self.any_tangled && pair.iter().all(|&collider| self.is_tangled(collider))
    }

    #[inline(always)]
    pub(crate) fn is_tangled(&self, collider: u32) -> bool {
        self.states[self.colliders[collider].body].history.is_tangled
    }

    /// The order of a pair in its contact and its impacts, whichever way it was found.
    #[inline(always)]
    pub(crate) fn larger_first(&self, [i, j]: [u32; 2]) -> [u32; 2] {
        let rank = |index: u32| (self.colliders[index].outer_radius, !index);
        if rank(i) >= rank(j) { [i, j] } else { [j, i] }
    }

    #[inline(always)]
    pub(crate) fn tolerance(&self, pair: [u32; 2], tuning: &Tuning) -> Tolerance {
        let [a, b] = pair.each(|collider| &self.colliders[collider]);
        let far = self.apart([a.body, b.body]).abs().max_element();
        let has_ball = [a, b].iter().any(|own| own.is_round && own.kind == BodyKind::Dynamic);
        tuning.tolerance(a.thickness.min(b.thickness), has_ball, far)
    }

    /// Whether two bodies meet inside a crowd, where no single hit can be told from the rest.
    #[inline(always)]
    pub(crate) fn in_crowd(&self, pair: [u32; 2]) -> bool {
        let [a, b] = pair.each(|body| &self.states[body]);
        let is_wall = |kind| matches!(kind, BodyKind::Static | BodyKind::Kinematic);
        (a.history.is_crowded | is_wall(a.kind)) & (b.history.is_crowded | is_wall(b.kind))
    }

    /// The acceleration with which either body would come back, if it left the other along
    /// `normal`.
    #[inline]
    pub(crate) fn pressing(&self, pair: [u32; 2], normal: Vector, gravity: Vector) -> f32 {
        let [a, b] = pair.each(|body| self.states[body].acceleration(gravity).dot(normal));
        a.max(-b).max(0.0)
    }
}
