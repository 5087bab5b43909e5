//! What happened in a step, as messages and for observers.

use bevy_app::App;
use bevy_ecs::event::EntityTrigger;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_transform::components::{GlobalTransform, Transform};

use super::dim::{self, Vector};
use super::engine;
use super::state::{DEEPEST, Links};

/// An event between two colliders, which is told to each from its own side.
trait Meeting: Message + Copy + for<'a> EntityEvent<Trigger<'a> = EntityTrigger> {
    /// The same event for each collider and body, once each.
    fn sides(self) -> impl Iterator<Item = Self>;
}

macro_rules! meeting {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $field:ident: $type:ty $(= $sign:literal)?,)* }) => {
        $(#[$doc])*
        ///
        /// It is one message for the pair. It is also triggered on each collider's entity and on each
        /// body's, with `collider` and `body` on that entity's side. An observer finds the
        /// `GlobalTransform` of all four as the step left them.
        #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Reflect)]
        #[non_exhaustive]
        pub struct $name {
            /// The entity that is observed. In a message it is `collider`.
            pub entity: Entity,
            /// The entity of one collider.
            pub collider: Entity,
            /// The entity of its body.
            pub body: Entity,
            /// The entity of the other collider.
            pub other_collider: Entity,
            /// The entity of that one's body.
            pub other_body: Entity,
            /// The triangle, segment, tile or part of `collider` and of the other that met first.
            pub pieces: [u32; 2],
            /// The exact instant, in seconds of simulation.
            pub time: f64,
            $($(#[$about])* pub $field: $type,)*
        }

        impl $name {
            fn new(links: &Links, parts: [engine::Part; 2], time: f64, $($field: $type),*) -> Self {
                let [[collider, body], [other_collider, other_body]] =
                    parts.map(|part| links.entities(part.collider));
                let (entity, pieces) = (collider, parts.map(|part| part.piece));
                Self { entity, collider, body, other_collider, other_body, pieces, time, $($field),* }
            }
        }

        impl Meeting for $name {
            fn sides(self) -> impl Iterator<Item = Self> {
                let other = Self {
                    entity: self.other_collider,
                    collider: self.other_collider,
                    body: self.other_body,
                    other_collider: self.collider,
                    other_body: self.body,
                    pieces: [self.pieces[1], self.pieces[0]],
                    time: self.time,
                    $($field: self.$field $(* $sign)?,)*
                };
                [self, other].into_iter().flat_map(|own| {
                    let on_body = (own.body != own.collider).then_some(Self { entity: own.body, ..own });
                    std::iter::once(own).chain(on_body)
                })
            }
        }
    };
}

meeting! {
    /// Two solid colliders began to touch.
    CollisionStart {
        /// Where they touch, in the world.
        point: Vector,
        /// The unit direction from `collider` toward the other.
        normal: Vector = -1.0,
        /// How fast they were closing along the normal.
        speed: f32,
        /// The size of the whole impulse along the normal, bounce included.
        impulse: f32,
    }
}

meeting! {
    /// Two solid colliders parted, or one was removed. Its entity may be gone.
    CollisionEnd {}
}

meeting! {
    /// A collider entered a sensor. In a message, `collider` is the sensor.
    SensorEnter {}
}

meeting! {
    /// A collider left a sensor, or one was removed. In a message, `collider` is the sensor.
    SensorExit {}
}

/// A joint was loaded past its strength, and its component has been removed. It is a message, and is
/// triggered on the joint's entity.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct JointBroken {
    /// The entity that had the joint.
    pub entity: Entity,
    /// When it broke, in seconds of simulation.
    pub time: f64,
}

/// Any of those, between the step and its telling.
pub(super) enum Happening {
    Start(CollisionStart),
    End(CollisionEnd),
    Enter(SensorEnter),
    Exit(SensorExit),
    Broken(JointBroken),
}

impl Happening {
    pub(super) fn of(event: &engine::Event, links: &Links) -> Option<Self> {
        use engine::Event::{Begin, Broken, End, Enter, Exit};
        Some(match *event {
            Begin(engine::Hit { a, b, time, point, normal, speed, impulse, .. }) => {
                let [point, normal] = [point, normal].map(dim::vector);
                Self::Start(CollisionStart::new(links, [a, b], time, point, normal, speed, impulse))
            }
            End(own) => Self::End(CollisionEnd::new(links, [own.a, own.b], own.time)),
            Enter(own) => Self::Enter(SensorEnter::new(links, [own.a, own.b], own.time)),
            Exit(own) => Self::Exit(SensorExit::new(links, [own.a, own.b], own.time)),
            Broken { joint, time, .. } => {
                Self::Broken(JointBroken { entity: *links.joints.get(&joint)?, time })
            }
            _ => return None,
        })
    }

    pub(super) fn tell(self, world: &mut World) {
        match self {
            Self::Start(event) => tell_both(world, event),
            Self::End(event) => tell_both(world, event),
            Self::Enter(event) => tell_both(world, event),
            Self::Exit(event) => tell_both(world, event),
            Self::Broken(event) => {
                world.write_message(event);
                trigger(world, event);
            }
        }
    }
}

fn tell_both<E: Meeting>(world: &mut World, event: E) {
    world.write_message(event);
    // A pile raises thousands in a step, and most games observe none.
    if world.event_key::<E>().is_some() {
        event.sides().for_each(|side| propagate(world, side.event_target()));
        event.sides().for_each(|side| trigger(world, side));
    }
}

/// Brings a `GlobalTransform` from the last frame to this step, as `set_parent_in_place` needs.
fn propagate(world: &mut World, entity: Entity) {
    let parent = |&own: &Entity| world.get::<ChildOf>(own).map(ChildOf::parent);
    let lineage = std::iter::successors(Some(entity), parent).take(DEEPEST);
    let chain = Vec::from_iter(lineage.map_while(|own| world.get::<Transform>(own).copied()));
    let global =
        chain.into_iter().rev().map(GlobalTransform::from).reduce(|outer, inner| outer * inner);
    if let (Some(global), Some(mut own)) = (global, world.get_mut::<GlobalTransform>(entity)) {
        own.set_if_neq(global);
    }
}

/// An observer's commands take effect at once, so an entity that it despawns hears no more.
fn trigger<E: for<'a> EntityEvent<Trigger<'a> = EntityTrigger>>(world: &mut World, event: E) {
    if world.get_entity(event.event_target()).is_ok() {
        world.trigger(event);
        world.flush();
    }
}

pub(super) fn build(app: &mut App) {
    app.add_message::<CollisionStart>()
        .add_message::<CollisionEnd>()
        .add_message::<SensorEnter>()
        .add_message::<SensorExit>()
        .add_message::<JointBroken>();
}
