//! The form of a cylinder or a cone: the hull of two discs around the y axis.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use super::dim::{DMatrix, DVector, narrow};
use super::shape::{Core, affine::Affine, convex::Face, moments::Moments, smooth::Form};
use crate::base::each::Each;

/// The cosine of each eighth of a turn.
const OCTAGON: [f64; 8] =
    [1.0, FRAC_1_SQRT_2, 0.0, -FRAC_1_SQRT_2, -1.0, -FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];

/// A section is round to this share, and a side lies on a plane within this sine.
const ROUND: f64 = 1e-5;
const ON_ITS_SIDE: f64 = 0.02;

#[derive(Clone, Copy, Debug)]
pub(super) struct Taper {
    pub(super) half_height: f64,
    /// The radius of the lower disc, above zero.
    pub(super) bottom: f64,
    /// The radius of the upper disc: the same, or zero.
    pub(super) top: f64,
}

impl Taper {
    /// The centre and radius of the lower and the upper disc.
    fn discs(&self) -> [(DVector, f64); 2] {
        let up = DVector::Y * self.half_height;
        [(-up, self.bottom), (up, self.top)]
    }

    /// The lower and upper end of the side line toward the unit vector `outward`.
    fn side(&self, outward: DVector) -> [DVector; 2] {
        self.discs().each(|(center, radius)| center + outward * radius)
    }
}

/// The unit vector from the axis toward `direction`.
fn outward(direction: DVector) -> DVector {
    direction.with_y(0.0).normalize_or(DVector::X)
}

impl Form for Taper {
    fn support(&self, direction: DVector) -> DVector {
        let flat = direction.with_y(0.0);
        let length = flat.length();
        let rise = 2.0 * self.half_height * direction.y + (self.top - self.bottom) * length;
        let (center, radius) = self.discs()[usize::from(rise > 0.0)];
        center + if length.is_normal() { flat * (radius / length) } else { DVector::X * radius }
    }

    fn mapped(&self, map: Affine) -> Core {
        Core::smooth(*self, map)
    }

    fn face(&self, map: &Affine, direction: DVector) -> Face {
        let local = map.pull(direction);
        let outward = outward(local);
        let for_normals = map.for_normals();
        let alignment = |normal: DVector| (for_normals * normal).normalize_or_zero().dot(direction);
        let cap_normal = DVector::Y * local.y.signum();
        let side_normal =
            outward * (2.0 * self.half_height) + DVector::Y * (self.bottom - self.top);
        let is_flat = self.half_height == 0.0;
        let (center, radius) = self.discs()[usize::from(local.y > 0.0 && !is_flat)];
        let place = |point| narrow(map.apply(point));
        if !is_flat && (radius == 0.0 || alignment(side_normal) >= alignment(cap_normal)) {
            return self.side(outward).into_iter().map(place).collect();
        }
        let across =
            if map.mirrors() { outward.cross(cap_normal) } else { cap_normal.cross(outward) };
        let corner =
            |i: usize| center + (outward * OCTAGON[i] + across * OCTAGON[(i + 6) % 8]) * radius;
        (0..8).map(corner).map(place).collect()
    }

    fn reach(&self, map: &Affine, center: DVector) -> f64 {
        let (x, z) = (map.linear.x_axis, map.linear.z_axis);
        let (xx, xz, zz) = (x.length_squared(), x.dot(z), z.length_squared());
        let major_squared = 0.5 * (xx + zz) + libm::hypot(0.5 * (xx - zz), xz);
        let [low, high] = self.discs().each(|(middle, radius)| {
            let offset = map.apply(middle) - center;
            let along = libm::hypot(offset.dot(x), offset.dot(z));
            offset.length_squared() + radius * (2.0 * along + radius * major_squared)
        });
        low.max(high).sqrt()
    }

    fn depth(&self, map: &Affine) -> f64 {
        // A stretch along the axis and one across it give another upright taper. Taking them out
        // of the map leaves less for the bound below to lose.
        let (wide, tall) = (map.linear.x_axis.length(), map.linear.y_axis.length());
        let upright = DMatrix::from_diagonal(DVector::new(wide, tall, wide).recip());
        let rest = Affine { linear: map.linear * upright, ..*map };
        let (radius, height) = (self.bottom * wide, 2.0 * self.half_height * tall);
        let inner = match self.top {
            0.0 => radius * height / (radius + libm::hypot(radius, height)),
            _ => radius.min(0.5 * height),
        };
        inner * rest.least_stretch()
    }

    fn rolls_level(&self, map: &Affine, up: DVector) -> bool {
        let DMatrix { x_axis: x, y_axis: y, z_axis: z } = map.linear;
        let wide = x.length_squared();
        let is_round = [wide - z.length_squared(), x.dot(z), x.dot(y), z.dot(y)]
            .iter()
            .all(|skew| skew.abs() <= ROUND * wide);
        let [low, high] = self.side(outward(map.pull(-up))).each(|end| map.apply(end));
        is_round && (high - low).dot(up).abs() < ON_ITS_SIDE * high.distance(low)
    }

    fn is_sharp(&self) -> bool {
        true
    }

    fn moments(&self) -> Moments {
        // At the height `t * half_height` the radius is `mean + t * slope`.
        let (mean, slope) = (0.5 * (self.top + self.bottom), 0.5 * (self.top - self.bottom));
        let (mm, ss, h) = (mean * mean, slope * slope, self.half_height);
        let across = (mm * mm + 2.0 * mm * ss + ss * ss / 5.0) / 4.0;
        let along = h * h * (mm / 3.0 + ss / 5.0);
        let means = Moments {
            volume: mm + ss / 3.0,
            first: DVector::Y * (h * mean * slope * 2.0 / 3.0),
            second: DMatrix::from_diagonal(DVector::new(across, along, across)),
        };
        means * (2.0 * PI * h)
    }
}
