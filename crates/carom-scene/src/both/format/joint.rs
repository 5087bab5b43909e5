//! Joints, and the calls that a scene can make on them.

use super::dim::engine::JointKind;
use super::dim::{Place, Rotation};
use super::{Edit, MotorOrNone, SpringOrNone};
use crate::keys::{Words, Yes, object};

/// Declares `Joint`, `Edit` and `Axes` for a dimension, from its axes and its own keys.
macro_rules! joints {
    (axes { $($word:ident: $axis:ident,)* } $($own:tt)*) => {
        crate::keys::object! {
            /// What each axis of the joint's frame may do: "free", "locked", or an object.
            #[derive(Clone, Copy)]
            struct Axes { $($word: Option<super::format::Freedom>,)* }
        }

        impl Axes {
            pub(crate) fn of(&mut self, axis: Axis) -> &mut Option<super::format::Freedom> {
                match axis { $(Axis::$axis => &mut self.$word,)* }
            }
        }

        impl crate::keys::Words for Axis {
            const NOUN: &str = "axis";
            const WORDS: &[(&str, Self)] = &[$((stringify!($word), Self::$axis)),*];
        }

        super::format::joints! {
            @options
            /// The point in the world where both of its ends lie.
            anchor: super::dim::Place,
            /// In place of `anchor`: where its end on `a` lies in the world.
            anchor_a: super::dim::Place,
            /// Where its end on `b` lies in the world.
            anchor_b: super::dim::Place,
            /// The point that a drag pulls toward.
            target: super::dim::Place,
            /// The direction of a 3D hinge, a slider, a cone or a suspension; or a general joint's x.
            axis: super::dim::Vector,
            /// In place of anchors and directions: its frame in the axes of `a`.
            frame_a: super::format::Frame,
            /// Its frame in the axes of `b`.
            frame_b: super::format::Frame,
            /// With frames, the angles that it is near to, which tell its whole turns.
            angles: super::dim::Angles,
            /// The two fixed points that a pulley's rope runs over.
            wheels: [super::dim::Place; 2],
            /// Of a gear or a pulley. The default is 1.
            ratio: f32,
            /// The low and the high of its coordinate.
            limits: [f32; 2],
            motor: super::format::MotorOrNone,
            spring: super::format::SpringOrNone,
            /// The force, or the torque where it turns, that it takes to move.
            friction: f32,
            $($own)*
            axes: Axes,
            /// A larger force breaks it.
            break_force: f32,
            /// A larger torque breaks it.
            break_torque: f32,
            /// Whether `a` and `b` collide. By default only those of a gear or a pulley do.
            collide: bool,
            /// A number for the game's own use.
            user_data: u64,
        }
    };
    (@options $($(#[doc = $doc:literal])* $key:ident: $type:ty,)*) => {
        crate::keys::object! {
            /// A joint between two bodies, or a body and the world.
            #[cfg_attr(test, schemars(extend("required" = ["type"])))]
            struct Joint {
                /// No two joints may share one. The default is its index.
                name: Option<String>,
                #[serde(rename = "type")]
                kind: Option<crate::keys::Word<engine::JointKind>>,
                /// The name of a body. Left out, it is the world.
                a: Option<String>,
                /// The name of a body.
                b: Option<String>,
                /// For a gear, in place of bodies: the names of two hinges, sliders or wheels.
                #[schema(length(min = 2, max = 2))]
                joints: Option<Vec<String>>,
                $($(#[doc = $doc])* $key: Option<$type>,)*
                /// Calls to make on it, each before a step.
                actions: Option<crate::keys::List<super::format::JointAction, { crate::limits::ACTIONS }>>,
            }
        }

        crate::keys::object! {
            /// New values for some of a joint's keys.
            #[derive(Clone, Copy)]
            struct Edit { $($(#[doc = $doc])* $key: Option<$type>,)* }
        }

        impl Joint {
            pub(crate) fn options(&self) -> Edit {
                Edit { $($key: self.$key,)* }
            }
        }

        impl From<Edit> for Joint {
            fn from(options: Edit) -> Self {
                Self { $($key: options.$key,)* ..Self::default() }
            }
        }
    };
}

pub(crate) use joints;

object! {
    /// A joint's origin and axes, on a body or in the world.
    #[derive(Clone, Copy)]
    struct Frame {
        position: Place,
        /// Radians in 2D, a quaternion `[x, y, z, w]` in 3D.
        rotation: Option<Rotation>,
    }
}

object! {
    /// Calls to make on a joint before a step.
    #[derive(Clone, Copy)]
    #[cfg_attr(test, schemars(extend("minProperties" = 2)))]
    struct JointAction {
        /// The step that they come before. The first is 1.
        step: u64,
        edit: Option<Edit>,
        set_limits: Option<[f32; 2]>,
        set_motor: Option<MotorOrNone>,
        set_spring: Option<SpringOrNone>,
        /// Moves the point that a drag pulls toward.
        set_target: Option<Place>,
        /// Takes it out of the world, with its gears.
        remove: Option<Yes>,
    }
}

impl JointAction {
    /// The key of each call that changes the joint, and its change, in the order that they are made.
    pub(crate) fn edits(&self) -> impl Iterator<Item = (&'static str, Edit)> {
        let calls = [
            ("edit", self.edit),
            ("set_limits", self.set_limits.map(|it| Edit { limits: Some(it), ..Edit::default() })),
            ("set_motor", self.set_motor.map(|it| Edit { motor: Some(it), ..Edit::default() })),
            ("set_spring", self.set_spring.map(|it| Edit { spring: Some(it), ..Edit::default() })),
            ("set_target", self.set_target.map(|it| Edit { target: Some(it), ..Edit::default() })),
        ];
        calls.into_iter().filter_map(|(key, edit)| Some((key, edit?)))
    }
}

impl Words for JointKind {
    const NOUN: &str = "type";
    const WORDS: &[(&str, Self)] = &[
        ("fixed", Self::Fixed),
        ("hinge", Self::Hinge),
        ("slider", Self::Slider),
        ("distance", Self::Distance),
        ("ball", Self::Ball),
        ("wheel", Self::Wheel),
        ("general", Self::General),
        ("drag", Self::Drag),
        ("gear", Self::Gear),
        ("pulley", Self::Pulley),
    ];
}
