//! What a sync reads and writes.

use bevy_ecs::entity::Entities;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::Watch;
use super::components::{Footing, Loading};
use super::faults::{Faults, Names};
use super::rows::Motion;
use super::state::{Physics, SpecRef};

/// Both sides of a sync. Its methods are spread over this folder, by what they keep in step.
#[derive(SystemParam)]
pub(super) struct Syncer<'w, 's> {
    pub(super) physics: ResMut<'w, Physics>,
    pub(super) watch: ResMut<'w, Watch>,
    pub(super) faults: ResMut<'w, Faults>,
    pub(super) specs: Query<'w, 's, (SpecRef, Has<Disabled>)>,
    pub(super) family: Query<'w, 's, (Option<&'static ChildOf>, Option<&'static Children>)>,
    pub(super) motion: Motion<'w, 's>,
    pub(super) entities: &'w Entities,
    pub(super) footings: Query<'w, 's, &'static mut Footing>,
    pub(super) loading: Query<'w, 's, Entity, (With<Loading>, Without<Disabled>)>,
    pub(super) names: Names<'w, 's>,
    pub(super) commands: Commands<'w, 's>,
}
