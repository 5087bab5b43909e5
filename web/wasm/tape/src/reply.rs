//! Writes the reply to a call.

use carom::glam::{DVec2, DVec3, Mat3, Mat4, Quat, Vec2, Vec3};
use carom::{BodyId, ColliderId, JointId, d2};

/// Numbers, some of which are the places and lengths of the buffers beside them.
#[derive(Default)]
pub struct Reply {
    row: Vec<f64>,
    blobs: Vec<Vec<u8>>,
    floats: Vec<f32>,
}

impl Reply {
    pub(crate) const fn new() -> Self {
        Self { row: Vec::new(), blobs: Vec::new(), floats: Vec::new() }
    }

    pub(crate) fn clear(&mut self, kept: usize) {
        self.row.clear();
        self.row.shrink_to(kept);
        self.blobs.clear();
        self.floats.clear();
        self.floats.shrink_to(4 * kept);
    }

    pub(crate) fn start(&self) -> *const f64 {
        self.row.as_ptr()
    }

    pub fn give(&mut self, value: impl Give) {
        value.give(self);
    }

    pub fn blob(&mut self, bytes: Vec<u8>) {
        self.give([bytes.as_ptr().expose_provenance(), bytes.len()]);
        self.blobs.push(bytes);
    }

    /// A `Float32Array`, of which a reply may have one.
    pub fn floats(&mut self, fill: impl FnOnce(&mut Vec<f32>)) {
        fill(&mut self.floats);
        self.give([self.floats.as_ptr().expose_provenance(), self.floats.len()]);
    }

    pub fn list<T: Give>(&mut self, items: impl IntoIterator<Item = T>) {
        let count = self.row.len();
        self.give(0);
        for item in items {
            self.give(item);
            self.row[count] += 1.0;
        }
    }

    /// The place of a value among choices that JavaScript lists in the same order.
    pub fn choice<T: PartialEq>(&mut self, choices: &[T], value: T) {
        self.give(choices.iter().take_while(|choice| **choice != value).count());
    }
}

/// A value that can be in a reply.
pub trait Give {
    fn give(self, reply: &mut Reply);
}

impl Give for f64 {
    fn give(self, reply: &mut Reply) {
        reply.row.push(self);
    }
}

macro_rules! give_as {
    ($($($type:ty),+ => |$value:ident| $sent:expr;)*) => {$($(
        impl Give for $type {
            fn give(self, reply: &mut Reply) {
                let $value = self;
                reply.give($sent);
            }
        }
    )+)*};
}

give_as! {
    f32, u32, i32, u8, bool => |value| f64::from(value);
    usize, i64 => |value| value as f64;
    u64 => |bits| [bits as u32, (bits >> 32) as u32];
    Vec2, Vec3, DVec2, DVec3, Quat => |vector| vector.to_array();
    Mat3, Mat4 => |matrix| matrix.to_cols_array();
    d2::Rotation => |rotation| rotation.angle();
    BodyId, ColliderId, JointId => |id| (id.index(), id.to_bits());
}

impl Give for &str {
    fn give(self, reply: &mut Reply) {
        reply.blob(self.into());
    }
}

impl<T: Give, const N: usize> Give for [T; N] {
    fn give(self, reply: &mut Reply) {
        self.into_iter().for_each(|item| reply.give(item));
    }
}

impl<T: Give> Give for Option<T> {
    fn give(self, reply: &mut Reply) {
        reply.give(self.is_some());
        self.into_iter().for_each(|value| reply.give(value));
    }
}

macro_rules! give_tuples {
    ($(($($item:ident $place:tt),+))*) => {$(
        impl<$($item: Give),+> Give for ($($item,)+) {
            fn give(self, reply: &mut Reply) {
                $(reply.give(self.$place);)+
            }
        }
    )*};
}

give_tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
}
