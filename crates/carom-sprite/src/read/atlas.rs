//! What the three kinds of atlas text have in common.

use super::decode::Allowance;
use super::pages::{FindPage, Wanted};
use super::part::Part;
use crate::error::{Result, require};
use crate::limits::{self, PAGES};
use crate::sheet::Region;

/// An atlas whose images are still to be loaded.
#[derive(Default)]
pub(super) struct Atlas {
    pub(super) page_names: Vec<String>,
    /// Without pages.
    pub(super) part: Part,
    /// Whether its frames are marker dots.
    pub(super) is_markers: bool,
}

impl Atlas {
    pub(super) fn add_page(&mut self, name: &str) -> Result<()> {
        require!(self.page_names.len() < PAGES, "there are more pages than the limit of {PAGES}");
        self.page_names.push(name.to_owned());
        Ok(())
    }

    /// Puts it on the latest page.
    pub(super) fn add_region(&mut self, region: Region) -> Result<()> {
        require!(!self.page_names.is_empty(), "frame {:?} is on no page", region.name);
        self.part.regions.push(Region { page: self.page_names.len() - 1, ..region });
        limits::check_frames(self.part.regions.len())
    }

    pub(super) fn with_pages(
        self,
        find_page: &mut FindPage<'_>,
        allowance: &mut Allowance,
    ) -> Result<Part> {
        let Self { page_names, mut part, is_markers } = self;
        for name in &page_names {
            let wanted = Wanted { name, is_only: page_names.len() == 1 };
            let mut page = find_page(&wanted, allowance)?;
            if !name.is_empty() && !page.file.to_string_lossy().ends_with(wanted.base_name()) {
                let used = page.file.display();
                part.warnings.push(format!("the image {name:?} is missing, so {used} is used"));
            }
            if is_markers {
                allowance.take(page.art.size())?;
                page.markers = Some(page.art.clone());
            }
            part.pages.push(page);
        }
        part.regions.iter().try_for_each(|region| region.check(&part.pages[region.page]))?;
        Ok(part)
    }
}

/// The bound of any position in an atlas. Nothing that is computed from such numbers overflows.
const FARTHEST: f64 = 1e6;

pub(super) fn position(key: &str, value: f64) -> Result<f64> {
    require!(value.abs() <= FARTHEST, "{key} must be within ±{FARTHEST}, but is {value}");
    Ok(value)
}

/// Some packers write whole numbers as `12.0`, or a little off.
pub(super) fn offset(key: &str, value: f64) -> Result<i32> {
    Ok(position(key, value)?.round() as i32)
}

pub(super) fn length(key: &str, value: f64) -> Result<u32> {
    require!(value >= 0.0, "{key} must not be negative, but is {value}");
    Ok(offset(key, value)?.unsigned_abs())
}

pub(super) fn number(key: &str, text: &str) -> Result<f64> {
    let value = text.trim().parse().ok().filter(|value: &f64| value.is_finite());
    require!(value.is_some(), "{key} must be a number, but is {:?}", excerpt(text.trim()));
    Ok(value.unwrap_or_default())
}

/// Enough of a text to find it by.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
