//! Reads the arguments of a call.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use carom::glam::{DVec2, DVec3, Vec2, Vec3};

use crate::WORDS;

/// The arguments that are yet to be read.
pub struct Arguments {
    row: Vec<f64>,
    next: Cell<usize>,
    blobs: RefCell<VecDeque<Vec<u8>>>,
}

impl Arguments {
    pub(crate) fn new(row: Vec<f64>, blobs: VecDeque<Vec<u8>>) -> Self {
        Self { row, next: Cell::new(0), blobs: RefCell::new(blobs) }
    }

    pub(crate) fn into_row(self) -> Vec<f64> {
        self.row
    }

    pub fn take<T: Take>(&self) -> T {
        T::take(self)
    }

    pub fn word(&self) -> &'static str {
        WORDS.with_borrow(|words| words[self.take::<u32>() as usize])
    }

    pub fn blob(&self) -> Vec<u8> {
        self.blobs.borrow_mut().pop_front().unwrap_or_default()
    }

    /// The keys of an option object. Each is followed by its value, which the caller must take.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        std::iter::from_fn(|| self.take::<bool>().then(|| self.word()))
    }

    /// The items of a list, each read by `item`.
    pub fn list<T>(&self, item: impl Fn(&Self) -> T) -> impl Iterator<Item = T> {
        (0..self.take::<u32>()).map(move |_| item(self))
    }

    /// What `value` reads, unless JavaScript gave null.
    pub fn maybe<T>(&self, value: impl FnOnce(&Self) -> T) -> Option<T> {
        self.take::<bool>().then(|| value(self))
    }

    /// One of a few choices, which JavaScript lists in the same order.
    pub fn choice<T: Copy>(&self, choices: &[T]) -> T {
        choices[self.take::<u32>() as usize]
    }
}

/// A value that can be an argument.
pub trait Take {
    fn take(arguments: &Arguments) -> Self;
}

impl Take for f64 {
    fn take(arguments: &Arguments) -> Self {
        arguments.row[arguments.next.replace(arguments.next.get() + 1)]
    }
}

macro_rules! take_as {
    ($($type:ty: $sent:ty = $convert:expr;)*) => {$(
        impl Take for $type {
            fn take(arguments: &Arguments) -> Self {
                $convert(arguments.take::<$sent>())
            }
        }
    )*};
}

take_as! {
    f32: f64 = |number| number as f32;
    u32: f64 = |number| number as u32;
    i32: f64 = |number| number as i32;
    u8: f64 = |number| number as u8;
    bool: f64 = |number| number != 0.0;
    u64: [u32; 2] = |[low, high]: [u32; 2]| u64::from(high) << 32 | u64::from(low);
    Vec2: [f32; 2] = Vec2::from_array;
    Vec3: [f32; 3] = Vec3::from_array;
    DVec2: [f64; 2] = DVec2::from_array;
    DVec3: [f64; 3] = DVec3::from_array;
}

impl Take for String {
    fn take(arguments: &Arguments) -> Self {
        Self::from_utf8(arguments.blob()).unwrap_or_default()
    }
}

impl<T: Take, const N: usize> Take for [T; N] {
    fn take(arguments: &Arguments) -> Self {
        std::array::from_fn(|_| arguments.take())
    }
}

impl<T: Take> Take for Option<T> {
    fn take(arguments: &Arguments) -> Self {
        arguments.maybe(T::take)
    }
}

impl<T: Take> Take for Vec<T> {
    fn take(arguments: &Arguments) -> Self {
        arguments.list(T::take).collect()
    }
}

impl<A: Take, B: Take> Take for (A, B) {
    fn take(arguments: &Arguments) -> Self {
        (arguments.take(), arguments.take())
    }
}
