//! Which pixels are solid, one bit each.

use carom::glam::DVec2;

use super::lattice::edges;
use crate::sheet::{Pixel, Window};

/// Everything beyond its edges is clear.
#[derive(Clone)]
pub(super) struct Mask {
    height: usize,
    words_in_row: usize,
    words: Vec<u64>,
}

impl Mask {
    pub(super) fn of(window: &Window<'_>, solid: impl Fn(Pixel) -> bool) -> Self {
        let [width, height] = window.size.map(|side| side as usize);
        let words_in_row = width.div_ceil(64);
        let mut words = Vec::with_capacity(words_in_row * height);
        for run in (0..window.size[1]).flat_map(|y| window.row(y).chunks(64)) {
            // A byte for each pixel first, because that loop vectorises.
            let mut flags = [0_u8; 64];
            flags.iter_mut().zip(run).for_each(|(flag, &pixel)| *flag = solid(pixel).into());
            let bytes = std::array::from_fn(|index| pack(flags.as_chunks().0[index]));
            words.push(u64::from_le_bytes(bytes));
        }
        Self { height, words_in_row, words }
    }

    /// The pixels that are set and have a clear one above.
    pub(super) fn tops(&self) -> Self {
        let mut tops = self.clone();
        let below = tops.words.iter_mut().skip(self.words_in_row);
        below.zip(&self.words).for_each(|(word, above)| *word &= !above);
        tops
    }

    fn place(&self, x: i32, y: i32) -> Option<usize> {
        // A negative number wraps to one that is out of range.
        let (column, row) = (x as usize / 64, y as usize);
        (column < self.words_in_row && row < self.height).then(|| row * self.words_in_row + column)
    }

    pub(super) fn get(&self, x: i32, y: i32) -> bool {
        self.place(x, y).is_some_and(|place| self.words[place] >> (x & 63) & 1 == 1)
    }

    /// Clears a pixel, and says whether it was set.
    pub(super) fn take(&mut self, x: i32, y: i32) -> bool {
        let Some(place) = self.place(x, y) else { return false };
        let (word, bit) = (self.words[place], 1 << (x & 63));
        self.words[place] = word & !bit;
        word & bit != 0
    }

    /// The first pixel that is set. All before `cursor` are clear, and it is moved on.
    pub(super) fn first(&self, cursor: &mut usize) -> Option<[i32; 2]> {
        *cursor += self.words[*cursor..].iter().position(|&word| word != 0)?;
        let x = *cursor % self.words_in_row * 64 + self.words[*cursor].trailing_zeros() as usize;
        Some([x as i32, (*cursor / self.words_in_row) as i32])
    }

    pub(super) fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The corners of all its outlines, counted without following them.
    pub(super) fn corner_count(&self) -> u64 {
        let word = |row: usize, column: usize| match row < self.height && column < self.words_in_row
        {
            true => self.words[row * self.words_in_row + column],
            false => 0,
        };
        let with_left = |row: usize, column: usize| {
            let own = word(row, column);
            [own, own << 1 | word(row, column.wrapping_sub(1)) >> 63]
        };
        let mut count = 0;
        for row in 0..=self.height {
            for column in 0..=self.words_in_row {
                let ([a, b], [c, d]) =
                    (with_left(row.wrapping_sub(1), column), with_left(row, column));
                // Of the four pixels round a corner an odd number are solid, or two that are
                // opposite.
                let (odd, saddles) = (a ^ b ^ c ^ d, (a ^ b) & (a ^ c) & !(a ^ d));
                count += u64::from(odd.count_ones() + 2 * saddles.count_ones());
            }
        }
        count
    }

    /// Intersection over union with the pixels whose centres lie on a polygon, or within an odd
    /// number of them.
    pub(super) fn fit(&self, polygons: &[Vec<DVec2>]) -> f64 {
        // A diagonal between two corners passes right through centres.
        const HAIR: f64 = 1e-6;
        let [left, right] = [-HAIR, HAIR].map(|shift| self.covered(polygons, shift));
        let (mut both, mut either) = (0, 0);
        for (solid, (left, right)) in self.words.iter().zip(left.iter().zip(right)) {
            both += (solid & (left | right)).count_ones();
            either += (solid | left | right).count_ones();
        }
        if either == 0 { 1.0 } else { f64::from(both) / f64::from(either) }
    }

    /// The words of a mask of this size, for polygons that are moved `shift` pixels to the right.
    fn covered(&self, polygons: &[Vec<DVec2>], shift: f64) -> Vec<u64> {
        // Each edge marks where it crosses a row, and a running parity fills between the marks.
        let mut words = vec![0_u64; self.words.len()];
        let first_at = |position: f64| (position - 0.5).ceil() as i32;
        for (a, b) in polygons.iter().flat_map(|polygon| edges(polygon)) {
            let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
            let slope = (bottom.x - top.x) / (bottom.y - top.y);
            for row in first_at(top.y)..first_at(bottom.y) {
                let x = first_at(top.x + shift + slope * (f64::from(row) + 0.5 - top.y)).max(0);
                if let Some(place) = self.place(x, row) {
                    words[place] ^= 1 << (x & 63);
                }
            }
        }
        for row in words.chunks_mut(self.words_in_row.max(1)) {
            let mut carried = 0;
            for word in row {
                *word = (0..6).fold(*word, |bits, i| bits ^ bits << (1 << i)) ^ carried;
                carried = (*word >> 63).wrapping_neg();
            }
        }
        words
    }
}

/// Eight bytes of 0 or 1 as eight bits: the product shifts each to its place in the top byte.
fn pack(flags: [u8; 8]) -> u8 {
    (u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
