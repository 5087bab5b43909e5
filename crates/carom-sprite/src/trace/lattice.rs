//! Points in quarters of a pixel, on which every predicate is exact.

use std::ops::{Add, Mul, Sub};

use carom::glam::DVec2;

/// Lattice steps in a pixel.
pub(super) const PIXEL: i32 = 4;

/// With x to the right and y down. "Positive" always means a positive shoelace area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Point {
    pub(super) x: i32,
    pub(super) y: i32,
}

/// A closed chain: positive around an island, negative around a hole.
pub(super) type Ring = Vec<Point>;

impl Point {
    pub(super) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(super) fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.y) - i64::from(self.y) * i64::from(other.x)
    }

    pub(super) fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    pub(super) fn length_squared(self) -> i64 {
        self.dot(self)
    }

    pub(super) fn in_pixels(self) -> DVec2 {
        DVec2::new(self.x.into(), self.y.into()) / f64::from(PIXEL)
    }

    /// The nearest corner of a pixel.
    pub(super) fn snapped(self) -> Self {
        let snap = |value: i32| (value + PIXEL / 2).div_euclid(PIXEL) * PIXEL;
        Self::new(snap(self.x), snap(self.y))
    }

    /// To the segment from `a` to `b`, in square pixels.
    pub(super) fn distance_squared_to(self, a: Self, b: Self) -> f64 {
        let (edge, from_a) = (b - a, self - a);
        let steps = match from_a.dot(edge) {
            ..=0 => from_a.length_squared() as f64,
            along if along >= edge.length_squared() => (self - b).length_squared() as f64,
            _ => (edge.cross(from_a) as f64).powi(2) / edge.length_squared() as f64,
        };
        steps / f64::from(PIXEL * PIXEL)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Point {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Above zero where a positive ring is convex at `b`.
pub(super) fn turn(a: Point, b: Point, c: Point) -> i64 {
    (b - a).cross(c - b)
}

pub(super) fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Each vertex, in order, between its two neighbours.
pub(super) fn corners<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 3]> {
    (0..ring.len()).map(|index| corner(ring, index))
}

pub(super) fn corner<T: Copy>(ring: &[T], index: usize) -> [T; 3] {
    let before = if index == 0 { ring.len() } else { index } - 1;
    let after = if index + 1 == ring.len() { 0 } else { index + 1 };
    [ring[before], ring[index], ring[after]]
}

/// In square pixels, with its sign.
pub(super) fn area(ring: &[Point]) -> f64 {
    edges(ring).map(|(a, b)| a.cross(b)).sum::<i64>() as f64 / f64::from(2 * PIXEL * PIXEL)
}

pub(super) fn without_straight_vertices(ring: &[Point]) -> Ring {
    corners(ring).filter(|&[a, b, c]| turn(a, b, c) != 0).map(|[_, b, _]| b).collect()
}

pub(super) fn in_pixels(ring: &[Point]) -> Vec<DVec2> {
    ring.iter().map(|point| point.in_pixels()).collect()
}
