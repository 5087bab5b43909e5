//! Turns bytes into arguments. Most numbers are of a game's size, so that bodies meet.

use std::fmt::Debug;
use std::sync::LazyLock;

const EXTREMES: [f32; 10] = [1e-30, 1e-9, 1e-6, 1e-3, 1e3, 1e6, 1e9, 1e10, f32::INFINITY, f32::NAN];

static IS_SHOWN: LazyLock<bool> = LazyLock::new(|| std::env::var_os("CAROM_CALLS").is_some());

/// After its last byte it gives zeros.
pub struct Input<'a>(std::slice::Iter<'a, u8>);

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.iter())
    }

    pub fn is_spent(&self) -> bool {
        self.0.len() == 0
    }

    fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    pub fn below(&mut self, end: u32) -> u32 {
        u32::from(self.byte()) % end
    }

    pub fn flag(&mut self) -> bool {
        self.below(2) == 1
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.byte()) % choices.len()]
    }

    pub fn number(&mut self) -> f32 {
        shown(match self.byte() as i8 {
            -128 => f32::from_le_bytes([(); 4].map(|()| self.byte())),
            127 => self.one_of(&EXTREMES),
            -127 => -self.one_of(&EXTREMES),
            large @ (..-100 | 101..) => f32::from(large % 100) * 20.0,
            small => f32::from(small) / 32.0,
        })
    }

    pub fn size(&mut self) -> f32 {
        self.number().abs()
    }

    pub fn numbers<const N: usize>(&mut self) -> [f32; N] {
        [(); N].map(|()| self.number())
    }

    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..=self.below(6)).map(|_| item(self)).collect()
    }
}

pub fn shown<T: Debug>(value: T) -> T {
    if *IS_SHOWN {
        eprintln!("{value:?}");
    }
    value
}
