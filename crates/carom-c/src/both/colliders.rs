//! Colliders.

use super::fields::{Gravity, Water};
use super::materials::{Material, material_default};
use super::world::Named;
use super::*;

/// A shape on a body, with its material and its filter. Start from `collider_new`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Collider {
    pub stamp: Stamp,
    pub shape: Shape,
    /// Its pose on the body.
    pub pose: Pose,
    /// Mass for each unit of area or volume.
    pub density: f32,
    pub material: Material,
    /// The layers that it is on, one for each bit.
    pub layers: u64,
    /// The layers that it meets. Two colliders meet when each is on a layer in the other's mask.
    pub mask: u64,
    pub detail: Detail,
    /// Unless it is zero, the direction that its only solid side faces, in its own axes.
    pub one_way: Vector,
    /// A sensor reports what enters and leaves it, and pushes nothing.
    pub sensor: bool,
    /// Makes it a sensor that is a floor in a game seen from above, and carries characters.
    pub carries: bool,
    /// Makes it a sensor that is full of this.
    pub water: Water,
    /// Makes it a sensor in which this acts, in its own axes.
    pub gravity_field: Gravity,
    /// A number for the game's own use.
    pub user_data: u64,
}

pub(super) const DETAILS: Choices<engine::Detail> = Choices(&[
    (DETAIL_EXACT, engine::Detail::Exact),
    (DETAIL_SPHERE, engine::Detail::Sphere),
    (DETAIL_BOX, engine::Detail::Box),
]);

impl Collider {
    pub(super) fn get(self) -> Result<engine::Collider> {
        self.check()?;
        self.applied(engine::Collider::new(self.shape.get()?).rotation(self.pose.rotation))
    }

    fn check(self) -> Result {
        check_stamp(self.stamp, "collider", concat!(prefix!(), "collider_new"))
    }

    /// Sets all but the shape and the rotation.
    fn applied(self, collider: engine::Collider) -> Result<engine::Collider> {
        Ok(collider
            .at(self.pose.position)
            .density(self.density)
            .material(self.material.get()?)
            .layers(self.layers)
            .mask(self.mask)
            .detail(DETAILS.one("detail", self.detail)?)
            .one_way(self.one_way)
            .user_data(self.user_data)
            .carries(false)
            .water(None)
            .gravity_field(None)
            .sensor(self.sensor)
            .carries(self.carries)
            .water(self.water.get())
            .gravity_field(self.gravity_field.get()?))
    }
}

impl From<engine::ColliderRef<'_>> for Collider {
    fn from(collider: engine::ColliderRef<'_>) -> Self {
        let rest = collider.settings();
        Self {
            stamp: STAMP,
            shape: Shape::default(),
            pose: rest.local_pose.into(),
            density: rest.density,
            material: collider.material().into(),
            layers: collider.layers(),
            mask: rest.mask,
            detail: DETAILS.code(collider.detail()),
            one_way: rest.one_way.unwrap_or_default().into(),
            sensor: collider.is_sensor(),
            carries: rest.carries,
            water: rest.water.map(Water::from).unwrap_or_default(),
            gravity_field: rest.gravity_field.map(Gravity::from).unwrap_or_default(),
            user_data: collider.user_data(),
        }
    }
}

/// Where a collider is.
#[repr(C)]
pub struct ColliderState {
    pub body: BodyId,
    pub user_data: u64,
    /// The pose of its shape in the world.
    pub pose: Pose,
    /// The pose at which to draw that.
    pub smooth_pose: Pose,
    pub bounds: Aabb,
}

fn live(world: &Named, collider: carom::ColliderId) -> Result<engine::ColliderRef<'_>> {
    world.collider(collider).ok_or_else(|| Error::removed("collider"))
}

export!(
    /// A solid collider at its body's origin, with a density of 1, on layer 1, that meets every layer.
    fn collider_new(shape: Shape) -> Collider {
        Collider {
            stamp: STAMP,
            shape,
            pose: pose_at(Vector::default()),
            density: 1.0,
            material: material_default(),
            layers: 1,
            mask: u64::MAX,
            detail: DETAIL_EXACT,
            one_way: Vector::default(),
            sensor: false,
            carries: false,
            water: Water::default(),
            gravity_field: Gravity::default(),
            user_data: 0,
        }
    }

    /// Adds a collider to a body, whose mass follows.
    fn world_add_collider(
        world: World,
        body: BodyId,
        collider: In<Collider>,
        id: MaybeOut<ColliderId>,
    ) -> Result {
        id.give(world.write()?.add_collider(body, collider.get()?)?)
    }

    fn world_remove_collider(world: World, collider: ColliderId) -> Result {
        Ok(world.write()?.remove_collider(collider)?)
    }

    /// What a collider has been told, with a null shape. Change it, and pass it to
    /// `world_edit_collider`.
    fn collider_description(world: World, collider: ColliderId, given: Out<Collider>) -> Result {
        given.give(live(&*world.read()?, collider)?)
    }

    /// Changes a collider in place. With a null shape, it keeps its own.
    fn world_edit_collider(world: World, collider: ColliderId, edited: In<Collider>) -> Result {
        edited.check()?;
        let mut world = world.write()?;
        let old = live(&world, collider)?;
        // An angle that was only read would not give back the same bits.
        let turn = edited.pose.rotation;
        let turn = (turn != rotation(old.settings().local_pose.rotation)).then_some(turn);
        let shape = (edited.shape.bits != 0).then(|| edited.shape.get()).transpose()?;
        let new = old.description().maybe(shape, engine::Collider::shape);
        let new = edited.applied(new.maybe(turn, engine::Collider::rotation))?;
        Ok(world.edit_collider(collider, |_| new)?)
    }

    /// Gives a collider another shape. A character keeps its feet where they are, if it has room.
    fn world_set_shape(world: World, collider: ColliderId, shape: Shape) -> Result {
        Ok(world.write()?.set_shape(collider, &shape.get()?)?)
    }

    /// Gives one triangle, segment, tile or part a material of its own.
    fn world_set_piece_material(
        world: World,
        collider: ColliderId,
        piece: u32,
        material: In<Material>,
    ) -> Result {
        let material = material.get()?;
        Ok(world.write()?.edit_collider(collider, |old| old.piece_material(piece, material))?)
    }

    fn collider_state(world: World, collider: ColliderId, state: Out<ColliderState>) -> Result {
        let world = world.read()?;
        let own = live(&world, collider)?;
        state.give(ColliderState {
            body: own.body().id().into(),
            user_data: own.user_data(),
            pose: own.pose().into(),
            smooth_pose: own.smooth_pose().into(),
            bounds: own.bounds().into(),
        })
    }

    /// A new handle of a collider's shape as it is now.
    fn collider_shape(world: World, collider: ColliderId, made: Out<Shape>) -> Result {
        made.give(live(&*world.read()?, collider)?.shape().clone())
    }
);
