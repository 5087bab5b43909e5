//! Numbers, vectors and collections.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Mat3, Vec2, Vec3};
use rustc_hash::FxHashMap;
use smallvec::{Array, SmallVec};

use super::{Read, Reader, Stored, damaged, ensure, write_bytes, write_list};
use crate::base::each::Each;
use crate::base::sort;

impl Stored for u8 {
    #[inline]
    fn write(&self, to: &mut Vec<u8>) {
        to.push(*self);
    }

    #[inline]
    fn read(from: &mut Reader<'_>) -> Read<Self> {
        from.array().map(|[byte]| byte)
    }
}

impl Stored for bool {
    #[inline]
    fn write(&self, to: &mut Vec<u8>) {
        to.push(u8::from(*self));
    }

    #[inline]
    fn read(from: &mut Reader<'_>) -> Read<Self> {
        let byte: u8 = from.get()?;
        ensure(byte < 2, "a flag is neither 0 nor 1").map(|()| byte == 1)
    }
}

/// LEB128: seven bits to a byte, the lowest first.
impl Stored for u64 {
    #[inline]
    fn write(&self, to: &mut Vec<u8>) {
        let mut rest = *self;
        while rest > 127 {
            to.push(rest as u8 | 128);
            rest >>= 7;
        }
        to.push(rest as u8);
    }

    #[inline]
    fn read(from: &mut Reader<'_>) -> Read<Self> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let byte: u8 = from.get()?;
            value |= u64::from(byte & 127) << shift;
            if byte < 128 {
                return Ok(value);
            }
        }
        Err(damaged("an integer is too long"))
    }
}

macro_rules! narrower {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            #[inline]
            fn write(&self, to: &mut Vec<u8>) {
                (*self as u64).write(to);
            }

            #[inline]
            fn read(from: &mut Reader<'_>) -> Read<Self> {
                from.get::<u64>()?.try_into().map_err(|_| damaged("an integer is too large"))
            }
        }
    )*};
}

narrower!(u16, u32, usize);

/// Zigzag, so that small negative numbers are short.
impl Stored for i32 {
    fn write(&self, to: &mut Vec<u8>) {
        (self << 1 ^ self >> 31).cast_unsigned().write(to);
    }

    fn read(from: &mut Reader<'_>) -> Read<Self> {
        from.get().map(|own: u32| (own >> 1).cast_signed() ^ -(own & 1).cast_signed())
    }
}

macro_rules! floats {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            #[inline]
            fn write(&self, to: &mut Vec<u8>) {
                to.extend_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn read(from: &mut Reader<'_>) -> Read<Self> {
                let value = Self::from_le_bytes(from.array()?);
                ensure(!value.is_nan(), "a number is NaN").map(|()| value)
            }
        }
    )*};
}

floats!(f32, f64);

macro_rules! vectors {
    ($($type:ty: $part:ty),*) => {$(
        impl Stored for $type {
            #[inline]
            fn write(&self, to: &mut Vec<u8>) {
                to.extend_from_slice(self.to_array().each(<$part>::to_le_bytes).as_flattened());
            }

            #[inline]
            fn read(from: &mut Reader<'_>) -> Read<Self> {
                let bytes = from.array::<{ size_of::<$type>() }>()?;
                let part = |axis: usize| <$part>::from_le_bytes(bytes.as_chunks().0[axis]);
                let value = Self::from_array(std::array::from_fn(part));
                ensure(value.is_finite(), "a vector is not finite").map(|()| value)
            }
        }
    )*};
}

vectors!(Vec2: f32, Vec3: f32, DVec2: f64, DVec3: f64);

impl Stored for Mat3 {
    fn write(&self, to: &mut Vec<u8>) {
        [self.x_axis, self.y_axis, self.z_axis].write(to);
    }

    fn read(from: &mut Reader<'_>) -> Read<Self> {
        from.get().map(|[x, y, z]: [Vec3; 3]| Self::from_cols(x, y, z))
    }
}

impl Stored for String {
    fn write(&self, to: &mut Vec<u8>) {
        write_bytes(self.as_bytes(), to);
    }

    fn read(from: &mut Reader<'_>) -> Read<Self> {
        Self::from_utf8(from.bytes()?.to_vec()).map_err(|_| damaged("a name is not UTF-8"))
    }
}

impl<T: Stored> Stored for Option<T> {
    #[inline]
    fn write(&self, to: &mut Vec<u8>) {
        self.is_some().write(to);
        if let Some(value) = self {
            value.write(to);
        }
    }

    #[inline]
    fn read(from: &mut Reader<'_>) -> Read<Self> {
        if from.get()? { from.get().map(Some) } else { Ok(None) }
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    #[inline]
    fn write(&self, to: &mut Vec<u8>) {
        self.0.write(to);
        self.1.write(to);
    }

    #[inline]
    fn read(from: &mut Reader<'_>) -> Read<Self> {
        Ok((from.get()?, from.get()?))
    }
}

impl<T: Stored + Copy, const N: usize> Stored for [T; N] {
    #[inline]
    fn write(&self, to: &mut Vec<u8>) {
        self.iter().for_each(|item| item.write(to));
    }

    #[inline]
    fn read(from: &mut Reader<'_>) -> Read<Self> {
        let mut items = [from.get()?; N];
        for item in &mut items[1..] {
            *item = from.get()?;
        }
        Ok(items)
    }
}

macro_rules! pointers {
    ($($type:ident),*) => {$(
        impl<T: Stored> Stored for $type<T> {
            fn write(&self, to: &mut Vec<u8>) {
                T::write(self, to);
            }

            fn read(from: &mut Reader<'_>) -> Read<Self> {
                from.charge(1, size_of::<T>())?;
                from.get().map(Self::new)
            }
        }
    )*};
}

pointers!(Box, Arc);

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, to: &mut Vec<u8>) {
        write_list(self, to);
    }

    fn read(from: &mut Reader<'_>) -> Read<Self> {
        let mut list = Self::new();
        from.refill(&mut list).map(|()| list)
    }
}

impl<A: Array<Item: Stored>> Stored for SmallVec<A> {
    #[inline]
    fn write(&self, to: &mut Vec<u8>) {
        write_list(self, to);
    }

    #[inline]
    fn read(from: &mut Reader<'_>) -> Read<Self> {
        let count = from.count::<A::Item>()?;
        let mut list = Self::with_capacity(count);
        for _ in 0..count {
            list.push(from.get()?);
        }
        Ok(list)
    }
}

impl<T: Stored, const N: usize> Stored for ArrayVec<T, N> {
    #[inline]
    fn write(&self, to: &mut Vec<u8>) {
        write_list(self, to);
    }

    #[inline]
    fn read(from: &mut Reader<'_>) -> Read<Self> {
        let mut list = Self::new();
        for _ in 0..from.get::<u8>()? {
            list.try_push(from.get()?).map_err(|_| damaged("a short list is too long"))?;
        }
        Ok(list)
    }
}

/// In the order of its keys, so that equal maps give equal bytes.
impl<K: Stored + Ord + Hash, V: Stored> Stored for FxHashMap<K, V> {
    fn write(&self, to: &mut Vec<u8>) {
        let mut entries: Vec<_> = self.iter().collect();
        sort::by_key(&mut entries, |entry| entry.0);
        write_entries(entries.into_iter(), to);
    }

    fn read(from: &mut Reader<'_>) -> Read<Self> {
        from.get::<Vec<(K, V)>>().map(Self::from_iter)
    }
}

fn write_entries<'a, K: Stored + 'a, V: Stored + 'a>(
    entries: impl ExactSizeIterator<Item = (&'a K, &'a V)>,
    to: &mut Vec<u8>,
) {
    entries.len().write(to);
    for (key, value) in entries {
        key.write(to);
        value.write(to);
    }
}

impl<K: Stored + Ord, V: Stored> Stored for BTreeMap<K, V> {
    fn write(&self, to: &mut Vec<u8>) {
        write_entries(self.iter(), to);
    }

    fn read(from: &mut Reader<'_>) -> Read<Self> {
        from.get::<Vec<(K, V)>>().map(Self::from_iter)
    }
}
