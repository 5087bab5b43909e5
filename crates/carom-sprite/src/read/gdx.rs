//! The text atlases of libGDX and Spine, old and new.

use std::collections::BTreeMap;

use super::atlas::{Atlas, excerpt, length, number, offset};
use super::part::Naming;
use crate::colliders::Animation;
use crate::error::{Error, Result, require};
use crate::sheet::{Region, Turn};

/// Keys that only a page has. A name that is followed by one is a page's, with or without a blank
/// line before it.
const PAGE_KEYS: [&str; 5] = ["format", "filter", "repeat", "pma", "scale"];
/// Keys that place a region. A name that is followed by one is a region's.
const REGION_KEYS: [&str; 2] = ["xy", "bounds"];

/// A name, and the `key: value` lines under it.
struct Block<'a> {
    name: &'a str,
    line: usize,
    after_blank: bool,
    /// The text from its first entry on.
    body: &'a str,
}

pub(super) fn parse(text: &str) -> Result<Atlas> {
    let mut atlas = Atlas::default();
    let mut runs: BTreeMap<&str, Vec<(i32, usize)>> = BTreeMap::new();
    for block in blocks(text) {
        let has_any = |keys: &[&str]| block.entries().any(|(key, _)| keys.contains(&key));
        if !has_any(&REGION_KEYS) && (block.after_blank || has_any(&PAGE_KEYS)) {
            atlas.add_page(block.name)?;
            continue;
        }
        let (region, index) = block.region().map_err(|error| {
            if atlas.part.regions.is_empty() && block.entries().next().is_none() {
                return not_an_atlas();
            }
            error.in_frame(&excerpt(block.name)).on_line(block.line)
        })?;
        if let Some(index) = index {
            runs.entry(block.name).or_default().push((index, atlas.part.regions.len()));
        }
        atlas.add_region(region)?;
    }
    if atlas.part.regions.is_empty() {
        return Err(not_an_atlas());
    }
    for (name, mut run) in runs {
        run.sort_unstable();
        let frames = run.into_iter().map(|(_, frame)| frame).collect();
        atlas.part.animations.push(Animation::new(name, frames));
        atlas.part.naming = Naming::Stated;
    }
    Ok(atlas)
}

fn not_an_atlas() -> Error {
    Error::new("it is not an image, an Aseprite file, or a JSON, XML or libGDX atlas with frames")
}

fn blocks(text: &str) -> impl Iterator<Item = Block<'_>> {
    let (mut read, mut after_blank) = (0, true);
    text.split_inclusive('\n').enumerate().filter_map(move |(index, line)| {
        read += line.len();
        let name = trimmed(line);
        after_blank |= name.is_empty();
        (!name.is_empty() && entry(name).is_none()).then(|| Block {
            name,
            line: index + 1,
            after_blank: std::mem::take(&mut after_blank),
            body: &text[read..],
        })
    })
}

fn trimmed(line: &str) -> &str {
    const END_OF_FILE_MARK: char = '\u{1a}';
    line.trim_matches(|c: char| c.is_whitespace() || c == END_OF_FILE_MARK)
}

/// A page's name has a colon if it is a Windows path.
fn entry(line: &str) -> Option<(&str, &str)> {
    let is_drive = |key: &str, value: &str| key.len() == 1 && value.starts_with(['\\', '/']);
    let (key, value) = line.split_once(':').filter(|(key, value)| !is_drive(key, value))?;
    Some((key.trim(), value.trim()))
}

impl Block<'_> {
    fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.body.lines().map(trimmed).filter(|line| !line.is_empty()).map_while(entry)
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.entries().find(|&(name, _)| name == key).map(|(_, value)| value)
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f64; N]>> {
        let Some(text) = self.text(key) else { return Ok(None) };
        let count = text.split(',').count();
        require!(count == N, "{key} needs {N} numbers, but has {count}");
        let mut numbers = [0.0; N];
        for (slot, word) in numbers.iter_mut().zip(text.split(',')) {
            *slot = number(key, word)?;
        }
        Ok(Some(numbers))
    }

    /// Two pairs, which the new format gives under one key and the old under two.
    fn pairs(&self, new: &str, old: [&str; 2]) -> Result<[Option<[f64; 2]>; 2]> {
        Ok(match self.numbers(new)? {
            Some([a, b, c, d]) => [Some([a, b]), Some([c, d])],
            None => [self.numbers(old[0])?, self.numbers(old[1])?],
        })
    }

    /// With its index, if it has one.
    fn region(&self) -> Result<(Region, Option<i32>)> {
        let [Some([x, y]), Some([w, h])] = self.pairs("bounds", ["xy", "size"])? else {
            return Err(Error::new("it needs bounds, or xy and size"));
        };
        let [shift, size] = self.pairs("offsets", ["offset", "orig"])?;
        let [left, bottom] = shift.unwrap_or_default();
        let [width, height] = size.filter(|&size| size != [0.0; 2]).unwrap_or([w, h]);
        let turn = match self.text("rotate").unwrap_or("0").to_ascii_lowercase().as_str() {
            "false" | "0" => Turn::None,
            "true" | "90" => Turn::CounterClockwise,
            "180" => Turn::Half,
            "270" => Turn::Clockwise,
            other => {
                let found = excerpt(other);
                let wanted = "true, false, 0, 90, 180 or 270";
                return Err(Error::new(format_args!("rotate must be {wanted}, not {found:?}")));
            }
        };
        let index = self.numbers("index")?.map(|[index]| index as i32).filter(|&index| index >= 0);
        let region = Region {
            name: index.map_or(self.name.to_owned(), |index| format!("{}_{index}", self.name)),
            corner: [length("x", x)?, length("y", y)?],
            trimmed: [length("the width", w)?, length("the height", h)?],
            turn,
            offset: [offset("the offset", left)?, offset("the offset", height - h - bottom)?],
            size: [length("the original width", width)?, length("the original height", height)?],
            ..Region::default()
        };
        Ok((region, index))
    }
}
