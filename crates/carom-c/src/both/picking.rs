//! A world as it is drawn: picking, culling and debug lines.

use super::bodies::BodyState;
use super::cameras::Camera;
use super::pairs::piece;
use super::queries::{Filter, answers, filtered, listed};
use super::*;

/// Where the cursor meets a collider.
#[derive(Default)]
#[repr(C)]
pub struct Picked {
    pub part: Part,
    /// In 3D, from the eye. In 2D, from the cursor: 0 over the shape.
    pub distance: f32,
    /// The point of the shape that is drawn under the cursor.
    pub point: Vector,
    /// Where that point is after the last step. Push the body here.
    pub stepped_point: Vector,
    pub normal: Vector,
    /// False if it was only within the slack.
    pub direct: bool,
}

impl From<engine::Picked> for Picked {
    fn from(own: engine::Picked) -> Self {
        Self {
            part: piece(own.piece),
            distance: own.distance,
            point: own.point.into(),
            stepped_point: own.stepped_point.into(),
            normal: own.normal.into(),
            direct: own.direct,
        }
    }
}

answers!(Picked from Picked);

fn options(slack: f32, filter: Option<Filter>) -> Result<engine::Pick<'static>> {
    let filter = filter.is_some().then(|| filtered(filter)).transpose()?;
    Ok(engine::Pick::default().slack(slack).maybe(filter, engine::Pick::filter))
}

/// A debug line in world space. Where both ends are the same, draw a dot.
#[repr(C)]
pub struct Line {
    pub from: Vector,
    pub to: Vector,
    pub mark: Mark,
    pub body: BodyId,
}

const MARKS: Choices<engine::Mark> = Choices(&[
    (MARK_SHAPE, engine::Mark::Shape),
    (MARK_BOUNDS, engine::Mark::Bounds),
    (MARK_SWEEP, engine::Mark::Sweep),
    (MARK_CONTACT, engine::Mark::Contact),
    (MARK_NORMAL, engine::Mark::Normal),
    (MARK_JOINT, engine::Mark::Joint),
]);

impl From<&engine::Line> for Line {
    fn from(line: &engine::Line) -> Self {
        let (from, to) = (line.from.into(), line.to.into());
        Self { from, to, mark: MARKS.code(line.mark), body: line.body.into() }
    }
}

export!(
    /// What is seen at a pixel, or within `slack` logical pixels of it: in 3D the nearest surface,
    /// in 2D the body on top. With a null filter, sensors count too.
    fn world_pick(
        world: World,
        camera: Camera,
        cursor: Pixel,
        slack: f32,
        filter: MaybeIn<Filter>,
        picked: Out<Picked>,
        found: Out<bool>,
    ) -> Result {
        let (camera, options) = (camera.get()?, options(slack, filter)?);
        picked.give_if(world.read()?.pick(&camera, cursor, options)?, found)
    }

    /// The same for each body at that pixel, in that order.
    fn world_pick_all(
        world: World,
        camera: Camera,
        cursor: Pixel,
        slack: f32,
        filter: MaybeIn<Filter>,
        #[len(capacity)] picked: List<Picked>,
        count: Out<usize>,
    ) -> Result {
        let (camera, options, world) = (camera.get()?, options(slack, filter)?, world.read()?);
        picked.fill(listed(|all| world.pick_all(&camera, cursor, options, all))?, count)
    }

    /// The bodies that show in the rectangle between two pixels, hidden or not.
    fn world_select(
        world: World,
        camera: Camera,
        from: Pixel,
        to: Pixel,
        filter: MaybeIn<Filter>,
        #[len(capacity)] bodies: List<BodyId>,
        count: Out<usize>,
    ) -> Result {
        let (camera, options, world) = (camera.get()?, options(0.0, filter)?, world.read()?);
        bodies.fill(listed(|all| world.select(&camera, from, to, options, all))?, count)
    }

    /// The bodies that a camera sees, in the order in which to draw them.
    fn world_visible(
        world: World,
        camera: Camera,
        #[len(capacity)] bodies: List<BodyState>,
        count: Out<usize>,
    ) -> Result {
        let camera = camera.get()?;
        bodies.fill(world.read()?.visible(&camera), count)
    }

    /// Lines that show these marks for every body and joint.
    fn drawing_world(
        world: World,
        marks: Mark,
        #[len(capacity)] lines: List<Line>,
        count: Out<usize>,
    ) -> Result {
        let mut drawing = engine::Drawing::default();
        drawing.world(&*world.read()?, &MARKS.set("marks", marks)?.collect::<Vec<_>>());
        lines.fill(drawing.lines(), count)
    }
);
