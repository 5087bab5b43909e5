//! The demos, as the help lists them.

pub(crate) fn demo_list() -> String {
    let lines = carom_view::demos().map(|(name, line)| format!("\n  demo:{name:<15}{line}"));
    format!("Demos:{}", lines.collect::<String>())
}
