//! Image files.

use std::io::Cursor;

use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{
    AnimationDecoder, DynamicImage, Frames, ImageDecoder, ImageError, ImageFormat, ImageReader,
    ImageResult, Limits,
};

use crate::error::{Error, Result, require};
use crate::limits::{self, IMAGE_PIXELS, SHEET_PIXELS};
use crate::sheet::Image;

/// How many more pixels one sheet may hold. It is asked before they are decoded.
pub(super) struct Allowance(u64);

impl Allowance {
    pub(super) fn new() -> Self {
        Self(SHEET_PIXELS)
    }

    pub(super) fn take(&mut self, size: [u32; 2]) -> Result<()> {
        limits::check_image(size)?;
        require!(
            limits::area(size) <= self.0,
            "the images add up to more than the limit of {SHEET_PIXELS} pixels"
        );
        self.0 -= limits::area(size);
        Ok(())
    }
}

/// One picture of a file.
pub(super) struct Still {
    pub(super) image: Image,
    pub(super) duration_ms: Option<u32>,
}

/// `None` for what is no image.
pub(super) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    match bytes {
        // A libGDX atlas starts with a file name, which may start as some signature does.
        _ if bytes.iter().take(32).all(|&byte| byte >= b'\t') && !bytes.starts_with(b"GIF89a") => {
            None
        }
        // TGA has no signature, but few values for its palette and its type.
        [_, 0, 2 | 3 | 10 | 11, 0, 0, 0, 0, ..] | [_, 1, 1 | 2 | 9 | 10, 0, 0, ..] => {
            Some(ImageFormat::Tga)
        }
        _ => image::guess_format(bytes).ok(),
    }
}

pub(super) fn still(bytes: &[u8], allowance: &mut Allowance) -> Result<Image> {
    let format = format_of(bytes);
    let format =
        format.ok_or_else(|| Error::new("it is not a PNG, WebP, GIF, BMP or TGA image"))?;
    match <[Still; 1]>::try_from(frames(bytes, format, allowance)?) {
        Ok([only]) => Ok(only.image),
        Err(_) => Err(Error::new("it is animated, but one picture is needed")),
    }
}

/// One or more.
pub(super) fn frames(
    bytes: &[u8],
    format: ImageFormat,
    allowance: &mut Allowance,
) -> Result<Vec<Still>> {
    use ImageFormat::{Bmp, Gif, Png, Tga, WebP};
    require!(
        matches!(format, Png | WebP | Gif | Bmp | Tga),
        "it is a {format:?} image, but only PNG, WebP, GIF, BMP and TGA are read"
    );
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(decoder_limits());
    let decoder = reader.into_decoder().map_err(damaged)?;
    let size = decoder.dimensions().into();
    allowance.take(size)?;
    let Some(animation) = animation(bytes, format).map_err(damaged)? else {
        let rgba = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8().into_raw();
        return Ok(vec![Still { image: Image::from_rgba(size, rgba)?, duration_ms: None }]);
    };
    let mut stills = Vec::new();
    for frame in animation {
        let frame = frame.map_err(damaged)?;
        if !stills.is_empty() {
            allowance.take(size)?;
        }
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        let duration_ms = numerator.checked_div(denominator).filter(|&duration| duration > 0);
        let image = Image::from_rgba(size, frame.into_buffer().into_raw())?;
        stills.push(Still { image, duration_ms });
        limits::check_frames(stills.len())?;
    }
    require!(!stills.is_empty(), "it has no picture");
    Ok(stills)
}

fn animation(bytes: &[u8], format: ImageFormat) -> ImageResult<Option<Frames<'_>>> {
    let source = Cursor::new(bytes);
    Ok(match format {
        ImageFormat::Gif => {
            let mut gif = GifDecoder::new(source)?;
            gif.set_limits(decoder_limits())?;
            Some(gif.into_frames())
        }
        ImageFormat::Png => {
            let png = PngDecoder::with_limits(source, decoder_limits())?;
            if png.is_apng()? { Some(png.apng()?.into_frames()) } else { None }
        }
        ImageFormat::WebP => {
            let webp = WebPDecoder::new(source)?;
            webp.has_animation().then(|| webp.into_frames())
        }
        _ => None,
    })
}

/// Room for the largest image at 16 bits a channel.
fn decoder_limits() -> Limits {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(8 * IMAGE_PIXELS);
    limits
}

fn damaged(error: ImageError) -> Error {
    Error::new(format_args!("the image cannot be decoded: {error}"))
}
