//! The polygons of every frame, as plain data.

mod animation;
mod file;
mod shapes;

use std::fmt;

use carom::glam::{DVec2, Vec2};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use self::animation::{Animation, Direction};
#[cfg(feature = "images")]
pub(crate) use self::file::is_collider_file;
pub use self::shapes::{Facing, Shapes};

/// Vertices in order. The last is joined to the first.
pub type Polygon = Vec<[f32; 2]>;

/// Which way y grows on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum YAxis {
    /// Toward the top, as in carom.
    #[default]
    Up,
    /// Toward the bottom, as in an image.
    Down,
}

/// The order of a polygon's vertices in the numbers as written, whichever way y grows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Winding {
    /// A positive shoelace area.
    #[default]
    #[serde(rename = "ccw")]
    CounterClockwise,
    /// A negative shoelace area.
    #[serde(rename = "cw")]
    Clockwise,
}

/// The colliders of every frame of a sheet, and its animations.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Colliders {
    /// In the order of the sheet. No two have the same name.
    pub frames: Vec<Frame>,
    /// No two have the same name.
    pub animations: Vec<Animation>,
    /// World units for each pixel.
    pub scale: f64,
    /// Which way y grows.
    pub y_axis: YAxis,
    /// The order of every polygon's vertices.
    pub winding: Winding,
    /// What the artist should look at. These are not saved.
    pub warnings: Vec<Warning>,
}

/// The collider of one frame. Its geometry is in world units, measured from `origin`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// As the sheet names it.
    pub name: String,
    /// The untrimmed width and height in pixels.
    pub size: [u32; 2],
    /// The point that the geometry is measured from, in pixels from the top left.
    #[serde(default = "file::unstated_origin")]
    pub origin: [f32; 2],
    /// Convex polygons, or outlines if `outlined`. A frame with nothing solid has none.
    pub polygons: Vec<Polygon>,
    /// Whether `polygons` are outlines, which may be concave.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub outlined: bool,
    /// The holes in the outlines, wound the other way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<Polygon>,
    /// In place of polygons, when a circle was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub circle: Option<Circle>,
    /// Aseprite's slices: hit boxes, hurt boxes and the like.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boxes: Vec<NamedBox>,
    /// The pivot that the sheet gives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pivot: Option<[f32; 2]>,
    /// How long the sheet says that it is shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duration_ms: Option<u32>,
}

/// A solid circle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Circle {
    /// The middle.
    pub center: [f32; 2],
    /// The distance from the middle to the edge.
    pub radius: f32,
}

/// A rectangle that the artist has named.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NamedBox {
    /// As the artist wrote it.
    pub name: String,
    /// The corner with the least x and y.
    pub min: [f32; 2],
    /// The opposite corner.
    pub max: [f32; 2],
    /// Its own pivot, measured as the corners are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pivot: Option<[f32; 2]>,
}

/// Something in the art that is probably a mistake. Its text says what and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The name of the frame, unless it concerns the whole sheet.
    pub frame: Option<String>,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.frame {
            Some(frame) => write!(f, "frame {frame:?}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl Colliders {
    /// The index of the frame with this name.
    pub fn frame_index(&self, name: &str) -> Option<usize> {
        self.frames.iter().position(|frame| frame.name == name)
    }

    /// The animation with this name.
    pub fn animation(&self, name: &str) -> Option<&Animation> {
        self.animations.iter().find(|animation| animation.name == name)
    }

    /// The index of the frame that an animation shows `seconds` after its start, or `None` if there
    /// is no such animation. A frame with no duration lasts a tenth of a second.
    pub fn frame_at(&self, animation: &str, seconds: f32) -> Option<usize> {
        self.animation(animation)?.frame_at(|frame| self.frames.get(frame)?.duration_ms, seconds)
    }

    /// World units along each axis for a pixel to the right and a pixel down.
    pub(crate) fn pixel(&self) -> DVec2 {
        self.scale * DVec2::new(1.0, if self.y_axis == YAxis::Up { -1.0 } else { 1.0 })
    }

    /// A point of a frame's geometry, in pixels from its top left.
    pub(crate) fn to_pixels(&self, frame: &Frame, point: [f32; 2]) -> DVec2 {
        Vec2::from(point).as_dvec2() / self.pixel() + Vec2::from(frame.origin).as_dvec2()
    }

    /// Names are keys in most formats, so a repeated one gets a number.
    pub(crate) fn number_repeated_names(&mut self) {
        number_repeats(self.frames.iter_mut().map(|frame| &mut frame.name));
        number_repeats(self.animations.iter_mut().map(|animation| &mut animation.name));
    }
}

/// Turns the second `a` into `a_2`, or the next such name that is free.
pub(crate) fn number_repeats<'a>(names: impl Iterator<Item = &'a mut String>) {
    let names: Vec<_> = names.collect();
    let mut uses: FxHashMap<String, usize> =
        names.iter().map(|name| ((*name).clone(), 0)).collect();
    for name in names {
        let mut count = uses[name.as_str()] + 1;
        while count > 1 && uses.contains_key(&format!("{name}_{count}")) {
            count += 1;
        }
        uses.insert(name.clone(), count);
        if count > 1 {
            *name = format!("{name}_{count}");
        }
    }
}
