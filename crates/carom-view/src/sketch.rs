//! One picture, as a list of things to paint. The window and the files paint the same list.

use std::sync::Arc;

use carom::Viewport;
use carom::d3::{Aabb, Camera, Pose, Shape};
use carom::glam::{Affine2, Vec2, Vec3};
use tiny_skia::Pixmap;

use crate::color::{CLEAR, Color, NIGHT};
use crate::{clip, font};

/// The unit direction toward the sun.
pub(crate) const SUN: Vec3 = Vec3::new(-0.36, 0.8, 0.48);

/// Places are in pixels from the top left. Later items cover earlier ones.
pub(crate) struct Sketch {
    pub items: Vec<Item>,
    /// Lines and polygons are cut to this as they are added.
    pub pane: Viewport,
    /// Why an overlay that was asked for is missing.
    pub problem: Option<String>,
}

pub(crate) enum Item {
    Solids(Solids),
    /// Convex, with smooth edges.
    Polygon {
        corners: Vec<Vec2>,
        fill: Color,
        edge: Color,
    },
    /// Convex, with hard edges, so that no seam shows between neighbours.
    Patch {
        corners: Vec<Vec2>,
        fill: Color,
    },
    Line {
        ends: [Vec2; 2],
        width: f32,
        color: Color,
    },
    Dot {
        center: Vec2,
        radius: f32,
        color: Color,
    },
    /// `at` is the middle of its left edge.
    Text {
        at: Vec2,
        size: f32,
        color: Color,
        text: String,
    },
    /// Its pixels stay square when it is magnified.
    Image {
        image: Arc<Pixmap>,
        to_screen: Affine2,
    },
}

/// A lit view of space, which fills its camera's viewport.
pub(crate) struct Solids {
    pub camera: Camera,
    pub solids: Vec<Solid>,
    /// Where the action is.
    pub stage: Aabb,
}

pub(crate) struct Solid {
    pub shape: Shape,
    pub pose: Pose,
    pub color: Color,
    /// A floor or an outer wall is chequered, and casts no shadow.
    pub is_ground: bool,
}

impl Solids {
    pub fn radius(&self) -> f32 {
        self.stage.half_extents().length()
    }

    /// The distances from the middle between which the ground fades away. Shadows end with it.
    pub fn fade(&self) -> [f32; 2] {
        [1.1 * self.radius(), 2.6 * self.radius()]
    }

    /// The side of the ground's squares.
    pub fn chequer(&self) -> f32 {
        (self.radius() / 10.0).log2().round().exp2()
    }
}

impl Sketch {
    pub fn new(pane: Viewport) -> Self {
        Self { items: Vec::new(), pane, problem: None }
    }

    pub fn polygon(&mut self, corners: Vec<Vec2>, fill: Color, edge: Color) {
        let item = self.cut(corners).map(|corners| Item::Polygon { corners, fill, edge });
        self.items.extend(item);
    }

    pub fn patch(&mut self, corners: Vec<Vec2>, fill: Color) {
        self.items.extend(self.cut(corners).map(|corners| Item::Patch { corners, fill }));
    }

    pub fn rectangle(&mut self, corner: Vec2, size: Vec2, fill: Color) {
        self.patch(rectangle(corner, corner + size).to_vec(), fill);
    }

    pub fn line(&mut self, ends: [Vec2; 2], width: f32, color: Color) {
        let ends = self.sides().into_iter().try_fold(ends, clip::line);
        self.items.extend(ends.map(|ends| Item::Line { ends, width, color }));
    }

    pub fn dot(&mut self, center: Vec2, radius: f32, color: Color) {
        if self.pane.contains(center) {
            self.items.push(Item::Dot { center, radius, color });
        }
    }

    pub fn text(&mut self, at: Vec2, size: f32, color: Color, text: impl Into<String>) {
        if self.pane.contains(at) {
            self.items.push(Item::Text { at, size, color, text: text.into() });
        }
    }

    /// Text on a dark plate, to be read over anything.
    pub fn label(&mut self, center: Vec2, size: f32, color: Color, text: &str) {
        let half = Vec2::new(font::width(text, size), size) / 2.0;
        let plate = half + size * Vec2::new(0.4, 0.25);
        self.polygon(rectangle(center - plate, center + plate).to_vec(), NIGHT.faded(0.8), CLEAR);
        self.text(center - half * Vec2::X, size, color, text);
    }

    pub fn image(&mut self, image: &Arc<Pixmap>, to_screen: Affine2) {
        let size = Vec2::new(image.width() as f32, image.height() as f32);
        let corners = rectangle(Vec2::ZERO, size).map(|corner| to_screen.transform_point2(corner));
        if self.cut(corners.to_vec()).is_some() {
            self.items.push(Item::Image { image: image.clone(), to_screen });
        }
    }

    pub fn border(&mut self, area: Viewport, color: Color) {
        let (low, high) = (area.origin() + 0.5, area.origin() + area.size() - 0.5);
        self.polygon(rectangle(low, high).to_vec(), CLEAR, color);
    }

    fn cut(&self, mut corners: Vec<Vec2>) -> Option<Vec<Vec2>> {
        self.sides().into_iter().for_each(|side| clip::polygon(&mut corners, side));
        (corners.len() > 2).then_some(corners)
    }

    /// How far a point is inside each side of the pane.
    fn sides(&self) -> [impl Fn(Vec2) -> f32 + use<>; 4] {
        let (low, high) = (self.pane.origin(), self.pane.origin() + self.pane.size());
        [(Vec2::X, low), (Vec2::Y, low), (Vec2::NEG_X, high), (Vec2::NEG_Y, high)]
            .map(|(inward, corner)| move |point: Vec2| inward.dot(point - corner))
    }
}

/// The corners of a rectangle, in order around it.
pub(crate) fn rectangle(low: Vec2, high: Vec2) -> [Vec2; 4] {
    [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)]
}
