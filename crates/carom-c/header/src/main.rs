//! Prints `carom.h`.
//!
//! cbindgen expands no macros, and knows one type by each name. So it is given one flat file, which
//! has the library's `pub` items and its exports as C sees them, once for each dimension.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;

use quote::{ToTokens, format_ident};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, FnArg, Ident, Item, ItemFn, Lit, Meta, Type, Visibility, parse_quote};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |file| items(&folder.join("../src").join(file));
    let (mut names, mut flat) = (Names::default(), String::new());
    let common = [read("status.rs")?, read("common.rs")?].concat();
    for (dimension, items) in [("", common), ("2", read("d2/mod.rs")?), ("3", read("d3/mod.rs")?)] {
        names.0.extend(items.iter().filter_map(|item| name_in_c(item, dimension)));
        for mut item in items {
            names.visit_item_mut(&mut item);
            flat += &item.to_token_stream().to_string();
        }
    }
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, flat)?;
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml"))?;
    let header = cbindgen::Builder::new().with_config(config).with_src(&file).generate()?;
    header.write(std::io::stdout());
    Ok(())
}

/// What a file and its modules give to C.
fn items(path: &Path) -> Result<Vec<Item>> {
    let is_public = |visibility: &Visibility| matches!(visibility, Visibility::Public(_));
    let mut found = Vec::new();
    for item in syn::parse_file(&std::fs::read_to_string(path)?)?.items {
        match &item {
            Item::Mod(module) if module.content.is_none() => {
                let given = module.attrs.iter().find_map(|own| text(&own.meta, "path"));
                let file = given.unwrap_or_else(|| format!("{}.rs", module.ident));
                found.extend(items(&path.with_file_name(file))?);
            }
            Item::Macro(call) if call.mac.path.is_ident("export") => {
                for function in call.mac.parse_body::<syn::File>()?.items {
                    found.push(exported(syn::parse2(function.to_token_stream())?)?);
                }
            }
            Item::Struct(own) if is_public(&own.vis) => found.push(item),
            Item::Type(own) if is_public(&own.vis) => found.push(item),
            Item::Const(own) if is_public(&own.vis) => found.push(item),
            _ => {}
        }
    }
    Ok(found)
}

/// The signature that `export!` gives a function.
fn exported(ItemFn { mut attrs, sig, .. }: ItemFn) -> Result<Item> {
    let (mut arguments, mut optional) = (Vec::<FnArg>::new(), Vec::new());
    for argument in sig.inputs {
        let FnArg::Typed(syn::PatType { attrs, pat, ty, .. }) = argument else { continue };
        arguments.push(parse_quote!(#pat: #ty));
        for count in attrs {
            let count: Ident = count.parse_args()?;
            arguments.push(parse_quote!(#count: usize));
        }
        if ty.to_token_stream().to_string().starts_with("MaybeOut") {
            optional.push(pat.to_token_stream().to_string());
        }
    }
    if !optional.is_empty() {
        let note = format!(" Optional: {}.", optional.join(", "));
        attrs.push(parse_quote!(#[doc = #note]));
    }
    let (name, output) = (sig.ident, sig.output);
    Ok(
        parse_quote!(#(#attrs)* #[unsafe(no_mangle)] pub extern "C" fn #name(#(#arguments),*) #output {}),
    )
}

fn name_in_c(item: &Item, dimension: &str) -> Option<(String, String)> {
    let (name, prefix) = match item {
        Item::Fn(own) => (&own.sig.ident, format!("carom{dimension}_")),
        Item::Const(own) => (&own.ident, format!("CAROM{dimension}_")),
        Item::Struct(own) => (&own.ident, format!("Carom{dimension}")),
        Item::Type(own) => (&own.ident, format!("Carom{dimension}")),
        _ => return None,
    };
    Some((name.to_string(), format!("{prefix}{name}")))
}

/// The text of `#[key = "text"]`.
fn text(meta: &Meta, key: &str) -> Option<String> {
    let pair = meta.require_name_value().ok().filter(|pair| pair.path.is_ident(key))?;
    let Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) = &pair.value else { return None };
    Some(text.value())
}

/// Gives items their names in C, in comments too, and spells out the pointers.
#[derive(Default)]
struct Names(HashMap<String, String>);

impl VisitMut for Names {
    fn visit_ident_mut(&mut self, name: &mut Ident) {
        if let Some(in_c) = self.0.get(&name.to_string()) {
            *name = format_ident!("{in_c}");
        }
    }

    fn visit_meta_mut(&mut self, meta: &mut Meta) {
        if let Some(line) = text(meta, "doc") {
            let words = line.split('`').map(|word| self.0.get(word).map_or(word, String::as_str));
            let line = words.collect::<Vec<_>>().join("`");
            *meta = parse_quote!(doc = #line);
        }
    }

    fn visit_type_mut(&mut self, own: &mut Type) {
        if let Type::Path(path) = own
            && let Some(last) = path.path.segments.last()
        {
            let target = match &last.arguments {
                syn::PathArguments::AngleBracketed(generics) => generics.args.first(),
                _ => None,
            };
            match &*last.ident.to_string() {
                "In" | "MaybeIn" | "Items" => *own = parse_quote!(*const #target),
                "Out" | "MaybeOut" | "List" => *own = parse_quote!(*mut #target),
                "Text" | "Chars" => *own = parse_quote!(*const c_char),
                "Result" => *own = parse_quote!(Status),
                _ => {}
            }
        }
        visit_mut::visit_type_mut(self, own);
    }
}
