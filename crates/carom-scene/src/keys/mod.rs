//! The means to declare a file's objects once, for the reader, the writer and the schema.

mod values;

pub(crate) use values::{Key, Later, List, Setting, TextOr, Word, Words, Yes};

/// Declares an object of the format: a struct with serde's traits and, in tests, a schema. Its doc
/// comments are what an editor shows. An `Option` is a key that may be left out.
///
/// Each `options` block adds keys that pass straight to the library, one to a row:
///
/// ```text
/// key: Type = default => how to get it back,
/// ```
///
/// The block's first method gives each key that is present to the builder's method of that name.
/// Its second fills the keys in from a live object, and leaves out those that have their default.
/// The long keys of `contents` are written last.
macro_rules! object {
    (
        $(#[$meta:meta])*
        struct $name:ident {$(
            $(#[doc = $doc:literal])*
            $(#[serde($($serde:tt)*)])?
            $(#[schema($($schema:tt)*)])?
            $key:ident: $type:ty,
        )*}
        $(options $apply:ident($builder:ty), $record:ident($($source:ident: $source_type:ty),*) {$(
            $(#[doc = $option_doc:literal])*
            $(#[schema($($option_schema:tt)*)])?
            $option:ident: $option_type:ty $(= $default:expr)? => $getter:expr,
        )*})*
        $(contents {$($(#[doc = $content_doc:literal])* $content:ident: $content_type:ty,)*})?
    ) => {
        #[derive(Default, serde::Deserialize, serde::Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        $(#[$meta])*
        pub(crate) struct $name {
            $(
                $(#[doc = $doc])*
                #[serde(skip_serializing_if = "crate::keys::Key::is_absent" $(, $($serde)*)?)]
                $(#[cfg_attr(test, schemars($($schema)*))])?
                pub(crate) $key: $type,
            )*
            $($(
                $(#[doc = $option_doc])*
                #[serde(skip_serializing_if = "Option::is_none")]
                $(#[cfg_attr(test, schemars($($option_schema)*))])?
                $(#[cfg_attr(test, schemars(extend("default" = ($default))))])?
                pub(crate) $option: Option<$option_type>,
            )*)*
            $($(
                $(#[doc = $content_doc])*
                #[serde(skip_serializing_if = "Option::is_none")]
                pub(crate) $content: $content_type,
            )*)?
        }

        impl $name {$(
            pub(crate) fn $apply(&self, mut builder: $builder) -> $builder {
                $(if let Some(value) = self.$option {
                    builder = builder.$option(crate::keys::Setting::get(value));
                })*
                builder
            }

            #[allow(dead_code, reason = "an action is never read back from a world")]
            pub(crate) fn $record(&mut self, $($source: $source_type),*) {$(
                self.$option = Option::<$option_type>::from($getter)
                    $(.filter(|value| *value != $default))?;
            )*}
        )*}
    };
}

pub(crate) use object;

/// Leaves a key out if it has its default.
pub(crate) fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}
