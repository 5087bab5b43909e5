//! Following a change down the hierarchy.

use bevy_ecs::prelude::*;

use super::Syncer;
use super::state::{Changes, Node, Spec, SpecRefItem};
use crate::Error;

impl Syncer<'_, '_> {
    /// Takes in an entity that may have changed, and what follows from that beneath it.
    pub(super) fn visit(&mut self, entity: Entity, is_respecified: bool) {
        let changes = if is_respecified { self.read(entity) } else { Some(Changes::empty()) };
        if let Some(changes) = changes {
            let inherited = self.apply(entity, changes);
            self.descend(entity, inherited);
        }
    }

    pub(super) fn descend(&mut self, entity: Entity, inherited: Changes) {
        let (mut next, mut stack) = (Some((entity, inherited)), Vec::new());
        while let Some((parent, inherited)) = next {
            if !inherited.is_empty() {
                stack.extend(self.children(parent).rev().map(|child| (child, inherited)));
            }
            next = stack.pop().map(|(child, changes)| (child, self.apply(child, changes)));
        }
    }

    /// Those that have a node.
    pub(super) fn children(&self, parent: Entity) -> impl DoubleEndedIterator<Item = Entity> {
        let children = self.family.get(parent).ok().and_then(|own| own.1);
        let nodes = &self.physics.links.nodes;
        let is_linked =
            move |child: &Entity| nodes.get(child).is_some_and(|own| own.parent == Some(parent));
        children.into_iter().flat_map(|own| own.iter()).filter(is_linked)
    }

    /// Copies an entity's components to its node, if it is to have one.
    fn read(&mut self, entity: Entity) -> Option<Changes> {
        let nodes = &mut self.physics.links.nodes;
        let is_needed = |now: &SpecRefItem| !now.is_empty() || nodes.contains_key(&entity);
        let Some((now, is_disabled)) = self.specs.get(entity).ok().filter(|own| is_needed(&own.0))
        else {
            self.forget(entity);
            return None;
        };
        let node = nodes.entry(entity).or_default();
        let was_owner = node.spec.body.is_some();
        let mut changes = Spec::read(&mut node.spec, &now);
        if was_owner != node.spec.body.is_some() {
            changes |= Changes::OWNER;
        }
        let is_disabled = is_disabled || node.spec.disabled.is_some();
        if is_disabled != std::mem::replace(&mut node.is_disabled, is_disabled) {
            changes |= Changes::BODY | Changes::TIES;
        }
        if now.is_empty() {
            changes |= Changes::TIES;
        }
        if self.link_parents(entity) {
            changes |= Changes::INHERITED | Changes::PARENT;
        }
        Some(changes)
    }

    /// Points a node at its parent, making nodes for all above it. Returns whether that is a change.
    fn link_parents(&mut self, entity: Entity) -> bool {
        let links = &mut self.physics.links;
        let (mut child, mut is_changed) = (entity, false);
        loop {
            let parent = self.family.get(child).ok().and_then(|own| own.0).map(ChildOf::parent);
            let parent = parent.filter(|&own| self.family.contains(own));
            let is_loop = links.lineage(parent).any(|(own, _)| own == child);
            let outcome =
                if is_loop { Err(Error::new("it is its own ancestor")) } else { Ok(parent) };
            let parent = self.faults.check(child, "ChildOf", outcome).flatten();
            let node = links.nodes.entry(child).or_default();
            is_changed |= std::mem::replace(&mut node.parent, parent) != parent;
            let Some(parent) = parent.filter(|own| !links.nodes.contains_key(own)) else {
                return is_changed;
            };
            let transform = self.motion.get(parent).map(|own| *own.0).unwrap_or_default();
            links.nodes.insert(parent, Node { transform, ..Node::default() });
            child = parent;
        }
    }

    /// Brings the simulation in line with a node. Returns what its children have to look at.
    pub(super) fn apply(&mut self, entity: Entity, mut changes: Changes) -> Changes {
        let Some(node) = self.physics.links.nodes.get_mut(&entity) else { return Changes::empty() };
        let transform = self.motion.get(entity).map(|own| *own.0).unwrap_or_default();
        if std::mem::replace(&mut node.transform, transform) != transform && node.body.is_none() {
            changes |= Changes::PLACE;
        }
        changes = self.update_body(entity, changes);
        if !changes.is_empty() {
            self.update_collider(entity, changes);
        }
        if changes.contains(Changes::TIES) {
            self.physics.links.unfinished.push(entity);
        }
        changes & Changes::INHERITED
    }

    /// Drops a node that has neither physics nor children. That waits for a full sync, since Bevy
    /// takes `Children` away for a moment when an only child is given the same parent again.
    pub(super) fn prune(&mut self, entity: Entity) {
        let is_bare = self.specs.get(entity).is_ok_and(|own| own.0.is_empty());
        if is_bare && self.family.get(entity).is_ok_and(|own| own.1.is_none()) {
            self.forget(entity);
        }
    }

    fn forget(&mut self, entity: Entity) {
        self.remove_joint(entity);
        self.remove_body(entity);
        self.remove_collider(entity);
        self.physics.links.nodes.remove(&entity);
        self.faults.forget(entity);
    }
}
