//! Joints, ragdolls and vehicles, against closed forms and conservation, in both dimensions.

/// Mounts the tests for one dimension.
macro_rules! tests {
    ($engine:ident, $dim:literal) => {
        #[path = "."]
        mod $engine {
            use carom::$engine as engine;
            pub const DIM: usize = $dim;

            mod blows;
            pub mod common;
            mod drives;
            mod editing;
            mod loads;
            mod motion;
            mod pressure;
            mod ragdolls;
            mod tows;
            mod vehicles;
        }
    };
}

tests!(d2, 2);
tests!(d3, 3);

mod space;
mod tumbling;
