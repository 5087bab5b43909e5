use carom::glam::Vec2;
use carom::{Panel, Target, Viewport, d2, d3};

use crate::assert_near;
use crate::random::Random;

#[test]
fn split_screens_cover_each_pixel_once() {
    let mut random = Random::new(1);
    for count in 1..=9 {
        for _ in 0..20 {
            let window = random.viewport();
            let shares: Vec<_> = (0..count).map(|index| window.player(index, count)).collect();
            let area = |viewport: &Viewport| viewport.size().element_product();
            assert_eq!(shares.iter().map(area).sum::<f32>(), area(&window));
            let corners = shares.iter().map(Viewport::origin);
            for pixel in (0..50).map(|_| random.pixel(window)).chain(corners) {
                assert_eq!(shares.iter().filter(|share| share.contains(pixel)).count(), 1);
            }
        }
    }
}

#[test]
fn the_camera_on_top_is_the_one_under_the_cursor() {
    let [left, right] = Viewport::from([800.0, 600.0]).split();
    let inset = Viewport::new([300.0, 0.0], [200.0, 100.0]).unwrap().with_order(1);
    let hidden = Viewport::from([800.0, 600.0]).with_target(Target::Texture(1)).with_order(9);
    let under = |cursor: [f32; 2]| {
        Viewport::under([inset, left, right, hidden], &[], cursor).map(|under| under.index)
    };
    let cursors = [[400.0, 50.0], [399.0, 100.0], [400.0, 100.0], [800.0, 0.0]];
    assert_eq!(cursors.map(under), [Some(0), Some(1), Some(2), None]);
}

#[test]
fn a_texture_that_shows_itself_has_no_camera_under_it() {
    let whole = Viewport::from([64.0, 64.0]);
    let panels =
        [whole, whole.with_target(Target::Texture(1))].map(|at| Panel::new(1, [64.0; 2], at));
    assert_eq!(Viewport::under([whole], &panels, [5.0, 5.0]), None);
}

/// A viewport of texture 2, which is shown in texture 1, which is shown in the window.
struct Nest {
    inner: Viewport,
    panels: [Panel; 2],
    /// For each panel, where it is shown and the size of its texture.
    stages: [(Viewport, Vec2); 2],
}

impl Nest {
    const WINDOW: [f32; 2] = [1700.0, 1700.0];

    fn new(random: &mut Random) -> Self {
        let inner = random.viewport().with_target(Target::Texture(2));
        let shown = [random.viewport().with_target(Target::Texture(1)), random.viewport()];
        let stages = shown.map(|shown| (shown, random.vec2(300.0).round() + 2000.0));
        let panels = [0, 1].map(|at| Panel::new(2 - at as u64, stages[at].1, stages[at].0));
        Self { inner, panels, stages }
    }

    /// Clicks where a pixel of the inner texture ends up, and gives what its camera should get.
    fn click(&self, drawn: Vec2) -> Vec2 {
        let stretched = |pixel: Vec2, &(shown, size): &(Viewport, Vec2)| {
            shown.origin() + pixel / size * shown.size()
        };
        let cursor = self.stages.iter().fold(drawn, stretched);
        let mapped = self.panels.iter().fold(drawn, |pixel, panel| panel.texture_to_screen(pixel));
        assert_near!(mapped, cursor, 1e-3);
        let under =
            Viewport::under([Self::WINDOW.into(), self.inner], &self.panels, cursor).unwrap();
        assert_eq!(under.index, 1);
        under.pixel
    }
}

#[test]
fn a_click_on_a_texture_finds_the_body_that_a_2d_camera_drew_there() {
    let mut random = Random::new(2);
    for _ in 0..100 {
        let nest = Nest::new(&mut random);
        let (camera, mut world) = (random.camera_2d().with_viewport(nest.inner), d2::World::new());
        let dot = d2::Shape::ball(2.0 * camera.pixel_size()).unwrap();
        for cell in 0..16 {
            let pixel = nest.inner.cell([cell % 4, cell / 4], [4, 4]).center() + random.vec2(20.0);
            let body = world.add(d2::Body::fixed(&dot).at(camera.screen_to_world(pixel))).unwrap();
            let drawn = camera.transform().transform_point2(world.body(body).unwrap().position());
            let hit = world.pick(&camera, nest.click(drawn), d2::Pick::default()).unwrap();
            assert_eq!(hit.map(|hit| hit.body), Some(body));
        }
    }
}

#[test]
fn a_click_on_a_texture_finds_the_body_that_a_3d_camera_drew_there() {
    let mut random = Random::new(3);
    for _ in 0..100 {
        let nest = Nest::new(&mut random);
        let (camera, mut world) = (random.camera_3d().with_viewport(nest.inner), d3::World::new());
        for cell in 0..16 {
            let pixel = nest.inner.cell([cell % 4, cell / 4], [4, 4]).center() + random.vec2(20.0);
            let depth = random.between(5.0, 25.0);
            let dot = d3::Shape::ball(2.0 * camera.pixel_size(depth)).unwrap();
            let center = camera.screen_to_world(pixel, depth);
            let body = world.add(d3::Body::fixed(dot).at(center)).unwrap();
            let ndc = camera.matrix(carom::Clip::WGPU).project_point3(center).truncate();
            let cursor = nest.click(crate::rasterised(ndc, 1.0, nest.inner));
            let hit = world.pick(&camera, cursor, d3::Pick::default()).unwrap();
            assert_eq!(hit.map(|hit| hit.body), Some(body));
        }
    }
}
