//! Conversions between C's structs of numbers and the engine's arguments and results.

macro_rules! arrays {
    ($($type:ident $array:ty { $($field:ident),* }),*) => {$(
        impl From<$type> for $array {
            fn from($type { $($field),* }: $type) -> Self {
                [$($field),*]
            }
        }

        impl From<$array> for $type {
            fn from([$($field),*]: $array) -> Self {
                Self { $($field),* }
            }
        }
    )*};
}

macro_rules! vectors {
    ($($type:ident),*) => {$(
        impl From<engine::$type> for $type {
            fn from(vector: engine::$type) -> Self {
                vector.to_array().into()
            }
        }
    )*};
}
