//! What happened in a step.

use super::*;

/// Something that happened in a step. What its kind does not have is zero. Every begin gets its
/// end and every enter its exit, also when a body is removed; its ids are stale by then.
#[derive(Default)]
#[repr(C)]
pub struct Event {
    pub kind: EventKind,
    /// Seconds since the world was made.
    pub time: f64,
    pub a: Part,
    pub b: Part,
    /// Where they began to touch.
    pub point: Vector,
    /// The unit direction from `a` toward `b` there.
    pub normal: Vector,
    /// How fast they were closing.
    pub speed: f32,
    /// The whole impulse along the normal.
    pub impulse: f32,
    /// The joint that broke.
    pub joint: JointId,
    /// The number that the game gave that joint.
    pub user_data: u64,
}

/// `None` for a kind that the header does not have.
fn event(event: &engine::Event) -> Option<Event> {
    let blank = |kind| Event { kind, time: event.time(), ..Event::default() };
    let of =
        |kind, a: engine::Part, b: engine::Part| Event { a: a.into(), b: b.into(), ..blank(kind) };
    Some(match *event {
        engine::Event::Begin(hit) => Event {
            point: hit.point.into(),
            normal: hit.normal.into(),
            speed: hit.speed,
            impulse: hit.impulse,
            ..of(EVENT_BEGIN, hit.a, hit.b)
        },
        engine::Event::End(pair) => of(EVENT_END, pair.a, pair.b),
        engine::Event::Enter(pair) => of(EVENT_ENTER, pair.a, pair.b),
        engine::Event::Exit(pair) => of(EVENT_EXIT, pair.a, pair.b),
        engine::Event::Blocked(pair) => of(EVENT_BLOCKED, pair.a, pair.b),
        engine::Event::Quarantined { body, .. } => {
            Event { a: Part { body: body.into(), ..Part::default() }, ..blank(EVENT_QUARANTINED) }
        }
        engine::Event::Broken { joint, user_data, .. } => {
            Event { joint: joint.into(), user_data, ..blank(EVENT_BROKEN) }
        }
        _ => return None,
    })
}

/// A point at which a body was pressed or struck in the last step.
#[repr(C)]
pub struct BodyContact {
    pub own: Part,
    pub other: Part,
    pub point: Vector,
    /// The unit direction from the body toward the other.
    pub normal: Vector,
    /// The gap as the step began; negative for overlap.
    pub distance: f32,
    /// The impulse on the body over one step, friction included.
    pub impulse: Vector,
}

impl From<engine::BodyContact> for BodyContact {
    fn from(contact: engine::BodyContact) -> Self {
        Self {
            own: contact.own.into(),
            other: contact.other.into(),
            point: contact.point.into(),
            normal: contact.normal.into(),
            distance: contact.distance,
            impulse: contact.impulse.into(),
        }
    }
}

export!(
    /// The events of the last `world_step` or `world_advance`, in time order.
    fn world_events(
        world: World,
        #[len(capacity)] events: List<Event>,
        count: Out<usize>,
    ) -> Result {
        events.fill(world.read()?.report().events().iter().filter_map(event), count)
    }

    fn body_contacts(
        world: World,
        body: BodyId,
        #[len(capacity)] contacts: List<BodyContact>,
        count: Out<usize>,
    ) -> Result {
        contacts.fill(world.read()?.live_body(body)?.contacts(), count)
    }
);
