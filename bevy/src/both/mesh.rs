//! Colliders from meshes and from loaded scenes.

use std::collections::HashMap;

use bevy_app::App;
use bevy_asset::{AssetEvent, AssetId, Assets, RenderAssetUsages};
use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use bevy_mesh::{Mesh, PrimitiveTopology};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

use super::components::{Loading, RigidBody};
use super::state::DEEPEST;
use super::sync::{Faults, Prepare, PrepareSystems};
use super::triangles::{self, MeshHandle};
use super::{Collider, dim, engine};
use crate::{Error, Result};

/// The straight parts in a quarter turn of a curve.
const SEGMENTS: u32 = 8;

/// Gives a [`Collider`] to each mesh on and beneath its entity, such as those of a glTF scene, as soon
/// as it has loaded. It passes over entities that have one already, and those of another body.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, Loading)]
pub enum ColliderFromMesh {
    /// Its triangles.
    #[default]
    Exact,
    /// Its convex hull.
    Hull,
}

impl Collider {
    /// The collider of a mesh of triangles, at once. Its clones share one shape.
    pub fn from_mesh(mesh: &Mesh, form: ColliderFromMesh) -> Result<Self> {
        let unreadable = |error| Error::new(format_args!("the mesh cannot be read: {error}"));
        let positions =
            mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_err(unreadable)?.as_float3();
        let positions =
            positions.ok_or_else(|| Error::new("the mesh's positions are not `f32`"))?;
        let vertices: Vec<_> = positions.iter().map(|&own| dim::lower(Vec3::from(own))).collect();
        if form == ColliderFromMesh::Hull {
            return Ok(engine::Shape::convex(vertices)?.into());
        }
        let indices: Vec<u32> = match mesh.try_indices_option().map_err(unreadable)? {
            Some(indices) => indices.iter().map(|index| index as u32).collect(),
            None => (0..vertices.len() as u32).collect(),
        };
        let triangles = match mesh.primitive_topology() {
            PrimitiveTopology::TriangleList => indices.as_chunks().0.to_vec(),
            PrimitiveTopology::TriangleStrip => {
                let wound = |(at, &[a, b, c]): (usize, &[u32; 3])| {
                    if at % 2 == 0 { [a, b, c] } else { [b, a, c] }
                };
                indices.array_windows().enumerate().map(wound).collect()
            }
            other => {
                return Err(Error::new(format_args!("the mesh is a {other:?}, not triangles")));
            }
        };
        Ok(triangles::shape(vertices, triangles)?.into())
    }

    /// A mesh with which to draw it.
    pub fn to_mesh(&self) -> Result<Mesh> {
        let corners =
            self.shape()?.facets(SEGMENTS).flat_map(triangles::corners).collect::<Vec<_>>();
        let (positions, normals): (Vec<_>, Vec<_>) = corners.into_iter().unzip();
        Ok(Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals))
    }
}

/// Its collider was made here, and follows its mesh.
#[derive(Component)]
struct Fitted;

/// One shape for each mesh that is in use.
#[derive(Resource, Default)]
struct MeshShapes(HashMap<(AssetId<Mesh>, ColliderFromMesh), Result<Collider>>);

#[derive(SystemParam)]
struct Fitter<'w, 's> {
    meshes: Option<Res<'w, Assets<Mesh>>>,
    shapes: ResMut<'w, MeshShapes>,
    faults: ResMut<'w, Faults>,
    above: Query<
        'w,
        's,
        (Option<&'static ColliderFromMesh>, Has<RigidBody>, Option<&'static ChildOf>),
    >,
    children: Query<'w, 's, &'static Children>,
    own: Query<'w, 's, (Option<&'static MeshHandle>, Option<&'static Collider>, Has<Fitted>)>,
    commands: Commands<'w, 's>,
}

impl Fitter<'_, '_> {
    /// The entity that asks for this one's collider, and in which form.
    fn asker(&self, mut entity: Entity) -> Option<(Entity, ColliderFromMesh)> {
        for _ in 0..DEEPEST {
            match self.above.get(entity).ok()? {
                (Some(&form), ..) => return Some((entity, form)),
                (None, false, Some(parent)) => entity = parent.parent(),
                _ => break,
            }
        }
        None
    }

    fn fit_beneath(&mut self, mut entities: EntityIndexSet) {
        let mut next = 0;
        while let Some(&entity) = entities.get_index(next) {
            entities.extend(self.children.get(entity).into_iter().flatten());
            self.fit(entity);
            next += 1;
        }
    }

    fn fit(&mut self, entity: Entity) {
        let Ok((mesh, old, is_fitted)) = self.own.get(entity) else { return };
        let Some((mesh, (asker, form))) =
            mesh.and_then(|mesh| Some((mesh.id(), self.asker(entity)?)))
        else {
            if is_fitted {
                self.commands.entity(entity).try_remove::<(Collider, Fitted, Loading)>();
            }
            return;
        };
        self.commands.entity(asker).try_remove::<Loading>();
        if old.is_some() && !is_fitted {
            return;
        }
        let Some(asset) = self.meshes.as_ref().and_then(|meshes| meshes.get(mesh)) else {
            self.commands.entity(entity).try_insert(Loading);
            return;
        };
        self.commands.entity(entity).try_remove::<Loading>();
        let made =
            self.shapes.0.entry((mesh, form)).or_insert_with(|| Collider::from_mesh(asset, form));
        let new = self.faults.check(entity, "ColliderFromMesh", made.clone());
        if let Some(new) = new.filter(|new| old != Some(new)) {
            self.commands.entity(entity).try_insert((new, Fitted));
        }
    }
}

fn fit_one(In(entity): In<Entity>, mut fitter: Fitter) {
    fitter.fit_beneath([entity].into_iter().collect());
}

/// For a query in the frame of a spawn.
fn fit_at_once(insert: On<Insert, ColliderFromMesh>, mut commands: Commands) {
    commands.run_system_cached_with(fit_one, insert.entity);
}

fn fit_changed(
    mut fitter: Fitter,
    changed: Query<
        Entity,
        Or<(Changed<MeshHandle>, Changed<ChildOf>, Changed<ColliderFromMesh>, With<Loading>)>,
    >,
    users: Query<(Entity, &MeshHandle)>,
    mut events: Option<MessageReader<AssetEvent<Mesh>>>,
    mut removed: (
        RemovedComponents<MeshHandle>,
        RemovedComponents<ColliderFromMesh>,
        RemovedComponents<ChildOf>,
    ),
) {
    let mut entities: EntityIndexSet = changed.iter().collect();
    entities.extend(removed.0.read().chain(removed.1.read()).chain(removed.2.read()));
    for event in events.iter_mut().flat_map(MessageReader::read) {
        if let AssetEvent::Modified { id } | AssetEvent::Unused { id } = *event {
            let forms = [ColliderFromMesh::Exact, ColliderFromMesh::Hull];
            let was_used =
                forms.map(|form| fitter.shapes.0.remove(&(id, form)).is_some()).contains(&true);
            if was_used && event.is_modified(id) {
                entities.extend(users.iter().filter(|own| own.1.id() == id).map(|own| own.0));
            }
        }
    }
    fitter.fit_beneath(entities);
}

fn is_in_use(
    askers: Query<(), Or<(With<ColliderFromMesh>, With<Fitted>)>>,
    shapes: Res<MeshShapes>,
) -> bool {
    !askers.is_empty() || !shapes.0.is_empty()
}

pub(super) fn build(app: &mut App) {
    app.register_type::<ColliderFromMesh>()
        .init_resource::<MeshShapes>()
        .add_observer(fit_at_once)
        .add_observer(Loading::end::<ColliderFromMesh>)
        .add_systems(Prepare, fit_changed.run_if(is_in_use).in_set(PrepareSystems::Colliders));
}
