//! What is drawn in an editor, under any flip, stretch, turn or projection.

use std::rc::Rc;

use carom::d2::{Pose, Shape};
use carom::glam::{DAffine2, DMat2, DVec2, Vec2};

use super::convex;
use super::files::Budget;
use crate::error::Result;
use crate::limits;

/// A circle whose two axes differ by less than this share is still one.
const ROUNDNESS: f64 = 1e-6;

#[derive(Clone)]
pub(super) struct Figure {
    form: Rc<Form>,
    place: DAffine2,
}

enum Form {
    /// Its corners, and the convex pieces that fill it, if any do.
    Polygon(Vec<DVec2>, Option<Vec<Vec<DVec2>>>),
    /// A polyline, or a point.
    Chain(Vec<DVec2>),
    /// All within 1 of the segment between this point and its opposite.
    Round(DVec2),
}

impl Figure {
    pub fn point() -> Self {
        Self::chain(vec![DVec2::ZERO])
    }

    pub fn chain(mut points: Vec<DVec2>) -> Self {
        points.dedup();
        Self::new(Form::Chain(if points.is_empty() { vec![DVec2::ZERO] } else { points }))
    }

    pub fn convex(corners: Vec<DVec2>) -> Self {
        Self::new(Form::Polygon(corners.clone(), Some(vec![corners])))
    }

    /// From the origin to `size`.
    pub fn rectangle(size: DVec2) -> Self {
        match size.x * size.y {
            0.0 => Self::chain(vec![DVec2::ZERO, size]),
            _ => Self::convex(vec![DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)]),
        }
    }

    /// The ellipse in that rectangle.
    pub fn ellipse(size: DVec2) -> Self {
        Self::round(size, 0.5 * size.abs())
    }

    /// The capsule in that rectangle.
    pub fn capsule(size: DVec2) -> Self {
        Self::round(size, DVec2::splat(0.5 * size.abs().min_element()))
    }

    pub fn polygon(mut corners: Vec<DVec2>, budget: &mut Budget) -> Result<Self> {
        corners.dedup();
        if corners.len() < 3 {
            return Ok(Self::chain(corners));
        }
        limits::check(corners.len(), limits::FACE_CORNERS, "corners in one polygon")?;
        // Ear clipping is quadratic at worst, so its time is counted as if it were memory.
        budget.spend(corners.len().pow(2) / 2)?;
        let pieces = convex::pieces(&corners);
        Ok(Self::new(Form::Polygon(corners, pieces)))
    }

    fn round(size: DVec2, radii: DVec2) -> Self {
        if radii.min_element() == 0.0 {
            return Self::rectangle(size);
        }
        let place = DAffine2::from_mat2_translation(DMat2::from_diagonal(radii), 0.5 * size);
        Self::new(Form::Round(0.5 * size.abs() / radii - 1.0)).mapped(place)
    }

    fn new(form: Form) -> Self {
        Self { form: Rc::new(form), place: DAffine2::IDENTITY }
    }

    pub fn mapped(&self, by: DAffine2) -> Self {
        Self { form: self.form.clone(), place: by * self.place }
    }

    pub fn moved(&self, by: DVec2) -> Self {
        self.mapped(DAffine2::from_translation(by))
    }

    pub fn is_point(&self) -> bool {
        matches!(&*self.form, Form::Chain(points) if points.len() == 1)
    }

    pub fn is_closed(&self) -> bool {
        !matches!(*self.form, Form::Chain(_))
    }

    /// Whether it is a polygon that could not be filled.
    pub fn is_hollow(&self) -> bool {
        matches!(*self.form, Form::Polygon(_, None))
    }

    /// Whether it collides as lines, with no area.
    pub fn is_thin(&self) -> bool {
        !self.is_closed() || self.is_hollow()
    }

    /// None if it is round.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = DVec2> {
        self.placed(match &*self.form {
            Form::Polygon(points, _) | Form::Chain(points) => points,
            Form::Round(_) => &[],
        })
    }

    /// The least and the greatest of its coordinates.
    pub fn bounds(&self) -> [DVec2; 2] {
        let DAffine2 { matrix2: axes, translation: center } = self.place;
        if let Form::Round(end) = *self.form {
            let reach = (axes * end).abs() + DVec2::new(axes.row(0).length(), axes.row(1).length());
            return [center - reach, center + reach];
        }
        let none = [DVec2::INFINITY, DVec2::NEG_INFINITY];
        self.corners().fold(none, |[min, max], corner| [min.min(corner), max.max(corner)])
    }

    /// How many convex pieces it collides as, at most.
    pub fn pieces(&self) -> usize {
        match &*self.form {
            Form::Polygon(_, Some(pieces)) => pieces.len(),
            _ => self.corners().len().max(1),
        }
    }

    /// The memory that a collider of it takes.
    pub fn weight(&self) -> usize {
        let shapes = if self.is_thin() { 1 } else { self.pieces() };
        Budget::PIECE * shapes + Budget::CORNER * self.corners().len()
    }

    /// The parts of a compound that is this figure.
    pub fn parts(&self) -> carom::Result<Vec<(Shape, Pose)>> {
        let narrow = |point: DVec2| point.as_vec2();
        let in_place = |shape| (shape, Pose::from(Vec2::ZERO));
        let shapes = match &*self.form {
            Form::Round(end) => return Ok(vec![self.round_part(*end)?]),
            Form::Polygon(_, Some(pieces)) => {
                pieces.iter().map(|piece| Shape::convex(self.placed(piece).map(narrow))).collect()
            }
            Form::Polygon(_, None) => vec![Shape::closed_polyline(self.corners().map(narrow))],
            Form::Chain(points) if points.len() <= 2 => {
                vec![Shape::convex(self.corners().map(narrow))]
            }
            Form::Chain(_) => vec![Shape::polyline(self.corners().map(narrow))],
        };
        shapes.into_iter().map(|shape| shape.map(in_place)).collect()
    }

    /// Any linear map is a turn, a stretch along the axes and another turn: its singular value
    /// decomposition, in the closed form of Blinn (1996). The first turn leaves a disc as it is.
    fn round_part(&self, end: DVec2) -> carom::Result<(Shape, Pose)> {
        let DAffine2 { matrix2: axes, translation } = self.place;
        let (center, [a, c, b, d]) = (translation.as_vec2(), axes.to_cols_array());
        let (even, odd) = (0.5 * DVec2::new(a + d, c - b), 0.5 * DVec2::new(a - d, c + b));
        let radii = DVec2::new(even.length() + odd.length(), even.length() - odd.length());
        let rounded = |end: DVec2, radius: f64| match end {
            DVec2::ZERO => Shape::ball(radius as f32),
            _ => Shape::capsule(-end.as_vec2(), end.as_vec2(), radius as f32),
        };
        if radii.x - radii.y.abs() <= ROUNDNESS * radii.x {
            return Ok((rounded(axes * end, radii.x)?, center.into()));
        }
        let [sum, difference] = [even, odd].map(|it| libm::atan2(it.y, it.x));
        let (first, last) = (0.5 * (sum - difference), 0.5 * (sum + difference));
        let core = rounded(turn(first).transform_vector2(end) * radii.x, radii.x)?;
        Ok((core.scaled([1.0, (radii.y / radii.x) as f32])?, Pose::new(center, last as f32)))
    }

    fn placed(&self, points: &[DVec2]) -> impl ExactSizeIterator<Item = DVec2> {
        points.iter().map(|&point| self.place.transform_point2(point))
    }
}

/// A turn from +x to +y, in radians.
pub(super) fn turn(angle: f64) -> DAffine2 {
    // A right angle gives exact zeros, so that a turned tile still fits its cell.
    let exact = |it: f64| if it.abs() < 1e-15 { 0.0 } else { it };
    let (sin, cos) = libm::sincos(angle);
    let x = DVec2::new(exact(cos), exact(sin));
    DAffine2::from_cols(x, x.perp(), DVec2::ZERO)
}
