//! A direction of view as yaw and pitch, which cannot roll.

use std::f32::consts::FRAC_PI_2;
use std::f64::consts::{PI, TAU};

use glam::{Quat, Vec3};

use super::Camera;
use crate::base::each::Each;
use crate::base::error::{Error, Result, finite};

/// Radians for each pixel of mouse motion: a full turn in about 2,500.
const SENSITIVITY: f32 = 0.0025;

/// The angles are `f64` so that the smallest mouse motions add up without loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Angles {
    yaw: f64,
    pitch: f64,
    pitch_range: [f64; 2],
    sensitivity: [f64; 2],
}

impl Angles {
    /// Where a camera looks, without its roll.
    pub(super) fn of(camera: &Camera) -> Self {
        let (forward, up) = (camera.forward().as_dvec3(), camera.up().as_dvec3());
        // Looking straight up or down, only the top of the picture tells the heading.
        let heading = if forward.y.abs() < 1.0 - 1e-6 { forward } else { up * -forward.y };
        Self {
            yaw: libm::atan2(-heading.x, -heading.z),
            pitch: libm::atan2(forward.y, forward.with_y(0.0).length()),
            pitch_range: [-0.5 * PI, 0.5 * PI],
            sensitivity: [SENSITIVITY.into(); 2],
        }
    }

    pub(super) fn yaw(&self) -> f32 {
        self.yaw as f32
    }

    pub(super) fn pitch(&self) -> f32 {
        self.pitch as f32
    }

    pub(super) fn limited(mut self, lowest: f32, highest: f32) -> Result<Self> {
        if !(-FRAC_PI_2 <= lowest && lowest <= highest && highest <= FRAC_PI_2) {
            let problem = format_args!("must rise within ±π/2, but is {lowest} to {highest}");
            return Err(Error::invalid("pitch_range", problem));
        }
        self.pitch_range = [lowest.into(), highest.into()];
        self.store(self.yaw, self.pitch);
        Ok(self)
    }

    pub(super) fn geared(self, sensitivity: [f32; 2]) -> Result<Self> {
        Ok(Self { sensitivity: finite("sensitivity", sensitivity)?.each(f64::from), ..self })
    }

    pub(super) fn set(&mut self, yaw: f32, pitch: f32) -> Result<()> {
        let ([yaw], [pitch]) = (finite("yaw", [yaw])?, finite("pitch", [pitch])?);
        self.store(yaw.into(), pitch.into());
        Ok(())
    }

    /// Turns right and down by a motion of the mouse.
    pub(super) fn look(&mut self, pixels: [f32; 2]) -> Result<()> {
        let ([right, down], [x, y]) = (finite("pixels", pixels)?.each(f64::from), self.sensitivity);
        self.store(self.yaw - right * x, self.pitch - down * y);
        Ok(())
    }

    fn store(&mut self, yaw: f64, pitch: f64) {
        self.yaw = libm::remainder(yaw, TAU);
        self.pitch = pitch.clamp(self.pitch_range[0], self.pitch_range[1]);
    }

    pub(super) fn rotation(&self) -> Quat {
        let [(sy, cy), (sp, cp)] = [self.yaw, self.pitch].each(|angle| libm::sincos(0.5 * angle));
        Quat::from_array([cy * sp, sy * cp, -sy * sp, cy * cp].each(|part| part as f32))
    }

    /// The level directions to the right and ahead.
    pub(super) fn ground_axes(&self) -> [Vec3; 2] {
        let (sin, cos) = libm::sincosf(self.yaw());
        [Vec3::new(cos, 0.0, -sin), Vec3::new(-sin, 0.0, -cos)]
    }
}
