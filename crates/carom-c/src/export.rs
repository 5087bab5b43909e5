//! The one way in from C. With `pointers`, it holds all that is unsafe.

/// Exports functions under the `prefix!()` of their module.
///
/// One that returns `Result` returns a status to C, and stops any panic. Its arguments are first
/// passed through their `accept`, so the body is given a handle's value, an engine's id or a
/// pointer's data, and never runs with a bad one. `#[len(name)]` puts a count after a pointer.
///
/// Any other only fills in a plain value, and cannot fail.
macro_rules! export {
    ($($(#[doc = $doc:literal])* fn $name:ident $arguments:tt -> $output:ident $body:block)*) => {
        $(export!(@one $name $arguments $output $body);)*
    };
    (@one $name:ident ($($(#[len($count:ident)])? $argument:ident: $type:ty),* $(,)?) Result $body:block) => {
        #[allow(unsafe_code, unused_unsafe)]
        #[unsafe(export_name = concat!(prefix!(), stringify!($name)))]
        unsafe extern "C" fn $name($($argument: $type $(, $count: usize)?),*) -> Status {
            $crate::status::guard(concat!(prefix!(), stringify!($name)), || -> Result {
                #[allow(unused_imports)]
                use $crate::export::Plain as _;
                // SAFETY: The header asks that a pointer is null, or good for its count.
                $(let $argument = unsafe { $argument.accept(stringify!($argument) $(, $count)?) }?;)*
                $body
            })
        }
    };
    (@one $name:ident $arguments:tt $output:ident $body:block) => {
        #[allow(unsafe_code)]
        #[unsafe(export_name = concat!(prefix!(), stringify!($name)))]
        pub(super) extern "C" fn $name $arguments -> $output $body
    };
}

/// An argument with no `accept` of its own is taken as it is.
pub(crate) trait Plain: Sized {
    fn accept(self, _name: &str) -> crate::status::Result<Self> {
        Ok(self)
    }
}

impl<T> Plain for T {}
