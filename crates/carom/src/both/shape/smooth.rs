//! Curved cores: a simple form under any linear map.

use std::fmt::Debug;
use std::sync::Arc;

use super::affine::Affine;
use super::bounds::support_bounds;
use super::convex::{Convex, Core, Face};
use super::dim::{DIM, DMatrix, DVector, Vector, narrow, widen};
use super::math::Aabb;
use super::moments::Moments;
use super::sphere::{Sphere, furthest_from};

/// How many times the search for a far point steps outward from its best start.
const CLIMBS: usize = 4;

/// A convex solid in the axes where it is simplest: a rounded piece, a cylinder or a cone.
pub(crate) trait Form: Debug + Send + Sync + std::panic::RefUnwindSafe {
    /// A point that lies furthest along `direction`, which may have any length.
    fn support(&self, direction: DVector) -> DVector;
    /// The core that the form is after `map`.
    fn mapped(&self, map: Affine) -> Core;
    /// As [`Core::face`], where `map` is the one that the core was made with.
    fn face(&self, map: &Affine, direction: DVector) -> Face;
    /// No point of the form, after `map`, is further than this from `center`.
    fn reach(&self, map: &Affine, center: DVector) -> f64;
    /// The radius of a ball that fits inside the form after `map`.
    fn depth(&self, map: &Affine) -> f64;
    fn moments(&self) -> Moments;
    /// Whether, after `map`, it rolls at one height on a plane with the unit normal `up`.
    fn rolls_level(&self, _map: &Affine, _up: DVector) -> bool {
        false
    }
    /// Whether it has a sharp rim, as a coin has and an egg has not.
    fn is_sharp(&self) -> bool {
        false
    }
    /// Of the hull that it is made from, if any.
    fn corner_count(&self) -> usize {
        0
    }
}

#[derive(Debug)]
pub(crate) struct Smooth {
    form: Box<dyn Form>,
    map: Affine,
    pub(super) bounds: Aabb,
    pub(super) sphere: Sphere,
    pub(super) inner_radius: f32,
}

impl Core {
    pub(crate) fn smooth(form: impl Form + 'static, map: Affine) -> Self {
        let form = Box::new(form);
        let inner_radius = form.depth(&map) as f32;
        let mut smooth =
            Smooth { form, map, bounds: Aabb::EMPTY, sphere: Sphere::EVERYTHING, inner_radius };
        smooth.bounds = smooth.turned_bounds(DMatrix::IDENTITY);
        smooth.sphere = Sphere::around(|c| smooth.far_point(c), |c| smooth.form.reach(&map, c));
        Self::Smooth(Arc::new(smooth))
    }
}

impl Smooth {
    /// A point that lies furthest along `direction`, which may have any length.
    #[inline]
    pub(crate) fn support(&self, direction: DVector) -> DVector {
        self.rim(self.map.pull(direction))
    }

    /// The support point for a direction in the form's own axes.
    #[inline]
    pub(super) fn rim(&self, direction: DVector) -> DVector {
        self.map.apply(self.form.support(direction))
    }

    /// That point, and the unit normal there.
    pub(crate) fn rim_and_normal(&self, direction: DVector) -> [DVector; 2] {
        [self.rim(direction), (self.map.for_normals() * direction).normalize_or_zero()]
    }

    pub(super) fn face(&self, direction: Vector) -> Face {
        self.form.face(&self.map, widen(direction))
    }

    pub(super) fn mapped(&self, map: &Affine) -> Core {
        self.form.mapped(map.after(&self.map))
    }

    pub(super) fn moments(&self) -> Moments {
        self.form.moments().mapped(&self.map)
    }

    pub(crate) fn rolls_level(&self, up: DVector) -> bool {
        self.form.rolls_level(&self.map, up)
    }

    pub(crate) fn is_sharp(&self) -> bool {
        self.form.is_sharp()
    }

    pub(super) fn corner_count(&self) -> usize {
        self.form.corner_count()
    }

    pub(super) fn turned_bounds(&self, turn: DMatrix) -> Aabb {
        support_bounds(turn, |direction| self.support(direction))
    }

    pub(super) fn reach_from(&self, map: &Affine, center: DVector) -> f64 {
        self.form.reach(&map.after(&self.map), center)
    }

    pub(super) fn far_point(&self, center: DVector) -> DVector {
        let start = furthest_from(center, directions(2).map(|direction| self.rim(direction)));
        (0..CLIMBS).fold(start, |point, _| self.support(point - center))
    }
}

/// A rounded piece whose radius is stretched.
#[derive(Debug)]
struct Stretched {
    piece: Convex,
    /// The piece's core after the map, which changes what face is best aligned with a direction.
    mapped_core: Core,
}

impl Convex {
    /// The core that is this whole piece, radius included, after `map`.
    pub(super) fn stretched(&self, map: Affine) -> Core {
        Core::smooth(Stretched { piece: self.clone(), mapped_core: self.core.mapped(&map) }, map)
    }
}

impl Form for Stretched {
    fn support(&self, direction: DVector) -> DVector {
        let unit = direction.normalize_or(DVector::X);
        self.piece.core.support(unit) + unit * f64::from(self.piece.radius)
    }

    fn mapped(&self, map: Affine) -> Core {
        self.piece.stretched(map)
    }

    fn face(&self, map: &Affine, direction: DVector) -> Face {
        let unit = map.pull(direction).normalize_or(DVector::X);
        let outward = narrow(map.linear * unit) * self.piece.radius;
        self.mapped_core
            .face(narrow(direction))
            .into_iter()
            .map(|corner| corner + outward)
            .collect()
    }

    fn reach(&self, map: &Affine, center: DVector) -> f64 {
        self.piece.reach_from(map, center)
    }

    fn depth(&self, map: &Affine) -> f64 {
        f64::from(self.piece.inner_radius()) * map.least_stretch()
    }

    fn moments(&self) -> Moments {
        self.piece.solid_moments()
    }

    fn corner_count(&self) -> usize {
        self.piece.core.corner_count()
    }
}

/// The points of a grid over the surface of a cube, with `steps` steps along each edge.
pub(crate) fn directions(steps: usize) -> impl Iterator<Item = DVector> {
    let side = steps + 1;
    let grid = (0..side.pow(DIM as u32)).map(move |index| {
        let cell = std::array::from_fn(|axis| (index / side.pow(axis as u32) % side) as f64);
        2.0 * DVector::from_array(cell) - steps as f64
    });
    grid.filter(move |point| point.abs().max_element() == steps as f64)
}
