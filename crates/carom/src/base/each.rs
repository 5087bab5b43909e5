//! `array::map` for short arrays.
//!
//! The standard one guards against a panic halfway. That keeps it from being inlined, and at a
//! thousand uses was a seventh of all the code that the library gave the compiler.

pub(crate) trait Each<T, const N: usize> {
    /// What `work` makes of each item, in order.
    fn each<U>(self, work: impl FnMut(T) -> U) -> [U; N];
}

macro_rules! for_length {
    ($length:literal: $($item:ident)*) => {
        impl<T> Each<T, $length> for [T; $length] {
            #[inline(always)]
            fn each<U>(self, mut work: impl FnMut(T) -> U) -> [U; $length] {
                let [$($item),*] = self;
                [$(work($item)),*]
            }
        }
    };
}

for_length!(1: a);
for_length!(2: a b);
for_length!(3: a b c);
for_length!(4: a b c d);
