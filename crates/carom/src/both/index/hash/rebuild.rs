//! Sorts the boxes into buckets by counting.

use super::dim::widen;
use super::level::LEAST_BUCKETS;
use super::math::Aabb;
use super::sizes::{self, CLASSES, class_of};
use super::{Entry, Level, SpatialHash, Table};
use crate::base::threads;

/// How many boxes one thread takes at a time.
const RUN: usize = 8192;

/// Cells are made smaller when the average box shares its bucket with more others than this.
const CROWD: f64 = 2.0;

/// How often cells may be made smaller. Each time divides their volume by the crowding.
const RETRIES: usize = 8;

impl SpatialHash {
    /// Replaces the contents. Items are indices into `boxes`, which are finite and not empty.
    pub(crate) fn rebuild_from(&mut self, boxes: &[Aabb]) {
        let Self { table, buckets, .. } = self;
        threads::enter(boxes.len() > RUN, || {
            let level_of = table.choose_levels(boxes);
            for retry in 0..=RETRIES {
                table.find_buckets(boxes, &level_of, buckets);
                table.count(buckets);
                if retry == RETRIES || !table.thin_out_crowds() {
                    break;
                }
            }
            table.sort(buckets);
            table.boxes.fill(&table.entries, boxes);
        });
    }
}

impl Table {
    fn choose_levels(&mut self, boxes: &[Aabb]) -> [u8; CLASSES] {
        self.levels.clear();
        self.starts.clear();
        // Room for boxes to change level without an allocation.
        self.levels.reserve(8);
        self.starts.reserve(boxes.len() * 5 / 2 + 8 * LEAST_BUCKETS);
        sizes::group(boxes, |census| self.levels.push(Level::new(census, self.levels.last())))
    }

    fn find_buckets(&self, boxes: &[Aabb], level_of: &[u8; CLASSES], buckets: &mut Vec<u32>) {
        buckets.resize(boxes.len(), 0);
        threads::for_each_run(buckets, RUN, |first, buckets| {
            let bucket_in = |level: &Level, bounds: &Aabb| {
                (level.buckets.start + level.bucket_of(level.cell_of(widen(bounds.min)))) as u32
            };
            let work = buckets.iter_mut().zip(&boxes[first..]);
            match &self.levels[..] {
                [only] => work.for_each(|(bucket, bounds)| *bucket = bucket_in(only, bounds)),
                levels => work.for_each(|(bucket, bounds)| {
                    *bucket = bucket_in(&levels[usize::from(level_of[class_of(bounds)])], bounds);
                }),
            }
        });
    }

    /// Leaves the number of items of each bucket in `starts`.
    fn count(&mut self, buckets: &[u32]) {
        self.starts.clear();
        self.starts.resize(self.levels.last().map_or(0, |level| level.buckets.end) + 1, 0);
        for &bucket in buckets {
            self.starts[bucket as usize] += 1;
        }
    }

    /// Shrinks the cells of levels whose boxes turn out to be clustered. Says whether it did.
    fn thin_out_crowds(&mut self) -> bool {
        let mut changed = false;
        for level in &mut self.levels {
            if level.mask() > 0 && level.cell_size != level.reach {
                let counts = self.starts[level.buckets.clone()].iter();
                let squares: u64 = counts.map(|&count| u64::from(count) * u64::from(count)).sum();
                let others = squares as f64 / level.slots.len() as f64 - 1.0;
                changed |= others > CROWD && level.thin_out(4.0 * others);
            }
        }
        changed
    }

    /// Turns the counts into starts, and lists the items of each bucket in ascending order.
    fn sort(&mut self, buckets: &[u32]) {
        let mut end = 0;
        for count in &mut self.starts {
            end += *count;
            *count = end;
        }
        self.entries.resize(buckets.len(), Entry::default());
        let (starts, entries) = (&mut self.starts[..], &mut self.entries[..]);
        for (item, &bucket) in buckets.iter().enumerate().rev() {
            let start = &mut starts[bucket as usize];
            *start -= 1;
            entries[*start as usize] = Entry { item: item as u32, bucket };
        }
    }
}
