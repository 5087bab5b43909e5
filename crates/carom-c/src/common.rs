//! What knows no dimension.

use std::ffi::c_char;

use carom::glam::{Mat4, Vec2};

use crate::status::{self, Error, Result, Status};

macro_rules! prefix {
    () => {
        "carom_"
    };
}

/// For a number whose default follows from other things. Only those that say so take it.
pub const DEFAULT: f32 = -1.0;

pub(crate) fn unless_default(value: f32) -> Option<f32> {
    (value != DEFAULT).then_some(value)
}

/// Names a body of one world. Once the body is removed, it never names another. Zero is none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct BodyId {
    pub bits: u64,
}

/// The same for a collider.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct ColliderId {
    pub bits: u64,
}

/// The same for a joint.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct JointId {
    pub bits: u64,
}

macro_rules! ids {
    ($($id:ident),*) => {$(
        impl $id {
            pub(crate) fn accept(self, name: &str) -> Result<carom::$id> {
                self.optional(name)?.ok_or_else(|| Error::null(name))
            }

            pub(crate) fn optional(self, name: &str) -> Result<Option<carom::$id>> {
                match carom::$id::from_bits(self.bits) {
                    None if self.bits != 0 => Err(Error::invalid(name, "is no id that carom has made")),
                    id => Ok(id),
                }
            }
        }

        impl From<carom::$id> for $id {
            fn from(id: carom::$id) -> Self {
                Self { bits: id.to_bits() }
            }
        }

        impl From<Option<carom::$id>> for $id {
            fn from(id: Option<carom::$id>) -> Self {
                id.map(Self::from).unwrap_or_default()
            }
        }
    )*};
}
ids!(BodyId, ColliderId, JointId);

/// One side of a meeting.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Part {
    pub body: BodyId,
    pub collider: ColliderId,
    /// The triangle, segment, tile or part; 0 for a convex shape.
    pub piece: u32,
}

/// A place, a size or a motion on the screen, in physical pixels from the top left.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Pixel {
    pub x: f32,
    pub y: f32,
}

impl From<Pixel> for [f32; 2] {
    fn from(Pixel { x, y }: Pixel) -> Self {
        [x, y]
    }
}

impl From<Vec2> for Pixel {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

/// A 4 by 4 matrix, column after column.
#[repr(C)]
pub struct Matrix {
    pub elements: [f32; 16],
}

impl From<Mat4> for Matrix {
    fn from(matrix: Mat4) -> Self {
        Self { elements: matrix.to_cols_array() }
    }
}

/// Shows that a description began as its constructor's, and so has the defaults, not zeros.
pub type Stamp = u32;
pub(crate) const STAMP: Stamp = u32::from_be_bytes(*b"crm1");

pub(crate) fn check_stamp(stamp: Stamp, name: &str, constructor: &str) -> Result {
    let problem = format_args!("lacks its defaults: start from what {constructor} returns");
    if stamp == STAMP { Ok(()) } else { Err(Error::invalid(name, problem)) }
}

/// C's constants, each with what it stands for. Any number can come in their place.
pub(crate) struct Choices<T: 'static>(pub(crate) &'static [(u32, T)]);

impl<T: Copy + PartialEq> Choices<T> {
    pub(crate) fn one(&self, name: &str, code: u32) -> Result<T> {
        let choice = self.0.iter().find(|choice| choice.0 == code);
        choice.map(|choice| choice.1).ok_or_else(|| unknown(name, code))
    }

    /// Those that are joined by `|`.
    pub(crate) fn set(&self, name: &str, bits: u32) -> Result<impl Iterator<Item = T> + use<T>> {
        if self.0.iter().fold(bits, |rest, choice| rest & !choice.0) != 0 {
            return Err(unknown(name, bits));
        }
        Ok(self.0.iter().filter(move |choice| choice.0 & bits != 0).map(|choice| choice.1))
    }

    pub(crate) fn code(&self, value: T) -> u32 {
        self.0.iter().find(|choice| choice.1 == value).map_or(0, |choice| choice.0)
    }
}

pub(crate) fn unknown(name: &str, code: u32) -> Error {
    Error::invalid(name, format_args!("is {code}, which none of its constants stands for"))
}

/// What moves a body. A filter takes several, joined by `|`.
pub type BodyKind = u32;
/// Nothing moves it.
pub const BODY_STATIC: BodyKind = 1;
/// Its velocity alone moves it. It pushes dynamic bodies.
pub const BODY_KINEMATIC: BodyKind = 2;
/// Gravity, forces and contacts move it.
pub const BODY_DYNAMIC: BodyKind = 4;
/// It walks, jumps and falls, slides along what it meets, and stays upright.
pub const BODY_CHARACTER: BodyKind = 8;

/// Ways to move, joined by `|`. The plane has `AXIS_X`, `AXIS_Y` and `AXIS_ABOUT_Z`.
pub type Axis = u32;
pub const AXIS_X: Axis = 1;
pub const AXIS_Y: Axis = 2;
pub const AXIS_Z: Axis = 4;
pub const AXIS_ABOUT_X: Axis = 8;
pub const AXIS_ABOUT_Y: Axis = 16;
pub const AXIS_ABOUT_Z: Axis = 32;

/// What stands for a collider's shape: itself, or a cheaper bounding volume.
pub type Detail = u32;
pub const DETAIL_EXACT: Detail = 0;
pub const DETAIL_SPHERE: Detail = 1;
pub const DETAIL_BOX: Detail = 2;

/// How the values of two materials become that of their pair. The higher of their rules wins.
pub type Combine = u32;
/// The geometric mean for friction, and the larger for restitution.
pub const COMBINE_DEFAULT: Combine = 0;
pub const COMBINE_GEOMETRIC_MEAN: Combine = 1;
pub const COMBINE_AVERAGE: Combine = 2;
pub const COMBINE_MIN: Combine = 3;
pub const COMBINE_MULTIPLY: Combine = 4;
pub const COMBINE_MAX: Combine = 5;

/// The index of a cell's material in a palette, from 0 to 255, or `PALETTE_EMPTY`.
pub type PaletteIndex = i32;
/// No voxel, or a hole in a height field.
pub const PALETTE_EMPTY: PaletteIndex = -1;

pub type GravityKind = u32;
pub const GRAVITY_NONE: GravityKind = 0;
pub const GRAVITY_UNIFORM: GravityKind = 1;
pub const GRAVITY_TOWARD: GravityKind = 2;

pub type JointKind = u32;
pub const JOINT_FIXED: JointKind = 1;
pub const JOINT_HINGE: JointKind = 2;
pub const JOINT_SLIDER: JointKind = 3;
pub const JOINT_DISTANCE: JointKind = 4;
pub const JOINT_BALL: JointKind = 5;
pub const JOINT_WHEEL: JointKind = 6;
pub const JOINT_GENERAL: JointKind = 7;
pub const JOINT_DRAG: JointKind = 8;
pub const JOINT_GEAR: JointKind = 9;
pub const JOINT_PULLEY: JointKind = 10;

pub type MotorKind = u32;
pub const MOTOR_NONE: MotorKind = 0;
pub const MOTOR_SPEED: MotorKind = 1;
pub const MOTOR_POSITION: MotorKind = 2;

pub type SpringKind = u32;
pub const SPRING_NONE: SpringKind = 0;
pub const SPRING_FREQUENCY: SpringKind = 1;
pub const SPRING_STIFFNESS: SpringKind = 2;

pub type EventKind = u32;
/// Two solid colliders began to touch.
pub const EVENT_BEGIN: EventKind = 1;
/// They parted. After a bounce that is at once.
pub const EVENT_END: EventKind = 2;
/// The collider `b` entered the sensor `a`.
pub const EVENT_ENTER: EventKind = 3;
/// It left.
pub const EVENT_EXIT: EventKind = 4;
/// The kinematic body `a` stopped for the rest of the step, so as not to crush `b`.
pub const EVENT_BLOCKED: EventKind = 5;
/// The state of the body `a` stopped being finite, and it was taken out of the simulation.
pub const EVENT_QUARANTINED: EventKind = 6;
/// A joint bore more than it can, and is gone.
pub const EVENT_BROKEN: EventKind = 7;

/// What a debug line shows. To ask for several, join them by `|`.
pub type Mark = u32;
pub const MARK_SHAPE: Mark = 1;
pub const MARK_BOUNDS: Mark = 2;
pub const MARK_SWEEP: Mark = 4;
pub const MARK_CONTACT: Mark = 8;
pub const MARK_NORMAL: Mark = 16;
pub const MARK_JOINT: Mark = 32;

/// How a graphics API lays out clip space.
pub type Clip = u32;
/// y is up, and depth runs from -1 to 1.
pub const CLIP_OPENGL: Clip = 0;
/// y is up, and depth runs from 0 to 1, as in Direct3D and Metal too.
pub const CLIP_WGPU: Clip = 1;
/// y is down, and depth runs from 0 to 1.
pub const CLIP_VULKAN: Clip = 2;
/// Joined to one of those by `|`, it swaps the ends of the depth range.
pub const CLIP_REVERSED: Clip = 4;

pub(crate) fn clip_space(code: Clip) -> Result<carom::Clip> {
    const CLIPS: Choices<carom::Clip> = Choices(&[
        (CLIP_OPENGL, carom::Clip::OPENGL),
        (CLIP_WGPU, carom::Clip::WGPU),
        (CLIP_VULKAN, carom::Clip::VULKAN),
    ]);
    let clip = CLIPS.one("clip", code & !CLIP_REVERSED)?;
    Ok(if code & CLIP_REVERSED == 0 { clip } else { clip.reversed() })
}

/// After `set_threads(1)` the pool's only worker is the thread that called it, which takes no work
/// from others. Another that is about to use rayon outside the engine gets a thread for that `job`.
pub(crate) fn with_worker<T: Send>(job: impl FnOnce() -> T + Send) -> Result<T> {
    if rayon::current_thread_index().is_some() || rayon::current_num_threads() > 1 {
        return Ok(job());
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
    let refused = |error| Error::invalid("threads", format_args!("cannot be started: {error}"));
    pool.build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(job)).map_err(refused)
}

type Chars = *const c_char;

export!(
    /// The message of this thread's last error. It lasts until the thread's next one.
    fn last_error() -> Chars {
        status::message()
    }

    /// The version of the library, such as "0.1.0".
    fn version() -> Chars {
        concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
    }

    /// Sets how many threads share large steps, which changes no result. With 1, carom starts none.
    /// The default is one for each core. Call it once, before anything else.
    fn set_threads(count: u32) -> Result {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count as usize);
        let pool = match count {
            1 => pool.use_current_thread(),
            2..=1024 => pool,
            _ => return Err(Error::invalid("count", format!("must be 1 to 1024, not {count}"))),
        };
        let refused = |error| Error::invalid("count", format_args!("cannot be set: {error}"));
        pool.build_global().map_err(refused)
    }
);
