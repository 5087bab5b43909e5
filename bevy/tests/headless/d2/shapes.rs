//! Colliders from primitives, tiles and sprites.

use bevy_asset::{AssetApp, AssetPlugin, Assets};
use bevy_color::Color;
use bevy_image::{Image, TextureAtlas, TextureAtlasLayout};
use bevy_sprite::{Anchor, Sprite};

use super::both::*;

#[test]
fn each_primitive_has_the_area_that_bevy_gives() {
    fn check(primitive: impl Into<Collider> + Measured2d) {
        let area = primitive.area();
        let found = primitive.into().shape().unwrap().mass_properties(1.0).unwrap().mass;
        assert_near(found / area, 1.0, 0.01);
    }
    check(Circle::new(0.7));
    check(Rectangle::new(1.0, 2.0));
    check(Capsule2d::new(0.3, 1.0));
    check(Ellipse::new(0.4, 2.0));
    check(Triangle2d::default());
    check(RegularPolygon::new(2.0, 5));
    check(Rhombus::new(1.0, 3.0));
    check(CircularSegment::new(1.0, 1.0));
    check(CircularSector::new(1.0, 2.5));
    check(Annulus::new(1.0, 2.0));
}

#[test]
fn a_body_keeps_its_depth_and_lands_on_tiles_in_pixels() {
    play_with(CaromPlugin::default().units_per_meter(16.0), |game| {
        game.spawn(Collider::tiles("..-.\n####", Vec2::splat(16.0)));
        let body = game.spawn((
            RigidBody::Dynamic,
            ball(4.0),
            Transform::from_xyz(40.0, 22.0, 5.0),
            Velocity::linear(xy(0.0, 100.0)),
        ));
        game.run(1.5);
        assert!(game.get::<Transform>(body).translation.distance(Vec3::new(40.0, 36.0, 5.0)) < 0.1);
    });
}

#[test]
fn a_sprites_collider_follows_its_frame_flip_size_and_anchor() {
    play(|game| {
        game.app
            .add_plugins(AssetPlugin::default())
            .init_asset::<Image>()
            .init_asset::<TextureAtlasLayout>();
        // Frames of 8 by 8 pixels: a bar at the top left, 2 and then 4 pixels wide, and then nothing.
        let mut image = Image::transparent();
        let mut size = image.texture_descriptor.size;
        (size.width, size.height) = (24, 8);
        image.resize(size);
        for (x, y) in (0..2).chain(8..12).flat_map(|x| (0..3).map(move |y| (x, y))) {
            image.set_color_at(x, y, Color::WHITE).unwrap();
        }
        let image = game.world().resource_mut::<Assets<Image>>().add(image);
        let layout = TextureAtlasLayout::from_grid(UVec2::splat(8), 3, 1, None, None);
        let layout = game.world().resource_mut::<Assets<TextureAtlasLayout>>().add(layout);
        let hero = game.spawn((
            Sprite::from_atlas_image(image, TextureAtlas::from(layout)),
            ColliderFromSprite::Pieces,
        ));
        let corners = |game: &Game| {
            let bounds = game.physics().collider(hero)?.bounds();
            Some([bounds.min.to_array(), bounds.max.to_array()])
        };
        assert_eq!(corners(game), Some([[-4.0, 1.0], [-2.0, 4.0]]));

        let edits: [(fn(&mut Sprite, &mut Anchor), _); 5] = [
            (
                |own, _| own.texture_atlas.as_mut().unwrap().index = 1,
                Some([[-4.0, 1.0], [0.0, 4.0]]),
            ),
            (|own, _| own.flip_x = true, Some([[0.0, 1.0], [4.0, 4.0]])),
            (|own, _| own.custom_size = Some(xy(16.0, 8.0)), Some([[0.0, 1.0], [8.0, 4.0]])),
            (|_, anchor| *anchor = Anchor::BOTTOM_LEFT, Some([[8.0, 5.0], [16.0, 8.0]])),
            (|own, _| own.texture_atlas.as_mut().unwrap().index = 2, None),
        ];
        for (edit, wanted) in edits {
            let (mut sprite, mut anchor) = (game.get(hero), game.get(hero));
            edit(&mut sprite, &mut anchor);
            game.entity(hero).insert((sprite, anchor));
            game.frame();
            assert_eq!(corners(game), wanted);
        }
        game.edit::<Sprite>(hero).texture_atlas.as_mut().unwrap().index = 3;
        game.frame();
        game.assert_error(hero, "frame 3");
    });
}
