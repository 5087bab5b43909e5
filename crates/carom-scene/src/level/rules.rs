//! What is solid: as the game says, or else as properties say, or else as names suggest.

use carom::d2::{BodyKind, Material};
use foldhash::HashMap;
use serde_json::Value;

use super::{Properties, Role};
use crate::error::{Error, Result, quoted, unknown};

/// Words in a name, in the singular. An earlier row wins, so "background walls" are scenery.
const WORDS: [(Role, &[&str]); 4] = [
    (Role::Empty, &["background", "bg", "deco", "decor", "decoration", "shadow", "nocollision"]),
    (Role::Sensor, &["sensor", "trigger", "zone", "ladder", "water", "lava", "hole", "coin"]),
    (Role::OneWay, &["oneway", "jumpthrough", "semisolid"]),
    (Role::Solid, &["solid", "collision", "collider", "wall", "platform", "obstacle", "blocked"]),
];

/// What the names and the properties of a thing, and of all that holds it, say about it.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    /// By the game or by a property.
    stated: Option<Role>,
    /// The first row of [`WORDS`] that a name has.
    suggested: Option<usize>,
    one_way: Option<bool>,
    /// Whether the game has named it.
    is_chosen: bool,
    pub body: Option<BodyKind>,
    pub surface: Surface,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Surface {
    friction: Option<f32>,
    restitution: Option<f32>,
    pub density: Option<f32>,
}

impl Traits {
    /// Those of a layer that scrolls at its own speed, and so is nowhere in the world.
    pub fn scenery() -> Self {
        Self { suggested: Some(0), ..Self::default() }
    }

    /// The nearer statement wins.
    pub fn within(self, outer: Self) -> Self {
        let (own, other) = (self.surface, outer.surface);
        Self {
            stated: self.stated.or(outer.stated),
            suggested: self.suggested.into_iter().chain(outer.suggested).min(),
            one_way: self.one_way.or(outer.one_way),
            is_chosen: self.is_chosen || outer.is_chosen,
            body: self.body.or(outer.body),
            surface: Surface {
                friction: own.friction.or(other.friction),
                restitution: own.restitution.or(other.restitution),
                density: own.density.or(other.density),
            },
        }
    }
}

impl Surface {
    /// `None` if it is the default.
    pub fn material(self) -> Option<Material> {
        let plain = Material::default();
        let rough = self.friction.map_or(plain, |friction| plain.friction(friction));
        let material = self.restitution.map_or(rough, |share| rough.restitution(share));
        self.friction.or(self.restitution).map(|_| material)
    }

    pub fn bits(self) -> [Option<u32>; 3] {
        [self.friction, self.restitution, self.density].map(|value| value.map(f32::to_bits))
    }
}

/// What a name is the name of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bearer {
    /// Any word of it counts: "Collision layer".
    Layer,
    /// Only the last makes it solid: a "stone wall" is, and a "wall torch" is not.
    Thing,
}

pub(super) struct Rules<'a> {
    chosen: &'a [(String, Role)],
    /// The game's names in lower case, each with its role and whether the level has it.
    wanted: HashMap<String, (Role, bool)>,
    /// Some names of the level, to offer for a slip.
    seen: Vec<String>,
}

impl<'a> Rules<'a> {
    pub fn new(chosen: &'a [(String, Role)]) -> Self {
        let wanted = chosen.iter().map(|(name, role)| (name.to_lowercase(), (*role, false)));
        Self { chosen, wanted: wanted.collect(), seen: Vec::new() }
    }

    /// Reads the names and the properties of one thing.
    pub fn traits(&mut self, bearer: Bearer, names: &[&str], properties: &Properties) -> Traits {
        let suggested = names.iter().filter_map(|name| suggestion(name, bearer)).min();
        let mut traits = Traits { suggested, ..Traits::default() };
        properties.iter().for_each(|(name, value)| read_property(name, value, &mut traits));
        let flags = properties.iter().filter(|(_, value)| flag(value) == Some(true));
        let names = flags.map(|(name, _)| &**name).chain(names.iter().copied());
        self.choose(names, traits)
    }

    /// Applies the game's choice for any of these names, the last of them over the others.
    pub fn choose<'n>(&mut self, names: impl Iterator<Item = &'n str>, mut to: Traits) -> Traits {
        const MOST_SEEN: usize = 256;
        for name in names.filter(|name| !name.is_empty() && !self.chosen.is_empty()) {
            if self.seen.len() < MOST_SEEN && !self.seen.iter().any(|seen| seen == name) {
                self.seen.push(name.to_owned());
            }
            if let Some((role, is_found)) = self.wanted.get_mut(&name.to_lowercase()) {
                (*is_found, to.stated, to.is_chosen) = (true, Some(*role), true);
                to.one_way = if *role == Role::OneWay { Some(true) } else { to.one_way };
            }
        }
        to
    }

    /// Whether the game has listed what is solid, so that nothing else is.
    pub fn is_closed(&self) -> bool {
        self.chosen.iter().any(|&(_, role)| role == Role::Solid)
    }

    /// The role of a thing that is `usually` so when nothing is said.
    pub fn role(&self, traits: Traits, usually: Role) -> Role {
        let suggested = traits.suggested.map(|row| WORDS[row].0);
        let is_one_way = traits.one_way.unwrap_or(suggested == Some(Role::OneWay));
        let by_side = is_one_way.then_some(Role::OneWay);
        match traits.stated.or(suggested).or(by_side).unwrap_or(usually) {
            Role::Solid | Role::OneWay if self.is_closed() && !traits.is_chosen => Role::Empty,
            Role::Solid | Role::OneWay => by_side.unwrap_or(Role::Solid),
            other => other,
        }
    }

    /// Warnings for the game's names that the level lacks. One list may serve many levels, so it is
    /// an error only if that leaves nothing solid.
    pub fn unmatched(&self) -> Result<Vec<String>> {
        let is_found = |name: &str| self.wanted[&name.to_lowercase()].1;
        let explain = |name| unknown("name", name, self.seen.iter().map(String::as_str));
        let mut solid = self.chosen.iter().filter(|(_, role)| *role == Role::Solid);
        if let Some((first, _)) = solid.clone().next()
            && !solid.any(|(name, _)| is_found(name))
        {
            return Err(Error::new(explain(first)).at("nothing is solid"));
        }
        let lacking = self.chosen.iter().filter(|(name, _)| !is_found(name));
        Ok(lacking.map(|(name, _)| format!("nothing is called {}", quoted(name))).collect())
    }
}

/// Properties are the game's own, so one of another type or range is no error, and means nothing.
fn read_property(name: &str, value: &Value, traits: &mut Traits) {
    let number = || value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    let amount = || number().map(|it| it as f32).filter(|it| (0.0..=1e6).contains(it));
    match (&*words(name).concat(), flag(value)) {
        ("solid" | "collides" | "collide" | "collision" | "collidable", Some(is_solid))
            if traits.stated != Some(Role::Sensor) =>
        {
            traits.stated = Some(if is_solid { Role::Solid } else { Role::Empty });
        }
        ("sensor" | "issensor" | "trigger" | "istrigger", Some(true)) => {
            traits.stated = Some(Role::Sensor);
        }
        ("oneway", Some(is_one_way)) => traits.one_way = Some(is_one_way),
        ("friction", _) => traits.surface.friction = amount(),
        ("restitution" | "bounce", _) => traits.surface.restitution = amount(),
        ("density", _) => traits.surface.density = amount().filter(|&it| it >= 1e-6),
        ("bodytype", _) => {
            traits.body = match value.as_str().map(str::to_lowercase).as_deref() {
                Some("static") => Some(BodyKind::Static),
                Some("kinematic") => Some(BodyKind::Kinematic),
                Some("dynamic") => Some(BodyKind::Dynamic),
                _ => None,
            };
            traits.stated = traits.stated.or(traits.body.map(|_| Role::Solid));
        }
        _ => {}
    }
}

/// Old versions of Tiled have only text.
fn flag(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| value.as_str()?.to_lowercase().parse().ok())
}

fn suggestion(name: &str, bearer: Bearer) -> Option<usize> {
    let words = words(name);
    let pairs: Vec<_> = words.windows(2).map(<[String]>::concat).collect();
    WORDS.iter().position(|&(role, known)| {
        let is_known = |word: &String| known.contains(&word.strip_suffix('s').unwrap_or(word));
        match (bearer, role) {
            (Bearer::Thing, Role::Solid) => words.last().is_some_and(is_known),
            _ => words.iter().chain(&pairs).any(is_known),
        }
    })
}

/// The first words of `One-way_platforms2` or `OneWayPlatforms`, in lower case.
fn words(name: &str) -> Vec<String> {
    const READ_CHARACTERS: usize = 80;
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    for letter in name.chars().take(READ_CHARACTERS) {
        let starts = !before.is_alphabetic() || before.is_lowercase() && letter.is_uppercase();
        match words.last_mut() {
            _ if !letter.is_alphabetic() => {}
            Some(word) if !starts => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        before = letter;
    }
    words
}
