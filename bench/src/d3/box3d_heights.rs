//! A carom height field in Box3D.

use std::hint::black_box;
use std::mem::zeroed;

use boxddd_sys::ffi;

use super::box3d::to_c;
use super::ours::{Ray, Shape, Vector};

pub struct HeightField(pub *mut ffi::b3HeightFieldData);

impl HeightField {
    /// Of a shape that is one, with cells of `size`.
    pub fn new(field: &Shape, size: Vector) -> Option<Self> {
        let [columns, rows] = field.height_counts()?;
        let samples = (0..columns * rows).map(|at| field.height([at % columns, at / columns]));
        let mut heights = samples.collect::<Option<Vec<_>>>()?;
        // SAFETY: the counts are those of the heights, which it copies. Zeros are the other defaults.
        let data = unsafe {
            ffi::b3CreateHeightField(&ffi::b3HeightFieldDef {
                scale: to_c(size),
                countX: columns as i32,
                countZ: rows as i32,
                globalMinimumHeight: heights.iter().copied().fold(f32::MAX, f32::min),
                globalMaximumHeight: heights.iter().copied().fold(f32::MIN, f32::max),
                heights: heights.as_mut_ptr(),
                ..zeroed()
            })
        };
        (!data.is_null()).then_some(Self(data))
    }

    /// The distance along a unit ray, up to `reach`, or infinity.
    pub fn cast(&self, ray: &Ray, reach: f32) -> f32 {
        let (origin, translation) = (to_c(ray.origin), to_c(ray.direction * reach));
        let input = ffi::b3RayCastInput { origin, translation, maxFraction: 1.0 };
        // SAFETY: the data lives as long as `self`.
        let output = black_box(unsafe { ffi::b3RayCastHeightField(self.0, &input) });
        if output.hit { output.fraction * reach } else { f32::INFINITY }
    }
}

impl Drop for HeightField {
    fn drop(&mut self) {
        // SAFETY: nothing else owns the data, and any world that used it is gone.
        unsafe { ffi::b3DestroyHeightField(self.0) }
    }
}
