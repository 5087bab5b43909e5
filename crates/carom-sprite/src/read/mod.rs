//! From files to a [`Sheet`].

mod aseprite;
mod atlas;
mod decode;
mod gdx;
mod numbered;
mod packer;
mod pages;
mod part;
mod slices;
mod starling;
mod timeline;

use std::path::{Path, PathBuf};

use self::atlas::Atlas;
use self::decode::Allowance;
use self::pages::FindPage;
use self::part::{Naming, Part};
use crate::colliders::Animation;
use crate::error::{Result, require};
use crate::limits::{self, ATLAS_BYTES, IMAGE_BYTES, REFERENCES};
use crate::sheet::{Grid, Image, Page, Region, Sheet};

/// Reads images, folders of images, atlases and Aseprite files. It tells them apart by content.
///
/// ```no_run
/// use carom_sprite::{Grid, Reader};
///
/// let tiles = Reader::new().grid(Grid::new([16, 16])).open("tiles.png")?;
/// let hero = Reader::new().marker_layer("hull").open("hero.aseprite")?;
/// # Ok::<(), carom_sprite::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Reader {
    grid: Option<Grid>,
    marker_layer: Option<String>,
}

impl Reader {
    /// Takes an image as one frame, and an Aseprite file as its visible layers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cuts each image into cells. Files that have frames of their own are then refused.
    pub fn grid(self, grid: Grid) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// Takes the Aseprite layer or group of this name as marker dots, even if it is hidden.
    pub fn marker_layer(self, name: impl Into<String>) -> Self {
        Self { marker_layer: Some(name.into()), ..self }
    }

    /// Reads a file, with the images that it names, or a folder of images.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Sheet> {
        self.open_all([path])
    }

    /// Reads several files or folders into one sheet, in order.
    pub fn open_all(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Sheet> {
        let mut files = Vec::new();
        let paths: Vec<_> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        for path in &paths {
            if path.is_dir() {
                let images = numbered::images_in(path).map_err(|error| error.in_file(path))?;
                files.extend(images.into_iter().map(|file| (file, Some(path))));
            } else {
                files.push((path.clone(), None));
            }
        }
        let (mut allowance, mut parts, mut frames) = (Allowance::new(), Vec::new(), 0);
        for (file, folder) in &files {
            let bytes = limits::read_file(file, IMAGE_BYTES)?;
            let find = &mut |wanted: &pages::Wanted<'_>, left: &mut _| wanted.beside(file, left);
            let name = match folder.filter(|_| paths.len() > 1) {
                Some(folder) => format!("{}/{}", stem(folder), stem(file)),
                None => stem(file),
            };
            let part = self.part(bytes, file, &name, find, &mut allowance).and_then(|part| {
                frames += part.regions.len();
                limits::check_frames(frames).map(|()| part)
            });
            parts.push((name, part.map_err(|error| error.in_file(file))?));
        }
        let only = <&[PathBuf; 1]>::try_from(paths.as_slice()).ok().map(|[path]| path);
        let sheet = join(parts, &only.map(|path| stem(path)).unwrap_or_default());
        let sheet = sheet.map_err(|error| match only {
            Some(path) => error.in_file(path),
            None => error,
        })?;
        let sources = files.into_iter().map(|(file, _)| file).collect();
        Ok(Sheet { file: only.cloned(), sources, ..sheet })
    }

    /// As [`open`](Self::open) for one file, but `fetch` gives the bytes of each file that there is.
    pub fn open_with(
        &self,
        path: impl AsRef<Path>,
        fetch: impl Fn(&Path) -> Option<Vec<u8>>,
    ) -> Result<Sheet> {
        let (file, name) = (path.as_ref(), stem(path.as_ref()));
        let bytes = limits::fetch_file(&fetch, file, IMAGE_BYTES)?;
        let find =
            &mut |wanted: &pages::Wanted<'_>, left: &mut _| wanted.fetched(file, &fetch, left);
        let part = self.part(bytes, file, &name, find, &mut Allowance::new());
        let sheet = part.and_then(|part| join(vec![(name.clone(), part)], &name));
        Ok(Sheet { file: Some(file.to_owned()), ..sheet.map_err(|error| error.in_file(file))? })
    }

    /// Reads the bytes of any file that [`open`](Self::open) takes, and touches no file itself.
    /// `page` is given the name of each image that an atlas needs, which is empty if it names none.
    ///
    /// ```
    /// use carom_sprite::{Image, Reader};
    ///
    /// let atlas = b"page.png\ncoin\nbounds: 0, 0, 8, 8\n";
    /// let sheet = Reader::new().read(atlas, |_name| Image::from_rgba([8, 8], vec![255; 256]))?;
    /// assert_eq!(sheet.frame_count(), 1);
    /// # Ok::<(), carom_sprite::Error>(())
    /// ```
    pub fn read(&self, bytes: &[u8], mut page: impl FnMut(&str) -> Result<Image>) -> Result<Sheet> {
        let find = &mut |wanted: &pages::Wanted<'_>, left: &mut Allowance| {
            let art = page(wanted.name)?;
            left.take(art.size())?;
            Ok(Page::new(wanted.name.into(), art))
        };
        let part = self.part(bytes.to_vec(), Path::new(""), "0", find, &mut Allowance::new())?;
        join(vec![(String::new(), part)], "")
    }

    fn part(
        &self,
        bytes: Vec<u8>,
        file: &Path,
        name: &str,
        find_page: &mut FindPage<'_>,
        allowance: &mut Allowance,
    ) -> Result<Part> {
        require!(!bytes.is_empty(), "the file is empty");
        let layer = self.marker_layer.as_deref();
        if let Some(format) = decode::format_of(&bytes) {
            require!(layer.is_none(), "it is a plain image, so it has no marker layer");
            return self.cut(decode::frames(&bytes, format, allowance)?, file, name);
        }
        let part = if aseprite::is_aseprite(&bytes) {
            aseprite::read(&bytes, layer, allowance)?
        } else {
            parse_atlas(bytes, layer)?.with_pages(find_page, allowance)?
        };
        require!(self.grid.is_none(), "it has frames of its own, so it cannot be cut into a grid");
        Ok(part)
    }

    /// The frames of an image file, which has several if it is animated.
    fn cut(&self, mut frames: Vec<decode::Still>, file: &Path, name: &str) -> Result<Part> {
        if frames.len() == 1
            && let Some(decode::Still { image, .. }) = frames.pop()
        {
            let (regions, naming) = match self.grid {
                Some(grid) => (grid.regions(image.size())?, Naming::Bare),
                None => {
                    let whole = Region::untrimmed(name.to_owned(), 0, [0, 0], image.size());
                    (vec![whole], Naming::Numbered)
                }
            };
            let pages = vec![Page::new(file.to_owned(), image)];
            return Ok(Part { pages, regions, naming, ..Part::default() });
        }
        require!(self.grid.is_none(), "it is animated, so it cannot be cut into a grid");
        let mut part = Part::of_stills(frames);
        part.animations.push(Animation::new(name, (0..part.regions.len()).collect()));
        Ok(part)
    }
}

/// Each part comes with the name of its file. `title` names a run of frames that are bare numbers.
fn join(parts: Vec<(String, Part)>, title: &str) -> Result<Sheet> {
    let several = parts.len() > 1;
    let (mut all, mut numbered) = (Part::default(), Vec::new());
    for (file, mut part) in parts {
        let (first_page, first_frame) = (all.pages.len(), all.regions.len());
        if several && part.naming == Naming::Bare {
            let names = part.regions.iter_mut().map(|region| &mut region.name);
            let names = names.chain(part.animations.iter_mut().map(|run| &mut run.name));
            names.for_each(|name| *name = format!("{file}/{name}"));
        }
        if part.naming == Naming::Numbered {
            numbered.extend(first_frame..first_frame + part.regions.len());
        }
        part.regions.iter_mut().for_each(|region| region.page += first_page);
        let shown = part.animations.iter_mut().flat_map(|animation| &mut animation.frames);
        shown.for_each(|frame| *frame += first_frame);
        all.pages.append(&mut part.pages);
        all.regions.append(&mut part.regions);
        all.animations.append(&mut part.animations);
        all.by_name.append(&mut part.by_name);
        let place = if several { format!("{file}: ") } else { String::new() };
        all.warnings.extend(part.warnings.iter().map(|warning| format!("{place}{warning}")));
    }
    all.resolve_names();
    let names = numbered.into_iter().map(|index| (index, all.regions[index].name.as_str()));
    all.animations.extend(numbered::animations(names, title));
    require!(
        all.animations.iter().map(|animation| animation.frames.len()).sum::<usize>() <= REFERENCES,
        "the animations name more frames than the limit of {REFERENCES}"
    );
    Ok(Sheet { warnings: all.warnings, ..Sheet::new(all.pages, all.regions, all.animations)? })
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Sheet {
    /// Reads a file or a folder with a plain [`Reader`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Reader::new().open(path)
    }

    /// Every file that it was read from, some perhaps twice.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let pages = self.pages.iter().map(|page| &page.file);
        self.sources.iter().chain(pages).map(PathBuf::as_path).filter(|path| *path != Path::new(""))
    }
}

impl Image {
    /// Reads a PNG, WebP, GIF, BMP or TGA file that is not animated.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        pages::open(path.as_ref(), &mut Allowance::new())
    }

    /// As [`open`](Self::open), from the bytes of a file.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        decode::still(bytes, &mut Allowance::new())
    }
}

fn parse_atlas(bytes: Vec<u8>, marker_layer: Option<&str>) -> Result<Atlas> {
    require!(
        bytes.len() <= ATLAS_BYTES,
        "it is no image, and is longer than an atlas's limit of {} MiB",
        ATLAS_BYTES >> 20
    );
    let text = carom_text::decode(bytes);
    require!(
        !text.contains('\0'),
        "it is not an image, an atlas or an Aseprite file of a kind that is read"
    );
    let is_remark = |line: &&str| line.is_empty() || line.starts_with('#');
    let start = text.lines().map(str::trim).find(|line| !is_remark(line)).unwrap_or_default();
    let atlas = if ["{", "[", "//", "/*"].iter().any(|mark| start.starts_with(mark)) {
        packer::parse(&text, marker_layer)?
    } else {
        require!(marker_layer.is_none(), "it is not from Aseprite, so it has no marker layer");
        if start.starts_with('<') { starling::parse(&text)? } else { gdx::parse(&text)? }
    };
    require!(!atlas.part.regions.is_empty(), "it has no frames");
    Ok(atlas)
}
