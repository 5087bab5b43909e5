//! Colliders from the pixels of a sprite's frame.

use std::collections::HashMap;

use bevy_app::App;
use bevy_asset::{AssetEvent, AssetId, Assets};
use bevy_color::Alpha;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_image::{Image, TextureAtlasLayout};
use bevy_math::{URect, Vec2};
use bevy_reflect::prelude::*;
use bevy_sprite::{Anchor, Sprite};
use carom_sprite::{Form, Sheet, Tracer};

use super::Collider;
use super::components::Loading;
use super::engine::Shape;
use super::sync::{Faults, Prepare, PrepareSystems};
use crate::{Error, Result};

/// Gives a `Sprite` the [`Collider`] of the frame that it shows, with its size, flips and anchor. A
/// pixel is solid if it is at least half opaque, and an empty frame has no collider.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Loading)]
pub enum ColliderFromSprite {
    /// Convex pieces that follow every island and hole.
    #[default]
    Pieces,
    /// One convex polygon around everything.
    Hull,
    /// The smallest upright rectangle.
    Box,
}

/// A frame in pixels about its centre, and its colliders at the last few scales.
struct Traced {
    shape: Option<Shape>,
    scaled: Vec<(Vec2, Collider)>,
}

impl Traced {
    fn new(image: &Image, rect: URect, form: ColliderFromSprite) -> Result<Self> {
        let unreadable = |error| Error::new(format_args!("its frame cannot be read: {error}"));
        let rows = rect.min.y..rect.max.y;
        let pixels =
            rows.flat_map(|y| (rect.min.x..rect.max.x).map(move |x| image.get_color_at(x, y)));
        let mut rgba = Vec::new();
        for pixel in pixels {
            rgba.extend([0, 0, 0, (pixel.map_err(unreadable)?.alpha() * 255.0).round() as u8]);
        }
        let form = match form {
            ColliderFromSprite::Pieces => Form::Pieces,
            ColliderFromSprite::Hull => Form::Hull,
            ColliderFromSprite::Box => Form::Box,
        };
        let traced = carom_sprite::Image::from_rgba(rect.size().into(), rgba)
            .and_then(|image| Sheet::from_images([("frame", image)]))
            .and_then(|sheet| Tracer::new().form(form).trace(&sheet)?.frames[0].shape());
        Ok(Self { shape: traced.map_err(Error::new)?, scaled: Vec::new() })
    }

    fn collider(&mut self, scale: Vec2) -> Result<Option<Collider>> {
        /// One for each way to flip it.
        const KEPT: usize = 4;
        let Some(shape) = &self.shape else { return Ok(None) };
        if self.scaled.iter().all(|own| own.0 != scale) {
            self.scaled.truncate(KEPT - 1);
            self.scaled.insert(0, (scale, shape.scaled(scale)?.into()));
        }
        Ok(self.scaled.iter().find(|own| own.0 == scale).map(|own| own.1.clone()))
    }
}

/// Each frame is traced once, when it is first shown.
#[derive(Resource, Default)]
struct Frames(HashMap<AssetId<Image>, HashMap<(URect, ColliderFromSprite), Result<Traced>>>);

#[derive(SystemParam)]
struct Fitter<'w, 's> {
    images: Option<Res<'w, Assets<Image>>>,
    layouts: Option<Res<'w, Assets<TextureAtlasLayout>>>,
    frames: ResMut<'w, Frames>,
    faults: ResMut<'w, Faults>,
    sprites: Query<
        'w,
        's,
        (&'static Sprite, &'static Anchor, &'static ColliderFromSprite, Option<&'static Collider>),
    >,
    commands: Commands<'w, 's>,
}

impl Fitter<'_, '_> {
    fn fit(&mut self, entity: Entity) {
        let Ok((sprite, anchor, &form, old)) = self.sprites.get(entity) else { return };
        let image = self.images.as_ref().and_then(|own| own.get(&sprite.image));
        let Some((image, rect)) =
            image.and_then(|own| Some((own, region(sprite, own, self.layouts.as_deref())?)))
        else {
            self.commands.entity(entity).try_insert(Loading);
            return;
        };
        let outcome = rect.and_then(|rect| {
            let frames = self.frames.0.entry(sprite.image.id()).or_default();
            let traced =
                frames.entry((rect, form)).or_insert_with(|| Traced::new(image, rect, form));
            let size = sprite.custom_size.unwrap_or(rect.size().as_vec2());
            let flips =
                Vec2::from([sprite.flip_x, sprite.flip_y].map(|own| if own { -1.0 } else { 1.0 }));
            let collider = traced
                .as_mut()
                .map_err(|error| error.clone())?
                .collider(flips * size / rect.size().as_vec2())?;
            let center = -anchor.as_vec() * size;
            Ok::<_, Error>(collider.map(|own| {
                if center == Vec2::ZERO {
                    own
                } else {
                    Collider::Compound(vec![(center.into(), own)])
                }
            }))
        });
        let new = self.faults.check(entity, "ColliderFromSprite", outcome);
        let mut entity = self.commands.entity(entity);
        entity.try_remove::<Loading>();
        match new.filter(|new| new.as_ref() != old) {
            Some(Some(new)) => _ = entity.try_insert(new),
            Some(None) => _ = entity.try_remove::<Collider>(),
            None => {}
        }
    }
}

/// The pixels that a sprite shows, once its atlas has loaded.
fn region(
    sprite: &Sprite,
    image: &Image,
    layouts: Option<&Assets<TextureAtlasLayout>>,
) -> Option<Result<URect>> {
    let mut frame = URect::from_corners(Default::default(), image.size());
    if let Some(atlas) = &sprite.texture_atlas {
        let frames = &layouts?.get(&atlas.layout)?.textures;
        let Some(&own) = frames.get(atlas.index) else {
            let (index, count) = (atlas.index, frames.len());
            return Some(Err(Error::new(format_args!(
                "it shows frame {index}, but its atlas has {count}"
            ))));
        };
        frame = own;
    }
    if let Some(own) = sprite.rect {
        let [min, max] =
            [own.min, own.max].map(|corner| frame.min.saturating_add(corner.round().as_uvec2()));
        frame = URect::from_corners(min, max);
    }
    Some(Ok(frame))
}

fn fit_one(In(entity): In<Entity>, mut fitter: Fitter) {
    fitter.fit(entity);
}

/// For a query in the frame of a spawn.
fn fit_at_once(insert: On<Insert, ColliderFromSprite>, mut commands: Commands) {
    commands.run_system_cached_with(fit_one, insert.entity);
}

fn fit_changed(
    mut fitter: Fitter,
    changed: Query<
        Entity,
        (
            With<ColliderFromSprite>,
            Or<(Changed<Sprite>, Changed<Anchor>, Changed<ColliderFromSprite>, With<Loading>)>,
        ),
    >,
    users: Query<(Entity, &Sprite), With<ColliderFromSprite>>,
    mut events: Option<MessageReader<AssetEvent<Image>>>,
) {
    for event in events.iter_mut().flat_map(MessageReader::read) {
        if let AssetEvent::Modified { id } | AssetEvent::Unused { id } = *event
            && fitter.frames.0.remove(&id).is_some()
        {
            users.iter().filter(|own| own.1.image.id() == id).for_each(|own| fitter.fit(own.0));
        }
    }
    changed.iter().for_each(|entity| fitter.fit(entity));
}

pub(super) fn build(app: &mut App) {
    app.register_type::<ColliderFromSprite>()
        .init_resource::<Frames>()
        .add_observer(fit_at_once)
        .add_observer(Loading::end::<ColliderFromSprite>)
        .add_systems(Prepare, fit_changed.in_set(PrepareSystems::Colliders));
}
