//! The first-person rig.

use glam::{Vec2, Vec3};

use super::Camera;
use super::angles::Angles;
use super::dim::rotate;
use super::math::Pose;
use crate::base::error::{Result, finite};

/// Looks around with the mouse, and walks or flies. +y is up, and it never rolls.
///
/// ```
/// use carom::d3::{Camera, FirstPerson};
///
/// let mut camera = Camera::new([1280.0, 720.0]).at([0.0, 1.7, 0.0])?;
/// let mut head = FirstPerson::new(&camera);
/// head.look([0.0, 300.0])?; // the mouse's motion in this frame
/// head.walk([0.0, 1.0], 5.0 / 60.0)?;
/// camera = head.apply(camera);
/// assert!(camera.forward().y < 0.0 && camera.position().y == 1.7);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct FirstPerson {
    position: Vec3,
    angles: Angles,
}

impl FirstPerson {
    /// Starts where a camera stands, and looks where it looks.
    pub fn new(camera: &Camera) -> Self {
        Self { position: camera.position(), angles: Angles::of(camera) }
    }

    /// Limits the pitch, in radians above the horizon. The default is straight down to straight up.
    pub fn pitch_range(self, lowest: f32, highest: f32) -> Result<Self> {
        Ok(Self { angles: self.angles.limited(lowest, highest)?, ..self })
    }

    /// Radians for each pixel of mouse motion in x and in y; negative inverts. The default is 0.0025.
    pub fn sensitivity(self, radians: impl Into<[f32; 2]>) -> Result<Self> {
        Ok(Self { angles: self.angles.geared(radians.into())?, ..self })
    }

    /// Radians turned to the left from looking along -z, from -π to π.
    pub fn yaw(&self) -> f32 {
        self.angles.yaw()
    }

    /// Radians above the horizon.
    pub fn pitch(&self) -> f32 {
        self.angles.pitch()
    }

    /// Where the eye is.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Sets the yaw and the pitch, within its limit.
    pub fn set_angles(&mut self, yaw: f32, pitch: f32) -> Result<()> {
        self.angles.set(yaw, pitch)
    }

    /// Moves the eye, such as to a character's head.
    pub fn set_position(&mut self, position: impl Into<[f32; 3]>) -> Result<()> {
        self.position = finite("position", position.into())?.into();
        Ok(())
    }

    /// Moves it by what [`World::set_origin`](crate::d3::World::set_origin) returned, so that
    /// nothing jumps.
    pub fn shift(&mut self, shift: impl Into<[f32; 3]>) -> Result<()> {
        self.position += Vec3::from(finite("shift", shift.into())?);
        Ok(())
    }

    /// Turns by a motion of the mouse, right and down. That is a distance already, so do not
    /// multiply it by the frame time.
    pub fn look(&mut self, pixels: impl Into<[f32; 2]>) -> Result<()> {
        self.angles.look(pixels.into())
    }

    /// The level direction for an input of `[right, forward]`, such as to steer a character. It is
    /// never longer than 1, so diagonals are no faster.
    pub fn heading(&self, input: impl Into<[f32; 2]>) -> Vec3 {
        let (input, [right, ahead]) = (Vec2::from(input.into()), self.angles.ground_axes());
        (right * input.x + ahead * input.y).clamp_length_max(1.0)
    }

    /// Moves up to `distance` along the [heading](Self::heading), whatever the pitch.
    pub fn walk(&mut self, input: impl Into<[f32; 2]>, distance: f32) -> Result<()> {
        self.go(self.heading(finite("input", input.into())?), distance)
    }

    /// Moves up to `distance` by an input of `[right, up, forward]`. Forward is where it looks,
    /// and up is +y.
    pub fn fly(&mut self, input: impl Into<[f32; 3]>, distance: f32) -> Result<()> {
        let [right, up, forward] = finite("input", input.into())?;
        let course = rotate(self.angles.rotation(), Vec3::new(right, 0.0, -forward)) + Vec3::Y * up;
        self.go(course.clamp_length_max(1.0), distance)
    }

    /// The camera, placed and turned by this rig.
    pub fn apply(&self, camera: Camera) -> Camera {
        camera.leveled(Pose { position: self.position, rotation: self.angles.rotation() })
    }

    fn go(&mut self, course: Vec3, distance: f32) -> Result<()> {
        self.set_position(self.position + course * finite("distance", [distance])?[0])
    }
}
