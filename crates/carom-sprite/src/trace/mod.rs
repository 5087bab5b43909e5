//! From pixels to polygons.

mod budget;
mod contour;
mod figure;
mod hull;
mod lattice;
mod markers;
mod mask;
mod options;
mod pieces;
mod placement;
mod silhouette;
mod simplify;
mod triangulate;
mod untangle;
mod weld;

#[cfg(feature = "threads")]
use rayon::prelude::*;

use self::mask::Mask;
pub use self::options::{Form, Origin, Tracer};
use crate::colliders::{Colliders, Frame, Warning};
use crate::error::{Result, require};
use crate::limits::{self, SHEET_CORNERS, VERTICES};
use crate::sheet::{Color, Region, Sheet, Window};

/// Pixels of frames that are traced between two checks of the limits. Checking at fixed places
/// gives the same error on any number of threads.
const BATCH_PIXELS: u64 = 1 << 22;

struct Traced {
    frame: Frame,
    blank: bool,
    warnings: Vec<String>,
}

impl Tracer {
    /// Traces every frame. The result does not depend on the number of threads.
    pub fn trace(&self, sheet: &Sheet) -> Result<Colliders> {
        self.trace_with_progress(sheet, || {})
    }

    /// As [`trace`](Self::trace), and calls `frame_done` after each frame, from any thread.
    pub fn trace_with_progress(
        &self,
        sheet: &Sheet,
        frame_done: impl Fn() + Sync,
    ) -> Result<Colliders> {
        self.check()?;
        let traced = self.trace_frames(sheet, &frame_done).map_err(|error| match &sheet.file {
            Some(file) => error.in_file(file),
            None => error,
        })?;
        let of_sheet = sheet.warnings.iter().cloned().chain(self.why_blank(sheet, &traced));
        let mut warnings: Vec<_> =
            of_sheet.map(|message| Warning { frame: None, message }).collect();
        let mut frames = Vec::with_capacity(traced.len());
        for Traced { frame, warnings: messages, .. } in traced {
            let warning = |message| Warning { frame: Some(frame.name.clone()), message };
            warnings.extend(messages.into_iter().map(warning));
            frames.push(frame);
        }
        let Self { scale, y_axis, winding, .. } = *self;
        let animations = sheet.animations.clone();
        let mut colliders = Colliders { frames, animations, scale, y_axis, winding, warnings };
        colliders.number_repeated_names();
        Ok(colliders)
    }

    fn trace_frames(&self, sheet: &Sheet, frame_done: &(dyn Fn() + Sync)) -> Result<Vec<Traced>> {
        self.check_detail(sheet)?;
        let (mut all, mut vertices) = (Vec::with_capacity(sheet.regions.len()), 0);
        for batch in batches(&sheet.regions) {
            let outcomes = each(batch, |region| {
                let outcome = self.trace_frame(sheet, region);
                frame_done();
                outcome.map_err(|error| error.in_frame(&region.name))
            });
            for outcome in outcomes {
                let traced = outcome?;
                vertices += traced.frame.vertex_count();
                all.push(traced);
            }
            require!(
                vertices <= VERTICES,
                "the polygons have more vertices than the limit of {VERTICES}; \
                 raise the tolerance or the least area"
            );
        }
        Ok(all)
    }

    /// Refuses noise at once, which would take minutes to reach the limit on vertices.
    fn check_detail(&self, sheet: &Sheet) -> Result<()> {
        let count = |region: &Region| {
            let page = &sheet.pages[region.page];
            let has_dots = self.markers || page.markers.is_some();
            if has_dots { 0 } else { self.solid(&region.cut(&page.art)).corner_count() }
        };
        let mut corners = 0;
        for batch in batches(&sheet.regions) {
            corners += each(batch, count).into_iter().sum::<u64>();
            require!(
                corners <= SHEET_CORNERS,
                "the outlines of the pixels have more corners than the limit of {SHEET_CORNERS}"
            );
        }
        Ok(())
    }

    fn solid(&self, window: &Window<'_>) -> Mask {
        let least = self.alpha;
        match self.key {
            None => Mask::of(window, |pixel| (u32::from_le_bytes(pixel) >> 24) as u8 >= least),
            Some(Color(key)) => Mask::of(window, |[rgb @ .., alpha]| alpha >= least && rgb != key),
        }
    }

    fn trace_frame(&self, sheet: &Sheet, region: &Region) -> Result<Traced> {
        let page = &sheet.pages[region.page];
        let window = region.cut(page.markers.as_ref().unwrap_or(&page.art));
        let mut figure = if self.markers || page.markers.is_some() {
            let offset = region.offset.map(f64::from).into();
            markers::polygon(&window, offset, self.marker_color, self.vertex_budget())?
        } else {
            silhouette::figure(&self.solid(&window), self)?
        };
        if self.for_box2d && !figure.outlined {
            let welded = |polygon| weld::welded(polygon, self.box2d_weld());
            figure.polygons = figure.polygons.into_iter().filter_map(welded).collect();
        }
        let (blank, mut warnings) = (figure.blank, std::mem::take(&mut figure.warnings));
        if !blank && warnings.is_empty() && figure.polygons.is_empty() && figure.circle.is_none() {
            warnings.push("all of it is too small to keep, so it has no polygon".to_owned());
        }
        Ok(Traced { frame: placement::frame(figure, region, self), blank, warnings })
    }

    fn why_blank(&self, sheet: &Sheet, traced: &[Traced]) -> Option<String> {
        if traced.iter().any(|traced| !traced.blank) {
            return None;
        }
        let message = if self.markers || sheet.pages.iter().any(|page| page.markers.is_some()) {
            "no frame has a marker dot".to_owned()
        } else {
            let alphas =
                sheet.pages.iter().flat_map(|page| page.art.rgba().iter().skip(3).step_by(4));
            let (least, highest) = (self.alpha, alphas.max().copied().unwrap_or_default());
            format!(
                "nothing is solid at an alpha of {least}; the highest is {highest}, \
                 so try a lower --alpha"
            )
        };
        Some(message)
    }
}

/// In parallel where there are threads, and in order.
fn each<T: Send>(regions: &[Region], work: impl Fn(&Region) -> T + Sync + Send) -> Vec<T> {
    #[cfg(feature = "threads")]
    let regions = regions.par_iter();
    #[cfg(not(feature = "threads"))]
    let regions = regions.iter();
    regions.map(work).collect()
}

/// Runs of frames that are worth sharing between threads.
fn batches(mut regions: &[Region]) -> impl Iterator<Item = &[Region]> {
    const LEAST_FRAMES: usize = 8;
    std::iter::from_fn(move || {
        let mut pixels = 0;
        let small = regions.iter().take_while(|region| {
            pixels += limits::area(region.trimmed);
            pixels <= BATCH_PIXELS
        });
        let count = small.count().max(LEAST_FRAMES).min(regions.len());
        regions.split_off(..count).filter(|batch| !batch.is_empty())
    })
}
