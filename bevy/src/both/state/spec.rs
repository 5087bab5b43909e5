//! The physics components of one entity, as the plugin last read them.
//!
//! Comparing with this copy tells what the game has edited. Writing it back undoes the edits that a
//! rollback has left behind.

use std::sync::Arc;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_reflect::GetTypeRegistration;
use serde::{Deserialize, Serialize};

use super::Collider;
use super::components::*;

bitflags::bitflags! {
    /// What has to be looked at again for an entity.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Changes: u8 {
        /// Its transform, or one above it.
        const PLACE = 1;
        /// Which bodies there are at and above it, or their kinds.
        const OWNER = 1 << 1;
        /// The options of its collider, or those that it inherits.
        const SURFACE = 1 << 2;
        const SHAPE = 1 << 3;
        const BODY = 1 << 4;
        /// What names other entities: its joint, or the bodies that it ignores.
        const TIES = 1 << 5;
        /// Its own parent is another.
        const PARENT = 1 << 6;
        /// Only what was refused before.
        const RETRY = 1 << 7;

        const INHERITED = Self::PLACE.bits() | Self::OWNER.bits() | Self::SURFACE.bits();
    }
}

/// Something to do for each type of component in a [`Spec`].
pub(crate) trait EachComponent {
    fn visit<C: Component + GetTypeRegistration>(&mut self);
}

macro_rules! spec {
    ($($field:ident: $component:ty => [$($change:ident)?],)*) => {
        /// Few are present, so each is boxed.
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        pub(crate) struct Spec {
            $(pub(crate) $field: Option<Box<$component>>,)*
        }

        #[derive(QueryData)]
        pub(crate) struct SpecRef {
            $($field: Option<&'static $component>,)*
        }

        impl SpecRefItem<'_, '_> {
            pub(crate) fn is_empty(&self) -> bool {
                $(self.$field.is_none())&&*
            }
        }

        impl Spec {
            pub(crate) fn for_each_type(each: &mut impl EachComponent) {
                $(each.visit::<$component>();)*
            }

            /// Copies what differs.
            pub(crate) fn read(spec: &mut Arc<Self>, now: &SpecRefItem<'_, '_>) -> Changes {
                let mut changes = Changes::empty();
                $(if spec.$field.as_deref() != now.$field {
                    Arc::make_mut(spec).$field = now.$field.cloned().map(Box::new);
                    $(changes |= Changes::$change;)?
                })*
                changes
            }

            /// Makes an entity's components equal to these, but for those that `edits` spares.
            pub(crate) fn write(&self, entity: &mut EntityWorldMut<'_>, edits: &Edits) {
                $(edits.restore(entity, self.$field.as_deref());)*
            }

            pub(crate) fn map_entities(&mut self, mapper: &mut impl EntityMapper) {
                $(if let Some(own) = self.$field.as_deref_mut() {
                    <$component as Component>::map_entities(own, mapper);
                })*
            }
        }
    };
}

spec! {
    body: RigidBody => [BODY],
    character: Character => [BODY],
    mass: Mass => [BODY],
    center_of_mass: CenterOfMass => [BODY],
    damping: Damping => [BODY],
    gravity_scale: GravityScale => [BODY],
    locked_axes: LockedAxes => [BODY],
    no_interpolation: NoInterpolation => [BODY],
    disabled: PhysicsDisabled => [],
    ignored: IgnoreCollisions => [TIES],
    joint: Joint => [TIES],
    collider: Collider => [SHAPE],
    material: PhysicsMaterial => [SURFACE],
    density: Density => [SURFACE],
    layers: CollisionLayers => [SURFACE],
    sensor: Sensor => [SURFACE],
    one_way: OneWay => [SURFACE],
    vehicle: Vehicle => [],
    controls: Controls => [],
    ragdoll: Ragdoll => [],
    ragdoll_pose: RagdollPose => [],
}

/// Tells what the game has done to an entity since the last sync, which a rollback leaves alone.
pub(crate) struct Edits {
    pub(crate) since: Tick,
    /// A removal leaves no tick, so any that is missing may have been removed.
    pub(crate) has_removals: bool,
}

impl Edits {
    pub(crate) fn restore<C>(&self, entity: &mut EntityWorldMut<'_>, saved: Option<&C>)
    where
        C: Component + Clone + PartialEq,
    {
        // An observer of the last component may have despawned it.
        if entity.is_despawned() || entity.get::<C>() == saved {
            return;
        }
        let now = entity.world().read_change_tick();
        let ticks = entity.get_change_ticks::<C>();
        if ticks.map_or(self.has_removals, |own| own.is_changed(self.since, now)) {
            return;
        }
        match saved {
            Some(saved) => entity.insert(saved.clone()),
            None => entity.remove::<C>(),
        };
    }
}
