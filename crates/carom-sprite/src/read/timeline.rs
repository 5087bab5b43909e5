//! Which frames of Aseprite's JSON a tag or a slice means.
//!
//! Both count the frames of their own sprite, while the sheet may skip empty frames, repeat them for
//! each layer or tag, and hold several sprites. Only the frames' names tell, which by default are
//! `TITLE (LAYER) #TAG NUMBER.aseprite`.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::numbered;
use super::slices::Moment;
use crate::error::{Error, Result, require};
use crate::limits::NAME_BYTES;

/// Frames that follow each other in one sprite, one layer and one tag.
struct Strip<'a> {
    title: &'a str,
    tag: Option<&'a str>,
    /// Rising. Under a `tag` they count from its start, until that is known.
    moments: Vec<Moment>,
}

pub(super) struct Timeline<'a> {
    strips: Vec<Strip<'a>>,
    /// By title, the first strip of each sprite.
    sprites: FxHashMap<&'a str, usize>,
    /// By tag, its strips that are still to be claimed. Two sprites may have a tag of one name.
    split_tags: FxHashMap<&'a str, VecDeque<usize>>,
    /// Whether tags count only the frames that the sheet has.
    tags_skip_gaps: bool,
}

impl<'a> Timeline<'a> {
    /// `version` is that of the Aseprite that wrote it, and `tagged` is where the last tag ends.
    pub(super) fn new(names: &'a [String], version: &str, tagged: Option<usize>) -> Self {
        let ends_within = tagged.is_some_and(|last| last < names.len());
        let mut strips = usual_strips(names).unwrap_or_else(|| vec![custom_strip(names)]);
        // Numbers 1 to n under tags that end at n - 1 are those of `{frame1}`.
        if let [Strip { moments, .. }] = &mut strips[..]
            && tagged.is_some_and(|last| last + 1 == names.len())
            && moments.iter().all(|moment| moment.frame == moment.index + 1)
        {
            moments.iter_mut().for_each(|moment| moment.frame -= 1);
        }
        let (mut sprites, mut split_tags) = (FxHashMap::default(), FxHashMap::default());
        for (index, strip) in strips.iter().enumerate() {
            sprites.entry(strip.title).or_insert(index);
            if let Some(tag) = strip.tag {
                split_tags.entry(tag).or_insert_with(VecDeque::new).push_back(index);
            }
        }
        Self { strips, sprites, split_tags, tags_skip_gaps: ends_within && shifts_tags(version) }
    }

    /// Those of a tag's frames that the sheet has. With split layers they are the first layer's.
    pub(super) fn tag(&mut self, name: &str, frames: RangeInclusive<usize>) -> Result<Vec<usize>> {
        let (first, last) = frames.into_inner();
        require!(first <= last, "animation {name:?} starts at frame {first}, after its end {last}");
        let indices = |moments: &[Moment]| moments.iter().map(|moment| moment.index).collect();
        if let Some(strip) = self.claim(name, first) {
            return Ok(indices(&self.strips[strip].moments));
        }
        let Strip { tag, moments, .. } =
            &self.strips[self.sprites[self.owner("animation", name)?]];
        let [start, end] = [first, last.saturating_add(1)].map(|bound| match self.tags_skip_gaps {
            true => bound.min(moments.len()),
            false => moments.partition_point(|moment| moment.frame < bound),
        });
        require!(tag.is_none() && start < end, "animation {name:?} has no frame in this sheet");
        Ok(indices(&moments[start..end]))
    }

    /// Takes the next sprite's strips of a tag that starts at frame `first`, and gives the first.
    fn claim(&mut self, tag: &str, first: usize) -> Option<usize> {
        let waiting = self.split_tags.get_mut(tag)?;
        let lead = *waiting.front()?;
        let title = self.strips[lead].title;
        let layers = waiting.iter().take_while(|&&strip| self.strips[strip].title == title).count();
        for strip in waiting.drain(..layers) {
            let moments = self.strips[strip].moments.iter_mut();
            moments.for_each(|moment| moment.frame = moment.frame.saturating_add(first));
        }
        Some(lead)
    }

    /// The title of the sprite that a tag or a slice belongs to.
    pub(super) fn owner(&self, noun: &str, name: &str) -> Result<&'a str> {
        if self.sprites.len() == 1 {
            return Ok(self.strips[0].title);
        }
        let breaks = name.match_indices(|c: char| !c.is_alphanumeric()).map(|(at, _)| at);
        let ends = breaks.chain([name.len()]).take_while(|&end| end <= NAME_BYTES);
        let longest = ends.filter_map(|end| self.sprites.get_key_value(&name[..end])).last();
        longest.map(|(&title, _)| title).ok_or_else(|| {
            Error::new(format_args!(
                "{noun} {name:?} may belong to any of {} sprites \
                 (start its name with its sprite's, or export each by itself)",
                self.sprites.len()
            ))
        })
    }

    /// By title, all the frames of each sprite, in the order of time.
    pub(super) fn moments(&self) -> FxHashMap<&'a str, Vec<Moment>> {
        let mut sprites = FxHashMap::<_, Vec<Moment>>::default();
        for strip in &self.strips {
            sprites.entry(strip.title).or_default().extend(&strip.moments);
        }
        sprites.values_mut().for_each(|moments| moments.sort_by_key(|moment| moment.frame));
        sprites
    }
}

/// `None` unless every name has the default form.
fn usual_strips(names: &[String]) -> Option<Vec<Strip<'_>>> {
    let parts = names.iter().map(|name| {
        let name = name.strip_suffix(".aseprite").or_else(|| name.strip_suffix(".ase"))?;
        let numbered = name.rsplit_once(' ').and_then(|(stem, n)| Some((stem, n.parse().ok()?)));
        // A sprite of one frame has no number.
        Some(numbered.unwrap_or((name, 0)))
    });
    let parts: Vec<(&str, usize)> = parts.collect::<Option<_>>()?;
    // Numbers that never start again are those of one sprite, whatever else the names hold.
    let is_one = parts.is_sorted_by(|a, b| a.1 < b.1);
    let mut indices = 0..;
    let strips = parts.chunk_by(|a, b| a.1 < b.1 && (is_one || a.0 == b.0)).map(|run| {
        let stem = run[0].0;
        let split = stem.split_once(" #").filter(|_| run.iter().all(|part| part.0 == stem));
        let (layered, tag) = split.map_or((stem, None), |(rest, tag)| (rest, Some(tag)));
        let layer = layered.strip_suffix(')').and_then(|rest| rest.split_once(" ("));
        let moments = run.iter().zip(&mut indices);
        let moments = moments.map(|(&(_, frame), index)| Moment { frame, index }).collect();
        Strip { title: layer.map_or(layered, |(title, _)| title), tag, moments }
    });
    Some(strips.collect())
}

/// Names of the user's own form give the frames' numbers only if those rise from 0.
fn custom_strip(names: &[String]) -> Strip<'_> {
    let numbers = names.iter().map(|name| usize::try_from(numbered::split(name)?.1).ok());
    let numbers = numbers.collect::<Option<Vec<_>>>();
    let numbers = numbers.filter(|all| all.first() == Some(&0) && all.is_sorted_by(|a, b| a < b));
    let moment = |index| Moment { frame: numbers.as_ref().map_or(index, |all| all[index]), index };
    Strip { title: "", tag: None, moments: (0..names.len()).map(moment).collect() }
}

/// From late 2019 to March 2022, Aseprite moved its tags over the frames that it left out.
fn shifts_tags(version: &str) -> bool {
    let after = |start| version.strip_prefix(start)?.split(['-', '.']).next()?.parse::<u32>().ok();
    matches!(after("1.2."), Some(14..=34)) || matches!(after("1.3-beta"), Some(..=14))
}
