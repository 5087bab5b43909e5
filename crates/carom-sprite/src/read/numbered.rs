//! Frames whose names end in a number.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::colliders::Animation;
use crate::error::{Error, Result, require};
use crate::limits;

const EXTENSIONS: [&str; 5] = ["png", "webp", "gif", "bmp", "tga"];

fn is_image_extension(text: &str) -> bool {
    EXTENSIONS.iter().any(|extension| text.eq_ignore_ascii_case(extension))
}

/// `run_07.png` and `run (7)` are number 7 of `run`.
pub(super) fn split(name: &str) -> Option<(&str, u64)> {
    let is_suffix = |text: &str| is_image_extension(text) || matches!(text, "ase" | "aseprite");
    let name =
        name.rsplit_once('.').filter(|(_, end)| is_suffix(end)).map_or(name, |(stem, _)| stem);
    let name = name.strip_suffix(')').unwrap_or(name);
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = name[stem.len()..].parse().ok()?;
    Some((stem.trim_end_matches(['_', '-', ' ', '/', '.', '(']), number))
}

/// One for each stem that two or more of the indexed names have. `title` stands for an empty stem.
pub(super) fn animations<'a>(
    names: impl Iterator<Item = (usize, &'a str)>,
    title: &'a str,
) -> Vec<Animation> {
    let mut runs: BTreeMap<&str, Vec<(u64, usize)>> = BTreeMap::new();
    for (frame, name) in names {
        if let Some((stem, number)) = split(name) {
            runs.entry(if stem.is_empty() { title } else { stem })
                .or_default()
                .push((number, frame));
        }
    }
    runs.retain(|stem, run| !stem.is_empty() && run.len() > 1);
    let animation = |(stem, mut run): (&str, Vec<(u64, usize)>)| {
        run.sort_unstable();
        Animation::new(stem, run.into_iter().map(|(_, frame)| frame).collect())
    };
    runs.into_iter().map(animation).collect()
}

/// The images directly in a folder, with `run_2` before `run_10`.
pub(super) fn images_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let unreadable = |error| Error::new(format_args!("cannot be read: {error}"));
    let mut images = Vec::new();
    for entry in folder.read_dir().map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_image = name.rsplit_once('.').is_some_and(|(_, end)| is_image_extension(end));
        // macOS leaves a hidden `._run_1.png` beside each file on some disks.
        if is_image && !name.starts_with('.') && path.is_file() {
            let (stem, number) = split(&name).unwrap_or((&name, 0));
            images.push((stem.to_owned(), number, path.clone()));
            limits::check_frames(images.len())?;
        }
    }
    require!(!images.is_empty(), "the folder has no PNG, WebP, GIF, BMP or TGA file");
    images.sort_unstable();
    Ok(images.into_iter().map(|(.., path)| path).collect())
}
