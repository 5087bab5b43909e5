//! The broad phase as bytes. Its history decides what an edit wakes, and the order of events.

use super::body::{Bodies, Response};
use super::math::{Aabb, checked_position};
use super::{BroadPhase, Place, Proxy};
use crate::base::codec::{Read, Reader, Stored, damaged, ensure};
use crate::base::id::NONE;
use crate::base::sort;
use crate::base::tuning::Tuning;

const NOWHERE: Proxy = Proxy { bounds: Aabb::EMPTY, place: Place::Nowhere, moved: false };

impl BroadPhase {
    /// Forgets every collider, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        let Self { proxies, hashed, loose, resting, moved, moving, .. } = self;
        proxies.clear();
        [hashed, moved, moving].into_iter().for_each(Vec::clear);
        [loose, resting].into_iter().for_each(|tree| tree.clear());
        [&mut self.colliding, &mut self.watched, &mut self.apart].into_iter().for_each(Vec::clear);
        self.hash.rebuild_from(&[]);
        (self.anchor, self.is_pile, self.age, self.changes, self.edited) = Default::default();
    }

    /// Fills an empty one from the bodies alone.
    pub(crate) fn place_all(&mut self, bodies: &Bodies, tuning: &Tuning) {
        enabled(bodies).for_each(|collider| self.place(bodies, collider, tuning));
    }

    pub(crate) fn write(&self, bodies: &Bodies, to: &mut Vec<u8>) {
        let Self { anchor, is_pile, age, changes, edited, .. } = *self;
        (((anchor, is_pile), (age, changes)), edited).write(to);
        enabled(bodies).for_each(|collider| self.bounds(collider).write(to));
        self.hashed.write(to);
        // The boxes of those that have left the hash still shape its cells.
        let mut left: Vec<_> =
            self.hash.boxes().filter(|&(item, _)| self.hashed[item as usize] == NONE).collect();
        sort::by_key(&mut left, |own| own.0);
        left.iter().for_each(|own| own.1.write(to));
        [&self.loose, &self.resting].into_iter().for_each(|tree| tree.write(to));
        [&self.moved, &self.moving].into_iter().for_each(|list| list.write(to));
        [&self.colliding, &self.watched, &self.apart].into_iter().for_each(|list| list.write(to));
    }

    /// Fills an empty one.
    pub(crate) fn read(&mut self, from: &mut Reader<'_>, bodies: &Bodies) -> Read<()> {
        (((self.anchor, self.is_pile), (self.age, self.changes)), self.edited) = from.get()?;
        checked_position("anchor", self.anchor)?;
        ensure(self.age <= 2 && self.changes < 1 << 30, "the broad phase is too old")?;
        self.proxies.resize(bodies.colliders.capacity(), NOWHERE);
        for collider in enabled(bodies) {
            self.proxies[collider as usize].bounds = from.get()?;
        }
        self.read_places(from, bodies)?;
        from.refill(&mut self.moved)?;
        for &collider in &self.moved {
            let proxy = self.proxies.get_mut(collider as usize).filter(|own| !own.moved);
            proxy.ok_or_else(|| damaged("a moved collider is unknown or listed twice"))?.moved =
                true;
        }
        from.refill(&mut self.moving)?;
        ensure(self.moving.is_empty() || self.lists_the_awake(bodies), "the awake are miscounted")?;
        let count = self.proxies.len() as u32;
        for (list, response) in [
            (&mut self.colliding, Response::Collide),
            (&mut self.watched, Response::Watch),
            (&mut self.apart, Response::Collide),
        ] {
            from.refill(list)?;
            ensure(list.as_flattened().iter().all(|&own| own < count), "a pair is of no collider")?;
            self.edited = self.edited || list.iter().any(|&pair| bodies.response(pair) != response);
        }
        Ok(())
    }

    fn read_places(&mut self, from: &mut Reader<'_>, bodies: &Bodies) -> Read<()> {
        let Self { proxies, hashed, boxes, hash, loose, resting, .. } = self;
        let mut settle = |collider: u32, place: Place| -> Read<Aabb> {
            let proxy = proxies.get_mut(collider as usize).filter(|own| {
                let is_awake = || bodies.states[bodies.colliders[collider].body].is_awake();
                own.place == Place::Nowhere
                    && bodies.colliders[collider].enabled
                    && (matches!(place, Place::Resting(_)) || is_awake())
            });
            let proxy = proxy.ok_or_else(|| damaged("a collider is in the wrong place"))?;
            proxy.place = place;
            Ok(proxy.bounds)
        };
        from.refill(hashed)?;
        boxes.clear();
        for (item, &collider) in (0..).zip(&*hashed) {
            boxes.push(if collider == NONE {
                from.get()
            } else {
                settle(collider, Place::Hash(item))
            }?);
        }
        hash.rebuild_from(boxes);
        loose.read(from, &mut |collider, leaf| settle(collider, Place::Loose(leaf)))?;
        resting.read(from, &mut |collider, leaf| settle(collider, Place::Resting(leaf)))?;
        let is_placed = |collider: u32| proxies[collider as usize].place != Place::Nowhere;
        ensure(enabled(bodies).all(is_placed), "a collider is nowhere")
    }

    fn lists_the_awake(&self, bodies: &Bodies) -> bool {
        let mut unlisted = vec![false; self.proxies.len()];
        let awake = bodies.awake.iter().flat_map(|&body| &bodies.states[body].colliders);
        awake.map(|&collider| unlisted[collider as usize] = true).count() == self.moving.len()
            && self
                .moving
                .iter()
                .all(|&own| unlisted.get_mut(own as usize).is_some_and(std::mem::take))
    }
}

fn enabled(bodies: &Bodies) -> impl Iterator<Item = u32> {
    bodies.colliders.indices().filter(|&collider| bodies.colliders[collider].enabled)
}
