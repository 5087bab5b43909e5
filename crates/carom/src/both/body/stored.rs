//! Bodies, colliders, characters and events as bytes.

use super::character::Manners;
use super::dim::{inertia_to_array, is_positive_inertia};
use super::{
    Ambient, Body, BodyKind, Character, Climb, Collider, Detail, Event, Field, Footing, Gait,
    GaitSettings, Gravity, GravitySettings, History, Hit, Mass, Pair, Part, Presence, Purchase,
    Stride, Touched, Water, WaterSettings,
};
use crate::base::codec::{Read, choice, ensure, plain, record};
use crate::base::error::{amount, finite, positive_amount};

choice!(BodyKind { 0 => Dynamic, 1 => Static, 2 => Kinematic, 3 => Character });
choice!(Presence { 0 => Present, 1 => Disabled, 2 => Quarantined });
choice!(Detail { 0 => Exact, 1 => Sphere, 2 => Box });

record!(Body {
    kind,
    colliders,
    pose,
    absolute_position,
    velocity,
    spin,
    gravity,
    gravity_scale,
    damping,
    angular_damping,
    mass,
    lock_rotation,
    locked_axes,
    unstoppable,
    ignored,
    gait,
    walk,
    z_order,
    user_data,
    disabled,
});
record!(Collider {
    shape,
    pose,
    density,
    material,
    piece_materials,
    layers,
    mask,
    sensor,
    detail,
    one_way,
    field,
    user_data,
});
record!(Mass { total, center, inertia }, check_mass);

fn check_mass(mass: &Mass) -> Read<()> {
    mass.total.map(|total| positive_amount("mass", total)).transpose()?;
    finite("center", mass.center.unwrap_or_default().to_array())?;
    mass.inertia.map(|own| amount("inertia", inertia_to_array(own))).transpose()?;
    ensure(mass.inertia.is_none_or(is_positive_inertia), "an inertia is not above zero")
}

record!(Field { gravity, water, carries });
record!(GravitySettings { acceleration, toward, inverse_square, priority, additive });
plain!(Gravity { 0 }, Gravity::check);
record!(WaterSettings { density, drag, angular_drag, current });
plain!(Water { 0 });

record!(
    GaitSettings {
        up,
        max_slope,
        step_height,
        strength,
        braking,
        immovable,
        upright,
        acceleration,
        air_acceleration,
        traction,
        fall_speed,
        wall_slide_speed,
        coyote_time,
        corner_correction,
        buoyancy,
    },
    |own: &GaitSettings| Gait(*own).checked()
);
plain!(Gait { 0 });
record!(Stride { pace, carry, air_time, jumping, climb, friction });
record!(Footing { ground, wall, ceiling, air_time });
record!(Touched { part, point, absolute_point, normal });
plain!(Part { body, collider, piece });

// What follows is in the caches alone.

record!(History {
    velocity,
    spin,
    pull,
    immersion,
    leans_on,
    effort,
    is_crowded,
    is_stirred,
    is_tangled,
    stalled_steps,
    fall_speed,
    swings,
    ballast,
    credit,
    last_blow,
});
record!(Character {
    gait,
    walk,
    pace,
    drift,
    carry,
    lead,
    rise,
    load,
    most_load,
    regained,
    hopped,
    up,
    fall,
    weight,
    ambient,
    footing,
    friction,
    purchase,
    climb,
    manners,
    stands,
    is_jumping,
    drops,
    is_steered,
    is_turned,
    headroom,
    jostles,
    is_held,
    leaning,
    debt,
    is_jointed,
    hangs,
});
record!(Ambient { gravity, current, floor, resistance });
plain!(Climb { velocity, height });
plain!(Purchase { normal, velocity, age });
record!(Manners { aside, open_pace, held_up, yields, spread, spreads_for, is_secluded, waits_for });

plain!(Pair { a, b, time });
plain!(Hit { a, b, time, point, absolute_point, normal, speed, impulse });
choice!(Event {
    0 => Begin(hit), 1 => End(pair), 2 => Enter(pair), 3 => Exit(pair), 4 => Blocked(pair),
    5 => Quarantined { body, time }, 6 => Broken { joint, user_data, time },
});
