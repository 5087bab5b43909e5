//! The plugin's working memory.

use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::EntityIndexMap;
use bevy_ecs::prelude::*;

use super::events::Happening;
use super::recent_shapes::RecentShapes;
use super::state::{Clock, Physics};

/// Calls back with each entity whose component of one type has changed after a tick, or at all.
pub(super) type Scan = Box<dyn FnMut(&World, Option<Tick>, &mut dyn FnMut(Entity)) + Send + Sync>;

/// No result depends on it, so a rollback leaves it alone.
#[derive(Resource)]
pub(super) struct Watch {
    /// The tick of the last full sync.
    pub(super) since: Tick,
    /// How many syncs there have been.
    pub(super) count: u64,
    /// The entities to look at, in order, and whether more than their motion may have changed.
    pub(super) dirty: EntityIndexMap<bool>,
    /// Each with whether its component is in a [`Spec`](super::state::Spec).
    pub(super) scans: Vec<(Scan, bool)>,
    pub(super) clock: Clock,
    /// How many times the fixed schedule has begun since it last took a step.
    pub(super) rewinds: u8,
    pub(super) interpolates: bool,
    pub(super) happenings: Vec<Happening>,
    pub(super) shapes: RecentShapes,
    /// Takes in the entities that a command has touched.
    pub(super) absorb: fn(&mut World),
}

impl Watch {
    /// It is stopped too once a run condition has held back a step.
    pub(super) fn clock(&self) -> Clock {
        let is_held = self.rewinds > u8::from(self.clock == Clock::Step);
        if is_held { Clock::STOPPED } else { self.clock }
    }

    /// Whether this is the resource of the last sync, and not an earlier one that was put back.
    pub(super) fn knows(&self, physics: &Physics, world: &World) -> bool {
        physics.stamp == Some((world.id(), self.count))
    }
}
