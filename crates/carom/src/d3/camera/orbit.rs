//! The third-person rig.

use glam::Vec3;

use super::angles::Angles;
use super::dim::rotate;
use super::math::Pose;
use super::smoothing::Smoothing;
use super::view::SMALLEST;
use super::{Camera, Lens};
use crate::base::error::{Error, LARGEST, Result, finite, positive};

/// Orbits, pans and dollies about a focal point, which can follow a target. +y is up, and it
/// never rolls. A [`Boom`](crate::d3::Boom) keeps its camera out of walls.
///
/// ```
/// use carom::d3::{Camera, Orbit};
///
/// let mut camera = Camera::new([1280.0, 720.0]).looking([0.0, 3.0, 4.0], [0.0, 0.0, 0.0])?;
/// let mut orbit = Orbit::new(&camera);
/// orbit.look([200.0, 0.0])?;
/// orbit.dolly(2.0)?;
/// camera = orbit.apply(camera)?;
/// assert!((camera.position().length() - 10.0).abs() < 1e-4);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Orbit {
    /// The focal point is the sum of what is followed, the lag behind that, and the panning.
    target: Vec3,
    lag: Vec3,
    panned: Vec3,
    angles: Angles,
    distance: f32,
    distance_range: [f32; 2],
    half_life: f32,
    /// An orthographic picture does not change with distance, so its height follows instead.
    height_for_distance: Option<f32>,
}

impl Orbit {
    /// Starts where a camera stands, with its [target](Camera::target) as the focal point.
    pub fn new(camera: &Camera) -> Self {
        let distance = camera.focus.max(SMALLEST);
        Self {
            target: camera.target(),
            lag: Vec3::ZERO,
            panned: Vec3::ZERO,
            angles: Angles::of(camera),
            distance,
            distance_range: [SMALLEST, LARGEST],
            half_life: 0.1,
            height_for_distance: match camera.lens {
                Lens::Orthographic { height } => Some(height / distance),
                Lens::Perspective { .. } => None,
            },
        }
    }

    /// Limits the pitch of the view, in radians above the horizon: a camera over its focal point
    /// has a negative pitch. The default is straight down to straight up.
    pub fn pitch_range(self, lowest: f32, highest: f32) -> Result<Self> {
        Ok(Self { angles: self.angles.limited(lowest, highest)?, ..self })
    }

    /// Limits the distance from the focal point.
    pub fn distance_range(self, least: f32, most: f32) -> Result<Self> {
        if positive("distance_range", least)? > positive("distance_range", most)? {
            let problem = format_args!("must rise, but is {least} to {most}");
            return Err(Error::invalid("distance_range", problem));
        }
        let distance = self.distance.clamp(least, most);
        Ok(Self { distance, distance_range: [least, most], ..self })
    }

    /// Radians for each pixel of mouse motion in x and in y; negative inverts. The default is 0.0025.
    pub fn sensitivity(self, radians: impl Into<[f32; 2]>) -> Result<Self> {
        Ok(Self { angles: self.angles.geared(radians.into())?, ..self })
    }

    /// Seconds in which [`follow`](Self::follow) closes half the gap; 0 is rigid. The default is 0.1.
    pub fn half_life(self, half_life: f32) -> Self {
        Self { half_life, ..self }
    }

    /// Radians turned to the left from looking along -z, from -π to π.
    pub fn yaw(&self) -> f32 {
        self.angles.yaw()
    }

    /// Radians by which it looks above the horizon.
    pub fn pitch(&self) -> f32 {
        self.angles.pitch()
    }

    /// The focal point.
    pub fn focus(&self) -> Vec3 {
        self.target + (self.lag + self.panned)
    }

    /// From the focal point to the eye.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Sets the yaw and the pitch, within its limit.
    pub fn set_angles(&mut self, yaw: f32, pitch: f32) -> Result<()> {
        self.angles.set(yaw, pitch)
    }

    /// Puts the focal point somewhere at once, such as after a teleport.
    pub fn set_focus(&mut self, focus: impl Into<[f32; 3]>) -> Result<()> {
        self.target = finite("focus", focus.into())?.into();
        (self.lag, self.panned) = (Vec3::ZERO, Vec3::ZERO);
        Ok(())
    }

    /// Moves it by what [`World::set_origin`](crate::d3::World::set_origin) returned, so that
    /// nothing jumps.
    pub fn shift(&mut self, shift: impl Into<[f32; 3]>) -> Result<()> {
        self.target += Vec3::from(finite("shift", shift.into())?);
        Ok(())
    }

    /// Circles the focal point by a motion of the mouse, so that the view turns right and down.
    pub fn look(&mut self, pixels: impl Into<[f32; 2]>) -> Result<()> {
        self.angles.look(pixels.into())
    }

    /// Pans so that what is at the focal point follows a cursor that has moved by `pixels` over
    /// the picture of `camera`.
    pub fn drag(&mut self, camera: &Camera, pixels: impl Into<[f32; 2]>) -> Result<()> {
        let [right, down] = finite("pixels", pixels.into())?;
        let shift = Vec3::new(-right, down, 0.0) * camera.pixel_size(self.distance);
        let panned = self.panned + rotate(self.angles.rotation(), shift);
        self.panned = finite("pixels", panned.to_array())?.into();
        Ok(())
    }

    /// Multiplies the distance by `factor`, within its limits. If the rig was made from an
    /// orthographic camera, the height of the view is multiplied too.
    pub fn dolly(&mut self, factor: f32) -> Result<()> {
        let [least, most] = self.distance_range;
        self.distance = (self.distance * positive("factor", factor)?).clamp(least, most);
        Ok(())
    }

    /// [Dollies](Self::dolly) toward a pixel of the picture of `camera`, such as the cursor, so that
    /// whatever is under it stays there. The focal point is panned to do so.
    pub fn dolly_toward(
        &mut self,
        camera: &Camera,
        pixel: impl Into<[f32; 2]>,
        factor: f32,
    ) -> Result<()> {
        let pixel = finite("pixel", pixel.into())?.into();
        let aside = |orbit: &Self| {
            let [start, slope] = orbit.apply(*camera)?.sight(pixel);
            Ok((start + slope * orbit.distance).with_z(0.0))
        };
        let mut dollied = *self;
        dollied.dolly(factor)?;
        let panned = self.panned + rotate(self.angles.rotation(), aside(self)? - aside(&dollied)?);
        *self = Self { panned: finite("factor", panned.to_array())?.into(), ..dollied };
        Ok(())
    }

    /// Moves the focal point after `target` for a frame of `seconds`. The motion is the same at
    /// any frame rate, and any panning stays as an offset.
    pub fn follow(&mut self, target: impl Into<[f32; 3]>, seconds: f32) -> Result<()> {
        let target = Vec3::from(finite("target", target.into())?);
        self.lag = Smoothing::new(self.half_life, seconds)?.lag(self.lag, target - self.target);
        self.target = target;
        Ok(())
    }

    /// The camera, placed and turned by this rig.
    pub fn apply(&self, mut camera: Camera) -> Result<Camera> {
        if let (Lens::Orthographic { .. }, Some(ratio)) = (camera.lens, self.height_for_distance) {
            let height = (ratio * self.distance).clamp(SMALLEST, LARGEST);
            camera = camera.with_lens(Lens::Orthographic { height });
        }
        let rotation = self.angles.rotation();
        let position = self.focus() + rotate(rotation, Vec3::Z * self.distance);
        Ok(Camera { focus: self.distance, ..camera }
            .leveled(Pose { position, rotation }.checked()?))
    }
}
