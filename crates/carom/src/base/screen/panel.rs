//! Textures shown on screen, and the search for the camera under the cursor.

use glam::Vec2;

use super::{Target, Viewport};

/// A texture that is shown stretched over a viewport: a minimap, an editor's pane, or a low
/// resolution picture scaled up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Panel {
    texture: u64,
    size: Vec2,
    shown: Viewport,
}

impl Panel {
    /// Shows all of a texture of `size` pixels over `shown`, whose target may be another texture.
    pub fn new(texture: u64, size: impl Into<[f32; 2]>, shown: impl Into<Viewport>) -> Self {
        Self { texture, size: Viewport::from(size).size(), shown: shown.into() }
    }

    /// The pixel of the texture that is shown at a pixel of the screen.
    pub fn screen_to_texture(&self, pixel: impl Into<[f32; 2]>) -> Vec2 {
        (Vec2::from(pixel.into()) - self.shown.origin()) * self.size
            / (2.0 * self.shown.half_size())
    }

    /// Where on the screen a pixel of the texture is shown.
    pub fn texture_to_screen(&self, pixel: impl Into<[f32; 2]>) -> Vec2 {
        self.shown.origin()
            + Vec2::from(pixel.into()) * self.shown.size() / self.size.max(Vec2::ONE)
    }
}

/// The viewport under the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Under {
    /// Its place in the list that was searched.
    pub index: usize,
    /// The cursor in the pixels of that viewport's target, ready for its camera.
    pub pixel: Vec2,
}

impl Viewport {
    /// Finds the viewport that is seen at a pixel of the window, looking through `panels` into
    /// their textures. The highest order is on top; among equals panels are above viewports, and
    /// the later is above the earlier. 2D and 3D cameras can be mixed.
    ///
    /// ```
    /// use carom::{Panel, Target, Viewport};
    ///
    /// let window = Viewport::from([1280.0, 720.0]);
    /// let map = Viewport::from([64.0, 64.0]).with_target(Target::Texture(7));
    /// let corner = Panel::new(7, [64.0, 64.0], Viewport::new([1000.0, 20.0], [256.0, 256.0])?);
    /// let under = Viewport::under([window, map], &[corner], [1128.0, 84.0]).unwrap();
    /// assert_eq!((under.index, under.pixel.to_array()), (1, [32.0, 16.0]));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn under(
        viewports: impl IntoIterator<Item = Self, IntoIter: Clone>,
        panels: &[Panel],
        cursor: impl Into<[f32; 2]>,
    ) -> Option<Under> {
        let viewports = viewports.into_iter();
        let (mut target, mut pixel) = (Target::Window, Vec2::from(cursor.into()));
        // A longer chain has come back to a texture that shows itself.
        for _ in 0..=panels.len() {
            let holds = |viewport: &Self| viewport.target() == target && viewport.contains(pixel);
            let direct = (viewports.clone().enumerate())
                .filter(|(_, viewport)| holds(viewport))
                .max_by_key(|(_, viewport)| viewport.order());
            let panel = (panels.iter().filter(|panel| holds(&panel.shown)))
                .max_by_key(|panel| panel.shown.order())
                .filter(|panel| direct.is_none_or(|(_, top)| panel.shown.order() >= top.order()));
            let Some(panel) = panel else { return direct.map(|(index, _)| Under { index, pixel }) };
            (target, pixel) = (Target::Texture(panel.texture), panel.screen_to_texture(pixel));
        }
        None
    }
}
